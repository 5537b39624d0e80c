"""A table of measurements as X and y: the features and labels of its complete rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd

from ex8lib.data.examples import Examples, split_examples
from ex8lib.readers import naming
from ex8lib.readers.arrays import holds_arrays, read_arrays
from ex8lib.readers.cells import note, some
from ex8lib.readers.measurement_roles import suggest
from ex8lib.readers.plan import IGNORE, Plan
from ex8lib.readers.table import read_table


@dataclass(frozen=True, eq=False)
class Measurements:
    """Features X (m, n), labels y (m,) with 1 for an anomaly, and where each row came from."""

    X: np.ndarray
    columns: list[str]
    y: np.ndarray | None
    row_names: np.ndarray  # each row's time or id; failing that, its number
    notes: tuple[str, ...]
    rows: np.ndarray  # as a spreadsheet numbers them
    times: np.ndarray | None  # datetime64 or numbers, if a column holds them
    plan: Plan = field(repr=False)

    def split(self, features: Sequence[str] | None = None, *, seed: int = 0) -> Examples:
        """Return training, validation and test examples, with all the features or only these."""
        wanted = np.ravel(self.columns if features is None else features).tolist()
        if unknown := [name for name in wanted if name not in self.columns]:
            raise ValueError(f"{some(unknown)} is not among the features {some(self.columns)}.")
        X = self.X[:, [self.columns.index(name) for name in wanted]]
        return split_examples(self.plan.table.path.name, wanted, X, self.y, seed=seed)

    def source(self, which: Any = slice(None)) -> pd.DataFrame:
        """Return these rows of X with all the file's columns, but for ignored email addresses."""
        table, rows = self.plan.table, self.rows[which]
        private = [n for n in self.plan.having(IGNORE) if table.columns[n].kind == "address"]
        names = [name for name in table.columns if name not in private]
        source = table.text([name for name in names if name not in self.columns]).loc[rows]
        numbers = pd.DataFrame(self.X[which], rows, self.columns).convert_dtypes()
        return pd.concat([source, numbers], axis=1)[names]


def read_measurements(
    path: str | Path,
    *,
    label: str | Literal[False] | None = None,
    features: Sequence[str] | None = None,
    roles: Mapping[str, str] | None = None,
    anomaly: object = None,
    **layout: Any,
) -> Measurements:
    """Read a table, or a .mat or .npz file. If in doubt, raise a ValueError that asks.

    `label` and `features` name columns; `label=False` says that there are no labels. `roles` calls
    columns "feature", "label", "time", "name" or "ignore". `anomaly` is the label, or the list of
    labels, that marks anomalies. Other keywords go to `read_table`.
    """
    table = read_arrays(path) if holds_arrays(path) else read_table(path, **layout)
    return build(suggest(table, roles, label=label, features=features, anomaly=anomaly).settled())


def build(plan: Plan) -> Measurements:
    table, label, columns = plan.table, plan.having("label"), plan.having("feature")
    if {*columns} <= {*plan.chosen}:  # in the order in which they were asked for
        columns = [name for name in plan.chosen if name in columns]
    if not columns or label[1:]:
        fault = "two columns of labels" if columns else "no column of measurements"
        raise ValueError(f"{table.path.name} has {fault}.")
    parts = [table.columns[name].numbers for name in columns] + [plan.Y[0] for _ in label]
    gaps = np.array([np.isnan(part) for part in parts])
    holed = some([name for name, gap in zip(columns + label, gaps, strict=True) if gap.any()])
    keep = ~gaps.any(axis=0)
    if not keep.any():
        raise ValueError(f"Every row of {table.path.name} lacks a number in one of {holed}.")
    lost, rows = table.frame.index[~keep], table.frame.index[keep].to_numpy()
    were = "row was" if len(lost) == 1 else "rows were"
    why = f"for a missing, infinite or non-numeric value in {holed}"
    notes = note(f"{len(lost):,} incomplete {were} left out, {why}. Row numbers", lost)
    notes += plan.notes + note("Columns not used", plan.having(IGNORE))
    notes += note("Times, ids and text are no features", plan.having("time", "name")) + table.notes
    for name in label:
        odd = some(plan.settings["anomaly"]) or "absent"
        notes += [f"The labels come from {name!r}; anomalies are {odd}."]
    X = np.array([part[keep] for part in parts[: len(columns)]]).T
    y = parts[-1][keep].astype(int) if label else None
    written = naming.written_times(plan)
    names, times = naming.row_names(plan, written)[keep], naming.as_times(written)
    times = None if times is None else times[keep]
    return Measurements(X, columns, y, names, tuple(notes), rows, times, plan)
