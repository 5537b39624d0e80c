"""The live explorers. Each takes data and returns something that a notebook cell can show.

An explorer is a scene, which says what to show and has no widgets in it, and a function that
gives the scene its controls. `ex8lib.ui.explorer` joins the two.
"""

import importlib
from typing import Any

_HOMES = {
    "bell": "one_feature",
    "epsilon": "threshold",
    "covariance": "sigma",
    "features": "oddities",
    "transform": "skew",
    "tastes": "content",
    "descent": "training",
    "regularisation": "penalty",
    "recommendations": "rating",
    "similar": "neighbours",
    "lists": "comparison",
    "my_films": "own_films",
    "our_class": "own_survey",
    "my_measurements": "own_measurements",
    "Projector": "projector",
    "Screen": "projector",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    """Load an explorer on first use, so that a lesson does not wait for what it never shows."""
    if name not in _HOMES:
        raise AttributeError(f"There is no explorer called {name!r}. Try {', '.join(_HOMES)}.")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
