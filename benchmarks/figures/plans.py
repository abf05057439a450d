"""What planning ahead is worth: one flank attack as a plan, and as orders given one by one."""

from dataclasses import replace

import numpy as np

from benchmarks.figures.fight.experiment import Experiment, Runs, gain, share, study
from benchmarks.figures.fight.watching import blue_group, to_the_end
from benchmarks.figures.frame import FACINGS, LEFT, Body, Frame, engage
from benchmarks.figures.staging import Table, moments
from benchmarks.figures.study import Row, Verdict
from command import Battle
from command.base.compass import NAMES

_CORNER, _FLANK = (-60, 75), (5, 65)  # metres ahead and to the right
_THERE_M, _AGAIN_S = 8, 10
PLAN, SHOUTED, BY_RIDER = "as a plan", "shouted one by one", "sent one by one by rider"


def _steps(frame: Frame) -> list[str]:
    inwards = NAMES[(frame.facing + LEFT) % FACINGS]
    first, second = ("{},{}".format(*frame.tile(*spot)) for spot in (_CORNER, _FLANK))
    return [f"advance to {first}", f"advance to {second} facing {inwards}", "charge"]


def flank_attack(seed: int, variant: str) -> Battle:
    """Blue has no orders yet. Its commander stands behind the line, by the detachment."""
    line = Body("line", 350, 7, -20, order=None)
    detachment = Body("detachment", 150, 6, -55, 15, order=None)
    battle = engage(seed, [line, detachment], [Body("line", 500, 10, 120)], 340)
    (blue, red), frame = battle.setup.sides, Frame.of(battle)
    # The variant is carried in the name, for `drive` to find.
    near = replace(blue, commander=frame.tile(-45, 0))
    battle = Battle(
        replace(
            battle.setup, name=variant, sides=(near, replace(red, commander=frame.tile(145, 0)))
        )
    )
    for words in ("me: sound horn", "me: follow line"):
        battle.order("red", words)
    return battle


def drive(battle: Battle) -> Table:
    """Each single order is given at the very moment that it is due, and again until it is heard."""
    frame, variant = Frame.of(battle), battle.setup.name
    corner, flank, charge = _steps(frame)
    battle.order("blue", "line: when enemy within 20 m then charge")
    if variant == PLAN:
        battle.order(
            "blue",
            f"detachment: {corner} then {flank} then wait until line is fighting then {charge}",
        )
        return to_the_end(battle)

    def is_at(spot: tuple[int, int]) -> bool:
        centre = blue_group(battle, "detachment")["centre"] or {"x": 0, "y": 0}
        return bool(np.hypot(*np.subtract(frame.tile(*spot), [*centre.values()])) <= _THERE_M)

    due = [
        lambda: True,
        lambda: is_at(_CORNER),
        lambda: is_at(_FLANK) and blue_group(battle, "line")["fighting"],
    ]
    for words, is_due in zip((corner, flank, charge), due, strict=True):
        next((None for _ in moments(battle, battle.setup.duration) if is_due()), None)
        while not battle.over:
            by_rider = variant == BY_RIDER and battle.view("blue", picture=False).messengers
            order = battle.order(
                "blue", f"detachment: {words}" + " by rider" * bool(by_rider), strict=False
            )
            waited = moments(battle, _AGAIN_S * (3 if by_rider else 1))
            if any(battle.outcome()["orders"][order]["heard"] for _ in waited):
                break
    return to_the_end(battle)


_GAIN = gain("A flank attack as a plan: wins", "won", PLAN, SHOUTED, 25)


def _with_riders(runs: Runs) -> Verdict:
    words, met = _GAIN.judge(runs)
    return f"{words}; {BY_RIDER}, {share(runs, BY_RIDER, 'won'):.0%}", met


STUDIES = [
    study(
        "plan",
        "500 charge 350 from 140 m, each with its commander behind it. 150 more, who start beside "
        "theirs, are to go round by a corner to 40 m from the enemy's flank, and charge once the "
        "lines meet. In the controls he gives each of those three orders at the very moment that "
        "it is due, and repeats it until it is heard.",
        Experiment(flank_attack, drive, (PLAN, BY_RIDER, SHOUTED)),
        Row(_GAIN.what, _GAIN.target, _with_riders),
    )
]
