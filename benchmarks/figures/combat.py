"""Lanchester's laws, losses, counters, and the worth of better gear."""

from statistics import mean, median
from typing import Any

from benchmarks.figures.fight.experiment import Experiment, Runs
from benchmarks.figures.frame import FACINGS, Body, engage
from benchmarks.figures.staging import (
    NO_MORALE,
    Table,
    fight_out,
    grass,
    group,
    on_field,
    side,
    stage,
)
from benchmarks.figures.study import Row, Study, Verdict, wins
from command import Battle

# For each step: the key of the troop table, the worse value and the better.
STEPS = {
    "knife-pitchfork": ("weapon", "knife", "pitchfork"),
    "pitchfork-spear": ("weapon", "pitchfork", "spear"),
    "spear-axe": ("weapon", "spear", "axe"),
    "axe-sword": ("weapon", "axe", "sword"),
    "none-padded": ("armour", "none", "padded"),
    "padded-mail": ("armour", "padded", "mail"),
    "mail-plate": ("armour", "mail", "plate"),
    "skill-2-3": ("melee_skill", 2, 3),
}


def _charge(battle: Battle, *sides: str) -> Battle:
    for name in sides:
        battle.order(name, "all: charge")
    return battle


def _left_of_the_larger(battle: Battle) -> int:
    fight_out(battle)
    return len(on_field(battle, 0)) - len(on_field(battle, 1))


def fixed_frontage(seed: int) -> int:
    ground = grass(200, 22)
    ground[[0, -1]] = "#"
    blue = side("blue", (4, 10), group("many", "peasant", 1000, (65, 11), "east", 50))
    red = side("red", (194, 10), group("few", "peasant", 600, (120, 11), "west", 30))
    battle = stage(seed, ground, blue, red, rules=NO_MORALE, duration=7200)
    for name in ("blue", "red"):
        battle.order(name, "all: charge by horn")
    return _left_of_the_larger(battle)


def aimed_fire(seed: int) -> int:
    blue = side("blue", (10, 70), group("many", "archer", 1000, (50, 70), "east", 10))
    red = side("red", (170, 70), group("few", "archer", 600, (130, 70), "west", 6))
    rules = NO_MORALE | {"missile": {"scatter_share": 0, "limited": False, "reactions": False}}
    return _left_of_the_larger(stage(seed, (180, 140), blue, red, rules=rules))


def _survivors(what: str, expected: int) -> Row:
    def judge(left: list[int]) -> Verdict:
        return f"{mean(left):.0f} ({min(left)}–{max(left)})", abs(mean(left) - expected) <= 80

    return Row(what, f"{expected} ± 80 left", judge)


def even_battle(seed: int, variant: str) -> Battle:
    return engage(
        seed, [Body("line", 500, 10, -15)], [Body("line", 500, 10, 15)], 300, duration=900
    )


def losses(battle: Battle) -> Table:
    """Shares of each side's men; nothing if the battle is undecided."""
    outcome = fight_out(battle)
    if outcome["winner"] is None:
        return {}
    won = outcome["sides"].pop(outcome["winner"])
    (lost,) = outcome["sides"].values()
    return {
        "winner": won["killed"] / won["start"],
        "loser": lost["killed"] / lost["start"],
        "surrendered": lost["surrendered"] / lost["start"],
        "after": 1 - lost["killed_before_break"] / max(1, lost["killed"]),
    }


def _decided(runs: Runs, key: str) -> list[float]:
    return [run["even"][key] for run in runs if run["even"]] or [0.0]


def _median(runs: Runs, key: str) -> float:
    return median(_decided(runs, key))


def _winners_dead(runs: Runs) -> Verdict:
    dead = _median(runs, "winner")
    return f"{dead:.1%}", 0.03 <= dead <= 0.08


def _losers_dead(runs: Runs) -> Verdict:
    dead = _median(runs, "loser")
    return f"{dead:.1%}", dead >= 2 * _median(runs, "winner") > 0


def _dead_after_break(runs: Runs) -> Verdict:
    share = _median(runs, "after")
    return f"{share:.0%}", share > 0.5


