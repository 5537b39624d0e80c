"""A table of measurements → its oddest rows, and what made each odd."""

from pathlib import Path
from typing import Any, cast

import numpy as np

from ex8lib.bundled import DATA
from ex8lib.explorers.odd_rows import OddRows
from ex8lib.readers import Measurements, measurement_roles, measurements
from ex8lib.readers.cells import discreet, distinct
from ex8lib.readers.plan import Plan
from ex8lib.ui.desk import Desk, Results


class RowLabels:
    """Labels such as "14 · 08:05 · web-02": a row's number, its time and its machine.

    They are made when they are asked for, as a table may have millions of rows.
    """

    def __init__(self, table: Measurements) -> None:
        self.rows, self.names = table.rows, table.row_names
        first = table.plan.table.text(table.plan.having("name")[:1])
        self.things = [first[name] for name in first]

    def __getitem__(self, which: Any) -> Any:
        rows = np.atleast_1d(self.rows[which])
        things = (column.loc[rows].map(discreet) for column in self.things)
        lines = zip(
            map(str, rows), map(str, np.atleast_1d(self.names[which])), *things, strict=True
        )
        labels = [" · ".join(dict.fromkeys(filter(None, parts))) for parts in lines]
        return labels if np.ndim(which) else labels[0]


class MyMeasurements(Desk):
    suggest, example = measurement_roles.suggest, DATA / "example_measurements.csv"
    save_as = "odd_rows.csv"
    explorer: OddRows | None

    def build(self, plan: Plan) -> None:
        table, path = measurements.build(plan), plan.table.path
        like = self.explorer if self.shown and self.shown.path == path else None
        names = cast(np.ndarray, RowLabels(table))
        self.present(OddRows(table.X, table.columns, names, table.y, table.times, like))
        self.table = table
        labels = "no labels" if table.y is None else f"{table.y.sum():,} labelled as anomalies"
        summary = f"{len(table.X):,} rows of {len(table.columns):,} features; {labels}."
        self.describe(path, summary, *table.notes)

    def results(self) -> Results:
        """Return each flagged row's number in the file, its score, and the file's own cells."""
        assert self.explorer
        flagged, (header, rows) = self.explorer.flagged(), self.explorer.results()
        source = self.table.source(flagged)
        lines = zip(source.itertuples(name=None), rows, strict=True)
        return distinct(["Row", *header[1:3], *source]), (
            (number, score, reason, *cells) for (number, *cells), (_, score, reason, *_) in lines
        )


def my_measurements(path: str | Path | None = None, **keywords: Any) -> MyMeasurements:
    """Find the odd rows of a table. The keywords are those of `read_measurements`."""
    return MyMeasurements("My measurements", path, keywords)
