"""Roles for a table with a row per rating or click: who, which item, and how much."""

from ex8lib.readers.answers import FEW, sample_ratings
from ex8lib.readers.cells import ID, ITEM, PERSON, RATING, named
from ex8lib.readers.column import Column
from ex8lib.readers.plan import Plan

SAMPLE, ENOUGH = 2000, 12  # the most and the fewest rows by which to judge what comes again


def suggest_long_table(plan: Plan, usable: list[str], told: bool) -> bool:
    """Look for a row per rating: people and items come again and again, but their pairs do not."""
    head, columns = plan.table.frame.head(SAMPLE), plan.table.columns
    people = sorted(named(PERSON, usable), key=lambda n: n.lower() == "name")  # or the item's
    items = sorted(named(ITEM, usable), key=lambda n: columns[n].whole)  # titles before ids
    people, items = plan.having("person", "anonymous") + people, plan.having("item") + items
    keys = [n for n in usable if not named(RATING, [n]) and plan.roles[n] != "rating"]
    keys = [name for name in keys if _may_name(columns[name])]
    keys.sort(key=lambda name: columns[name].whole)
    pair = [*dict.fromkeys(people[:1] + items[:1] + keys)][:2]
    if len(pair) < 2:
        return False
    pair.sort(key=lambda name: ((name in items) - (name in people), [*columns].index(name)))
    recur = [head[name].nunique() <= 0.75 * len(head) for name in pair]
    if any(columns[name].whole for name in pair):  # ids, or else two items' ratings
        fits = all(recur) and len(head) >= ENOUGH and head.duplicated(pair).mean() < FEW
    else:
        fits = any(recur) and len(usable) <= 3
    told = told or {*pair} <= {*plan.chosen}
    called = people and items and (told or any(recur) or named(RATING, usable))
    movielens = len(usable) == 3 and len(columns) == 4 and not plan.table.header  # with the time
    if not (told or called or movielens or fits):
        return False
    tops = [columns[name].values.max() for name in usable if columns[name].whole]
    one_scale = len(tops) == 3 and max(tops) < 2 * min(tops)
    in_order = people or items or not columns[head.columns[0]].counts_rows  # the documented layout
    sure = called or movielens or (len(usable) == 3 and recur[0] and in_order and not one_scale)
    who = "anonymous" if columns[pair[0]].kind == "address" else "person"
    plan.suggest(who, pair[:1], "" if sure else "Does {} say who rated or clicked?")
    plan.suggest("item", pair[1:], "" if sure else "Does {} say which item it was?")
    _suggest_rating(plan, pair[1], [n for n in usable if n not in pair and not named(ID, [n])])
    return True


def _may_name(column: Column) -> bool:
    """Say whether a column holds ids or names. Among titles, 300 and 1917 are no ratings."""
    ratings = sample_ratings(column)
    return column.whole or not len(ratings) or bool(column.words and ratings.min() > 10)


def _suggest_rating(plan: Plan, item: str, rest: list[str]) -> None:
    """A lone other column holds the ratings, unless the item fixes it, as it does a price."""
    head, called = plan.table.frame.head(SAMPLE), named(RATING, rest)
    lone = len(rest) == 1
    if lone and len(head) >= ENOUGH:
        lone = head.groupby(item)[rest[0]].nunique().max() > 1
    numeric = [name for name in rest if len(sample_ratings(plan.table.columns[name]))]
    question = "" if lone or len(called) == 1 else "Does {} hold ratings? If not, rows are clicks."
    found = plan.having("rating") or called or (rest if lone else numeric)
    plan.suggest("rating", found[:1], question)
