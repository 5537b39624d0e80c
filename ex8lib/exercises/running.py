"""Calling a student's function safely, and reading what comes back."""

import contextlib
import copy
import inspect
import io
import linecache
import re
import traceback
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ex8lib.exercises.exercise import Answer, Array, Case, Exercise


@dataclass(frozen=True, eq=False)
class Attempt:
    """What one call did. Either there is an answer, or `problem` says why there is none."""

    case: Case
    answer: Answer | None = None
    problem: str = ""
    error: BaseException | None = None
    changed: tuple[str, ...] = ()
    printed: str = ""


class Unreadable(Exception):
    """The function returned something that is not an answer to the exercise."""


def run(function: Callable[..., Any], exercise: Exercise, case: Case) -> Attempt:
    """Call `function` on a copy of the case, with its prints and warnings held back."""
    arguments = copy.deepcopy(case)
    answer, problem, error = None, "", None
    with hushed() as output:
        try:
            answer = read(function(*arguments), exercise.returns)
        except Unreadable as unreadable:
            problem = str(unreadable)
        except (Exception, SystemExit) as raised:
            problem, error = _explain(raised, function, exercise), raised
    inputs = zip(exercise.parameters, case, arguments, strict=True)
    changed = tuple(name for name, before, after in inputs if not np.array_equal(before, after))
    return Attempt(case, answer, problem, error, changed, output.getvalue())


@contextlib.contextmanager
def hushed() -> Iterator[io.StringIO]:
    """Silence warnings, and collect whatever is printed."""
    output = io.StringIO()
    with (
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(output),
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
    ):
        yield output


def read(returned: Any, names: tuple[str, ...]) -> Answer:
    """Return one array for each named result, whatever containers they came in."""
    if returned is None:
        raise Unreadable("Your function returned None. Is a return statement missing?")
    if len(names) == 1:
        return (_numbers(returned, names[0]),)
    if all(hasattr(returned, name) for name in names):
        returned = [getattr(returned, name) for name in names]
    count = len(returned) if isinstance(returned, tuple | list) else 1
    stacked = isinstance(returned, np.ndarray) and returned.shape[:1] == (len(names),)
    if count != len(names) and not stacked:
        raise Unreadable(
            f"Your function should return {len(names)} results, {' and '.join(names)}, "
            f"but it returned {count}."
        )
    return tuple(_numbers(value, name) for value, name in zip(returned, names, strict=True))


def _numbers(value: Any, name: str) -> Array:
    with contextlib.suppress(TypeError, ValueError):
        array = np.array(value)
        if array.dtype.kind == "O" and value is not None:
            array = array.astype(float)
        if array.dtype.kind in "biuf":
            return array
    if isinstance(value, tuple) and len(value) > 1:
        raise Unreadable(f"{name} should be a single result, but yours is {len(value)} results.")
    found = "None" if value is None else f"of type {type(value).__name__}"
    raise Unreadable(f"{name} should be a real number or an array of them, but yours is {found}.")


def _explain(error: BaseException, function: Callable[..., Any], exercise: Exercise) -> str:
    """Say what was raised, and by which line of the student's own code."""
    notebook = getattr(inspect.unwrap(function), "__globals__", None)
    frames = list(traceback.walk_tb(error.__traceback__))[1:]
    theirs = [(frame.f_code, line) for frame, line in frames if frame.f_globals is notebook]
    said = re.sub(r", with gufunc signature \S+", "", str(error)).strip()
    what = f"{type(error).__name__}: {said[:300]}".rstrip(": .")
    if not theirs:
        call = f"{exercise.name}({', '.join(exercise.parameters)})"
        return f"Your function could not be called as {call}. Python says {what}."
    named = [(code, line) for code, line in theirs if code.co_name.isidentifier()]  # no lambdas
    code, line = (named or theirs)[-1]
    if isinstance(error, NotImplementedError) and code.co_name != exercise.name:
        return f"Your function calls {code.co_name}, which is not written yet. Finish that first."
    text = linecache.getline(code.co_filename, line).strip()
    place = f"Line {line - code.co_firstlineno + 1} of {code.co_name}"
    return f"{place}{f', “{text}”,' if text else ''} raised {what}.{_advice(error)}"


def _advice(error: BaseException) -> str:
    """Put NumPy's two complaints about shapes into plain words."""
    if "core dimension" in str(error) or "not aligned" in str(error):
        return " A @ B needs as many columns in A as B has rows: print both shapes."
    if "broadcast" in str(error):
        return (
            " NumPy lines shapes up from the right, so a flat array v is laid along each row. "
            "To lay it down each column, write v[:, None]."
        )
    return ""
