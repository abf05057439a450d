"""The truth, for tests and analysis: `Battle.soldiers()` and `Battle.outcome()`."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from command.base.compass import NAMES
from command.battle.judging.raider_outcome import raiders_outcome
from command.battle.orders.progress import share_heard, status_of
from command.battle.state.battle_state import BattleState, Rows
from command.battle.state.groups import Group
from command.rules.units import TICKS_PER_SECOND, to_ticks
from command.sim.senses.survey import IN_PLACE
from command.sim.state import codes

FORMAT = 1
_STATES = codes.STOWED + 1
PERSON = np.dtype(
    [
        ("side", "i1"),
        ("group", "i2"),
        ("x", "i4"),
        ("y", "i4"),
        ("facing", "i1"),
        ("state", "i1"),
        ("cluster", "i4"),
        ("order", "i4"),
    ]
)
SOLDIER = np.dtype([*PERSON.descr, ("nerve", "f4"), ("fatigue", "f4"), ("wounds", "i1")])


def soldiers(state: BattleState) -> NDArray[np.void]:
    """`people`, and how each is bearing up."""
    listed, w = people(state, SOLDIER), state.w
    listed["nerve"] = _listed(state, w.men["nerve"]).clip(0, codes.WHOLE) / codes.WHOLE
    listed["fatigue"] = _listed(state, w.men["fatigue"]) * (100 / codes.SPENT)
    listed["wounds"] = _listed(state, w.men["hurt"])
    return listed


def _listed(state: BattleState, column: np.ndarray) -> np.ndarray:
    return np.concatenate([column[start:stop] for start, stop in state.staff.listed_rows])


def people(state: BattleState, row: np.dtype = PERSON) -> NDArray[np.void]:
    listed = np.zeros(sum(stop - start for start, stop in state.staff.listed_rows), row)
    for name in PERSON.names or ():
        listed[name] = _listed(state, (state.w.kits if name == "order" else state.w.men)[name])
    # A messenger for whom there was no room on the field never came on to it.
    listed["state"][(listed["state"] == codes.STOWED) & (listed["group"] < 0)] = codes.LEFT
    listed["group"] //= state.side_count
    return listed


def outcome(state: BattleState) -> dict[str, Any]:
    """All of the outcome but its hash and its expectations."""
    rows = _rows_by_group(state)
    return _whole(state, lambda group: _group(state, group, rows[group.id]), _orders(state))


def lazy_outcome(state: BattleState) -> dict[str, Any]:
    """The same, with a function in place of each group and of the orders, which are dear."""

    def facts(group: Group) -> dict[str, Any]:
        return _group(state, group, np.flatnonzero(state.w.men["group"] == group.id))

    return _whole(state, lambda group: cache(partial(facts, group)), cache(partial(_orders, state)))


def _whole(state: BattleState, of_group: Callable[[Group], Any], orders: Any) -> dict[str, Any]:
    staff, names = state.staff, state.setup.side_names
    soldiers = state.w.men["group"] >= 0
    kinds = state.w.men["side"][soldiers].astype(np.intp) * _STATES + state.states[soldiers]
    states = np.bincount(kinds, minlength=len(names) * _STATES).reshape(-1, _STATES).tolist()
    return {
        "format": FORMAT,
        "seed": state.setup.seed,
        "seconds": state.time,
        "hash": "",
        "winner": None if staff.winner is None else names[staff.winner],
        "ending": staff.ending,
        "sides": {name: _side(state, n, states[n], of_group) for n, name in enumerate(names)},
        "orders": orders,
    }


def _orders(state: BattleState) -> list[dict[str, Any]]:
    orders = []
    for number, record in enumerate(state.staff.orders):
        status, reason = status_of(state, record)
        orders.append(
            {
                "id": number,
                "time": record.tick / TICKS_PER_SECOND,
                "side": state.sides[record.side].name,
                "say": record.say,
                "heard": share_heard(state, record),
                "status": status,
                "reason": reason,
            }
        )
    return orders


def _rows_by_group(state: BattleState) -> dict[int, Rows]:
    """By the group that each man believes he is in, which the officers' lists may be ahead of."""
    groups = state.w.men["group"]
    rows = np.argsort(groups, kind="stable")
    starts = np.searchsorted(groups[rows], np.arange(state.w.now["groups"] + 1))
    return {group: rows[starts[group] : starts[group + 1]] for group in state.staff.groups}


def _counts(states: list[int]) -> dict[str, int]:
    """From the number of men in each state."""
    return {
        "start": sum(states),
        "alive": sum(states) - states[codes.DEAD],
        "killed": states[codes.DEAD],
        "fled": states[codes.LEFT],
        "surrendered": states[codes.SURRENDERED],
        "routing": states[codes.ROUTING],
        "wavering": states[codes.WAVERING],
        "absent": states[codes.STOWED],
    }


def _side(
    state: BattleState, side: int, states: list[int], of_group: Callable[[Group], Any]
) -> dict[str, Any]:
    own_staff, totals = state.staff.sides[side], _counts(states)
    groups = {group.name: of_group(group) for group in state.groups_of(side) if group.exists}
    before_break, fallen = (
        own_staff.killed_before_break,
        not state.is_on_field(state.commander(side)),
    )
    entry = totals | {
        "killed_before_break": totals["killed"] if before_break is None else before_break,
        "commander": "dead" if own_staff.lost_commander or fallen else "alive",
        "groups": groups,
    }
    return entry | raiders_outcome(state) if not state.sides[side].has_commander else entry


def _group(state: BattleState, group: Group, rows: Rows) -> dict[str, Any]:
    w = state.w
    states = np.bincount(state.states[rows], minlength=_STATES).tolist()
    rows = rows[state.states[rows] <= codes.ROUTING]
    men, kits, present = w.men.take(rows), w.kits.take(rows), max(1, len(rows))
    clusters, move_plans = men["cluster"][men["cluster"] >= 0], w.move_plans.take(men["move_plan"])
    cried = state.tick - w.cries["heard"][clusters, codes.SURROUNDED]
    astray = np.maximum(
        *(np.abs(move_plans[f"tile_{a}"] + men[f"place_{a}"] - men[a]) for a in "xy")
    )
    extent = [int((men[a] + men["size"]).max() - men[a].min()) if len(rows) else 0 for a in "xy"]
    return _counts(states) | {
        "centre": {a: round(float(men[a].mean()), 2) for a in "xy"} if len(rows) else None,
        "formation": group.formation,
        "facing": NAMES[np.bincount(men["facing"]).argmax() if len(rows) else group.facing],
        "width": extent[0],
        "height": extent[1],
        "fighting": int((men["foe"] >= 0).sum()),
        "alerted": _share((w.clusters["nearest"][clusters] >= 0).sum(), present),
        "surrounded": _share((cried <= 2 * to_ticks(state.rules.relay.refresh_s)).sum(), present),
        "in_place": _share((astray <= IN_PLACE * men["size"]).sum(), present),
        "cohesion": _share(
            (codes.DISORDERED - w.fighters["disorder"][rows]).sum(), present * codes.DISORDERED
        ),
        "fatigue": _share(100 * men["fatigue"].sum(), present * codes.SPENT),
        "nerve": _share(np.minimum(men["nerve"], codes.WHOLE).sum(), present * codes.WHOLE),
        "arrows": int(kits["arrows"].sum()),
        "mounted": int((men["mount"] >= 0).sum()),
        "skill": _share(np.maximum(kits["melee"], kits["missile"]).sum(), present * codes.LEVEL),
    }


def _share(part: Any, whole: int) -> float:
    return round(int(part) / whole, 4)
