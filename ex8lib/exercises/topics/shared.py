"""What the exercises on ratings share: slips with the ½, and blind spots around the mask."""

from collections.abc import Callable
from typing import Any

from ex8lib.exercises.exercise import Case, Exercise

# Each way to lose or repeat a ½, as a factor on the whole result and a factor on λ.
WRONG_HALVES = ((2, 1), (2, 0.5), (1, 2), (0.5, 1), (0.5, 2), (1, 0.5))


def watch_masking(exercise: Exercise, ratings: str, mask: str) -> None:
    """Give the exercise the blind spots below, given the names of its ratings and its mask."""
    y, r = map(exercise.parameters.index, (ratings, mask))

    def eased(at: int, easier: Callable[[Case], Any], sentence: str) -> None:
        def ease(*case: Any) -> Case:
            return *case[:at], easier(case), *case[at + 1 :]

        ease.__doc__ = sentence
        exercise.blind_spot(ease)

    eased(
        r,
        lambda case: case[r] == 1,
        f"Your answer changes when {mask} holds 0 and 1 instead of False and True. Used as an "
        "index, an array of integers picks positions 0 and 1; it does not act as a mask.",
    )
    eased(
        y,
        lambda case: case[y].astype(float),
        f"Your answer changes when {ratings} holds integers. A copy of it, or an array made by "
        "zeros_like, holds integers too, and cannot store a fraction.",
    )
    eased(
        y,
        lambda case: case[y] * (case[r] == 1),
        f"Your answer depends on what {ratings} holds where there is no rating. Those cells need "
        f"not be 0: only {mask} says which ones count.",
    )
