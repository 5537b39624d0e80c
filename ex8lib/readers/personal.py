"""One person's film ratings, as Letterboxd, IMDb, MovieLens or the lessons save them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from ex8lib.data.movies import Movies
from ex8lib.data.titles import fold, split_year
from ex8lib.readers.answers import on_scale, sample_ratings, suggest_answers
from ex8lib.readers.cells import ITEM, PERSON, RATING, TOTAL, named, note, repeated, some, tidy
from ex8lib.readers.files import check_size
from ex8lib.readers.plan import IGNORE, Plan
from ex8lib.readers.table import FileTable, read_table
from ex8lib.readers.titles import likely_films, match_title

MAX_FILMS = 100_000
ROLES = ("title", "year", "rating", "type", "MovieLens id")
NOT_A_FILM = re.compile(
    r"tv$|show|(?!.*mini).*(seri|episod|folge|game|videospiel|jeu|juego|gioco|podcast)"
)


@dataclass(frozen=True)
class MyRatings:
    """A person's stars (0.5 to 5) by film, and the titles that are not surely in the catalogue."""

    stars: dict[int, float]
    unmatched: list[str]
    notes: tuple[str, ...]
    likely: dict[str, tuple[float, list[int]]] = field(default_factory=dict)  # title: stars, films
    seen: frozenset[int] = frozenset()  # likely matches and films without stars: not to recommend


def read_my_ratings(
    path: str | Path,
    movies: Movies,
    *,
    roles: Mapping[str, str] | None = None,
    scale: tuple[float, float] | None = None,
    answers: Mapping[str | float, float | None] | None = None,
    **layout: Any,
) -> MyRatings:
    """Match an export's films to `movies`. If in doubt, raise a ValueError that asks.

    `roles` calls columns "title", "year", "rating", "type", "MovieLens id" or "ignore". The top of
    `scale` becomes 5 stars. `answers` and the other keywords are those of `read_ratings`.
    """
    return build(suggest(read_table(path, **layout), roles, scale, answers).settled(), movies)


def suggest(table: FileTable, roles: Any = None, scale: Any = None, answers: Any = None) -> Plan:
    check_size(table.path, MAX_FILMS, rows=len(table.frame))
    plan, columns = Plan(table, ROLES, roles, scale=scale, answers=answers), table.columns
    free = [name for name in columns if name not in plan.chosen]

    def offer(role: str, sure: list[str], maybe: list[str], question: str = "") -> None:
        if not plan.having(role):
            plan.suggest(role, sure or maybe[:1], "" if sure else question)
        free[:] = [name for name in free if plan.roles[name] == IGNORE]

    offer("type", named("(title )?type", free), [])
    offer("MovieLens id", named("movie ?id", free), [])
    titles = named(f"original title|(?!.*id$){ITEM}", free) or named("name", free)
    text = [n for n in free if columns[n].kind == "text" and not len(sample_ratings(columns[n]))]
    offer("title", titles, text, "Does {} hold the films' titles?")
    years = [n for n in free if columns[n].whole and 1870 < np.median(columns[n].values) < 2100]
    years.sort(key=lambda name: columns[name].values.min())  # films are watched after they are made
    old = [n for n in years if columns[n].values.min() < 2000]
    dated = named("(release )?year", free) or named("released|release date", free) or old
    sure = dated[:1] if years[:1] in ([], dated[:1]) else []
    offer("year", sure, years, "Is {} the year in which the film came out?")

    values = {n: found for n in free if len(found := sample_ratings(columns[n]))}
    crowds = [n for n in values if (values[n] * 2 % 1).any() or values[n].min() > 100]  # 3.87
    crowds += named(rf"({TOTAL}|imdb) .*", free)
    called = named(f"(.* )?{RATING}", free)
    own = [n for n in called if n not in crowds]
    only = own or [*values]
    sure = named("(my|your) .*", called) or (named(RATING, only) if len(only) == 1 else [])
    maybe = own + sorted({*values} - {*crowds}, key=lambda n: (values[n].max(), n)) + called
    offer("rating", sure[:1], maybe, "Are your own ratings in {}?")
    people = [n for n in named(PERSON, free) if columns[n].cells.nunique() > 1 and n != "Name"]
    plan.suggest(IGNORE, people, "Are these one person's ratings? {} seems to name several.")
    if plan.having("rating"):
        suggest_answers(plan)
        stars = np.nan_to_num(plan.Y)
        imdb = named("const|imdb rating|title type", columns)
        tens = any(str(answer).endswith("/10") for answer in plan.settings["answers"])
        usual = max(np.quantile(stars, 0.9, method="higher"), 10 if imdb or tens else 5)
        top = next((top for top in (5, 10, 20) if usual <= top), 100)
        question = f"The ratings go up to {stars.max():g}. What is their scale?"
        sure_of_scale = stars.max() <= (10 if imdb or tens else 5)
        plan.setting("scale", (0.5 if top == 5 else 1, top), "" if sure_of_scale else question)
    return plan


