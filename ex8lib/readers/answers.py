"""From answers to ratings: worded answers, those that mean "not rated", and the scale."""

import re
from itertools import pairwise
from numbers import Real

import numpy as np
import pandas as pd

from ex8lib.readers.cells import UNSEEN, note, some, tidy
from ex8lib.readers.column import Column
from ex8lib.readers.plan import Plan

WORDED = re.compile(
    r"(?!0\d)([-+]?\d+(?:[.,]\d+)?)(?: ?(?:★|[-–(:=.)] ?[^\W\d]|/ ?\d+$|star)| [^\W\d])"
    r"|\D+ \((\d\d?)\)$|[★⭐]"
)
FEW = 0.05  # the share of slips, or of repeated rows, that a sound table may have
CODES = 4  # different values beyond a scale. More are the long tail of counts


def face_value(answer: str) -> float | None:
    """Read "5 - loved it", "Great (5)" and ★★★★★ as 5, and "0 - not seen" as nothing."""
    found = WORDED.match(answer)
    if not found or UNSEEN.search(answer):
        return None
    stars = answer.count("★") + answer.count("⭐") + answer.count("½") / 2
    return float((found[1] or found[2] or str(stars)).replace(",", "."))


def sample_ratings(column: Column) -> np.ndarray:
    """Return the ratings in a column's sample; none if it has many other answers, as text has."""
    values = np.append(column.values, [v for v in map(face_value, column.words) if v is not None])
    others = {word for word in column.words if not WORDED.match(word)}
    is_text = column.kind == "time" or len(others) > max(3, len(values) / 2)
    return values[:0] if is_text else values


def suggest_answers(plan: Plan) -> None:
    """Fill `plan.Y` (columns of ratings, rows), with NaN for "not rated". Ask what words mean."""
    names, given = plan.having("rating"), plan.given.get("answers", {})
    if not (isinstance(given, dict) and all(isinstance(v, Real | None) for v in given.values())):
        raise ValueError(f"answers must be like {{'Good': 4, 'Not seen': None}}; got {given!r}.")
    numbers = np.array([plan.table.columns[name].numbers for name in names])
    codes, found = pd.factorize(plan.table.frame[names].to_numpy().T[np.isnan(numbers)])
    answers = {word: face_value(word) for word in sorted(map(tidy, found))}
    unclear = [a for a, value in answers.items() if value is None and not UNSEEN.search(a)]
    if len(answers) == 1 or 1 in answers.values():  # then a worded 0 may mean "not seen"
        unclear += [answer for answer, value in answers.items() if value == 0]
    if unclear := [word for word in unclear if word not in given]:
        plan.ask(f"Which number, if any, does each of {some(unclear)} stand for?", "answers=")
    plan.settings["answers"], plan.Y = answers | given, numbers.copy()
    meant = [plan.settings["answers"][tidy(word)] for word in found]
    plan.Y[np.isnan(numbers)] = np.array([*meant, None], float)[codes]
    for number in (answer for answer in given if isinstance(answer, Real)):
        plan.Y[numbers == number] = np.array(given[number], float)


def suggest_scale(plan: Plan) -> None:
    """A scale ends where the next value is about double. Beyond it lie slips, such as 55."""
    given = plan.Y[~np.isnan(plan.Y)]
    values, counts = np.unique(given, return_counts=True)
    middle = np.median(given) if len(values) else 0
    ends = (a for a, b in pairwise(values) if a >= middle and b >= max(1.8 * a, a + 4, 6))
    off = values > next(ends, np.inf)
    if (values < 0).sum() <= 2 < (values > 0).sum():  # codes, such as −99
        off |= values < 0
    off &= off.sum() <= CODES
    low, high = values[~off][[0, -1]].tolist() if len(values) else (1, 5)
    far = high <= 10 and (abs(values[off]) > 20).all()
    heaped = low >= middle  # as counts are, at their lowest
    rare = counts[off].sum() <= 1 + FEW * plan.Y.size and not heaped
    question = f"Are {some([f'{v:g}' for v in values[off]])} off the scale, and so no ratings?"
    plan.setting("scale", (low, high), "" if not off.any() or (far and rare) else question)


def on_scale(plan: Plan) -> tuple[np.ndarray, list[str]]:
    """Return `plan.Y` without the ratings that are off the scale, and notes on what is left out."""
    scale, Y, names = plan.settings["scale"], plan.Y, plan.having("rating")
    if np.shape(scale) != (2,) or np.array(scale).dtype.kind not in "if" or scale[0] > scale[1]:
        raise ValueError(f"scale must be (lowest, highest), such as (1, 5); got {scale!r}.")
    off, rows = np.less(Y, scale[0]) | np.greater(Y, scale[1]), plan.table.frame.index
    if (off | np.isnan(Y)).all():
        advice = "Check the scale, and give each worded answer its number."
        raise ValueError(f"No row has a rating in {some(names)}. {advice}")
    strays = [f"{Y[i, j]:g} for {names[i]} in row {rows[j]}" for i, j in np.argwhere(off)]
    unrated = [answer for answer, value in plan.settings["answers"].items() if value is None]
    notes = note(f"Ratings off the scale of {scale[0]:g} to {scale[1]:g} were left out", strays)
    return np.where(off, np.nan, Y), notes + note("These answers count as not rated", unrated)
