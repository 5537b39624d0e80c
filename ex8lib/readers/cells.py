"""What a cell holds, what a column's name means, and how to tell the user about them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from ex8lib.readers.saving import unprotect
from ex8lib.readers.titles import fold

MISSING = ["", "-", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "null", "NULL", "None"]
NUMBER = re.compile(r"[-+−]?(\d[\d.,]*|[.,]\d+)([eE][-+]?\d+)?")
AMBIGUOUS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")  # is 1,234 above a thousand or below two?
DATE = re.compile(r"\d+([-/.])\d\d?\1\d|\d+:\d\d|\d+[ -][A-Za-z]{3}[ -]\d|[A-Za-z]+ \d+, \d{4}")
GROUPED = r"[-+]?[1-9]\d{{0,2}}(?:[{0} '’]\d{{3}})+(?:[{1}]\d*)?"

# Whole column names, as `plain` writes them.
TIME = re.compile(
    r"(.* )?(timestamp|datetime|zeitstempel|horodateur|marca temporal)( .*)?|.+ (date|at)|date .+"
    r"|((time|date|stamp|ts|t|epoch|unix|utc|year|month|week|day|hour|minute|elapsed|start|end"
    r"|completion|zeit|uhrzeit|datum|fecha|hora|heure|temps)( |$))+(in )?(m?s|sec(ond)?s?|min|h)?"
)
ID = re.compile(
    r"(.* )?(id|uuid|guid|no|nr|number|code)|id .+|(user|row|item|movie)id|unnamed 0"
    r"|index|idx|key|row|serial|sample|record|case|zip|#"
    r"|device|machine|host|server|node|station|patient|customer|subject|account"
)
TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|average|avg|mean|mittelwert|median)")
PERSON = re.compile(
    r"((what is |whats )?your |first |full |last |nick ?)?(name|person|user|username|student|rater"
    r"|reviewer|reader|customer|respondent|participant|member|pupil|who|leser|nutzer|benutzer"
    r"|schuler|nom|prenom|utilisateur|nombre|usuario)( ?(id|name|no|number))?"
)
ITEM = re.compile(
    r"(item|movie|film|title|book|song|game|product|album|show|restaurant|course|isbn|buch|titel"
    r"|artikel|titre|livre|pelicula|titulo|libro)s?( ?(id|name|title))?"
)
RATING = re.compile(
    r"(your |my |book |movie |film )?(rating|stars?|score|grade|value|points|vote|bewertung|sterne"
    r"|punkte|note|nota|puntuacion|valoracion)s?( out of \d+| \d+ (to )?\d+)?"
)


def tidy(text: str) -> str:
    """Return text with one spelling for each accent and one space between words."""
    return unprotect(" ".join(unicodedata.normalize("NFC", text).split()))


def plain(name: str) -> str:
    """Turn "userId", "USER_ID" and "User ID:" into "user id"."""
    return fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)) or name


def holds_dates(column: pd.Series) -> bool:
    """Say whether a column is mostly dates or times of day, in any usual spelling."""
    cells = column.dropna().head(100) if column.dtype.kind == "O" else []
    return sum(bool(DATE.match(str(cell))) for cell in cells) > len(cells) / 2


def decimal_mark(cells: Iterable[str]) -> str | None:
    """Return "." or "," if the cells that can be read in one way only agree on it."""
    marks = set()
    for cell in cells:
        if NUMBER.fullmatch(cell) and not AMBIGUOUS.fullmatch(cell):
            marks |= {mark for mark in re.findall("[.,]", cell)[-1:] if cell.count(mark) == 1}
            marks |= {","} if re.fullmatch(r"-?\d{1,3}(\.\d{3}){2}", cell) else set()
            marks |= {"."} if re.fullmatch(r"-?\d{1,3}(,\d{3}){2}", cell) else set()
    return marks.pop() if len(marks) == 1 else None


def to_numbers(column: pd.Series, decimal: str | None) -> np.ndarray:
    """Return a column as floats, with NaN for each cell that is not a finite number."""
    if column.dtype.kind in "iuf":
        values = column.to_numpy(float)
    else:  # pandas met text here, so read each different cell once
        codes, cells = pd.factorize(column)
        values = np.append(_parse(pd.Series(cells, dtype=object), decimal, column.name), np.nan)
        values = values[codes]
    return np.where(np.isinf(values), np.nan, values)


def _parse(cells: pd.Series, decimal: str | None, name: object) -> np.ndarray:
    is_text = cells.map(type).isin([str, bool]).to_numpy()
    text = cells[is_text].astype(str).str.normalize("NFKC").str.strip().str.replace("−", "-")
    text = text.str.replace(r"^\(([\d.,]+)\)$|^([\d.,]+)-$", r"-\1\2", regex=True)  # accountants'
    decimal = decimal_mark(text[:1000]) or decimal
    if not decimal and len(unsure := text[text.str.fullmatch(AMBIGUOUS) & text.str.contains(",")]):
        raise unsure_number(unsure.iloc[0], name)
    grouping, point = ".," if decimal == "," else ",."
    grouped = text.str.fullmatch(GROUPED.format(grouping, point))
    text[grouped] = text[grouped].str.replace(f"[{grouping} '’]", "", regex=True)
    cells[is_text] = text.str.replace(",", ".")
    return pd.to_numeric(cells, errors="coerce").to_numpy(float)


def unsure_number(cell: str, name: object) -> ValueError:
    """Return the error for a number such as 1,234 that nothing else in the file explains."""
    return ValueError(
        f"Column {name!r} holds {cell}, which may have a decimal mark or a thousands separator. "
        'Pass decimal="," or decimal="." to say which mark starts the decimals in this file.'
    )


def some(things: Sequence[object] | np.ndarray | pd.Index) -> str:
    """List the first few of `things`, and count the others."""
    shown = ", ".join(repr(x[:60]) if isinstance(x, str) else str(x) for x in list(things[:8]))
    return shown + (f" and {len(things) - 8:,} more" if len(things) > 8 else "")


def note(what: str, things: Sequence[object] | np.ndarray | pd.Index) -> list[str]:
    """Return a sentence about `things` in a list, or an empty list if there are none."""
    return [f"{what}: {some(things)}."] if len(things) else []
