"""Fits the look-ahead's model to real battles, and says what each plan and skill is worth.

    python -m benchmarks.general.fit_playout FILE [--battles N] [--trials N]

FILE keeps the battles. optuna fits the model to two thirds of them, and it is judged on the rest.
"""

import argparse
import math
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np

from benchmarks.general.explore import MANOEUVRES, OPPONENTS, fields_in, records
from command.general.plans.look_ahead import chance_on
from command.rules.rules import load_rules

Record = dict[str, Any]
RANGES = {  # the least, a guess, and the most
    "melee_times": (0.3, 1, 3),
    "quality_times": (0.1, 0.7, 1.5),
    "depth_times": (0, 0.5, 1.2),
    "flank_times": (1, 3, 6),
    "wrap_times": (0, 0.7, 2),
    "horse_times": (0.1, 0.6, 1.5),
    "arrow_times": (0, 2, 5),
    "march_times": (0, 0.8, 3),
    "slope_times": (0, 0.5, 2),
    "dismay_times": (0, 0.6, 2),
    "sureness_times": (0.1, 0.8, 4),
    "standing_share": (-0.5, 0.2, 1.5),
    "edge_share": (-0.5, 0, 1),
}
_PULL = 0.3


def log_loss(chances: Sequence[float], battles: Sequence[Record]) -> float:
    pairs = zip(chances, battles, strict=True)
    return -mean(math.log(chance if b["winner"] == 0 else 1 - chance) for chance, b in pairs)


def predictor(battles: Sequence[Record]) -> Callable[[dict[str, float]], list[float]]:
    fields = [fields_in(battle) for battle in battles]
    return lambda table: [chance_on(each, table) for each in fields]


def fitted(battles: Sequence[Record], table: dict[str, float], trials: int) -> dict[str, float]:
    import optuna

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    predict, study = (
        predictor(battles),
        optuna.create_study(sampler=optuna.samplers.TPESampler(seed=0)),
    )
    study.enqueue_trial({key: guess for key, (_, guess, _) in RANGES.items()})

    def loss(trial: optuna.Trial) -> float:
        tried = {
            key: trial.suggest_float(key, least, most) for key, (least, _, most) in RANGES.items()
        }
        # A few hundred battles cannot settle a dozen numbers, so each is drawn towards its guess.
        pull = sum(
            ((tried[key] - guess) / (most - least)) ** 2
            for key, (least, guess, most) in RANGES.items()
        )
        return log_loss(predict(table | tried), battles) + _PULL * pull

    study.optimize(loss, n_trials=trials)
    return table | {key: round(value, 2) for key, value in study.best_params.items()}


def judge(name: str, chances: Sequence[float], battles: Sequence[Record]) -> None:
    right = mean((c > 0.5) == (b["winner"] == 0) for c, b in zip(chances, battles, strict=True))
    print(f"{name}: {right:.0%} of {len(battles)} right; log loss {log_loss(chances, battles):.3f}")


def manoeuvres(battles: Sequence[Record]) -> None:
    """What each adds on the ground that suits it, from the difference within each two battles."""
    for name, grounds in MANOEUVRES.items():
        twos = zip(battles[::2], battles[1::2], strict=False)
        pairs = [(one, other) for one, other in twos if one["ground"] in grounds]
        rows = [[1 - 2 * (each in one["lacks"]) for each in MANOEUVRES] for one, _ in pairs]
        gains = [(one["winner"] == 0) - (other["winner"] == 0) for one, other in pairs]
        _report(name, rows, gains, list(MANOEUVRES).index(name), 2 * len(pairs))


def plans(battles: Sequence[Record]) -> None:
    """What each adds where it was on offer, allowing for the odds and the opponent."""
    for name in sorted({name for battle in battles for name in battle.get("offered", ())}):
        offered = [battle for battle in battles if name in battle.get("offered", ())]
        rows = [
            [name in b["methods"], b["share"], *(b["opponent"] == each for each in OPPONENTS)]
            for b in offered
        ]
        _report(name, rows, [battle["winner"] == 0 for battle in offered], 0, len(offered))


def _report(name: str, rows: Any, results: Any, column: int, battles: int) -> None:
    """One column's points of win rate, by least squares, with its standard error."""
    rows, results = np.array(rows, float), np.array(results, float)
    inverse = np.linalg.pinv(rows.T @ rows)
    effects = inverse @ rows.T @ results
    variance = ((results - rows @ effects) ** 2).sum() / max(1, len(rows) - len(effects))
    error = math.sqrt(inverse[column, column] * variance)
    print(f"{name:20} {100 * effects[column]:+4.0f} ± {100 * error:2.0f}, in {battles} battles")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--battles", type=int, default=480)
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    parser.add_argument("--soldiers", type=int, default=900, help="a side")
    parser.add_argument("--trials", type=int, default=300, help="0 only judges the shipped rules")
    options = parser.parse_args()
    battles = records(options.file, options.battles, options.soldiers, options.jobs)
    manoeuvres(battles)
    plans(battles)
    played = [battle for battle in battles if "fields" in battle]
    fitting = [battle for battle in played if battle["number"] // 2 % 3]
    unseen = [battle for battle in played if not battle["number"] // 2 % 3]
    table, usual = load_rules().tables["playout"], mean(b["winner"] == 0 for b in fitting)
    judge("Always the usual result", [usual] * len(unseen), unseen)
    judge("The shipped model", predictor(unseen)(table), unseen)
    if options.trials:
        table = fitted(fitting, table, options.trials)
        judge("The fitted model", predictor(unseen)(table), unseen)
        print(*(f"{key} = {table[key]}" for key in RANGES), sep="\n")


if __name__ == "__main__":
    main()
