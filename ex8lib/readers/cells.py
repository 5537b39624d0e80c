"""What a cell or a column's name hints at, and how to tell the user about them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import islice

from ex8lib.data.titles import fold
from ex8lib.readers.saving import unprotect

ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w-]+\.[\w.-]*[A-Za-z]{2}")
UNSEEN = re.compile(
    r"(?i)(not|n['’]?t|never|no|un) ?(see|watch|read|tri|hear|play|been|know|appl|opin)|n/a"
)

# Whole column names, as `named` folds them. They only ever back up what the values show.
INDEX = "unnamed( 0)?|row names"  # as pandas and R save it
ID = rf"(.* )?(id|uuid|no|nr|number|\w*code)|id .+|(user|row|item|movie)id|index|idx|zip|#|{INDEX}"
NAME = fold("who wer vorname prénom nome naam navn namn imię jméno имя όνομα 姓名 名前 氏名 이름")
PERSON = (
    r"(.* )?(your|first|full|last|nick) ?name\b.*|(id )?(name|person|user|student|rater|reviewer"
    r"|reader|customer|respondent|participant|member|pupil|leser|nom|nombre|usuario)( ?(id|name))?"
    f"|{NAME.replace(' ', '|')}"
)
ITEM = (
    r"(id )?(item|movie|film|title|book|song|artist|game|product|album|restaurant|isbn|buch|titel"
    r"|titre|titulo)s?( ?(id|name|title))?"
)
RATING = r"(your |my |book |movie )?(rating|stars?|score|bewertung|sterne|note|nota)s?( .*\d)?"
TOTAL = r"(grand )?(totals?|sum|summe|gesamt|average|avg|mean|mittelwert|median)"


def tidy(cell: object) -> str:
    """Return text with one spelling for each accent and one space between words."""
    return unprotect(" ".join(unicodedata.normalize("NFC", str(cell)).split()))


def named(pattern: str, names: Iterable[str]) -> list[str]:
    """Return the names that fit, where "userId", "USER_ID" and "User ID:" are all "user id"."""
    hump = re.compile(r"(?<=[a-z])(?=[A-Z])")
    return [name for name in names if re.fullmatch(pattern, fold(hump.sub(" ", name)) or name)]


def distinct(names: Iterable[str]) -> list[str]:
    """Turn Ann, Ann into Ann, Ann (2)."""
    taken: dict[str, None] = {}
    copies: Counter[str] = Counter()
    for name in names:
        new = name
        while new in taken:
            copies[name] += 1
            new = f"{name} ({copies[name] + 1})"
        taken[new] = None
    return list(taken)


def repeated(names: Iterable[str]) -> list[str]:
    return [name for name, count in Counter(names).items() if count > 1]


def discreet(text: str) -> str:
    """Hide email addresses: whatever is said about a file may end up on a projector."""
    return ADDRESS.sub("•••@•••", text)


def some(things: Collection[object]) -> str:
    """List the first few of `things`, and count the others."""
    shown = (repr(discreet(x)[:60]) if isinstance(x, str) else str(x) for x in islice(things, 8))
    return ", ".join(shown) + (f" and {len(things) - 8:,} more" if len(things) > 8 else "")


def note(what: str, things: Collection[object]) -> list[str]:
    """Return a sentence about `things` in a list, or an empty list if there are none."""
    return [f"{what}: {some(things)}."] if len(things) else []
