"""Whether two answers agree, and if not, where they part."""

import inspect

import numpy as np

from ex8lib.exercises.exercise import Answer, Array, Case, Exercise
from ex8lib.exercises.running import Attempt, read

TOLERANCE = 1e-6


def expected(exercise: Exercise, case: Case) -> Answer:
    """Return the answer of the solution, as it is shown to students: without input checks."""
    return read(inspect.unwrap(exercise.solution)(*case), exercise.returns)


def is_right(exercise: Exercise, attempt: Attempt) -> bool:
    """Return whether the attempt gave a right answer to its case."""
    if attempt.answer is None:
        return False
    return agree(exercise, attempt.case, attempt.answer, expected(exercise, attempt.case))


def agree(exercise: Exercise, case: Case, one: Answer, other: Answer) -> bool:
    """Return whether two answers to a case mean the same."""
    if not all(map(_fits, one, other)):
        return False
    if exercise.meaning:
        one, other = exercise.meaning(*one, *case), exercise.meaning(*other, *case)
    pairs = zip(one, other, strict=True)
    return all(_fits(a, b) and _close(a, b, exercise.noise).all() for a, b in pairs)


def difference(exercise: Exercise, case: Case, answer: Answer) -> str:
    """Return a line on how a wrong answer differs from the expected one."""
    results = list(zip(exercise.returns, answer, expected(exercise, case), strict=True))
    for name, got, wanted in results:
        if not _fits(got, wanted):
            return f"{name} should {_form(wanted)}, but yours {_form(got, 'is', 'has')}."
    for name, got, _ in results:
        if np.isnan(got).any():
            return f"Your {name} holds NaN. Look for 0/0, or the root or log of a negative number."
    if exercise.remark:
        return exercise.remark(*answer, *case)
    name, got, wanted = next(r for r in results if not _close(r[1], r[2], exercise.noise).all())
    got = got.reshape(wanted.shape)
    where = np.unravel_index(np.argmin(_close(got, wanted, exercise.noise)), wanted.shape)
    place = f"{name}[{', '.join(map(str, where))}]" if where else name
    return f"{place} should be {_number(wanted[where])}, but yours is {_number(got[where])}."


def _fits(a: Array, b: Array) -> bool:
    """A lone number may come wrapped in an array, but a column is no flat array: it broadcasts."""
    return a.shape == b.shape or a.size == b.size == 1


def _close(a: Array, b: Array, noise: float) -> Array:
    both_undefined = ~np.isfinite(a) & ~np.isfinite(b)
    return np.isclose(a, b, rtol=TOLERANCE, atol=noise) | both_undefined


def _form(array: Array, be: str = "be", have: str = "have") -> str:
    return f"{have} shape {array.shape}" if array.ndim else f"{be} a single number"


def _number(value: np.generic) -> str:
    return str(value) if value.dtype == bool else f"{float(value):z.7g}"
