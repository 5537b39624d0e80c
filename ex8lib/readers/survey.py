"""Roles for a survey: which columns are items on one scale, and which names the rows."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import takewhile

import numpy as np

from ex8lib.data.movies import load_movies
from ex8lib.data.titles import fold
from ex8lib.readers.answers import sample_ratings
from ex8lib.readers.cells import ADDRESS, ID, ITEM, PERSON, RATING, TOTAL, named
from ex8lib.readers.edges import EDGE, QUALTRICS
from ex8lib.readers.plan import IGNORE, Plan
from ex8lib.readers.table import FileTable

ABOUT_YOU = r"(how|what|which|year|age|hours|class|group|semester|gender|grade|.* you)\b.*"
ANOTHER_QUESTION = "Did people rate {}, or answer another question there?"
NO_SURVEY = "It is unclear who rated what. Are {} items, or is this another kind of table?"
LETTERS = r".*[^\W\d]"  # which a name has, and an IP address has not
FAMOUS = 10  # ratings. Many a first name is also the title of a film with fewer
CHANCE = 1e-3  # a column whose range is less likely than this is on another scale


def grid(table: FileTable) -> dict[str, re.Match[str]]:
    """Find the question and the item in a form's "Rate [Heat]", or Qualtrics's "Rate - Heat"."""
    top = table.sheet.top[:EDGE] if table.sheet else []
    qualtrics = "Response ID" in table.columns or any(QUALTRICS in "".join(row) for row in top)
    patterns = [r"(.*?)\s*\[(.+)\]"] + [r"(.+?) [-–—] (.+)"] * qualtrics
    found = [match for p in patterns for n in table.columns if (match := re.fullmatch(p, n))]
    questions = Counter(match[1] for match in found)
    return {match[0]: match for match in found if questions[match[1]] > 1}


def suggest_survey(plan: Plan, usable: list[str]) -> None:
    columns, form = plan.table.columns, grid(plan.table)
    no_items = named(PERSON, usable)[:1] + named(TOTAL, usable)
    asked = [name for name in usable if name not in no_items]
    values = {n: found for n in asked if len(found := sample_ratings(columns[n]))}
    heard = Counter(word for n in asked if n not in values for word in {*columns[n].words})
    worded = [n for n in asked if n not in values and any(heard[w] > 1 for w in columns[n].words)]
    if form:
        rated = [name for name in usable if name in form]
        second_grid = [name for name in rated if form[name][1] != form[rated[0]][1]]
        plan.suggest("rating", second_grid, ANOTHER_QUESTION)
    else:  # columns that share their words, such as "Agree", or else a scale
        rated = worded if len(worded) > max(len(values), 1) else _one_scale(plan, values)
    unusual = len(rated) < 2 or named(RATING, rated)
    plan.suggest("rating", rated, NO_SURVEY if unusual else "")
    before = [*takewhile(lambda name: name not in rated, columns)] if rated else []
    if not plan.having("person", "anonymous", "item") and (who := _names_column(plan, before)):
        stamped = any(columns[n].kind in ("time", "address") for n in before[:1] + before[-1:])
        by_form = (form or stamped) and not named(ITEM, [who])
        rows = plan.setting("rows", "people") if by_form else _suggest_rows(plan, who, rated)
        plan.suggest("item" if rows == "items" else "person", [who])


def _one_scale(plan: Plan, values: dict[str, np.ndarray]) -> list[str]:
    """Return the columns that share a scale. Ask about any that may be another question."""
    top = np.quantile([own.max() for own in values.values()] or 0, 0.5, method="lower")
    end = next((end for end in (5, 10, 20, 100) if top <= end), 2 * top)
    values = {n: own for n, own in values.items() if np.quantile(own, 0.25) <= end}  # no age
    names = [*values]
    fine = [n for n in names if (values[n] * 2 % 1).any()]  # finer than half stars
    if fine == names and not named(PERSON, plan.table.columns):
        plan.suggest("rating", names, "Are {} ratings, or measurements?")
    asks = [n for n in names if named(ABOUT_YOU, [n]) or n.endswith(("?", "？"))]
    odd = {n for kind in (asks, fine) if kind != names for n in kind} | {*named(ID, names[:1])}
    ends = names[:1] + names[1:][-3:]  # other questions come before or after the items
    odd |= {n for n in ends if _unlike(values, n, end) and not _fame(n)}
    odd |= {*_misfits(plan, names)}
    plan.suggest(IGNORE, [name for name in names if name in odd], ANOTHER_QUESTION)
    return [name for name in names if name not in plan.doubted]


def _unlike(values: dict[str, np.ndarray], name: str, end: float) -> bool:
    """Say whether a column's range, or its lack of gaps, sets it apart from the others."""
    own, pooled = values[name], np.concatenate([*values.values()])
    narrow = own.max() <= 0.8 * end and np.mean(pooled <= own.max()) ** len(own) < CHANCE
    lowest = (own < 1).sum() == (pooled < 1).sum() > 1
    fullest = max((len(values[n]) for n in values if n != name), default=len(own))
    compulsory = min(fullest / len(own), 1) ** len(own) < CHANCE
    return bool(narrow or lowest or compulsory or len({*own[own > end]}) > 2)


