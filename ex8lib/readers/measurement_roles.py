"""Roles for a table of measurements: which columns are features, and which are times or ids."""

import re
from typing import Any

import numpy as np
import pandas as pd

from ex8lib.readers.cells import ID, PERSON, RATING, named, some
from ex8lib.readers.column import Column
from ex8lib.readers.labels import suggest_labels
from ex8lib.readers.plan import IGNORE, Plan
from ex8lib.readers.survey import grid
from ex8lib.readers.table import FileTable

ROLES = ("feature", "label", "time", "name")
WITH_UNIT = re.compile(
    r"(?!\d+([A-Ja-f]|st|nd|rd|th)$|1/)"  # room 100A and 2nd have none, and 1/min is one
    r"(-?[$€£¥]\s*-?[\d.,]+|[-+]?\d[\d.,]*\s*[^\d\s.,:+-]\D{0,11}[23]?)$"
)
TIME = r"(.* )?(time|timestamp|date|datetime|epoch|ts|zeit|elapsed|at)( .*)?|t|temps"
THING = rf"{ID}|row|serial|sample|record|case|device|machine|host|server|node|station|patient"
THING += "|year|month|week|day|hour|minute"
CHANCE = 8  # up to this many rows, a measurement may rise all the way by chance
UNITS = 'Export unformatted data (in Grafana, turn off "Formatted data"), or ignore the column.'


def suggest(
    table: FileTable, roles: Any = None, *, label: Any = None, features: Any = None, **given: Any
) -> Plan:
    said = dict.fromkeys([] if features is None else np.ravel(features).tolist(), "feature")
    plan = Plan(table, ROLES, said | ({label: "label"} if label else {}), **given)
    plan.choose(roles)
    long_numbers = [n for n, c in table.columns.items() if c.whole and c.values.max() >= 1000]
    head = table.text(long_numbers, 200)
    for name in table.columns:
        padded = name in head and head[name].str.match(r"0\d").any()  # as in 01067
        role, question = _role(table, name, padded)
        if features is not None:
            role, question = IGNORE if role == "feature" else role, ""
        plan.suggest(role, [name], question)
    suggest_labels(plan, wanted=label is not False)
    found = plan.having("feature")
    if table.sheet and not plan.having("label") and _are_ratings(plan, found):
        plan.suggest("feature", found, "This looks like a table of ratings. Are {} measurements?")
    for name in found:
        if cell := _with_unit(table.columns[name]):
            problem = f"Column {name!r} has units, as in {some([cell])}. {UNITS}"
            if name in plan.chosen:
                raise ValueError(problem)
            plan.suggest(IGNORE, [name], problem)
    return plan


def _role(table: FileTable, name: str, padded: bool) -> tuple[str, str]:
    """Return a column's role, and a question if its values and its name leave that in doubt."""
    column, long = table.columns[name], len(table.frame) > CHANCE
    if not table.sheet:  # a matrix, and perhaps vectors beside it
        return "feature" if re.fullmatch(r"x\d+", name) else IGNORE, ""
    if column.kind == "address" or column.cells.count() < len(column.cells) / 2:
        return IGNORE, ""
    if column.kind == "text":
        return "feature" if column.share(WITH_UNIT) >= 0.5 else "name", ""
    steps = np.sign(np.diff(column.values))
    in_order = abs(steps.sum()) >= 0.8 * np.count_nonzero(steps) > 0  # as no latency is
    timed, unix = named(TIME, [name]), column.epoch_unit
    if column.kind == "time" or (in_order and (timed or unix)):
        return "time", ""
    thing = column.whole and named(THING, [name]) and (in_order or name != "NO")  # NO is a gas
    if thing or (long and column.counts_rows):
        return "name", ""
    rises = long and (steps > 0).all()
    if rises and any(c.kind == "time" or c.epoch_unit for c in table.columns.values()):
        return "feature", ""  # a counter, as in Grafana's exports
    codes = padded or (long and _are_codes(column, first=name == table.frame.columns[0]))
    if rises or codes or (timed and unix):
        role = "name" if column.whole and not unix else "time"
        return role, "Is {} an id, a code or a time, or is it a measurement?"
    return "feature", ""


def _are_codes(column: Column, first: bool) -> bool:
    """Serial numbers are long and lead the row. Postcodes come again, though they lie far apart."""
    if not column.whole or column.values.min() < 1000:
        return False
    kinds = np.unique(column.values)
    if kinds[-1] >= 1e6:
        return first and len(kinds) == len(column.values)
    sparse = np.ptp(kinds) > 20 * len(kinds) and np.gcd.reduce(kinds.astype(int)) == 1
    return bool(sparse and 2 < len(kinds) <= len(column.values) / 2)


def _are_ratings(plan: Plan, names: list[str]) -> bool:
    """Say whether columns of half steps up to 10 stand beside people, or are called ratings."""
    stars = {*np.arange(0, 10.5, 0.5)}
    short = [name for name in names if {*plan.table.columns[name].values} <= stars]
    people = named(PERSON, plan.having("name")) or grid(plan.table).keys() & short
    return bool((people and short[1:]) or named(RATING, short))


def _with_unit(column: Column) -> str | None:
    """Find a number with a unit. Cutting units off would make 1.2 Mb/s less than 30 kb/s."""
    text = pd.unique(column.cells.to_numpy()[np.isnan(column.numbers)])[:1000]
    return next((cell for cell in text if WITH_UNIT.match(str(cell).strip())), None)
