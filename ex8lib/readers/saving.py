"""Writing a table for a spreadsheet, in which users' text stays text."""

import contextlib
import csv
import filecmp
import io
import math
import re
import uuid
from collections.abc import Iterable, Sequence
from itertools import chain
from numbers import Real
from pathlib import Path
from typing import Any

from ex8lib.readers.files import as_path

# A spreadsheet runs these as formulas, unless an apostrophe comes first. Text that already has
# such apostrophes gets one more, so that taking one off always gives the text back.
FORMULA = re.compile(r"'*(\s*[-=+@]|[\t\r])")
NEGATIVE = re.compile(r"-\d+(\.\d+)?(e[-+]?\d+)?")
OTHER_FORMATS = {".xls", ".xlsm", ".xlsb", ".ods", ".numbers"}


class FileTaken(ValueError):
    """Saving would replace a file that exists."""


def save_csv(
    path: str | Path,
    header: Sequence[object],
    rows: Iterable[Iterable[object]],
    *,
    overwrite: bool = False,
    sources: Iterable[str | Path] = (),
) -> Path:
    """Write a table that Excel opens properly, in full or not at all. Return its path.

    It is a CSV, unless the name ends in .xlsx or .tsv. The files in `sources`, from which the
    table was made, are never replaced.
    """
    path, kept = as_path(path), list(map(as_path, sources))
    kind = path.suffix.lower()
    if kind in OTHER_FORMATS:
        raise ValueError(f"Cannot save a {kind} file. End the name in .xlsx or .csv.")
    target = path.resolve()
    draft = target.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        if target.is_dir():
            raise ValueError(f"{path} is a folder. Give a file name, such as results.csv.")
        if target.exists() and any(_same(target, source) for source in kept):
            raise ValueError(f"{path} is the file that is open. Save under another name.")
        target.parent.mkdir(parents=True, exist_ok=True)
        if kind == ".xlsx":
            draft.write_bytes(_workbook(chain([header], rows)))
        else:
            with draft.open("w", encoding="utf-8-sig", newline="") as file:
                writer = csv.writer(file, delimiter="\t" if kind == ".tsv" else ",")
                writer.writerows(map(_protect, row) for row in chain([header], rows))
        if not (overwrite or _same(draft, target)):  # a second click on Save loses nothing
            target.touch(exist_ok=False)  # claims the name, even against another program
        elif target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        if isinstance(error, FileExistsError) and target.exists():
            raise FileTaken(f"{path} already exists. Choose another name.") from None
        raise ValueError(
            f"Cannot save {path}: {error.strerror}. Check the folder, and close the file if it is "
            "open in another program."
        ) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
    return path


def unprotect(text: str) -> str:
    """Take off the apostrophe that save_csv puts before text that looks like a formula."""
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def _same(target: Path, source: Path) -> bool:
    """Compare the contents: an uploaded file is a copy of the one that must be kept."""
    return source.is_file() and filecmp.cmp(target, source, shallow=False)


def _protect(cell: object) -> object:
    risky = isinstance(cell, str) and FORMULA.match(cell) and not NEGATIVE.fullmatch(cell)
    return f"'{cell}" if risky else cell


def _workbook(rows: Iterable[Iterable[object]]) -> bytes:
    """Return an Excel workbook in which numbers are numbers, and all else is text."""
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        for i, row in enumerate(rows):
            for j, cell in enumerate(row):
                if _write(sheet, i, j, cell):
                    raise ValueError(f"Row {i + 1:,} does not fit in a workbook. Save as .csv.")
        sheet.autofit()
    return file.getvalue()


def _write(sheet: Any, i: int, j: int, cell: object) -> int:
    """Fill a cell, and return 0 if it fits. `sheet.write` takes some text for a formula or link."""
    if isinstance(cell, Real) and math.isfinite(cell):
        return sheet.write_number(i, j, float(cell))
    if cell is None or cell != cell:
        return 0
    text = str(cell)
    if text.startswith("<r>"):  # in one piece, XlsxWriter before 3.3.6 could take it for XML
        return sheet.write_rich_string(i, j, "<", "r", text[2:])
    return sheet.write_string(i, j, text)