def _misfits(plan: Plan, names: list[str]) -> Iterator[str]:
    """Yield the few columns at either end that lack what all the others have in common."""
    text = [n not in names and c.kind == "text" for n, c in plan.table.columns.items()]
    part = dict(zip(plan.table.columns, np.cumsum(text), strict=True))  # names or comments divide
    middle = names[len(names) // 2] if names else ""
    start = "".join(re.findall(r"^(?!The )\w+?[ :_]", middle))  # as in "Song 1" and "Q2_1"
    # A title that the catalogue lacks shows that the items need not be in it.
    recent = any(" " in name and name.istitle() and not _fame(name) for name in names)
    traits = [
        (part[n] == part[middle], n.startswith(start), not n.islower(), recent or _fame(n) > 0)
        for n in names
    ]
    for has in zip(*traits, strict=True):
        at = np.flatnonzero(has)
        if len(at) >= max(3, 0.7 * len(names)) and np.ptp(at) < len(at):
            yield from names[: at[0]] + names[at[-1] + 1 :]


def _fame(name: str) -> int:
    """Return how many ratings the catalogue has for films of this name."""
    return _films()[_bare(name)]


def _famous(names: list[str]) -> float:
    return sum(_fame(name) >= FAMOUS for name in names) / max(len(names), 1)


def _bare(title: str) -> str:
    return fold(re.split("[:(]", title)[0]).removeprefix("the ")


@cache
def _films() -> Counter[str]:
    movies, counts = load_movies(), Counter[str]()
    for title, count in zip(movies.titles, movies.ratings.counts.tolist(), strict=True):
        counts[_bare(title)] += count
    return counts


def _names_column(plan: Plan, before: list[str]) -> str | None:
    """Return the column that names the rows: by its heading, or else as text before the items."""
    columns, head = plan.table.columns, plan.table.frame.head(200)
    free = [n for n in plan.having(IGNORE) if n not in plan.chosen and n not in plan.doubted]
    free = [n for n in free if columns[n].kind in ("text", "number")]
    text = [n for n in before if n in free and columns[n].share(LETTERS) > 0.5]
    varied = [n for n in text if head[n].nunique() > len(head) / 2 and not named(ID, [n])]
    called = sorted(named(PERSON, free), key=lambda name: bool(named(ID, [name])))
    found = called + named(rf"{ITEM}|.*\bname\b.*", free) + varied + named(ID, free)
    return found[0] if found else None


def _suggest_rows(plan: Plan, who: str, rated: list[str]) -> str:
    """Say whether the rows are people or items. Well-known films outrank the heading."""
    column = plan.table.columns[who]
    films_down = _famous(column.words) - _famous(rated)
    if films_down > 0.5 or named(ITEM, [who]):
        return plan.setting("rows", "items")
    wide = len(rated) > 2 * len(plan.table.frame) or any(map(ADDRESS.search, rated))
    says = named(rf"{PERSON}|id|row names|.*\byou\b.*", [who]) or column.counts_rows
    sure = films_down < -0.5 or (says and not (wide and who.lower() == "name"))
    question = "" if sure else f"Are the rows of {who!r} people, or items?"
    return plan.setting("rows", "items" if wide and not sure else "people", question)
