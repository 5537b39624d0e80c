"""A student's own ratings, kept between sessions in a file that they may also edit by hand."""

import contextlib
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from numbers import Real
from pathlib import Path

from ex8lib.data.movies import Movies
from ex8lib.data.titles import split_year
from ex8lib.readers.files import as_path, decode, existing_file, find_separator, split_rows
from ex8lib.readers.saving import save_csv, unprotect
from ex8lib.readers.titles import likely_films, match_title

Rows = list[tuple[str, float]]  # a title as it was typed, and its stars

HEADER = ["title", "stars"]
PATIENCE = 30  # seconds to wait for another kernel's save


def load_saved(path: str | Path) -> dict[str, float]:
    """Return the saved ratings as {title: stars}; none if there is no file yet."""
    return dict(_read(as_path(path)))


def save_rating(path: str | Path, title: str, stars: float | None) -> None:
    """Change one film's saved rating, or remove it if stars is None. Other rows stay."""
    if not (isinstance(title, str) and title.strip()):
        raise ValueError(f"title must be a film's title; got {title!r}.")
    if stars is not None and not (isinstance(stars, Real) and 0.5 <= float(stars) <= 5):
        raise ValueError(f"stars must be from 0.5 to 5, or None; got {stars!r}.")
    with _editing(as_path(path)) as rows:
        rows[:] = _rated(rows, title.strip(), stars, title_of=str)


class SavedRatings:
    """A file of ratings, seen by catalogue title. Its rows stay as the student typed them."""

    def __init__(self, movies: Movies, file: Path) -> None:
        self.movies, self.file, self.rows = movies, file, _read(file)
        self._film_of = cache(partial(match_title, movies))
        self._likely = cache(partial(likely_films, movies))

    def title_of(self, typed: str) -> str:
        """Return the catalogue's title for a row, or the row's own if it matches no film."""
        film = self._film_of(typed)
        return typed if film is None else self.movies.titles[film]

    def rows_of(self, title: str) -> Rows:
        return [row for row in self.rows if self.title_of(row[0]) == title]

    @property
    def stars(self) -> dict[str, float]:
        """Every rating. Of two rows for one film, the later counts."""
        return {self.title_of(typed): stars for typed, stars in self.rows}

    @property
    def matched(self) -> dict[str, float]:
        return {self.title_of(t): stars for t, stars in self.rows if self._film_of(t) is not None}

    @property
    def unmatched(self) -> dict[str, list[int]]:
        """Each title that matches no film surely, and the films that it may be."""
        return {t: self._likely(t) for t, _ in self.rows if self._film_of(t) is None}

    def rate(self, title: str, stars: float | None) -> Rows:
        """Change a film's rows, or remove them if stars is None. Return them as they were."""
        with _editing(self.file) as rows:
            self.rows = list(rows)
            before = self.rows_of(title)
            rows[:] = _rated(rows, title, stars, self.title_of)
        self.rows = rows
        return before

    def restore(self, title: str, before: Rows) -> None:
        """Put a film's rows back as `rate` returned them."""
        with _editing(self.file) as rows:
            rows[:] = _rated(rows, title, None, self.title_of) + before
        self.rows = rows

    def remarks(self) -> list[str]:
        """Name the rows that are not used, and those that could also be a later namesake."""
        unused = [
            f"{typed} (is it {self.movies.titles[likely[0]]}?)" if likely else typed
            for typed, likely in self.unmatched.items()
        ]
        opinions = Counter(title for title, _ in {(self.title_of(t), n) for t, n in self.rows})
        torn = [f"{title}, {n:g} ★" for title, n in self.stars.items() if opinions[title] > 1]
        undated = [
            self.title_of(typed)
            for typed in dict(self.rows)
            if self.title_of(typed) != typed and split_year(typed)[1] is None
        ]
        lists = {
            f"Kept in {self.file.name}, but not used, as no film surely matches": unused,
            "Rated more than once, so the last row counts": torn,
            "Titles without a year were taken to be": undated,
        }
        return [f"{what}: {'; '.join(titles)}." for what, titles in lists.items() if titles]


def _rated(rows: Rows, title: str, stars: float | None, title_of: Callable[[str], str]) -> Rows:
    """Return the rows with a film's stars changed or added, or with None its rows left out."""
    own = {typed for typed, _ in rows if title_of(typed) == title}
    if stars is None:
        return [row for row in rows if row[0] not in own]
    if not own:
        return [*rows, (title, float(stars))]
    return [(typed, float(stars) if typed in own else old) for typed, old in rows]


@contextlib.contextmanager
def _editing(path: Path) -> Iterator[Rows]:
    """Yield the file's rows, and save any change to them. Other kernels wait their turn."""
    from filelock import FileLock, Timeout

    target = path.resolve()
    try:  # the lock's name starts with a dot, so JupyterLab does not list it
        with FileLock(target.with_name(f".{target.name}.lock"), timeout=PATIENCE):
            rows = _read(path)
            before = list(rows)
            yield rows
            if rows != before:
                save_csv(path, HEADER, rows, overwrite=True)
    except Timeout:
        raise ValueError(f"Cannot save {path}: another notebook is still saving it.") from None
    except OSError as error:
        raise ValueError(f"Cannot save {path}: {error.strerror}. Check the folder.") from None


def _read(path: Path) -> Rows:
    if not path.exists():
        return []
    try:
        text, _ = decode(existing_file(path).read_bytes(), path.name)
        return _parse(split_rows(text, find_separator(text)[0], path.name))
    except ValueError as error:
        raise ValueError(
            f"Cannot read the saved ratings in {path}: {str(error).rstrip('.')}. "
            "The file was left as it is: repair it, or move it away to start afresh."
        ) from None


def _parse(table: list[list[str]]) -> Rows:
    stripped = ([cell.strip() for cell in row] for row in table)
    filled = [(number, row) for number, row in enumerate(stripped, 1) if any(row)]
    if not filled or [cell.lower() for cell in filled[0][1] if cell] != HEADER:
        raise ValueError("its first row must be title,stars")
    rows = []
    for number, (title, *rest) in filled[1:]:
        stars = ";".join(rest).rstrip(";").replace(",", ".")
        if not (title and re.fullmatch(r"\d*\.?\d+", stars) and 0.5 <= float(stars) <= 5):
            advice = ' (write half stars as 4.5, and a title with a comma in "quotes")'
            problem = f"row {number} ({title!r}) is not a title and stars from 0.5 to 5"
            raise ValueError(problem + advice * (";" in stars))
        rows.append((unprotect(title), float(stars)))
    return rows
