"""The lessons as files: copying them for a student, and saving them so that they open well."""

import contextlib
from pathlib import Path
from typing import Any

from ex8lib.bundled import NOTEBOOKS

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def copy_lessons(folder: Path) -> None:
    """Put a clean copy of each missing lesson in the folder. Never touch a file that is there."""
    folder.mkdir(parents=True, exist_ok=True)
    for lesson in sorted(NOTEBOOKS.glob("*.ipynb")):
        content = lesson.read_bytes()
        with contextlib.suppress(FileExistsError), (folder / lesson.name).open("xb") as copy:
            copy.write(content)


def strip_widgets(notebook: dict[str, Any]) -> None:
    """Keep each explorer's still picture only. A saved widget opens as "model not found"."""
    for cell in notebook["cells"]:
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            if WIDGET_VIEW in data and {"image/png", "text/html"} & set(data):
                del data[WIDGET_VIEW]


def before_save(model: dict[str, Any], **_: object) -> None:
    """Jupyter's pre-save hook under `ex8 lab`."""
    if model["type"] == "notebook":
        strip_widgets(model["content"])
