"""The linear softmax ranker that the clue solver and the response predictor share."""

import numpy as np
from scipy import special

from .parallel import map_blocks


def fit_linear(features: np.ndarray, answers: np.ndarray, penalty: float = 1e-3) -> np.ndarray:
    """Weights w under which softmax(features @ w) best predicts each list's answers.

    `features` is lists × candidates × features. `answers` (lists × candidates) sums to 1 in each list.
    """
    scale = features[:: 1 + features.size // 10_000_000].std(axis=(0, 1), dtype=np.float64)
    scale[scale < 1e-6] = 1
    wanted = np.einsum("lc,lcf->f", answers.astype(np.float64), features)

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
        weights = scaled / scale

        def moments(lists: slice) -> tuple[float, np.ndarray, np.ndarray]:
            block = features[lists].astype(np.float64)
            scores = block @ weights
            chances = np.exp(scores - (total := special.logsumexp(scores, axis=1, keepdims=True)))
            weighted, flat = block * chances[..., None], (-1, len(scale))
            means = weighted.sum(axis=1)
            return total.sum(), means.sum(axis=0), weighted.reshape(flat).T @ block.reshape(flat) - means.T @ means

        total, means, spread = map(
            sum, zip(*map_blocks(moments, len(features), 1 + 200_000 // features[0].size), strict=True)
        )
        n = len(features)
        return (
            (total - wanted @ weights) / n + penalty * scaled @ scaled / 2,
            (means - wanted) / scale / n + penalty * scaled,
            spread / np.outer(scale, scale) / n + penalty * np.eye(len(scale)),
        )

    # Newton's method, halving any step that does not help. The loss is convex, so every machine ends at one point.
    scaled = np.zeros(len(scale))
    value, slope, curvature = loss(scaled)
    while slope @ (step := np.linalg.solve(curvature, slope)) > 1e-9:
        while (trial := loss(scaled - step))[0] > value + 1e-12:
            step /= 2
        scaled, (value, slope, curvature) = scaled - step, trial
    return scaled / scale
