"""Whether the compass decides a fight: straight against diagonal, and west against east."""

import math
from collections.abc import Sequence

from benchmarks.figures.fight.experiment import Experiment, Runs
from benchmarks.figures.staging import Table, fight_out, group, side, stage
from benchmarks.figures.study import Row, Study, Verdict
from command import Battle

_POOLED = (
    "wide",
    "wing-holding",
    "wing-charging",
    "detachment",
    "reserve",
    "pass",
    "knights",
    "horse-rear",
)


def alike_on_the_diagonal(tallies: Sequence[Table]) -> Verdict:
    straight, diagonal = (
        sum(tally[way][0] for tally in tallies) / sum(tally[way][1] for tally in tallies)
        for way in ("straight", "diagonal")
    )
    return f"{straight:.1%} straight, {diagonal:.1%} diagonal", abs(straight - diagonal) <= 0.08


def mirrored(seed: int, variant: str) -> Battle:
    """Ten ranks at x cover x - 5 to x + 4, so the image of 80 on this map is 120, and not 119.

    Messengers stand where their dice put them, so the exact image has none.
    """
    exact = variant == "exact"
    shift = 0 if exact else -1
    camps = [
        side("west", (71, 100), group("line", "spearman", 210, (80, 100), "east", 10)),
        side(
            "east",
            (128 + shift, 100),
            group("line", "spearman", 210, (120 + shift, 100), "west", 10),
        ),
    ]
    if exact and seed % 2:
        camps.reverse()
    battle = stage(seed, (200, 200), *camps, rules={"staff": {"messengers": 0}} if exact else None)
    for camp in camps:
        battle.order(camp["name"], "all: charge")
    return battle


def who_won(battle: Battle) -> Table:
    winner = fight_out(battle)["winner"]
    first = battle.setup.sides[0].name
    return {"undecided": winner is None, "west": winner == "west", "first": winner == first}


def _even(what: str, variant: str, key: str) -> Row:
    def judge(runs: Runs) -> Verdict:
        won = [run[variant][key] for run in runs if not run[variant]["undecided"]]
        if not won:
            return "none decided", False
        share, error = sum(won) / len(won), 0.5 / math.sqrt(len(won))
        return f"{key} {share:.1%} ± {error:.1%} of {len(won):,}", 0.46 <= share <= 0.54

    return Row(what, "46–54%", judge)


STUDIES = [
    Study(
        "fight-mirror",
        "210 spearmen a side in 10 ranks charge each other on a field 200 m square. From 80,100 "
        "and 119,100 the pair is half a tile west of the middle, and the west is listed first. The "
        "exact image is from 80,100 and 120,100, with no messengers, and odd seeds list the east "
        "first. Shares of the decided battles, with one standard error.",
        Experiment(mirrored, who_won, ("off centre", "exact")),
        1000,
        [
            _even("Mirror battles, half a tile off centre: wins", "off centre", "west"),
            _even("The exact mirror image: wins", "exact", "west"),
            _even("The same, by order in the file", "exact", "first"),
        ],
        cases=2,
    ),
    Study(
        "fight-facings",
        "Pools the battles of this section's rows that count wins or broken foot, without their "
        "controls or the mirror battles. It fights none of its own.",
        None,
        0,
        [Row("Wins, straight against diagonal", "within 8 points", alike_on_the_diagonal)],
        pools=[f"fight-{name}" for name in _POOLED],
    ),
]
