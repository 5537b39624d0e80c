"""Naming the mistake behind wrong answers, but only when every case points to it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ex8lib.exercises.comparing import agree, expected, is_right
from ex8lib.exercises.exercise import Answer, Case, Exercise, ways_of
from ex8lib.exercises.running import Attempt, hushed, read, run


def diagnose(
    function: Callable[..., Any], exercise: Exercise, attempts: Sequence[Attempt]
) -> list[str]:
    """Return the sentences that account for all of these attempts, or none at all."""
    found = _mistake_behind(exercise, attempts)
    if exercise.blind_spots and not found:
        found = _blind_spots_behind(function, exercise)
    return [sentence(diagnosis) for diagnosis in found]


def sentence(diagnosis: Callable[..., Any]) -> str:
    """Return a diagnosis's docstring on one line."""
    return " ".join((diagnosis.__doc__ or "").split())


def _mistake_behind(exercise: Exercise, attempts: Sequence[Attempt]) -> list[Callable[..., Any]]:
    with hushed():
        for wrong in exercise.mistakes:
            if _behaves_like(wrong, exercise, attempts):
                return [wrong]
    return []


def _blind_spots_behind(
    function: Callable[..., Any], exercise: Exercise
) -> list[Callable[..., Any]]:
    """Remove every difficulty. If that leaves nothing unexplained, see which ones mattered."""

    def attempts_without(spots: Sequence[Callable[..., Case]]) -> list[Attempt]:
        cases = exercise.cases
        for ease in spots:
            cases = tuple(ease(*case) for case in cases)
        return [run(function, exercise, case) for case in cases]

    def matters(spot: Callable[..., Case]) -> bool:
        others = [other for other in exercise.blind_spots if other is not spot]
        pairs = zip(eased, attempts_without(others), strict=True)
        return not all(_same(exercise, one, other) for one, other in pairs)

    eased = attempts_without(exercise.blind_spots)
    cured = all(is_right(exercise, attempt) for attempt in eased)
    remaining = [] if cured else _mistake_behind(exercise, eased)
    if not cured and not remaining:
        return []
    return [*remaining, *filter(matters, exercise.blind_spots)]


def _same(exercise: Exercise, one: Attempt, other: Attempt) -> bool:
    if one.answer is None or other.answer is None:
        return one.problem == other.problem
    return agree(exercise, one.case, one.answer, other.answer)


def _behaves_like(
    wrong: Callable[..., Any], exercise: Exercise, attempts: Sequence[Attempt]
) -> bool:
    """Return whether one and the same way of making the mistake gives all of these attempts."""
    ways = None
    for attempt in attempts:
        answers = [read(way, exercise.returns) for way in ways_of(wrong, attempt.case)]
        candidates = range(len(answers)) if ways is None else ways
        ways = [way for way in candidates if _matches(exercise, attempt, answers[way])]
        if not ways:
            return False
    return True


def _matches(exercise: Exercise, attempt: Attempt, wrong: Answer) -> bool:
    undefined = not all(np.isfinite(result).all() for result in wrong)
    if attempt.answer is None:
        return undefined and isinstance(attempt.error, ZeroDivisionError)
    if undefined:  # the student may have guarded against this 0/0
        right = expected(exercise, attempt.case)
        wrong = tuple(map(_guarded, wrong, attempt.answer, right))
    return agree(exercise, attempt.case, attempt.answer, wrong)


def _guarded(wrong: np.ndarray, theirs: np.ndarray, right: np.ndarray) -> np.ndarray:
    if not wrong.shape == theirs.shape == right.shape:
        return wrong
    return np.where(~np.isfinite(wrong) & np.isfinite(theirs), right, wrong)
