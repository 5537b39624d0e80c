"""The one title matcher: a sure match, the likely films, and search as you type."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property, lru_cache

from ex8lib.data.movies import Movies
from ex8lib.data.titles import (
    article_first,
    fold,
    plain_words,
    split_names,
    split_year,
    without_article,
)

WELL_KNOWN = 5  # ratings. A film with fewer is easily taken for a namesake or a spin-off
ALIKE = 82  # percent of two titles' letters
NEAR = 2  # years
LONGEST = 300  # letters. No title is longer
PUNCTUATION = str.maketrans("（）：’", "():'")


class Key(Enum):
    """The ways in which a film is filed."""

    EXACT = auto()  # one of its names, but for case, accents and punctuation
    PLAIN = auto()  # and but for numerals, spelling and words such as "Part"
    BARE = auto()  # and but for its article
    START = auto()  # a name without its subtitle: "Dr. Strangelove"
    END = auto()  # a name without its series or its maker: "Life of Brian"
    HINT = auto()  # a start or end that is too slight to be sure of


def match_title(
    movies: Movies, title: str, year: int | None = None, movielens_id: int | None = None
) -> int | None:
    """Return the film that this surely is, or None.

    The less of the title agrees, the more the year must. An id counts only if its film is one that
    the title could mean, since other catalogues number their films differently.
    """
    index = _index(movies)
    name, year = _parse(title, year)
    film = index.by_title.get(title if year is None else f"{name} ({year})")
    if film is None:
        film = index.sure(name, year)
    numbered = index.by_id.get(movielens_id)
    if numbered is None or numbered == film:
        return film
    meant = index.likely(name, year) if film is None else [film]
    same_time = year is None or abs(index.years[numbered] - year) <= 1
    return numbered if same_time and index.by_title[movies.titles[numbered]] in meant else film


def likely_films(
    movies: Movies, title: str, year: int | None = None, n: int | None = 5
) -> list[int]:
    """Return up to n films that this may be, best first. They are guesses, to be offered."""
    return _index(movies).likely(*_parse(title, year))[:n]


def search_titles(movies: Movies, query: str, n: int = 8) -> list[int]:
    """Return up to n films for what has been typed so far; with nothing typed, the most rated.

    Films of just that name come first, then those that start with it, then those that hold its
    words; the most rated first within each group. A sure match comes before them all.
    """
    query = re.sub(r"(?<=.)\(\d{0,3}$", "", query)  # an unfinished year
    return _index(movies).search(*_parse(query, None))[: max(n, 0)]


class _Index:
    """A catalogue's films by their keys. Lists of films have the most rated first."""

    def __init__(self, movies: Movies) -> None:
        self.counts: list[int] = movies.ratings.counts.tolist()
        self.years = [split_year(title)[1] or 0 for title in movies.titles]
        self.last_year = movies.last_year
        self.by_id: dict[int | None, int] = {id_: row for row, id_ in enumerate(movies.ids or ())}
        self.by_title: dict[str, int] = {}  # of twins, only the more rated
        for film in (-movies.ratings.counts).argsort(kind="stable").tolist():
            self.by_title.setdefault(movies.titles[film], film)

        self.names: dict[int, dict[str, list[str]]] = {}  # film: {name: its plain words}
        self.by_key: dict[tuple[Key, str], list[int]] = defaultdict(list)
        self.by_word: dict[str, set[int]] = defaultdict(set)
        for title, film in self.by_title.items():
            self.names[film] = {name: plain_words(name) for name in _names(split_year(title)[0])}
            for name, words in self.names[film].items():
                for key in (*_whole_keys(name, words), *_part_keys(name, words)):
                    self.by_key[key].append(film)
                for word in words:
                    self.by_word[word].add(film)

    def filed(self, kind: Key, key: str) -> list[int]:
        return self.by_key.get((kind, key), [])

    def called(self, name: str) -> list[set[int]]:
        """Return the films with this whole name: exactly, plainly, and but for an article."""
        return [set(self.filed(*key)) for key in _whole_keys(name, plain_words(name))]

    def sure(self, name: str, year: int | None) -> int | None:
        """Return the film, if the first rule that fits any fits only one."""
        name = article_first(name)
        fits = self._undated(name) if year is None else self._dated(name, year)
        best = next(filter(None, fits), set())
        return best.pop() if len(best) == 1 else None

    def _dated(self, name: str, year: int) -> Iterator[set[int]]:
        def made(films: set[int], off: int = 0) -> set[int]:
            return {film for film in films if abs(self.years[film] - year) == off}

        if year > self.last_year:
            return
        exact, plain, bare = (
            set().union(*each) for each in zip(*map(self.called, _names(name)), strict=True)
        )
        words = without_article(plain_words(name))
        yield from map(made, (exact, plain, bare))
        # Sites differ by a year over when a film came out. But "Hunger" is not "The Hunger".
        for films in (exact, plain, bare if words[2:] else set()):
            near = {film for film in made(films, 1) if not self._known_otherwise(film, name)}
            yield near if words[1:] else self._unless_obscure(near)
        starts, ends = (made(set(self.filed(k, "".join(words)))) for k in (Key.START, Key.END))
        yield self._unless_obscure(starts) | ends
        for shorter in _without_extras(name):
            yield made(self.called(shorter)[-1])
        halves = name.split(": ")  # "Mad Max 2: The Road Warrior" is two names of one film
        yield made(set.intersection(*(self.called(half)[-1] for half in halves)))

    def _undated(self, name: str) -> Iterator[set[int]]:
        exact, plain, bare = self.called(name)
        words = plain_words(name)
        # People leave an article out, but "The Suicide Squad" adds one to be another film.
        if exact or plain or (words[1:] and words == without_article(words)):
            films = exact | plain | bare  # many films share a short title: "Wonder Woman"
            yield films if without_article(words)[2:] else self._unless_obscure(films)
        if words[1:] and words[-1].isdecimal():  # "Terminator 2"
            yield set(self.filed(Key.START, "".join(without_article(words))))
        if found := re.fullmatch(r"(?i)(.+) [1i]", name):  # "Rocky 1"
            yield self._unless_obscure(self.called(found[1])[-1])
        if found := re.fullmatch(r"(.+?),? (\d{4})", name):  # "Heat 1995"
            yield {film for film in self.called(found[1])[-1] if self.years[film] == int(found[2])}

    def _known_otherwise(self, film: int, name: str) -> bool:
        """Say whether the titles in brackets differ: "The Class (Klass)" is another film's."""
        agreeing = [film in self.called(each)[-1] for each in _names(name)]
        return len(self.names[film]) > 1 and len(agreeing) > 1 and sum(agreeing) < 2

    def _unless_obscure(self, films: set[int]) -> set[int]:
        """Drop a lone film that few have rated. Several films stay, as a sign of doubt."""
        return {film for film in films if len(films) > 1 or self.counts[film] >= WELL_KNOWN}

    def likely(self, name: str, year: int | None) -> list[int]:
        from rapidfuzz import fuzz, process

        if not fold(name) or (year and year > self.last_year + 1):
            return []
        name = article_first(name)
        words = without_article(plain_words(name))
        key = "".join(words)
        namesakes = set().union(*(self.called(each)[-1] for each in _names(name)))
        in_part = {
            film for kind in (Key.START, Key.END, Key.HINT) for film in self.filed(kind, key)
        }
        for _, part in _part_keys(name, plain_words(name)):  # a subtitle that the catalogue lacks
            in_part.update(self.filed(Key.BARE, part) if year else ())
        if year or words[1:]:
            in_part |= set.intersection(*(self.by_word.get(word, set()) for word in words))
        keys, films = self._spellings.get(year, ([], []))
        close = process.extract(key, keys, scorer=fuzz.ratio, score_cutoff=ALIKE, limit=20)

        scores = {films[k]: score for _, score, k in reversed(close)}
        scores |= dict.fromkeys(in_part, 95) | dict.fromkeys(namesakes, 100)
        numbers = _numbers(words)

        def apart(film: int) -> int:
            return abs(self.years[film] - year) if year else 0

        def other_sequel(film: int) -> bool:
            theirs = set().union(*map(_numbers, self.names[film].values()))
            return bool(numbers and theirs and not numbers & theirs)

        kept = namesakes | {f for f in scores if apart(f) <= NEAR and not other_sequel(f)}
        found = sorted(kept, key=lambda f: (5 * apart(f) - scores[f], -self.counts[f], f))
        sure = self.sure(name, year)
        return found if sure is None else [sure, *(film for film in found if film != sure)]

    @cached_property
    def _spellings(self) -> dict[int | None, tuple[list[str], list[int]]]:
        """Return the names of the films made near each year (None: any), and whose each is."""
        table: dict[int | None, tuple[list[str], list[int]]] = defaultdict(lambda: ([], []))
        for film, names in self.names.items():
            for key in {"".join(without_article(words)) for words in names.values()}:
                for year in (None, *range(self.years[film] - NEAR, self.years[film] + NEAR + 1)):
                    table[year][0].append(key)
                    table[year][1].append(film)
        return table

    def search(self, name: str, year: int | None) -> list[int]:
        words = without_article(plain_words(name))
        if not words:
            return [] if name else list(self.names)
        when = [str(year)] if year else []
        # Also as typed, for an unfinished word: the i of "mission i" is not 1.
        found = self._holding([*words, *when]) | self._holding([*fold(name).split(), *when])
        bare, start, sure = self.called(name)[-1], f"| {' '.join(words)} ", self.sure(name, year)

        def rank(film: int) -> tuple[bool, bool, bool, int]:
            text = self._texts[film]
            starts_words = all(f" {word}" in text for word in words)
            return film not in bare, start not in text, not starts_words, -self.counts[film]

        films = sorted(sorted(found), key=rank)
        return films if sure is None else [sure, *(film for film in films if film != sure)]

    def _holding(self, words: list[str]) -> set[int]:
        """Return the films that hold each word. The 2 of "Rocky 2" is no part of a year."""
        found = list(self._texts.items())
        for word in set(words):
            sought = f" {word} " if words[1:] and re.fullmatch(r"\d", word) else word
            found = [(film, text) for film, text in found if sought in text]
        return {film for film, _ in found}

    @cached_property
    def _texts(self) -> dict[int, str]:
        """Return what search looks through, as in "| godfather 2 |godfather2 the godfather ..."."""
        texts = {}
        for film, names in self.names.items():
            bare = [without_article(words) for words in names.values()]
            starts = "".join(f"| {' '.join(words)} |{''.join(words)} " for words in bare)
            texts[film] = f"{starts}{fold(' '.join(names))} {self.years[film] or ''} "
        return texts


