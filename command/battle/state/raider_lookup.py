"""What every part of the raiders' work reads: their ledger, their numbers, and who stands where."""

import numpy as np

from command.base.compass import Point
from command.battle.state.battle_state import BattleState, Rows
from command.battle.state.raid_state import Raiding
from command.scenario.raiders.strength import Pressure
from command.scenario.setup import PlaceSetup
from command.sim.state import codes


def raider_side(state: BattleState) -> int:
    return len(state.armies)


def raiding_of(state: BattleState) -> Raiding:
    assert state.staff.raiding is not None
    return state.staff.raiding


def pressure_of(state: BattleState) -> Pressure:
    return state.cached(Pressure, lambda: Pressure(state.setup))


def places_of(state: BattleState) -> tuple[PlaceSetup, ...]:
    return state.setup.raiders.places if state.setup.raiders else ()


def appeared(state: BattleState) -> slice:
    """The rows of all the raiders so far."""
    raiding = raiding_of(state)
    return slice(raiding.first_row, raiding.first_row + raiding.used)


def living(state: BattleState) -> int:
    """Those on the field, their warlord included."""
    return int((state.states[appeared(state)] <= codes.ROUTING).sum()) + bool(
        raiding_of(state).at_large
    )


def bodies_near(state: BattleState, at: Point, metres: int) -> Rows:
    """The rows of all on the field within a distance."""
    x, y = at
    window = state.w.body[max(0, y - metres) : y + metres + 1, max(0, x - metres) : x + metres + 1]
    rows = (np.unique(window[window > 0]) >> 3).astype(np.intp) - 1
    return rows[((state.places(rows) - at) ** 2).sum(axis=1) <= metres**2]


def standing_near(state: BattleState, at: Point, metres: int) -> tuple[Rows, Rows]:
    """The raiders, and the armies' soldiers, who are within a distance and have not broken."""
    rows = bodies_near(state, at, metres)
    rows = rows[(state.states[rows] < codes.ROUTING) & (state.w.men["role"][rows] == codes.SOLDIER)]
    raider = state.w.men["side"][rows] == raider_side(state)
    return rows[raider], rows[~raider]
