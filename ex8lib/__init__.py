"""The maths behind the ex8lib lessons: anomaly detection and recommender systems."""

import importlib
from typing import TYPE_CHECKING, Any

from ex8lib.cofi import (
    cofi_cost,
    cofi_gradient,
    minimize_cost,
    normalize_ratings,
    train_and_predict,
    unroll,
)
from ex8lib.content import fit_person, person_cost, person_gradient, predict_stars
from ex8lib.data.course import load_course_file
from ex8lib.data.examples import Examples, load_servers, load_tumours
from ex8lib.data.movies import Movies, load_movies
from ex8lib.density import (
    estimate_covariance,
    estimate_gaussian,
    gaussian_density,
    log_density,
    multivariate_density,
)
from ex8lib.fitting import fit_popularity, fit_ranking, fit_ratings, fit_textbook
from ex8lib.gaussian import Gaussian, fit_gaussian
from ex8lib.metrics import ndcg_at_k, precision_at_k, rmse, score_lists
from ex8lib.ratings import Ratings
from ex8lib.recommender import top_n
from ex8lib.threshold import confusion, f1_score, flag_anomalies, select_threshold

if TYPE_CHECKING:
    from ex8lib.exercises import check, hints
    from ex8lib.quizzes import quiz
    from ex8lib.readers import read_measurements, read_my_ratings, read_ratings

__all__ = [
    "Examples",
    "Gaussian",
    "Movies",
    "Ratings",
    "check",
    "cofi_cost",
    "cofi_gradient",
    "confusion",
    "estimate_covariance",
    "estimate_gaussian",
    "f1_score",
    "fit_gaussian",
    "fit_person",
    "fit_popularity",
    "fit_ranking",
    "fit_ratings",
    "fit_textbook",
    "flag_anomalies",
    "gaussian_density",
    "hints",
    "load_course_file",
    "load_movies",
    "load_servers",
    "load_tumours",
    "log_density",
    "minimize_cost",
    "multivariate_density",
    "ndcg_at_k",
    "normalize_ratings",
    "person_cost",
    "person_gradient",
    "precision_at_k",
    "predict_stars",
    "quiz",
    "read_measurements",
    "read_my_ratings",
    "read_ratings",
    "rmse",
    "score_lists",
    "select_threshold",
    "top_n",
    "train_and_predict",
    "unroll",
]


def __getattr__(name: str) -> Any:
    """Load the checks, quizzes and readers on first use, so that the maths imports quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'ex8lib' has no attribute {name!r}")
    package = {"check": "exercises", "hints": "exercises", "quiz": "quizzes"}.get(name, "readers")
    return getattr(importlib.import_module(f"ex8lib.{package}"), name)
