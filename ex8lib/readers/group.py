"""A group's ratings: a survey with a row per person or item, or a table with a row per rating."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ex8lib.data.movies import Movies
from ex8lib.readers import cells
from ex8lib.readers.answers import on_scale, suggest_answers, suggest_scale
from ex8lib.readers.cells import INDEX, ITEM, PERSON, distinct, named, note, some, tidy
from ex8lib.readers.column import Column
from ex8lib.readers.long_table import suggest_long_table
from ex8lib.readers.plan import IGNORE, Plan
from ex8lib.readers.survey import grid, suggest_survey
from ex8lib.readers.table import FileTable, read_table
from ex8lib.recommend.ratings import Ratings

ROLES = ("rating", "person", "anonymous", "item")  # anonymous: people, shown by number
ROWS = ("people", "items", "ratings")


@dataclass(frozen=True, eq=False, repr=False)
class Group(Movies):
    rows: Sequence[int] = ()  # each person's first row in the file, unless people are columns


def read_ratings(
    path: str | Path,
    *,
    roles: Mapping[str, str] | None = None,
    rows: str | None = None,
    scale: tuple[float, float] | None = None,
    answers: Mapping[str | float, float | None] | None = None,
    **layout: Any,
) -> Group:
    """Read ratings of any items on any scale. If in doubt, raise a ValueError that asks.

    `roles` calls columns "rating", "person", "anonymous", "item" or "ignore". `rows` says that
    the rows are "people", "items" or "ratings". `scale` is like (1, 5), and `answers` is like
    {"Good": 4, -99: None}, where None means not rated. Other keywords go to `read_table`.
    """
    return build(suggest(read_table(path, **layout), roles, rows, scale, answers).settled())


def suggest(
    table: FileTable, roles: Any = None, rows: Any = None, scale: Any = None, answers: Any = None
) -> Plan:
    plan = Plan(table, ROLES, roles, rows=rows, scale=scale, answers=answers)
    columns = table.columns
    if rows not in (None, *ROWS):
        raise ValueError(f"rows must be one of {some(ROWS)}; got {rows!r}.")
    usable = [n for n, c in columns.items() if c.kind not in ("empty", "time") and not c.epoch_unit]
    usable = [n for n in usable if plan.chosen.get(n) != IGNORE]
    if table.header and usable and _is_index(usable[0], columns[usable[0]]):
        del usable[0]
    if rows in ("people", "items") or not suggest_long_table(plan, usable, rows == "ratings"):
        suggest_survey(plan, usable)
    people, items = plan.having("person", "anonymous"), plan.having("item")
    by_items = "ratings" if people else "items"
    plan.settings["rows"] = by_items if items else rows or "people"
    if plan.having("rating"):
        suggest_answers(plan)
        suggest_scale(plan)
    return plan


def _is_index(name: str, column: Column) -> bool:
    saved = column.whole and named(INDEX, [name])
    return bool(saved or (column.counts_rows and not named(f"{PERSON}|{ITEM}", [name])))


def build(plan: Plan) -> Group:
    table, rows, rated = plan.table, plan.settings["rows"], plan.having("rating")
    who, what = plan.having("person", "anonymous"), plan.having("item")
    complete = who and what and len(rated) < 2 if rows == "ratings" else len(rated) > 1
    if not complete or who[1:] or what[1:]:
        raise ValueError(
            f"{table.path.name} needs two or more columns of ratings and at most one of names, "
            "or else one column each for person, item and, if there is one, rating."
        )
    Y, notes = on_scale(plan) if rated else (plan.Y, [])
    text = table.text(who + what)
    keep = ~np.isnan(Y).all(axis=0) & (rows != "ratings" or (text.to_numpy() != "").all(axis=1))
    notes += note("Rows that lack a rating, a person or an item were left out", text.index[~keep])
    notes += note("Columns not used", plan.having(IGNORE)) + table.notes
    text, Y = text[keep], Y[:, keep]
    if rows == "ratings":
        (user, people, joined), (movie, titles, also) = (_number(text[n]) for n in who + what)
        last = ~pd.Index(movie * len(people) + user).duplicated(keep="last")
        notes += note("Joined with the same name in another case", joined + also)
        notes += note("Rows left out because a later row has the same pair", text.index[~last])
        notes += [f"Read as people in {who[0]!r} and items in {what[0]!r}."]
        ratings = Ratings(movie[last], user[last], Y[0, last], (len(titles), len(people)))
        first_rows = text.index[~pd.Index(user).duplicated()].tolist()
    else:
        people = [tidy("".join(name)) or f"Row {row}" for row, *name in text.itertuples()]
        notes += note("Rows with one name were kept apart and numbered", cells.repeated(people))
        items = {name: match[2] for name, match in grid(table).items()}
        people, titles = distinct(people), distinct(items.get(name, name) for name in rated)
        first_rows = text.index.tolist()
        if rows == "items":
            people, titles, Y, first_rows = titles, people, Y.T, []
            notes += ["Each row was read as an item, and each column as a person."]
        ratings = Ratings.from_table(np.nan_to_num(Y), ~np.isnan(Y))
    chosen = any(plan.chosen.get(n) == "person" and table.columns[n].kind == "address" for n in who)
    numbered = plan.having("anonymous")
    for j, name in enumerate(people):
        if numbered or (cells.ADDRESS.search(name) and not chosen):
            people[j] = f"Person {j + 1}"
    scale = f"The ratings run from {ratings.stars.min():g} to {ratings.stars.max():g}."
    notes += [scale if rated else "No column holds ratings, so each row is a click."]
    return Group(ratings, titles, people, [()] * len(titles), tuple(notes), rows=first_rows)


def _number(column: pd.Series) -> tuple[np.ndarray, list[str], list[str]]:
    """Return each cell's number, the name for each number, and spellings that were joined."""
    codes, found = pd.factorize(column)
    spellings = pd.Series([tidy(cell) for cell in found], dtype=object)
    numbers, _ = pd.factorize(spellings.str.casefold())
    names = spellings.groupby(numbers).first().to_numpy()
    return numbers[codes], names.tolist(), spellings[spellings != names[numbers]].tolist()
