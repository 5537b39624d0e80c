"""Turning a spreadsheet into CSV text, so that one set of rules reads both."""

import csv
import io
import re
import warnings
import zipfile
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from ex8lib.readers.cells import note
from ex8lib.readers.files import MAX_BYTES, check_size

MAX_SHEET_CELLS = 20_000_000


def is_workbook(path: Path) -> bool:
    """Say whether the file starts as xlsx, ods (both zip archives) and xls files do."""
    with path.open("rb") as file:
        return file.read(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def sheet_as_csv(path: Path) -> tuple[str, list[str]]:
    """Return the largest visible sheet, and a note that names the others."""
    try:
        if zipfile.is_zipfile(path):
            _check_archive(path)
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        # Merged cells are not used here, so a change in their default is of no concern.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            sheets = map(book.get_sheet_by_name, visible)
            sheet = max(sheets, key=lambda s: (s.width > 1, s.height * s.width))
    except (CalamineError, zipfile.BadZipFile):
        raise ValueError(
            f"{path.name} is not a workbook, or is damaged or locked with a password. "
            "If it is a zip archive, unpack it and give the CSV file inside."
        ) from None
    text = io.StringIO()
    csv.writer(text).writerows(
        map(_as_shown, row) for row in sheet.to_python(skip_empty_area=False)
    )
    others = [name for name in book.sheet_names if name != sheet.name]
    return text.getvalue(), note(f"The largest sheet, {sheet.name!r}, was read, and not", others)


def _as_shown(cell: object) -> object:
    """Write 300 without a point, as it may be a title, and 1.234 so that it cannot be 1234."""
    if not isinstance(cell, float):
        return cell
    text = repr(cell).removesuffix(".0")
    return text + "0" if text[-4:-3] == "." and "e" not in text else text


def _check_archive(path: Path) -> None:
    """Refuse a huge sheet by the range it declares, such as A1:F900, before unpacking it."""
    with zipfile.ZipFile(path) as archive:
        parts = archive.infolist()
        check_size(path, sum(part.file_size for part in parts), MAX_BYTES, "bytes unpacked")
        for part in parts:
            with archive.open(part) as file:
                corner = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', file.read(4096))
            if corner:
                columns = sum((c - 64) * 26**k for k, c in enumerate(corner[1][::-1]))
                check_size(path, columns * int(corner[2]), MAX_SHEET_CELLS, "cells in a sheet")
