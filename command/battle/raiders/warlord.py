"""The warlord: he comes with a horde, keeps out of harm's way, and is ransomed if caught alone."""

import numpy as np

from command.base.compass import Point, ahead, distance
from command.battle.messages.riders import ride_to
from command.battle.raiders import alarms
from command.battle.state.battle_state import BattleState, Rows
from command.battle.state.raid_state import Band, Warlord
from command.battle.state.raider_lookup import pressure_of, raider_side, raiding_of, standing_near
from command.knowledge.view import WarlordState
from command.sim.staff import is_clear, stow
from command.sim.state import codes
from command.sim.state.allocate import append
from command.sim.state.seeding import stand

_CLOSE_TO_ESCORT = 0.4  # of the distance within which he is not alone


def can_come(state: BattleState) -> bool:
    raiding = raiding_of(state)
    return not raiding.at_large and len(raiding.warlords) < state.rules.warlord.visits


def bring_on(state: BattleState, horde: Band, at: Point) -> None:
    w, raiding, pressure = state.w, raiding_of(state), pressure_of(state)
    row = int(w.blocks["first"][raider_side(state)]) + len(raiding.warlords)
    man = w.men[row]
    man["x"], man["y"], man["state"] = *at, codes.STEADY
    man["move_plan"] = append(w, "move_plans", field=-1, follow=-1, goal_x=at[0], goal_y=at[1])
    stand(w, np.array([row], np.int64))
    w.sides["commander"][raider_side(state)] = row
    state.staff.listed_rows.append((row, row + 1))
    deadline = state.tick + pressure.ticks(state.rules.warlord.stay_s)
    ransom = dict(pressure.ransom(pressure.tiers[horde.target]))
    raiding.warlords.append(Warlord(row, horde.group, state.tick, deadline, ransom))


def follow(state: BattleState) -> None:
    """Call once a second."""
    if (warlord := raiding_of(state).at_large) is None:
        return
    table, here = state.rules.warlord, state.place(warlord.row)
    escort, _ = standing_near(state, here, table.escort_m)
    _, captors = standing_near(state, here, table.catch_m)
    if not state.is_on_field(warlord.row):
        _end(state, warlord, "dead", codes.DEAD)
    elif state.tick >= warlord.deadline:
        _end(state, warlord, "escaped", codes.LEFT)
    elif len(captors) and not len(escort):
        nearest = captors[_distances(state, captors, here).argmin()]
        warlord.captor = int(state.w.men["side"][nearest])
        warlord.witnesses.append(int(state.w.listed_group[nearest]))
        _end(state, warlord, "ransomed", codes.SURRENDERED)
    else:
        _ride(state, warlord, here)


def _end(state: BattleState, warlord: Warlord, fate: WarlordState, body: int) -> None:
    if state.is_on_field(warlord.row):
        stow(state.w, warlord.row)
    state.states[warlord.row], warlord.state, warlord.ended = body, fate, state.tick
    alarms.spread_his_end(state, warlord)


def _ride(state: BattleState, warlord: Warlord, here: Point) -> None:
    """He spurs only to keep up with his escort. From a threat he edges away, but not from them."""
    table, plan = state.rules.warlord, state.w.men["move_plan"][warlord.row]
    _, threats = standing_near(state, here, table.wary_m)
    escort = _escort_of(state, warlord, here)
    leash = table.escort_m * _CLOSE_TO_ESCORT * (2 if len(threats) else 1)
    if escort and distance(here, escort) > leash:
        on_course = distance(state.goal_of(plan), escort) <= table.escort_m  # a new route is dear
        if not on_course or state.goal_of(plan) == here or is_clear(state.w, *here, *escort, 1):
            ride_to(state, warlord.row, escort)
        return
    ways = [way for way in range(8) if len(threats) and _is_open(state, here, way)]
    steps = [ahead(here, way, table.pace_mps) for way in ways]
    steps = [step for step in steps if not escort or distance(step, escort) <= leash]
    # Where he stands comes first, so he stays put when no way is any safer.
    safest = max([here, *steps], key=lambda to: _distances(state, threats, to).min(initial=1e6))
    ride_to(state, warlord.row, safest)


def _escort_of(state: BattleState, warlord: Warlord, here: Point) -> Point | None:
    """The middle of those of his horde who still stand; if they are scattered, the nearest."""
    rows = state.standing_in(warlord.horde)
    if not len(rows):
        return None
    x, y = np.median(state.places(rows), axis=0).astype(int).tolist()
    if _distances(state, rows, (x, y)).min() <= state.rules.warlord.escort_m * _CLOSE_TO_ESCORT:
        return x, y
    return state.place(rows[_distances(state, rows, here).argmin()])


def _is_open(state: BattleState, here: Point, way: int) -> bool:
    there = ahead(here, way, state.rules.warlord.pace_mps)
    return there == state.on_map(there) and bool(is_clear(state.w, *here, *there, 1))


def _distances(state: BattleState, rows: Rows, to: Point) -> np.ndarray:
    return np.linalg.norm(state.places(rows) - to, axis=1)
