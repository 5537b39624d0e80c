"""Finding films in the catalogue: by a few typed letters, or by another site's title."""

import re
import unicodedata
from collections import defaultdict
from functools import lru_cache
from itertools import islice

from ex8lib.data.movies import Movies

ARTICLES = "the|an?|l[aeo]s?|l'|el|il|i|gli|une?|una|der|die|das|de[nt]?|ein|eine|het|o|os|as|en"
ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
SPELLED = "one two three four five six seven eight nine ten eleven twelve"
DIGITS = {word: str(k) for words in (ROMAN, SPELLED.split()) for k, word in enumerate(words, 1)}
FILLERS = {"part", "vol", "volume", "episode", "and"}
LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "&": " and "}
)
WELL_KNOWN = 20  # ratings


def fold(text: str) -> str:
    """Return the words of `text` in lower case, without accents or punctuation."""
    text = unicodedata.normalize("NFKD", text.replace("´", "'")).casefold().translate(LETTERS)
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’‘`\u0300-\u036f]", "", text)))


def split_year(title: str) -> tuple[str, int | None]:
    """Turn "Heat (1995)" into "Heat" and 1995."""
    found = re.fullmatch(r"(.+?)\s*\((\d{4})\)", title)
    return (found[1], int(found[2])) if found else (title, None)


def search_titles(movies: Movies, query: str, n: int = 8) -> list[int]:
    """Return up to n films whose titles hold every word of the query, or a part of it.

    A film with exactly that title comes first, then those in which each typed word starts a
    word, then the rest; the most rated first within each group.
    """
    words = fold(query).split()
    found = list(_search_index(movies).items())
    for word in set(words):
        found = [(film, text) for film, text in found if word in text]
    typed = "".join(words)

    def rank(hit: tuple[int, str]) -> tuple[bool, bool]:
        return f"|{typed}|" not in hit[1], not all(f" {word}" in hit[1] for word in words)

    return [film for film, _ in islice(sorted(found, key=rank) if words else found, max(n, 0))]


def match_title(movies: Movies, title: str, year: int | None = None) -> int | None:
    """Return the one film that has this title and, give or take one, this year; else None."""
    films, by_key, last_year = _match_index(movies)
    if year is None and title in films:
        return films[title]
    name, own_year = split_year(unicodedata.normalize("NFKC", title))
    year = own_year or year
    if f"{name} ({year})" in films:
        return films[f"{name} ({year})"]
    names = _names(name)
    exact = [film for name in names for film in by_key.get(("exact", _squash(name)), [])]
    loose = [film for name in names for film in by_key.get(("loose", _loosen(name)), [])]
    short = by_key.get(("short", _loosen(name)), [])
    if year is None:
        tries = [{film for film, _ in exact + loose} if exact else set()]
    else:
        steps = [(exact, 0), (loose, 0), (exact, 1), (loose, 1), (short, 0)]
        tries = [
            {film for film, made in hits if abs(made - year) == off and year <= last_year}
            for hits, off in steps
        ]
    best = next(filter(None, tries), set())
    return best.pop() if len(best) == 1 else None


def _names(name: str) -> list[str]:
    """Return a title, then the titles in it: "Boot, Das (Boat, The)" has Das Boot and The Boat."""
    parts = re.split(r" \((?:a\.k\.a\.? )?(?=[^()]*\)(?: \(.*\))?$)", name)
    names = [
        re.sub(rf"(?i)^(.+), ({ARTICLES})$", r"\2 \1", part.removesuffix(")").replace("’", "'"))
        for part in parts
    ]
    if episode := re.fullmatch(r"(?i)(.+?):? episode \w+ ?[-–—:] (.+)", names[0]):
        names += [episode[2], f"{episode[1]} {episode[2]}"]
    return [*names, name] if len(parts) > 1 else names


def _squash(name: str) -> str:
    return fold(name).replace(" ", "") or name


def _loosen(name: str) -> str:
    """Return a key that "The Godfather: Part II" shares with "Godfather 2"."""
    words = fold(re.sub(r"(?i)^(?:(?:the|an?|l[ae]s?|el|il|der|die|das) |l['’])", "", name)).split()
    return "".join(DIGITS.get(word, word) for word in words if word not in FILLERS) or name


def _by_popularity(movies: Movies) -> dict[str, int]:
    """Return {title: film}, the most rated first. Of twins only the more rated is kept."""
    films: dict[str, int] = {}
    for film in (-movies.ratings.counts).argsort(kind="stable").tolist():
        films.setdefault(movies.titles[film], film)
    return films


@lru_cache(maxsize=4)
def _search_index(movies: Movies) -> dict[int, str]:
    """Return each film's words and then its names, as in " the matrix 1999 |thematrix|matrix|"."""
    index = {}
    for title, film in _by_popularity(movies).items():
        words = fold(title)
        names = [words, *map(fold, _names(split_year(title)[0]))]
        names += [name.removeprefix("the ") for name in names]
        index[film] = f" {words} |{'|'.join(dict.fromkeys(names)).replace(' ', '')}|"
    return index


@lru_cache(maxsize=4)
def _match_index(
    movies: Movies,
) -> tuple[dict[str, int], dict[tuple[str, str], list[tuple[int, int]]], int]:
    """Return {title: film}, {(kind of key, key): [(film, year)]} and the last year."""
    films, by_key, last_year = _by_popularity(movies), defaultdict(list), 0
    for title, film in films.items():
        name, year = split_year(title)
        names = _names(name)
        keys = [("exact", _squash(name)) for name in names]
        keys += [("loose", _loosen(name)) for name in names]
        # "Dr. Strangelove" goes without its subtitle; an obscure spin-off would steal a title.
        if movies.ratings.counts[film] >= WELL_KNOWN:
            keys.append(("short", _loosen(re.split(r"(?: or)?: ", names[0])[0])))
        for key in keys:
            by_key[key].append((film, year or 0))
        last_year = max(last_year, year or 0)
    return films, dict(by_key), last_year