def build(plan: Plan, movies: Movies) -> MyRatings:
    table = plan.table
    if not plan.having("title") or len(plan.having("rating")) != 1:
        raise ValueError(
            f"{table.path.name} needs a column of titles and one of ratings, but has "
            f"{some(table.columns)}. From a Letterboxd export, take ratings.csv."
        )
    (stars,), notes = on_scale(plan)
    top = plan.settings["scale"][1]
    notes += note("Your ratings were read from", plan.having("rating"))
    notes += [f"Ratings out of {top:g} were turned into stars out of 5."] if top != 5 else []
    entries = [*zip(np.maximum(stars * 5 / (top or 5), 0.5).tolist(), _films(plan), strict=True)]
    # These sites give no year to a film that is not out yet.
    dated = plan.having("year") and named("const|title type|letterboxd uri", table.columns)
    matched, unmatched, other, undated = [], [], [], []
    unrated: list[str] = []
    likely: dict[str, tuple[float, list[int]]] = {}
    seen = set()
    for value, (names, year, kind, number) in entries:
        own_year = split_year(names[0])[1]
        shown = f"{names[0]} ({year})" if year and not own_year else names[0]
        found = (match_title(movies, name, year, number) for name in names)
        film = next((film for film in found if film is not None), None)
        if NOT_A_FILM.match(fold(kind)):
            other.append(shown)
            unmatched.append(shown)
        elif np.isnan(value) or film is None or (dated and not year):
            films = [f for name in names for f in likely_films(movies, name, year, None)]
            seen.update(films if film is None else [film])
            (unrated if np.isnan(value) else unmatched).append(shown)
            likely |= {shown: (value, [*dict.fromkeys(films)][:5])} if films and value > 0 else {}
        else:
            matched.append((film, value))
            undated += [] if year or own_year else [movies.titles[film]]
    others = table.sheet.others if table.sheet else []
    for sheet in [s for s in others if s.endswith("watched.csv")][:1]:  # Letterboxd's log
        for names, year, *_ in _films(suggest(read_table(table.path, sheet=sheet))):
            film = match_title(movies, names[0], year)
            seen.update(likely_films(movies, names[0], year, None) if film is None else [film])
    twice = repeated(movies.titles[film] for film, _ in matched)
    notes += note("Rows without a rating were left out", unrated)
    notes += note("Series, episodes and games were not matched", other)
    notes += note("Titles without a year were taken to be", undated)
    notes += note("Of several ratings for one film, the later row counts", twice)
    unmatched = list(dict.fromkeys(unmatched))
    return MyRatings(dict(matched), unmatched, (*notes, *table.notes), likely, frozenset(seen))


def _films(plan: Plan) -> Iterator[tuple[list[str], int | None, str, int | None]]:
    """Yield each row's titles, the original first, and its year, type and MovieLens id."""
    text = plan.table.text(plan.having(*ROLES)).assign(**{"": ""})
    titles = sorted(plan.having("title"), key=lambda name: "original" not in name.lower())
    dates, kinds, ids = ([*plan.having(role), ""][0] for role in ("year", "type", "MovieLens id"))
    if dates and plan.table.columns[dates].whole:  # a spreadsheet may show 1995 as 1,995
        text[dates] = plan.table.columns[dates].numbers.astype(str)
    for row, date, kind, number, *names in text[[dates, kinds, ids, *titles]].itertuples():
        names = [*filter(None, map(tidy, names))] or [f"(no title in row {row})"]
        year = re.search(r"\b\d{4}\b", date)
        yield names, year and int(year[0]), kind, int(number) if number.isdecimal() else None
