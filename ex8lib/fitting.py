"""Four ways to turn ratings into a recommender, from the plainest to the best."""

import numpy as np

from ex8lib.als import factorise
from ex8lib.ratings import Ratings
from ex8lib.recommender import Recommender, StarModel
from ex8lib.validate import checked

_settings = checked(n_features="count", lam="penalty")


def fit_popularity(ratings: Ratings) -> Recommender:
    """List the films that most people rated. The baseline that a list has to beat."""
    n_movies, n_users = ratings.shape
    return Recommender(ratings, np.zeros((n_movies, 0)), np.zeros((n_users, 0)), ratings.counts)


@_settings
def fit_textbook(
    ratings: Ratings, *, n_features: int = 10, lam: float = 10, seed: int = 0
) -> StarModel:
    """Follow the handout: subtract each film's mean, minimise J, and add the mean back."""
    mu = ratings.film_means()
    centred = ratings.stars - mu[ratings.movie]
    X, Theta = factorise(ratings, centred, n_features, lam, sweeps=10, seed=seed)
    return StarModel(ratings, X, Theta, mu, np.zeros(len(Theta)))


@_settings
def fit_ratings(
    ratings: Ratings, *, n_features: int = 10, lam: float | None = None, seed: int = 0
) -> StarModel:
    """Predict stars as mean + film's offset + person's offset + x · θ."""
    mean, unit = ratings.stars.mean(), ratings.stars.std() or 1
    if lam is None:
        lam = 0.7 * len(ratings) ** 0.25
    X, Theta = factorise(
        ratings, (ratings.stars - mean) / unit, n_features, lam, sweeps=8, seed=seed, offset_lam=4
    )
    X *= unit
    return StarModel(ratings, X[:, :-1], Theta[:, :-1], mean + X[:, -1], unit * Theta[:, -1])


@_settings
def fit_ranking(
    ratings: Ratings, *, n_features: int = 16, lam: float | None = None, seed: int = 0
) -> Recommender:
    """Rank films, counting each unrated cell as weak evidence of no interest."""
    liked = 1.0 * (ratings.stars >= ratings.stars.mean())
    X, Theta = factorise(
        ratings, liked, n_features, lam or 5, sweeps=6, seed=seed, weights=1 + liked
    )
    return Recommender(ratings, X, Theta, 1e-9 * ratings.counts)
