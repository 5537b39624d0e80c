"""What tells a table's rows apart: a time for the timeline, and a name for each row."""

from functools import partial

import numpy as np
import pandas as pd

from ex8lib.readers.plan import Plan

DATES = "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y", "%d %b %Y", "%b %d, %Y"
CLOCKS = "", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p"
SPELLINGS = "ISO8601", *(date + clock for date in DATES for clock in CLOCKS)


def written_times(plan: Plan) -> pd.Series | None:
    """Return each row's time as written, but Unix times in UTC, and a date with its hour."""
    columns = [plan.table.columns[name] for name in plan.having("time")]
    columns = [column for column in columns if column.kind != "empty"]
    dates = [c for c in columns if c.kind == "time" and not c.share(".*:")]
    clocks = [c for c in columns if c.share(r"\d\d?:")]
    if dates and clocks:
        return dates[0].cells + " " + clocks[0].cells
    best = max(columns, key=lambda column: len({*column.values, *column.words}), default=None)
    if not (best and best.epoch_unit):
        return best and best.cells
    moments = pd.to_datetime(best.numbers, unit=best.epoch_unit, errors="coerce").round("us")
    unit = "us" if moments.dropna().microsecond.any() else "s"
    return pd.Series(moments.as_unit(unit), best.cells.index)


def as_times(written: pd.Series | None) -> np.ndarray | None:
    """Parse times for a timeline, unless no row shows whether 02/03 is in February or in March."""
    if written is None or written.dtype.kind in "iufM":
        return None if written is None else written.to_numpy()
    sample = written.iloc[:: len(written) // 500 + 1]
    parse = partial(pd.to_datetime, utc=True, errors="coerce")
    parsed = pd.Series({form: parse(sample, format=form).count() for form in SPELLINGS})
    if (parsed == parsed.max()).sum() > 1:
        return None
    return parse(written, format=parsed.idxmax()).dt.tz_localize(None).to_numpy()


def row_names(plan: Plan, times: pd.Series | None) -> np.ndarray:
    """Return the time, id or text that best tells the rows apart; failing that, row numbers."""
    table, numbers = plan.table, plan.table.frame.index.to_series()
    head = table.text(plan.having("name"), 1000)
    options = [] if times is None else [times]
    options += [table.frame[name] for name in head if 2 * head[name].nunique() > len(head)]
    best = max(options, key=lambda option: option.head(1000).nunique(), default=numbers)
    if best.name in head and head[best.name].str.match(r"0\d|\d{16}").any():  # no mere number
        best = table.text([best.name])[best.name]
    if best.hasnans:
        return best.astype(object).fillna("Row " + numbers[best.isna()].astype(str)).to_numpy()
    whole = best.dtype.kind == "f" and not (best % 1).any() and best.abs().max() < 2**63
    return best.to_numpy(int if whole else None)
