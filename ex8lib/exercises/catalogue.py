"""Every exercise, by name, in the order of the lessons."""

from ex8lib.exercises.exercise import Exercise
from ex8lib.exercises.topics import (
    alarms,
    collaborative,
    content_based,
    covariance,
    gaussians,
    lists,
    normalising,
)

EXERCISES = {
    exercise.name: exercise
    for exercise in (
        alarms.FLAG,
        gaussians.ESTIMATE,
        gaussians.DENSITY,
        alarms.F1,
        alarms.THRESHOLD,
        covariance.ESTIMATE,
        covariance.DENSITY,
        gaussians.LOG_DENSITY,
        content_based.PREDICT,
        content_based.COST,
        content_based.GRADIENT,
        collaborative.COST,
        collaborative.GRADIENT,
        collaborative.UNROLL,
        normalising.NORMALISE,
        normalising.PIPELINE,
        lists.TOP_N,
        lists.RMSE,
        lists.PRECISION,
    )
}
LISTING = f"The exercises are: {', '.join(EXERCISES)}."


def find(name: object) -> Exercise:
    """Return the exercise of this name."""
    if not isinstance(name, str) or name not in EXERCISES:
        raise ValueError(f"There is no exercise called {name!r}. {LISTING}")
    return EXERCISES[name]
