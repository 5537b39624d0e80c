"""Step one of reading a file: find the table in it."""

import io
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import zip_longest
from pathlib import Path
from typing import Any

import pandas as pd
from pandas.api.types import infer_dtype

from ex8lib.readers import edges, files
from ex8lib.readers.cells import distinct, named, note, repeated, tidy
from ex8lib.readers.column import Column, decimal_mark, find_decimal
from ex8lib.readers.workbook import unpack

MISSING = ["", "-", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "null", "NULL", "None"]
Doubts = dict[str, tuple[Any, str]]  # keyword: the suggestion, and a question if it is unsure


class Sheet:
    """A file, or one sheet of it, as CSV in UTF-8. `top` has the first rows, as written."""

    def __init__(self, path: str | Path, sheet: str | None = None, encoding: str | None = None):
        self.path = path = files.existing_file(path)
        data, self.name, self.others = unpack(path, sheet)
        files.check_size(path, rows=data.count(b"\n") - 1)
        text, self.encoding = files.decode(data, path.name, encoding)
        self.doubt = "" if encoding else files.doubt_letters(text, self.encoding)
        self.separator = files.find_separator(text)
        if self.separator == "::":
            text, self.separator = text.replace("::", "\t"), "\t"
        self.top = files.split_rows(text, self.separator, path.name, files.TOP)
        self.width, self.data = max(map(len, self.top)), text.encode()
        rows = text.count("\n") - 1  # only now are all line ends alike
        files.check_size(path, rows=rows, columns=self.width, cells=rows * self.width)

    def parse(self, start: int, **how: Any) -> pd.DataFrame:
        """Parse what follows row `start`. Blank lines stand in for those before, to keep count."""
        lines = start + sum(cell.count("\n") for row in self.top[:start] for cell in row)
        blanks = self.separator.join(['""'] * self.width) + "\n" * (start + 1)
        body = io.BytesIO(b"".join([blanks.encode(), *self.data.split(b"\n", lines)[lines:]]))
        how |= {"keep_default_na": False, "skipinitialspace": True, "skip_blank_lines": False}
        try:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                return pd.read_csv(body, sep=self.separator, **how)
        except pd.errors.ParserError as error:
            said = str(error).split("error: ")[-1].strip()
            cause = re.sub(r"line (\d+)", lambda at: f"row {int(at[1]) - 1}", said)
        raise ValueError(f"{self.path.name} is irregular: {cause}. Look for a stray quote.")


@dataclass(frozen=True, eq=False)
class FileTable:
    """Named columns, and rows under the numbers that a spreadsheet shows."""

    path: Path
    frame: pd.DataFrame
    notes: list[str]
    sheet: Sheet | None = None  # arrays have none
    parse: Callable[..., pd.DataFrame] | None = None
    doubts: Doubts = field(default_factory=dict)
    header: int = 0
    decimal: str = "."

    @cached_property
    def columns(self) -> dict[str, Column]:
        return {name: Column(cells, self.decimal) for name, cells in self.frame.items()}

    def text(self, names: list[str], n: int | None = None) -> pd.DataFrame:
        """Return these columns, or their first n rows, as they are written: 007 is not 7."""
        part = self.frame[names].iloc[:n]
        if not self.parse or all(infer_dtype(part[c].to_numpy(), False) == "string" for c in names):
            return part.astype(str)
        written = self.parse(usecols=names, dtype=object, nrows=part.index[-1] + 1)
        return written.loc[part.index, names].fillna("")


def read_table(
    path: str | Path, sheet: str | None = None, encoding: str | None = None, **layout: Any
) -> FileTable:
    """Read CSV, a workbook or a zip archive. `layout` goes to `find_table`."""
    return find_table(Sheet(path, sheet, encoding), **layout)


def find_table(
    sheet: Sheet, header: int | None = None, last_row: int | None = None, decimal: str | None = None
) -> FileTable:
    """`header` and `last_row` count from 1, as a spreadsheet does; header=0 means none."""
    path, rows = sheet.path, [[*map(tidy, row)] or [""] for row in sheet.top]
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ","; got {decimal!r}.')
    if header not in (None, *range(len(rows) + 1)):
        raise ValueError(f"header must be a row from 1 to {len(rows)}, or 0; got {header!r}.")
    doubts: Doubts = {"encoding": (sheet.encoding, sheet.doubt)}
    if header is None:
        header, _ = doubts["header"] = edges.find_header(rows)
    start = edges.find_start(rows, header)
    names = _names(sheet, rows[header - 1], rows[start:]) if header else [""] * sheet.width
    given = zip_longest(names, range(1, sheet.width + 1))
    parse = partial(sheet.parse, start, names=distinct(n or f"column {j}" for n, j in given))
    decimal = decimal or decimal_mark({cell for row in rows[start:] for cell in row})
    # With "~" for a decimal mark, pandas leaves numbers such as 1.234 as text, to be judged.
    mark = decimal or ("." if sheet.separator == "," else "~")
    frame = parse(na_values=MISSING, decimal=mark).dropna(how="all")
    if decimal is None:
        usual = "," if sheet.separator == ";" else "."  # where semicolons are, so is 1.234 for 1234
        decimal, _ = doubts["decimal"] = find_decimal(frame, usual)
    if last_row is None:
        last_row, _ = doubts["last_row"] = edges.find_last_row(frame)
    footer, frame = frame.index[frame.index > last_row], frame.loc[:last_row]
    if frame.empty:
        raise ValueError(f"{path.name} has a header but no rows of data.")
    if (beyond := frame.iloc[:, len(names) :].notna().any(axis=1)).any():
        raise ValueError(
            f"{path.name} is irregular: row {beyond.idxmax()} has more cells than the header. "
            f"Look for a {sheet.separator!r} in a cell that is not in quotes."
        )
    nameless = named(r"column \d+|unnamed", frame)
    frame = frame.drop(columns=[name for name in nameless if not frame[name].count()])
    above = [" ".join(filter(None, row)) for i, row in enumerate(rows[:start], 1) if i != header]
    notes = note("Rows below the table, such as totals, were left out", footer)
    notes += note("Rows above the table were skipped", [*filter(None, above)])
    notes += note(f"{sheet.name!r} was read, and not", sheet.others)
    notes += note("Repeated column names were numbered", repeated(filter(None, names)))
    notes += [] if header else ["The file has no header, so its columns were numbered."]
    if not sheet.encoding.startswith("utf"):
        notes += [f"Read as {sheet.encoding}. If letters look wrong, choose another encoding."]
    return FileTable(path, frame, notes, sheet, parse, doubts, header, decimal)


def _names(sheet: Sheet, names: list[str], below: list[list[str]]) -> list[str]:
    """Return the header, without a comment's # and with the cell that R omits above row names."""
    if sheet.separator == " ":
        names = [*filter(None, [names[0].lstrip("#%"), *names[1:]])] or [""]
    keys = {row[0] for row in below if len(row) == len(names) + 1 and row[-1]}
    like_r = sheet.data.startswith(b'"') or sheet.separator.isspace()
    if like_r and len(keys) == sum(map(any, below)):
        return ["row names", *names]
    return [names[0].removeprefix("# ") or "(unnamed)", *names[1:]]
