"""Fits the forecast's rule numbers to staged attacks, and tries them on attacks that it left out.

python -m benchmarks.general.fit_forecast FOLDER [SEEDS]

It needs the `tuning` extra, and prints lines for the `forecast` table. FOLDER keeps the attacks.
"""

import sys
from pathlib import Path

import numpy as np
from scipy.optimize import least_squares

from benchmarks.general.staged import Staged, attacks
from command.general.estimates.forecast import Forecaster
from command.rules.rules import Rules, load_rules

# Staged attacks are frontal and between fresh men, so they say nothing of flanks or fatigue. The
# keys that give each kind its worth are left alone, since the campaign goes by them too.
LIMITS = {
    "edge_share": (0.3, 1),
    "riders_times": (0.3, 3),
    "duel_s": (5, 300),
    "breaking_share": (0.02, 1),
    "arrow_loss_times": (0, 20),
    "height_share": (0, 0.3),
    "even_times": (0.5, 3),
    "certainty_times": (1, 15),
}
_PRIOR = 0.7  # how firmly a number is held to its present value
_BANDS = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.01)


def chances(values: np.ndarray, staged: list[Staged]) -> np.ndarray:
    tables = load_rules().tables
    fitted = dict(zip(LIMITS, values.tolist(), strict=True))
    forecaster = Forecaster(Rules(tables | {"forecast": tables["forecast"] | fitted}))
    return np.array([forecaster.chance(each.odds(forecaster)) for each in staged])


def surprise(values: np.ndarray, staged: list[Staged]) -> np.ndarray:
    """Each attack's log loss."""
    rated = np.clip(chances(values, staged), 1e-4, 1 - 1e-4)
    return -np.log(np.where([each.succeeded for each in staged], rated, 1 - rated))


def fit(start: np.ndarray, staged: list[Staged]) -> np.ndarray:
    def residuals(values: np.ndarray) -> np.ndarray:
        drift = _PRIOR * (values - start) / np.maximum(start, 0.01)
        return np.concatenate([np.sqrt(2 * surprise(values, staged)), drift])

    bounds = tuple(zip(*LIMITS.values(), strict=True))
    return np.array(least_squares(residuals, start, bounds=bounds, x_scale="jac", max_nfev=25).x)


def report(title: str, values: np.ndarray, staged: list[Staged]) -> None:
    rated, won = chances(values, staged), np.array([each.succeeded for each in staged])
    print(f"{title}: log loss {surprise(values, staged).mean():.3f} over {len(staged)}")
    for low, high in zip(_BANDS, _BANDS[1:], strict=False):
        band = (low <= rated) & (rated < high)
        print(f"  rated {low:.0%} to {min(high, 1):.0%}: {won[band].sum()} of {band.sum()} succeed")


if __name__ == "__main__":
    staged = attacks(range(int(sys.argv[2]) if sys.argv[2:] else 700), Path(sys.argv[1]))
    taught, tried = staged[: 2 * len(staged) // 3], staged[2 * len(staged) // 3 :]
    present = np.array([load_rules().tables["forecast"][key] for key in LIMITS], float)
    best = fit(present, taught)
    report("present, on those left out", present, tried)
    report("fitted, on those left out", best, tried)
    for key, value in zip(LIMITS, best, strict=True):
        print(f"{key} = {value:.2f}")
