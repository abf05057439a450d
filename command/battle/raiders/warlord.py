"""The warlord: he comes with a horde, keeps out of harm's way, and is ransomed if caught alone."""

import numpy as np

from command.base.compass import Point, ahead, distance
from command.battle.raiders import word
from command.battle.raiders.field import pressure_of, raiding_of, standing_near
from command.battle.raiders.records import Band, Warlord
from command.battle.riders import ride_to
from command.battle.theatre import Rows, Theatre
from command.knowledge.view import WarlordState
from command.sim.staff import is_clear, stow
from command.sim.state import codes
from command.sim.state.allocate import append
from command.sim.state.seeding import stand

_CLOSE_TO_ESCORT = 0.4  # of the distance within which he is not alone


def can_come(t: Theatre) -> bool:
    raiding = raiding_of(t)
    return not raiding.at_large and len(raiding.warlords) < t.rules.warlord.visits


def bring_on(t: Theatre, horde: Band, at: Point) -> None:
    w, raiding, pressure = t.w, raiding_of(t), pressure_of(t)
    row = int(w.blocks["first"][t.armies]) + len(raiding.warlords)
    man = w.men[row]
    man["x"], man["y"], man["state"] = *at, codes.STEADY
    man["move_plan"] = append(w, "move_plans", field=-1, follow=-1, goal_x=at[0], goal_y=at[1])
    stand(w, np.array([row], np.int64))
    w.sides["commander"][t.armies] = row
    t.ledger.listed.append((row, row + 1))
    deadline = t.tick + pressure.ticks(t.rules.warlord.stay_s)
    ransom = dict(pressure.ransom(pressure.tiers[horde.target]))
    raiding.warlords.append(Warlord(row, horde.group, t.tick, deadline, ransom))


def follow(t: Theatre) -> None:
    """Call once a second."""
    if (warlord := raiding_of(t).at_large) is None:
        return
    table, here = t.rules.warlord, t.place(warlord.row)
    escort, _ = standing_near(t, here, table.escort_m)
    _, captors = standing_near(t, here, table.catch_m)
    if not t.is_on_field(warlord.row):
        _end(t, warlord, "dead", codes.DEAD)
    elif t.tick >= warlord.deadline:
        _end(t, warlord, "escaped", codes.LEFT)
    elif len(captors) and not len(escort):
        nearest = captors[_distances(t, captors, here).argmin()]
        warlord.captor = int(t.w.men["side"][nearest])
        warlord.witnesses.append(int(t.w.kits["listed_group"][nearest]))
        _end(t, warlord, "ransomed", codes.SURRENDERED)
    else:
        _ride(t, warlord, here)


def _end(t: Theatre, warlord: Warlord, state: WarlordState, body: int) -> None:
    if t.is_on_field(warlord.row):
        stow(t.w, warlord.row)
    t.states[warlord.row], warlord.state, warlord.ended = body, state, t.tick
    word.spread_his_end(t, warlord)


def _ride(t: Theatre, warlord: Warlord, here: Point) -> None:
    """He spurs only to keep up with his escort. From a threat he edges away, but not from them."""
    table, plan = t.rules.warlord, t.w.men["move_plan"][warlord.row]
    _, threats = standing_near(t, here, table.wary_m)
    escort = _escort_of(t, warlord, here)
    leash = table.escort_m * _CLOSE_TO_ESCORT * (2 if len(threats) else 1)
    if escort and distance(here, escort) > leash:
        on_course = distance(t.goal_of(plan), escort) <= table.escort_m  # a new route is dear
        if not on_course or t.goal_of(plan) == here or is_clear(t.w, *here, *escort, 1):
            ride_to(t, warlord.row, escort)
        return
    ways = [way for way in range(8) if len(threats) and _is_open(t, here, way)]
    steps = [ahead(here, way, table.pace_mps) for way in ways]
    steps = [step for step in steps if not escort or distance(step, escort) <= leash]
    # Where he stands comes first, so he stays put when no way is any safer.
    safest = max([here, *steps], key=lambda to: _distances(t, threats, to).min(initial=1e6))
    ride_to(t, warlord.row, safest)


def _escort_of(t: Theatre, warlord: Warlord, here: Point) -> Point | None:
    """The middle of those of his horde who still stand; if they are scattered, the nearest."""
    rows = t.roll_of(warlord.horde)
    rows = rows[t.states[rows] < codes.ROUTING]
    if not len(rows):
        return None
    x, y = np.median(t.places(rows), axis=0).astype(int).tolist()
    if _distances(t, rows, (x, y)).min() <= t.rules.warlord.escort_m * _CLOSE_TO_ESCORT:
        return x, y
    return t.place(rows[_distances(t, rows, here).argmin()])


def _is_open(t: Theatre, here: Point, way: int) -> bool:
    there = ahead(here, way, t.rules.warlord.pace_mps)
    return there == t.on_map(there) and bool(is_clear(t.w, *here, *there, 1))


def _distances(t: Theatre, rows: Rows, to: Point) -> np.ndarray:
    return np.linalg.norm(t.places(rows) - to, axis=1)
