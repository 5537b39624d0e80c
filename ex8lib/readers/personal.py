"""One person's film ratings, as Letterboxd, IMDb, MovieLens or the lessons save them."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from ex8lib.data.movies import Movies
from ex8lib.readers.cells import MISSING, RATING, note, plain, some, tidy, to_numbers
from ex8lib.readers.files import check_size, existing_file
from ex8lib.readers.table import open_table, repeated
from ex8lib.readers.titles import match_title, split_year

MAX_FILMS = 100_000
TITLES = ("original title", "title", "name", "film", "movie", "film title", "movie title", "titel")
NOT_A_FILM = re.compile(r"^(?!.*mini).*(seri|episod|folge|game|videospiel|jeu|juego|gioco|podcast)")


@dataclass(frozen=True)
class MyRatings:
    """A person's stars (0.5 to 5) by film, and the titles that are not in the catalogue."""

    stars: dict[int, float]
    unmatched: list[str]
    notes: tuple[str, ...]


def read_my_ratings(path: str | Path, movies: Movies) -> MyRatings:
    """Match an export's films to `movies` by title and year. Ids differ between catalogues."""
    path = existing_file(path)
    table = open_table(path)
    check_size(path, table.body.count(b"\n"), MAX_FILMS, "rows")
    frame, notes = table.read(text=list(table.sample))
    columns = {plain(name): frame[name].fillna("").map(tidy) for name in reversed(list(frame))}
    titles = [columns[name] for name in TITLES if name in columns]
    rated = next((name for name in reversed(columns) if RATING.fullmatch(name)), None)
    if not titles or rated is None:
        raise ValueError(
            f"{table.name} needs a column called Title (or Name) and one called Rating, but has "
            f"{some(list(frame))}. From a Letterboxd export, take ratings.csv."
        )
    from_imdb = bool({"const", "imdb rating", "title type"} & set(columns))
    stars = _stars(columns[rated], table.decimal, 10 if from_imdb else 5)
    notes += ["IMDb's ratings from 1 to 10 were halved."] if from_imdb else []
    dated = "year" in columns and (from_imdb or "letterboxd uri" in columns)
    blank = pd.Series("", frame.index)
    years = columns.get("year", blank).str.extract(r"^(\d{4})\b", expand=False).fillna("")
    kinds = columns.get("title type", blank).map(plain)

    matched, unmatched, unrated, other, undated = [], [], [], [], []
    for row, value, year, kind, *names in zip(
        frame.index, stars, years, kinds, *titles, strict=True
    ):
        names = [name for name in names if name] or [f"(no title in row {row})"]
        own_year = split_year(names[0])[1]
        shown = f"{names[0]} ({year})" if year and not own_year else names[0]
        found = (match_title(movies, name, int(year) if year else None) for name in names)
        film = next((film for film in found if film is not None), None)
        if np.isnan(value):
            unrated.append(shown)
        elif NOT_A_FILM.match(kind):
            other.append(shown)
            unmatched.append(shown)
        elif film is None or (dated and not year):
            unmatched.append(shown)  # these sites give no year to a film that is not out yet
        else:
            matched.append((film, float(value)))
            undated += [] if year or own_year else [movies.titles[film]]
    if not matched and not unmatched:
        raise ValueError(f"No film in {table.name} has a rating in column {columns[rated].name!r}.")
    twice = repeated(movies.titles[film] for film, _ in matched)
    notes += note("Rows without a rating were left out", unrated)
    notes += note("Series, episodes and games were not matched", other)
    notes += note("Titles without a year were taken to be", undated)
    notes += note("Of several ratings for one film, the later row counts", twice)
    return MyRatings(dict(matched), list(dict.fromkeys(unmatched)), tuple(notes))


def _stars(column: pd.Series, decimal: str | None, top: int) -> np.ndarray:
    """Return ratings out of `top` as stars out of 5, with NaN where there is none."""
    stars = to_numbers(column, decimal) * 5 / top
    wrong = column[~column.isin(MISSING) & ~((stars >= 0.5) & (stars <= 5))]
    if len(wrong):
        raise ValueError(
            f"Row {wrong.index[0]} has {wrong.iloc[0]!r} in column {column.name!r}, but a rating "
            f"must be a number from {top / 10:g} to {top}. Correct it, or leave the cell empty."
        )
    return stars
