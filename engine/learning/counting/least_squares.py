"""Linear function approximation, fitted by least squares (Sutton & Barto, sections 9.3 and 9.4).

Gradient Monte Carlo creeps toward the w that minimises Σ (G − wᵀx)². With so few features it is
quicker to keep that sum's terms and solve for w, which gives its standard errors too.
"""

from typing import NamedTuple

import numpy as np

from engine.game.holdings import Floats


class Fit(NamedTuple):
    w: Floats  # [..., feature]
    covariance: Floats  # [..., feature, feature], of w


def fit(sums: Floats) -> Fit:
    """From Σ z zᵀ over samples z = (x, G), where the first feature is always 1.

    Of the weights that fit equally well, it gives the smallest.
    """
    xx, xg, gg = sums[..., :-1, :-1], sums[..., :-1, -1], sums[..., -1, -1]
    inverse = np.linalg.pinv(xx, rcond=1e-9, hermitian=True)
    w = np.einsum("...ij,...j->...i", inverse, xg)
    unexplained = np.maximum(gg - (w * xg).sum(axis=-1), 0)
    variance = unexplained / np.maximum(samples_in(sums) - w.shape[-1], 1)
    return Fit(w, variance[..., None, None] * inverse)


def samples_in(sums: Floats) -> Floats:
    return sums[..., 0, 0]
