"""What a column holds, judged by its values alone."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property

import numpy as np
import pandas as pd

from ex8lib.readers.cells import ADDRESS

SAMPLE = 500  # cells, evenly spread, by which a column is judged
AMBIGUOUS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")  # is 1,234 above a thousand or below two?
SHOWS_MARK = {
    ".": re.compile(r"[-+−]?([\d,]*\.\d+([eE][-+]?\d+)?|\d{1,3}(,\d{3}){2})"),
    ",": re.compile(r"[-+−]?([\d.]*,\d+([eE][-+]?\d+)?|\d{1,3}(\.\d{3}){2})"),
}
DATE = r"\d+([-/.])\d\d?\1\d+(?![\d.])|\d+:\d\d|\d+[ -][^\W\d]{3,}[ -]\d|[A-Za-z, ]+ \d+,? \d\d"


class Column:
    """A column as pandas parsed it. `values` are the numbers in a sample, and `words` the rest."""

    def __init__(self, cells: pd.Series, decimal: str = ".") -> None:
        self.cells, self.decimal, filled = cells, decimal, cells.dropna().to_numpy()
        sample = filled[:: len(filled) // SAMPLE + 1]
        numbers = to_numbers(sample, decimal)
        self.values = numbers[~np.isnan(numbers)]
        self.words = [str(cell).strip() for cell in sample[np.isnan(numbers)]]
        if len(self.values) >= len(self.words):
            self.kind = "number" if len(self.values) else "empty"
        elif self.share(DATE) > 0.5:
            self.kind = "time"
        else:
            self.kind = "address" if self.share(ADDRESS) > 0.3 else "text"
        self.whole = self.kind == "number" and not (self.values % 1).any()

    @cached_property
    def numbers(self) -> np.ndarray:
        return to_numbers(self.cells.to_numpy(), self.decimal)

    def share(self, pattern: str | re.Pattern[str]) -> float:
        """Return the share of the sample that is words which start with the pattern."""
        fitting = sum(bool(re.match(pattern, word)) for word in self.words)
        return fitting / max(len(self.values) + len(self.words), 1)

    @property
    def counts_rows(self) -> bool:
        return self.whole and len(self.values) > 2 and bool((np.diff(self.numbers) == 1).all())

    @property
    def epoch_unit(self) -> str | None:
        """The unit in which all of these would be Unix times from 1995 to 2039, if there is one."""
        for power, unit in enumerate(("s", "ms", "us", "ns") if self.kind == "number" else ()):
            if 7.8e8 < self.values.min() / 1000**power <= self.values.max() / 1000**power < 2.2e9:
                return unit
        return None


def decimal_mark(cells: Iterable[str]) -> str | None:
    """Return "." or "," if the cells that can be read in one way only agree on it."""
    clear = [cell for cell in cells if not AMBIGUOUS.fullmatch(cell)]
    marks = [mark for mark, shape in SHOWS_MARK.items() if any(map(shape.fullmatch, clear))]
    return marks[0] if len(marks) == 1 else None


def find_decimal(frame: pd.DataFrame, usual: str) -> tuple[str, str]:
    """Return the mark that the numbers left as text show, or else a likely one and a question."""
    left = [c for _, c in frame.items() if c.dtype.kind == "O" and len(Column(c).values)]
    text = {c.name: [cell.strip() for cell in c.unique() if isinstance(cell, str)] for c in left}
    if mark := decimal_mark(cell for cells in text.values() for cell in cells):
        return mark, ""
    for name, cells in text.items():
        mixed = any(map(str.isdecimal, cells))  # beside 416, 1.231 is likely above a thousand
        for cell in filter(AMBIGUOUS.fullmatch, cells):
            if mixed or "," in cell + usual:
                likely = "." if mixed == ("," in cell) else ","
                return likely, f"Column {name!r} holds {cell}. Which mark starts the decimals?"
    return usual, ""


def to_numbers(cells: np.ndarray, decimal: str) -> np.ndarray:
    """Return floats, with NaN for each cell that is no finite number."""
    if cells.dtype.kind not in "iuf":
        codes, different = pd.factorize(cells.astype(object))
        plain = [c if type(c) in (int, float) else _plain(str(c), decimal) for c in different]
        cells = pd.to_numeric(np.array([*plain, None], object), errors="coerce")[codes]
    return np.where(np.isinf(cells), np.nan, cells.astype(float))


def _plain(cell: str, decimal: str) -> str:
    """Respell what pandas does not take for a number: 1 234,5 and the accountant's (3) and 3-."""
    cell = unicodedata.normalize("NFKC", cell).strip().replace("−", "-")
    cell = re.sub(r"^\(([\d.,]+)\)$|^([\d.,]+)-$", r"-\1\2", cell)
    gap = "[. '’]" if decimal == "," else "[, '’]"
    grouped = re.fullmatch(rf"[-+]?[1-9]\d{{0,2}}({gap}\d{{3}})+([{decimal}]\d*)?", cell)
    return (re.sub(gap, "", cell) if grouped else cell).replace(",", ".")
