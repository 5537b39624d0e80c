"""The `ex8` command."""

import argparse
import os
import sys
from pathlib import Path

from ex8lib.lessons import copy_lessons


def lab(flags: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(
        [
            "--LabApp.default_url=/lab/tree/00_start_here.ipynb",
            "--FileContentsManager.pre_save_hook=ex8lib.lessons.before_save",
            *flags,
        ]
    )


def demo(flags: list[str]) -> None:
    from voila.app import Voila

    # Voilà's page waits for icons from the internet. None is used, so forbid the request.
    policy = "frame-ancestors 'self'; style-src 'self' 'unsafe-inline' blob:"
    offline = f"--Voila.tornado_settings={ {'headers': {'Content-Security-Policy': policy}} }"
    Voila.launch_instance(["classroom.ipynb", "--token", "--Voila.ip=127.0.0.1", offline, *flags])


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="ex8",
        description="Copy the lessons to a work folder, overwriting nothing, and open them.",
    )
    parser.add_argument(
        "command",
        choices=["lab", "demo"],
        help="lab: the lessons in JupyterLab. demo: the explorers alone, for a projector",
    )
    parser.add_argument(
        "rest",
        nargs=argparse.REMAINDER,
        metavar="[folder] [flags]",
        help="the work folder (default: ex8-lessons), then any flags for Jupyter or Voilà",
    )
    arguments = parser.parse_args(sys.argv[1:])
    flags = arguments.rest
    if {"-h", "--help"} & set(flags):
        parser.parse_args(["--help"])
    named = flags and not flags[0].startswith("-")
    folder = Path(flags.pop(0) if named else "ex8-lessons").expanduser()
    try:
        copy_lessons(folder)
    except OSError as error:
        parser.error(f"cannot put the lessons in {folder}: {error.strerror}")
    print(f"Opening the lessons in {folder}. Press Ctrl+C here to stop.", file=sys.stderr)
    os.chdir(folder)
    {"lab": lab, "demo": demo}[arguments.command](flags)


if __name__ == "__main__":
    main()
