"""Decides when a battle is over and who has won. The referee alone may read the truth."""

from typing import Any

import numpy as np

from command.battle.objectives import ObjectiveWatch
from command.battle.outcome import people
from command.battle.theatre import Theatre
from command.rules.units import to_ticks
from command.sim.state.codes import DEAD, LEFT, SURRENDERED

Result = tuple[int | None, str]  # the winner, and the ending


def judge(t: Theatre, truth: dict[int, Any], objectives: ObjectiveWatch) -> Result | None:
    time_up = t.tick >= to_ticks(t.setup.duration)
    bereaved = {side for side in range(t.armies) if not t.is_on_field(t.commander(side))}
    bereaved |= {side for side, command in enumerate(t.ledger.commands) if command.lost_commander}
    result: Result | None = objectives.judge(t.time, lambda: people(t), bereaved, time_up)
    if result is None and t.armies > 1:
        result = _last_army_standing(t, truth, bereaved)
    return result or ((None, "time") if time_up else None)


def _last_army_standing(t: Theatre, truth: dict[int, Any], bereaved: set[int]) -> Result | None:
    shares, beaten = [], {}
    for side, setup in enumerate(t.setup.sides):
        tallies = [tally for group, tally in truth.items() if t.side_of(group) == side]
        present, routing = (
            sum(each.count for each in tallies),
            sum(each.routing for each in tallies),
        )
        start = sum(group.count for group in setup.groups)
        shares.append((present - routing) / start)
        t.ledger.commands[side].running = {
            group: tally.routing
            for group, tally in truth.items()
            if tally.routing and t.side_of(group) == side
        }
        mind = t.ledger.commands[side].mind
        _note_break(t, side, routing / start, shares[-1])
        if present == 0:
            beaten[side] = _fate_of(t, side)
        elif side in bereaved and setup.general == "player":
            beaten[side] = "commander"
        elif mind is not None and mind.given_up:
            beaten[side] = "surrender"
        elif _has_run_long_enough(t, side):
            beaten[side] = _fate_of(t, side, routing)
    left = [side for side in range(t.armies) if side not in beaten]
    if len(left) > 1:
        return None
    if left:
        return left[0], next(iter(beaten.values()))
    # All were beaten in the same second: the one with most still standing keeps the field.
    best = [side for side, share in enumerate(shares) if share == max(shares)]
    loser = shares.index(min(shares))
    return best[0] if len(best) == 1 else None, beaten[loser]


def _note_break(t: Theatre, side: int, routing: float, standing: float) -> None:
    command, rules = t.ledger.commands[side], t.rules.ending
    if command.killed_before_break is None and routing >= rules.break_share:
        command.killed_before_break = int(_fates(t, side)[DEAD])
    if not t.rules.morale.enabled or standing > 1 - rules.broken_share:
        command.broken_since = None
    elif command.broken_since is None:
        command.broken_since = t.tick


def _has_run_long_enough(t: Theatre, side: int) -> bool:
    since = t.ledger.commands[side].broken_since
    return since is not None and t.tick - since >= to_ticks(t.rules.ending.pursuit_s)


def _fates(t: Theatre, side: int) -> np.ndarray:
    soldiers = t.w.men[: t.w.now["people"]]
    return np.bincount(soldiers["state"][soldiers["side"] == side], minlength=DEAD + 1)


def _fate_of(t: Theatre, side: int, routing: int = 0) -> str:
    fates = _fates(t, side)
    if fates[SURRENDERED] > fates[LEFT] + routing:
        return "surrender"
    return "annihilation" if fates[DEAD] == fates.sum() else "rout"
