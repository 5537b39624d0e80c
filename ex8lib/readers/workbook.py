"""Taking one table out of a workbook or a zip archive as CSV, so that all are read alike."""

import re
import warnings
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo, is_zipfile

import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from ex8lib.readers.files import check_size

MAX_SHEET_CELLS = 20_000_000


def unpack(path: Path, sheet: str | None) -> tuple[bytes, str | None, list[str]]:
    """Return a table's bytes, its sheet (by default the largest) and the other sheets."""
    with path.open("rb") as file:
        if file.read(4) not in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):  # zip and xlsx; xls
            return path.read_bytes(), None, []
    try:
        if is_zipfile(path):
            with ZipFile(path) as archive:
                parts = sorted(archive.infolist(), key=lambda part: -part.file_size)
                check_size(path, bytes=sum(part.file_size for part in parts))
                tables = r"(?i)(?!__MACOSX).*\.[ct]sv"
                names = [p.filename for p in parts if re.fullmatch(tables, p.filename)]
                names.sort(key=lambda name: (Path(name).name != "ratings.csv", name.count("/")))
                if names:
                    sheet = _chosen(sheet, names, names)[0]
                    return archive.read(sheet), sheet, [name for name in names if name != sheet]
                for part in parts:
                    check_size(path, MAX_SHEET_CELLS, cells=_cells(archive, part))
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        # Merged cells are not used here, so a change in their default is of no concern.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            sheets = map(book.get_sheet_by_name, _chosen(sheet, book.sheet_names, visible))
            best = max(sheets, key=lambda s: (s.width > 1, s.height * s.width))
    except (CalamineError, BadZipFile, RuntimeError):
        raise ValueError(
            f"{path.name} is damaged, is locked with a password, or holds no sheet or CSV file."
        ) from None
    rows = [map(_as_shown, row) for row in best.to_python(skip_empty_area=False)]
    text = pd.DataFrame(rows, dtype=object).to_csv(index=False, header=False)
    return text.encode(), best.name, [name for name in book.sheet_names if name != best.name]


def _chosen(sheet: str | None, names: list[str], otherwise: list[str]) -> list[str]:
    if sheet not in (None, *names):
        raise ValueError(f"No sheet is called {sheet!r}. There are {', '.join(map(repr, names))}.")
    return [sheet] if sheet else otherwise


def _as_shown(cell: object) -> object:
    """Write 300 without a point, as it may be a title, and 1.234 so that it cannot be 1234."""
    if not isinstance(cell, float):
        return cell
    text = repr(cell).removesuffix(".0")
    return text + "0" if text[-4:-3] == "." and "e" not in text else text


def _cells(archive: ZipFile, part: ZipInfo) -> int:
    """Measure a sheet without loading it. The range that it declares counts mere colours too."""

    def area(corners: list[tuple[bytes, bytes]]) -> int:
        letters = max((c for c, _ in corners), key=lambda c: (len(c), c), default=b"")
        columns = sum((c - 64) * 26**k for k, c in enumerate(letters[::-1]))
        return columns * max((int(row) for _, row in corners), default=0)

    with archive.open(part) as file:
        declared = area(re.findall(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', file.read(4096)))
    if declared <= MAX_SHEET_CELLS or part.file_size > 50_000_000:
        return declared
    return area(re.findall(rb'<c r="([A-Z]+)(\d+)"[^>/]*>(?!</c>)', archive.read(part)))
