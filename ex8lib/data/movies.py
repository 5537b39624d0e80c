"""Film ratings with their titles: MovieLens as shipped, or the exercise's own set."""

import csv
import gzip
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from ex8lib.bundled import DATA
from ex8lib.data.course import course_path, is_course, load_course_file
from ex8lib.data.titles import article_first, split_year
from ex8lib.recommend.ratings import Ratings

MOVED = "The|An?"  # the articles put first on loading. Saved ratings hold the titles so made


@dataclass(frozen=True, eq=False)
class Movies:
    """Ratings, with a title for each row, a name for each column and, if known, genres."""

    ratings: Ratings
    titles: list[str]
    people: list[str]
    genres: list[tuple[str, ...]]
    notes: tuple[str, ...] = ()  # what a reader left out of a file or assumed about it
    ids: tuple[int, ...] | None = None  # each film's id at movielens.org; only if shipped

    def index(self, title: str) -> int:
        """Return the row of the film with this title and year; of twins, the more rated.

        Other titles that the catalogue gives in brackets may be left out.
        """
        name, year = split_year(title)
        rows = self._rows.get(title) or [
            row
            for row, other in enumerate(self.titles)
            if other.startswith(f"{name} (") and other.endswith(f" ({year})")
        ]
        if not rows:
            alike = [other for other in self.titles if name.casefold() in other.casefold()]
            alike.sort(key=lambda other: split_year(other)[1] != year)
            examples = ", ".join(map(repr, alike[:3] or self.titles[:1]))
            raise ValueError(f"No film is called {title!r}. There are titles such as {examples}.")
        return max(rows, key=lambda row: self.ratings.counts[row])

    @cached_property
    def _rows(self) -> dict[str, list[int]]:
        rows: dict[str, list[int]] = {}
        for row, title in enumerate(self.titles):
            rows.setdefault(title, []).append(row)
        return rows

    @cached_property
    def last_year(self) -> int:
        """The year of the newest film."""
        return max((split_year(title)[1] or 0 for title in self.titles), default=0)

    def genre_features(self, names: list[str]) -> np.ndarray:
        """Return an array (n_movies, len(names)) that is 1 where the film has the genre."""
        return np.array([[name in genres for name in names] for genres in self.genres], float)

    def __repr__(self) -> str:
        n_movies, n_users = self.ratings.shape
        return f"Movies({len(self.ratings):,} ratings, {n_movies:,} films, {n_users:,} people)"


def load_movies(source: str = "shipped") -> Movies:
    """Load MovieLens: the 2016 small edition ("shipped") or the exercise's 100K ("course").

    The exercise's files have no genres, so its films take those of the shipped film with the
    same title, where there is one.
    """
    ids, titles, genres = _catalogue()
    if course := is_course(source):
        arrays = load_course_file("ex8_movies.mat")
        ratings = Ratings.from_table(arrays["Y"], arrays["R"])
        lines = course_path("movie_ids.txt").read_text(encoding="latin-1").strip().split("\n")
        known = dict(zip(titles, genres, strict=True))
        titles = tuple(article_first(line.split(" ", 1)[1].strip(), MOVED) for line in lines)
        genres = tuple(known.get(title, ()) for title in titles)
    else:
        with gzip.open(DATA / "ratings.csv.gz", "rt", encoding="utf-8") as file:
            movie, user, stars = np.loadtxt(file, delimiter=",", skiprows=1, unpack=True)
        ratings = Ratings(movie, user, stars, (len(titles), int(user.max()) + 1))
    people = [f"Person {j}" for j in range(ratings.shape[1])]
    return Movies(ratings, list(titles), people, list(genres), ids=None if course else ids)


@cache
def _catalogue() -> tuple[tuple[int, ...], tuple[str, ...], tuple[tuple[str, ...], ...]]:
    """Return the shipped films' ids, titles and genres."""
    with gzip.open(DATA / "films.csv.gz", "rt", encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    titles = tuple(
        article_first(title, MOVED) + (f" ({year})" if year else "")
        or f"Untitled film {movielens_id}"
        for movielens_id, title, year, _ in rows
    )
    genres = tuple(tuple(names.split("|")) if names else () for *_, names in rows)
    return tuple(int(row[0]) for row in rows), titles, genres
