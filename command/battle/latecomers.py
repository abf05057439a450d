"""Brings on the groups that arrive later. Until then their men's rows sleep, off the grid."""

import numpy as np
from numpy.typing import NDArray

from command.base.compass import Point
from command.base.errors import InputError
from command.base.words import capital
from command.battle.belief.commander_news import know_as_drawn_up
from command.battle.belief.log import note
from command.battle.build_world import form_clusters
from command.battle.judging.moment import Moment
from command.battle.orders.dispatch import tell_beforehand
from command.battle.state.battle_state import BattleState
from command.battle.state.groups import Group
from command.battle.state.lieutenancy import appoint_lieutenant
from command.battle.state.tasks import OrderRecord
from command.rules.units import TICKS_PER_SECOND, to_ticks
from command.scenario.setup import GroupSetup, Setup
from command.sim.state.codes import STEADY
from command.sim.state.seeding import stand

_FIRST_REACH = 32  # metres round its place in which free ground is sought first


def has_any(setup: Setup) -> bool:
    return any(group.arrives is not None for side in setup.sides for group in side.groups)


def bring_on_latecomers(state: BattleState) -> None:
    if not (late := state.cached(bring_on_latecomers, lambda: _late_groups(state))):
        return
    moment = Moment(state) if state.tick % TICKS_PER_SECOND == 0 else None
    due = [pair for pair in late if pair[0].awaited and _is_due(state, pair[1], moment)]
    come = [(group, setup) for group, setup in due if _come_on(state, group)]
    for group, setup in come:  # once all are there, since a plan may name another of them
        for words in setup.plan:
            _tell(state, group, words)


def _late_groups(state: BattleState) -> list[tuple[Group, GroupSetup]]:
    return [
        (group, setup)
        for side in state.armies
        for group, setup in zip(state.groups_of(side), state.setup.sides[side].groups, strict=False)
        if group.awaited
    ]


def _is_due(state: BattleState, setup: GroupSetup, moment: Moment | None) -> bool:
    """A group that found no room tries again each second."""
    if isinstance(setup.arrives, str):
        return moment is not None and moment.holds(setup.arrives)
    tick = max(1, to_ticks(setup.arrives or 0))
    return state.tick == tick or (state.tick > tick and moment is not None)


def _come_on(state: BattleState, group: Group) -> bool:
    """Whether there was room for it."""
    men, rows = state.w.men, state.listed_in(group.id)
    if (shift := _shift_to_free_ground(state, tiles_awaited(state, group))) is None:
        return False
    for axis, metres in zip("xy", shift, strict=True):
        men[axis][rows] = men[f"place_{axis}"][rows] = men[axis][rows] + metres
    men["state"][rows] = STEADY
    stand(state.w, rows.astype(np.int64))
    form_clusters(state, rows)
    group.awaited, group.intent_time = False, state.time
    group.intent_at = state.on_map((group.intent_at[0] + shift[0], group.intent_at[1] + shift[1]))
    appoint_lieutenant(state, group)
    know_as_drawn_up(state, group)
    news = f"{capital(group.name)}: come on to the field"
    note(state, state.side_of(group.id), "report", news, group.intent_at)
    return True


def _tell(state: BattleState, group: Group, words: str) -> None:
    """By now a plan may be past carrying out: it may send men to a group that is no more."""
    side = state.side_of(group.id)
    try:
        tell_beforehand(state, side, group.name, words)
    except InputError as error:
        say = f"{group.name}: {words}"
        refusal = OrderRecord(side, state.tick, say, None, status="refused", reason=error.cause)
        state.staff.add_order(refusal)


def tiles_awaited(state: BattleState, group: Group) -> NDArray[np.int64]:
    """Every tile that its men are to cover, as (x, y) rows."""
    rows = state.listed_in(group.id)
    corners, sizes = state.places(rows), state.w.men["size"][rows]
    square = np.ndindex(int(sizes.max()), int(sizes.max()))
    return np.concatenate([corners[sizes > max(offset)] + offset for offset in square])


def _shift_to_free_ground(state: BattleState, tiles: NDArray[np.int64]) -> Point | None:
    """The least move that puts a whole group on free tiles, in its own shape."""
    w, (xs, ys) = state.w, tiles.T
    if not w.body[ys, xs].any() and w.room[ys, xs].all():
        return 0, 0
    corner, reach = tiles.min(axis=0), _FIRST_REACH
    shape = np.zeros((np.ptp(ys) + 1, np.ptp(xs) + 1))
    shape[ys - corner[1], xs - corner[0]] = 1
    while True:
        left, top = np.maximum(0, corner - reach).tolist()
        window = np.s_[top : ys.max() + reach + 1, left : xs.max() + reach + 1]
        shifts = _fits(shape, (w.body[window] != 0) | (w.room[window] == 0)) + (left, top) - corner
        squares, is_all = (shifts**2).sum(axis=1), reach >= sum(w.body.shape)
        if len(shifts) and (squares.min() <= reach**2 or is_all):
            across, down = shifts[squares.argmin()].tolist()
            return across, down
        if is_all:
            return None
        reach *= 4


def _fits(shape: NDArray[np.float64], blocked: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Each (x, y) at which a shape's corner can lie, with none of it on a blocked tile."""
    spectrum = np.fft.rfft2(blocked.astype(float)) * np.fft.rfft2(shape, blocked.shape).conj()
    clashes = np.fft.irfft2(spectrum, blocked.shape)  # whole numbers, but for rounding
    height, width = np.subtract(blocked.shape, shape.shape) + 1
    return np.argwhere(clashes[:height, :width] < 0.5)[:, ::-1]
