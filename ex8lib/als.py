"""The one fast solver: alternating least squares on sparse ratings.

With the people's tastes held still, each film's features are a small ridge regression, and
the other way round. A sweep solves all the films' regressions, then all the people's.
Everything is vectorised across films or people, in float32.
"""

import numpy as np

from ex8lib.ratings import Ratings

BLOCK = 400_000  # numbers solved at a time: few enough to stay in the processor's cache


def factorise(
    ratings: Ratings,
    targets: np.ndarray,
    n_features: int,
    lam: float,
    *,
    sweeps: int,
    seed: int,
    offset_lam: float | None = None,
    weights: np.ndarray | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """Return X and Theta such that X Θᵀ is close to `targets` in the rated cells."""
    rng = np.random.default_rng(seed)
    n, d = n_features, n_features + (offset_lam is not None)
    unrated = weights is not None
    W = ratings.matrix((np.ones(len(ratings)) if weights is None else weights - 1).astype("f4"))
    T = ratings.matrix((targets if weights is None else weights * targets).astype("f4"))
    penalty = np.array([lam] * n + [offset_lam] * (d - n), "f4")
    X = np.zeros((d, ratings.shape[0]), "f4")
    Theta = np.zeros((d, ratings.shape[1]), "f4")
    Theta[:n] = 0.3 * rng.standard_normal(Theta[:n].shape)
    for _ in range(sweeps):
        for own, other, w, t in (X, Theta, W, T), (Theta, X, W.T, T.T):
            F = other.copy()
            F[n:] = 1
            b = t @ F.T
            if d > n:
                b -= w @ (F * other[n]).T
            i, j = np.triu_indices(d)
            A = np.empty((d, d, own.shape[1]), "f4")
            A[i, j] = A[j, i] = (w @ (F[i] * F[j]).T).T
            A += (np.diag(penalty + 1e-6) + unrated * F @ F.T)[:, :, None]
            own[:] = np.linalg.solve(A.T, b[:, :, None])[:, :, 0].T
    return X.T.astype(float), Theta.T.astype(float)
