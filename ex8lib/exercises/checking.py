"""Trying a student's function on every case of its exercise."""

import dis
import inspect
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np

from ex8lib.exercises.catalogue import LISTING, find
from ex8lib.exercises.comparing import difference, expected, is_right
from ex8lib.exercises.diagnosing import diagnose
from ex8lib.exercises.exercise import Exercise
from ex8lib.exercises.result import Result, as_text
from ex8lib.exercises.running import Attempt, run


def check(function: Callable[..., Any]) -> Result:
    """Try your function on several inputs, and say what is wrong with it, if anything.

    Pass the function itself, as in check(estimate_gaussian). Its name picks the exercise.
    """
    if not callable(function):
        raise ValueError(
            "check needs the function itself, without quotes or brackets, but got a value of "
            f"type {type(function).__name__}. {LISTING}"
        )
    exercise = find(getattr(function, "__name__", None))
    attempts = [run(function, exercise, case) for case in exercise.cases]
    if all(_is_stub(attempt, exercise) for attempt in attempts):
        advice = "Replace “raise NotImplementedError” with your code, then run the cell again."
        return Result("waiting", f"{exercise.name} is not attempted yet.", (advice,))

    wrong = [attempt for attempt in attempts if not is_right(exercise, attempt)]
    meddling = [attempt for attempt in attempts if attempt.changed]
    if not wrong and not meddling:
        return Result("passed", f"{exercise.name} is right on all {len(attempts)} cases.")

    notes = diagnose(function, exercise, attempts) if wrong else []
    notes += _borrowed_from_the_notebook(function)
    shown = (wrong or meddling)[0]
    if shown.answer is None:
        notes.append(shown.problem)
    elif wrong:
        notes.append(difference(exercise, shown.case, shown.answer))
    if meddling:
        notes.append(
            f"Your function changed its input {' and '.join(meddling[0].changed)}, which the rest "
            "of the notebook still needs. Build a new array, or work on a copy."
        )
    return _failure(exercise, notes, shown)


def _is_stub(attempt: Attempt, exercise: Exercise) -> bool:
    """Return whether the function itself, not one that it calls, raised NotImplementedError."""
    if not isinstance(attempt.error, NotImplementedError):
        return False
    frames = [frame for frame, _ in traceback.walk_tb(attempt.error.__traceback__)]
    return len(frames) == 2 or frames[-1].f_code.co_name == exercise.name


def _borrowed_from_the_notebook(function: Callable[..., Any]) -> list[str]:
    """Point out data, such as the lesson's own m or X, that the function takes from outside."""
    if not inspect.isfunction(function):
        return []
    loaded = {i.argval for i in dis.get_instructions(function) if i.opname == "LOAD_GLOBAL"}
    data = (int, float, np.number, np.ndarray)
    return [
        f"Your function reads {name} from the notebook, so it is the same whatever the inputs "
        "are. If it should depend on them, work it out inside the function."
        for name in sorted(loaded)
        if isinstance(function.__globals__.get(name), data)
    ]


def _failure(exercise: Exercise, notes: list[str], shown: Attempt) -> Result:
    inputs = zip(exercise.parameters, map(as_text, shown.case), strict=True)
    wanted = map(as_text, expected(exercise, shown.case))
    got = map(as_text, shown.answer) if shown.answer else ["no answer"] * len(exercise.returns)
    answers = zip(exercise.returns, wanted, got, strict=True)
    headline = f"{exercise.name} is not right yet."
    return Result("failed", headline, tuple(notes), tuple(inputs), tuple(answers), shown.printed)
