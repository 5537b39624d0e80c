"""A table of measurements: which columns are features, and which rows are complete."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from ex8lib.readers.arrays import read_arrays
from ex8lib.readers.cells import ID, TIME, holds_dates, note, plain, some, tidy, to_numbers
from ex8lib.readers.files import existing_file
from ex8lib.readers.labels import label_columns, read_labels
from ex8lib.readers.table import open_table

WITH_UNIT = re.compile(r"-?[$€£¥]\s*-?[\d.,]+|[-+]?\d[\d.,]*\s*[^\d\s.,:+-][^\d]{0,11}[23]?")
MAYBE_LABELS = "possible labels, for use with label="


@dataclass(frozen=True, eq=False)
class Measurements:
    """Features X (m, n), labels y (m,) with 1 for an anomaly, and each row's time or id."""

    X: np.ndarray
    columns: list[str]
    y: np.ndarray | None
    row_names: np.ndarray
    notes: tuple[str, ...]


def read_measurements(
    path: str | Path,
    *,
    label: str | Literal[False] | None = None,
    features: Sequence[str] | None = None,
    decimal: str | None = None,
) -> Measurements:
    """Read a CSV, TSV, xlsx, .mat or .npz file. `.notes` says what was left out or assumed.

    `label` and `features` name columns, for a file in which the reader chooses wrongly;
    `label=False` says that there are no labels.
    `decimal` ("." or ",") settles numbers such as 1,234.
    """
    path = existing_file(path)
    if path.suffix.lower() in (".mat", ".npz"):
        frame, matrix, notes = read_arrays(path)
        features = matrix if features is None else features
    else:
        table = open_table(path, decimal)
        padded = [name for name, cells in table.sample.items() if cells.str.match(r"0\d+$").any()]
        (frame, notes), decimal = table.read(text=padded), table.decimal
    unlabelled = label is False
    label = _column(frame, label) if label else None
    if features is not None:
        wanted = [features] if isinstance(features, str) else features
        features = [name for name in (_column(frame, name) for name in wanted) if name != label]
    labels = [name for name in label_columns(frame) if name not in (features or ())]
    y, label, label_notes = _choose_labels(frame, label, [] if unlabelled else labels)

    roles = dict.fromkeys(labels, MAYBE_LABELS)
    for name in frame if features is None else ():
        roles[name] = roles.get(name) or _role(frame, name, decimal, labelled=y is not None)
    roles = {name: roles.get(name, "not asked for") for name in frame if name != label}
    columns = [name for name in roles if not roles[name]] if features is None else [*features]
    for role in dict.fromkeys(roles[name] for name in roles if name not in columns):
        left_out = [name for name in roles if roles[name] == role and name not in columns]
        notes += note(f"Not used as features ({role})", left_out)
    if not columns:
        raise ValueError(" ".join([f"{path.name} has no column of measurements.", *notes]))

    X = np.array([_feature(frame[name], decimal) for name in columns]).T
    gaps = np.isnan(X)
    complete = ~gaps.any(axis=1) & (y is None or ~np.isnan(y))
    holed = [name for name, has_gap in zip(columns, gaps.any(axis=0), strict=True) if has_gap]
    holed += [str(label)] if y is not None and np.isnan(y).any() else []
    if not complete.any():
        raise ValueError(f"Every row of {path.name} lacks a number in one of {some(holed)}.")
    lost = frame.index[~complete]
    notes += note(
        f"{len(lost):,} incomplete {'row was' if len(lost) == 1 else 'rows were'} left out, for a "
        f"missing, infinite or non-numeric value in {some(holed)}. Row numbers",
        lost,
    )
    return Measurements(
        X[complete],
        columns,
        None if y is None else y[complete].astype(int),
        _row_names(frame[complete], roles),
        (*notes, *label_notes),
    )


def _column(frame: pd.DataFrame, name: str) -> str:
    """Return the column's name as the file spells it."""
    alike = [other for other in frame if other.casefold() == tidy(str(name)).casefold()]
    if not alike:
        raise ValueError(f"No column is called {name!r}. The file has {some(list(frame))}.")
    return name if name in alike else alike[0]


def _choose_labels(
    frame: pd.DataFrame, label: str | None, candidates: list[str]
) -> tuple[np.ndarray | None, str | None, list[str]]:
    """Return the labels, their column and notes. Only a column that was asked for must work."""
    usable, problems = {}, []
    for name in [label] if label else candidates:
        try:
            usable[name] = read_labels(frame[name], asked_for=bool(label))
        except ValueError as error:
            if label:
                raise
            problems.append(str(error))
    if len(usable) > 1:
        raise ValueError(f"Any of {some(list(usable))} could be the labels. Choose with label=.")
    for name, (y, which) in usable.items():
        return y, name, [which]
    return None, None, problems


