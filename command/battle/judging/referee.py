"""Decides when a battle is over and who has won. The referee alone may read the truth."""

import numpy as np

from command.battle.judging.objectives import objectives_of
from command.battle.judging.outcome import people
from command.battle.orders.progress import close_orders
from command.battle.state.battle_state import BattleState, Tallies
from command.rules.units import to_ticks
from command.sim.state.codes import DEAD, LEFT, ROUTING, SURRENDERED

Result = tuple[int | None, str]  # the winner, and the ending


def judge(state: BattleState) -> None:
    """Ends the battle, and every order with it, if it has been decided or time is up."""
    time_up = state.tick >= to_ticks(state.setup.duration)
    leaderless = {
        side
        for side in state.armies
        if state.staff.sides[side].lost_commander or not state.is_on_field(state.commander(side))
    }
    result: Result | None = objectives_of(state).judge(
        state.time, lambda: people(state), leaderless, time_up
    )
    if result is None and len(state.armies) > 1:
        result = _last_army_standing(state, state.truth, leaderless)
    if result or time_up:
        state.staff.winner, state.staff.ending = result or (None, "time")
        close_orders(state)


def concede(state: BattleState, side: int) -> None:
    """Ends the battle. Of the other armies, the one with most men standing keeps the field."""
    men = people(state)
    standing = men["side"][(men["state"] < ROUTING) & (men["group"] >= 0)]
    others = {army: int((standing == army).sum()) for army in state.armies if army != side}
    best = [army for army, count in others.items() if count == max(others.values())]
    staff = state.staff
    staff.winner, staff.ending = best[0] if len(best) == 1 else None, "surrender"
    staff.conceded = side
    close_orders(state)


def _last_army_standing(state: BattleState, truth: Tallies, leaderless: set[int]) -> Result | None:
    shares, beaten = [], {}
    for side, setup in enumerate(state.setup.sides):
        tallies = [tally for group, tally in truth.items() if state.side_of(group) == side]
        present, routing = (
            sum(each.count for each in tallies),
            sum(each.routing for each in tallies),
        )
        start = max(1, sum(group.count for group in setup.groups) - state.awaited_in(side))
        shares.append((present - routing) / start)
        state.staff.sides[side].running = {
            group: tally.routing
            for group, tally in truth.items()
            if tally.routing and state.side_of(group) == side
        }
        memory = state.staff.sides[side].memory
        _note_break(state, side, routing / start, shares[-1])
        if hopes := _expects_more(state, side):
            state.staff.sides[side].broken_since = None
        if present == 0 and not hopes:
            beaten[side] = _fate_of(state, side)
        elif side in leaderless and setup.general == "player":
            beaten[side] = "commander"
        elif memory is not None and memory.given_up:
            beaten[side] = "surrender"
        elif _has_run_long_enough(state, side):
            beaten[side] = _fate_of(state, side, routing)
    left = [side for side in state.armies if side not in beaten]
    if len(left) > 1:
        return None
    if left:
        return left[0], next(iter(beaten.values()))
    # All were beaten in the same second: the one with most still standing keeps the field.
    best = [side for side, share in enumerate(shares) if share == max(shares)]
    loser = shares.index(min(shares))
    return best[0] if len(best) == 1 else None, beaten[loser]


def _expects_more(state: BattleState, side: int) -> bool:
    """Whether a group may yet arrive. Until it has, its army cannot be beaten by its losses."""
    groups = zip(state.groups_of(side), state.setup.sides[side].groups, strict=False)
    cues = (setup.arrives for group, setup in groups if group.awaited)
    return any(isinstance(cue, str) or (cue or 0) < state.setup.duration for cue in cues)


def _note_break(state: BattleState, side: int, routing: float, standing: float) -> None:
    own_staff, rules = state.staff.sides[side], state.rules.ending
    if own_staff.killed_before_break is None and routing >= rules.break_share:
        own_staff.killed_before_break = int(_fates(state, side)[DEAD])
    if not state.rules.morale.enabled or standing > 1 - rules.broken_share:
        own_staff.broken_since = None
    elif own_staff.broken_since is None:
        own_staff.broken_since = state.tick


def _has_run_long_enough(state: BattleState, side: int) -> bool:
    since = state.staff.sides[side].broken_since
    return since is not None and state.tick - since >= to_ticks(state.rules.ending.pursuit_s)


def _fates(state: BattleState, side: int) -> np.ndarray:
    soldiers = state.w.men[: state.w.now["people"]]
    return np.bincount(soldiers["state"][soldiers["side"] == side], minlength=DEAD + 1)


def _fate_of(state: BattleState, side: int, routing: int = 0) -> str:
    fates = _fates(state, side)
    if fates[SURRENDERED] > fates[LEFT] + routing:
        return "surrender"
    return "annihilation" if fates[DEAD] == fates[: DEAD + 1].sum() else "rout"
