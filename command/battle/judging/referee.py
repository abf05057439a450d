"""Decides when a battle is over and who has won. The referee alone may read the truth."""

from typing import Any

import numpy as np

from command.battle.judging.objectives import ObjectiveWatch
from command.battle.judging.outcome import people
from command.battle.state.battle_state import BattleState
from command.rules.units import to_ticks
from command.sim.state.codes import DEAD, LEFT, SURRENDERED

Result = tuple[int | None, str]  # the winner, and the ending


def judge(state: BattleState, truth: dict[int, Any], objectives: ObjectiveWatch) -> Result | None:
    time_up = state.tick >= to_ticks(state.setup.duration)
    bereaved = {
        side for side in range(state.armies) if not state.is_on_field(state.commander(side))
    }
    bereaved |= {
        side for side, command in enumerate(state.staff.commands) if command.lost_commander
    }
    result: Result | None = objectives.judge(state.time, lambda: people(state), bereaved, time_up)
    if result is None and state.armies > 1:
        result = _last_army_standing(state, truth, bereaved)
    return result or ((None, "time") if time_up else None)


def _last_army_standing(
    state: BattleState, truth: dict[int, Any], bereaved: set[int]
) -> Result | None:
    shares, beaten = [], {}
    for side, setup in enumerate(state.setup.sides):
        tallies = [tally for group, tally in truth.items() if state.side_of(group) == side]
        present, routing = (
            sum(each.count for each in tallies),
            sum(each.routing for each in tallies),
        )
        start = sum(group.count for group in setup.groups)
        shares.append((present - routing) / start)
        state.staff.commands[side].running = {
            group: tally.routing
            for group, tally in truth.items()
            if tally.routing and state.side_of(group) == side
        }
        mind = state.staff.commands[side].mind
        _note_break(state, side, routing / start, shares[-1])
        if present == 0:
            beaten[side] = _fate_of(state, side)
        elif side in bereaved and setup.general == "player":
            beaten[side] = "commander"
        elif mind is not None and mind.given_up:
            beaten[side] = "surrender"
        elif _has_run_long_enough(state, side):
            beaten[side] = _fate_of(state, side, routing)
    left = [side for side in range(state.armies) if side not in beaten]
    if len(left) > 1:
        return None
    if left:
        return left[0], next(iter(beaten.values()))
    # All were beaten in the same second: the one with most still standing keeps the field.
    best = [side for side, share in enumerate(shares) if share == max(shares)]
    loser = shares.index(min(shares))
    return best[0] if len(best) == 1 else None, beaten[loser]


def _note_break(state: BattleState, side: int, routing: float, standing: float) -> None:
    command, rules = state.staff.commands[side], state.rules.ending
    if command.killed_before_break is None and routing >= rules.break_share:
        command.killed_before_break = int(_fates(state, side)[DEAD])
    if not state.rules.morale.enabled or standing > 1 - rules.broken_share:
        command.broken_since = None
    elif command.broken_since is None:
        command.broken_since = state.tick


def _has_run_long_enough(state: BattleState, side: int) -> bool:
    since = state.staff.commands[side].broken_since
    return since is not None and state.tick - since >= to_ticks(state.rules.ending.pursuit_s)


def _fates(state: BattleState, side: int) -> np.ndarray:
    soldiers = state.w.men[: state.w.now["people"]]
    return np.bincount(soldiers["state"][soldiers["side"] == side], minlength=DEAD + 1)


def _fate_of(state: BattleState, side: int, routing: int = 0) -> str:
    fates = _fates(state, side)
    if fates[SURRENDERED] > fates[LEFT] + routing:
        return "surrender"
    return "annihilation" if fates[DEAD] == fates.sum() else "rout"