def _surrendered(runs: Runs) -> Verdict:
    share = mean(_decided(runs, "surrendered"))
    return f"{share:.1%}", share < 0.03 and any(run["even"] for run in runs)


def counter(seed: int, standing: tuple[str, int], charging: tuple[str, int]) -> str | None:
    """The winner's troops, when one body charges another from beyond bowshot."""
    holders = side(standing[0], (48, 70), group("body", *standing, (60, 70), "east", 6))
    chargers = side(charging[0], (274, 70), group("body", *charging, (260, 70), "west", 6))
    battle = stage(seed, (320, 140), holders, chargers)
    return fight_out(_charge(battle, charging[0]))["winner"]


def duel(run: int, better: Table, worse: Table) -> str | None:
    """200 a side charge each other. They change ends, and order in the file, on odd runs."""
    west, east = ("worse", "better") if run % 2 else ("better", "worse")
    sides = (
        side(west, (10, 31), group("band", west, 200, (20, 31), "east", 8)),
        side(east, (52, 31), group("band", east, 200, (43, 31), "west", 8)),
    )
    battle = stage(run, (63, 63), *sides, rules={"troops": {"better": better, "worse": worse}})
    return fight_out(_charge(battle, west, east))["winner"]


def _counter(name: str, what: str, winner: str, standing: Any, charging: Any) -> Study:
    return Study(
        name,
        f"The {standing[0]} group holds, and the {charging[0]} group charges it from 200 m.",
        lambda seed: counter(seed, standing, charging),
        100,
        [wins(what, winner, 0.7)],
    )


def _step(name: str, key: str, worse: Any, better: Any) -> Study:
    kinds = [{"like": "spearman", key: value} for value in (better, worse)]
    return Study(
        f"step-{name}",
        "200 a side charge each other, changing ends on odd seeds. Both are spearmen but for the "
        "one difference.",
        lambda run: duel(run, *kinds),
        200,
        [wins(f"One step in {key.replace('_', ' ')}: {better} beats {worse}", "better", 0.6)],
        cases=2,
    )


STUDIES = [
    Study(
        "lanchester-linear",
        "Peasants fight to the last in a walled lane 20 m wide, with morale off. Mean and range.",
        fixed_frontage,
        10,
        [_survivors("1,000 v 600 on a fixed, equal frontage", 400)],
    ),
    Study(
        "lanchester-square",
        "Archers 80 m apart shoot to the last man, with morale, scatter, reactions and the limit "
        "on arrows off. Mean and range.",
        aimed_fire,
        10,
        [_survivors("1,000 v 600 under aimed fire", 800)],
    ),
    Study(
        "losses",
        "500 spearmen a side charge each other in the middle of a field 300 m square, on all eight "
        "facings. Medians of the decided battles, and the mean for surrender. A side has broken "
        "once a tenth of it is running.",
        Experiment(even_battle, losses, ("even",)),
        200,
        [
            Row("Even battles: the winner's dead (reported: 4–5%)", "3–8%", _winners_dead),
            Row("The loser's dead (reported: 14–16%)", "at least twice that", _losers_dead),
            Row("The part of them who die after the break", "over 50%", _dead_after_break),
            Row("The losers who surrender", "under 3%", _surrendered),
        ],
        cases=FACINGS,
    ),
    _counter(
        "spears-horse",
        "300 spears beat 150 horse",
        "spearman",
        ("spearman", 300),
        ("horseman", 150),
    ),
    _counter(
        "horse-archers",
        "150 horse beat 300 archers",
        "horseman",
        ("archer", 300),
        ("horseman", 150),
    ),
    _counter(
        "archers-foot",
        "300 archers beat 300 unarmoured foot",
        "archer",
        ("archer", 300),
        ("peasant", 300),
    ),
    Study(
        "soldiers-peasants",
        "200 spearmen and 200 peasants charge each other, changing ends on odd seeds.",
        lambda run: duel(run, {"like": "spearman"}, {"like": "peasant"}),
        50,
        [wins("Soldiers beat as many peasants", "better", 0.95)],
        cases=2,
    ),
    *(_step(name, *step) for name, step in STEPS.items()),
]