def _role(frame: pd.DataFrame, name: str, decimal: str | None, *, labelled: bool) -> str:
    """Return why a column is no feature, or "" if it is one."""
    given = frame[name].dropna()
    if len(given) < len(frame) / 2:
        return "mostly empty"
    spread = given.iloc[:: len(given) // 500 + 1]
    values = to_numbers(spread, decimal)
    numbers = values[~np.isnan(values)]
    # T may be a temperature and NO a gas. As a time or a number, such a column is in order.
    first, steps = name == frame.columns[0], np.diff(numbers)
    in_order = abs(np.sign(steps).sum()) >= 0.8 * np.count_nonzero(steps)
    meaning = plain(name) if in_order or plain(name) not in ("t", "temps", "elapsed", "no") else ""
    if TIME.fullmatch(meaning) or holds_dates(given):
        return "times"
    whole = bool((numbers % 1 == 0).all())
    if whole and ID.fullmatch(meaning):
        return "ids"
    if len(numbers) < len(values) / 2:
        return (
            "text" if spread.astype(str).str.strip().str.fullmatch(WITH_UNIT).mean() < 0.5 else ""
        )
    rises = bool((steps >= 0).all() or (steps <= 0).all()) and steps.any()
    if _epoch_unit(numbers) and (
        (first and rises and len(steps) > 1) or "time" in plain(name).split()
    ):
        return "times"
    if whole and rises and len(numbers) == len(values):
        counts_rows = (steps == len(given) // 500 + 1).all()
        unnamed = first and name == "column 1" and numbers[0] in (0, 1)
        if (counts_rows and (unnamed or len(steps) > 6)) or (
            first and (steps > 0).sum() == len(steps) > 18
        ):
            return "ids"
    if labelled or name != frame.columns[-1] or len(given) < 10 or not _is_flag(given):
        return ""
    flags = [other for other in frame if _is_flag(frame[other].dropna())]
    return MAYBE_LABELS if flags == [name] else ""


def _is_flag(column: pd.Series) -> bool:
    return column.dtype.kind in "iuf" and {*column[:100]} <= {0, 1} and {*column.unique()} == {0, 1}


def _epoch_unit(numbers: np.ndarray) -> str | None:
    """Return the unit in which all of these are Unix times between 2001 and 2039, if any."""
    for power, unit in enumerate(("s", "ms", "us", "ns")):
        if (
            len(numbers)
            and 1e9 <= numbers.min() / 1000**power <= numbers.max() / 1000**power < 2.2e9
        ):
            return unit
    return None


def _feature(column: pd.Series, decimal: str | None) -> np.ndarray:
    """Return a column's numbers. Cutting units off would make 1.2 Mb/s less than 30 kb/s."""
    values = to_numbers(column, decimal)
    for row, cell in column[np.isnan(values)].dropna().drop_duplicates().head(1000).items():
        if WITH_UNIT.fullmatch(str(cell).strip()):
            raise ValueError(
                f"Column {column.name!r} has units in its cells, such as {cell!r} in row {row}. "
                'Export unformatted data (in Grafana, turn off "Formatted data"), or leave the '
                "column out with features=."
            )
    return values


def _row_names(frame: pd.DataFrame, roles: dict[str, str]) -> np.ndarray:
    """Return the time, id or text that best tells rows apart; failing that, row numbers."""
    head = frame.head(1000)
    kinds = ("times", "ids", "text")
    names = [name for kind in kinds for name in roles if roles[name] == kind]
    name = max(names, key=lambda name: head[name].nunique(), default=None)
    if name is None or (roles[name] == "text" and head[name].nunique() <= len(head) / 2):
        return frame.index.to_numpy()
    column = frame[name]
    clocks = [name for name in names if holds_dates(head[name])]
    if name in clocks and len(clocks) == 2 and not head[name].is_unique:  # a date and a time
        column = frame[clocks[0]] + " " + frame[clocks[1]]
    if column.dtype.kind in "if" and np.isfinite(column).all():
        numbers = column.to_numpy()
        if roles[name] == "times" and (unit := _epoch_unit(numbers)):
            times = pd.to_datetime(numbers, unit=unit).to_numpy()
            seconds = times.astype("datetime64[s]")
            return seconds if (seconds == times).all() else times
        return (
            numbers.astype(int)
            if (numbers % 1 == 0).all() and abs(numbers).max() < 2**63
            else numbers
        )
    gaps = column.index[column.isna()]
    return column.astype(object).fillna(pd.Series([f"Row {row}" for row in gaps], gaps)).to_numpy()