_index = lru_cache(maxsize=4)(_Index)


def _parse(title: str, year: int | None) -> tuple[str, int | None]:
    """Return a title's name and its year. A year in the title outranks one beside it."""
    title = " ".join(title[:LONGEST].split())
    name, own_year = split_year(unicodedata.normalize("NFC", title).translate(PUNCTUATION))
    return name, own_year or year


def _names(name: str) -> list[str]:
    """Return each whole name in a title: its own, those in brackets, and an episode's."""
    parts = split_names(name)
    if any(re.fullmatch(r"(?i)(part|vol\S*) \w+|\d\d?", part) for part in parts[1:]):
        return [name]  # "Kill Bill (Vol. 2)"
    names = [article_first(part) for part in parts]
    if episode := re.fullmatch(r"(?i)(.+?):? episode \w+ ?[-–—:] (.+)", names[0]):
        names += [episode[2], f"{episode[1]} {episode[2]}"]
    return [*names, name] if parts[1:] else names


def _whole_keys(name: str, words: list[str]) -> list[tuple[Key, str]]:
    return [
        (Key.EXACT, fold(name).replace(" ", "") or name),
        (Key.PLAIN, "".join(words) or name),
        (Key.BARE, "".join(without_article(words)) or name),
    ]


def _part_keys(name: str, words: list[str]) -> Iterator[tuple[Key, str]]:
    """Yield what is left of a name without its subtitle, its series or its maker's name."""
    for cut in re.finditer(r"(?:,? or)?: | [-–—] |(?<='s) |(?<=s') | with | in (?=The |')", name):
        head, tail = plain_words(name[: cut.start()]), plain_words(name[cut.end() :])
        front, back = without_article(head), without_article(tail)
        if cut[0] == " ":  # a possessive. "Charlie Wilson's War" is not "War", of the same year
            yield Key.END if _is_credit(head, tail) else Key.HINT, "".join(back)
        elif cut[0] == " with ":  # "A Grand Day Out with Wallace and Gromit"
            yield Key.START if front[2:] else Key.HINT, "".join(front)
        else:
            later_part = fold(name[cut.end() :]).split()[1:] and _numbers(tail[-1:]) - {"1"}
            yield Key.HINT if later_part else Key.START, "".join(front)
            yield Key.END if back[1:] else Key.HINT, "".join(back)
            if front[1:] and front[-1].isdecimal():  # "Ice Age 2: The Meltdown" without its 2
                yield Key.END, "".join(front[:-1] + tail)


def _without_extras(name: str) -> Iterator[str]:
    """Yield a title without what a poster or a shop adds: a maker, a number, an edition."""
    found = re.fullmatch(r"(.+?(?:'s|s'| [Pp]resents:?)) (.+)", name)
    if found and _is_credit(plain_words(found[1]), plain_words(found[2])):
        yield found[2]
    if found := re.fullmatch(r"(?i)(.+?)[:,]? (?:(?:part|vol\S*) (?:1|i|one)|1|i)", name):
        yield found[1]
    if found := re.fullmatch(r"(.+) (?:\d|[IVX]+)(: .+)", name):
        yield found[1] + found[2]
    if found := re.fullmatch(r"(?i)(.+?)(?::| [-–—]) (?:the )?\S+ (?:cut|edition|version)", name):
        yield found[1]


def _is_credit(owner: list[str], rest: list[str]) -> bool:
    """Say whether a possessive names a film's maker, as in "Monty Python's Life of Brian"."""
    return rest != without_article(rest) or bool(owner[1:] and rest[1:])


def _numbers(words: list[str]) -> set[str]:
    return {word for word in words if word.isdecimal()}
