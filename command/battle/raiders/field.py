"""What every part of the raiders' work reads: their ledger, their numbers, and who stands where."""

import numpy as np

from command.base.compass import Point
from command.battle.raiders.pressure import Pressure
from command.battle.raiders.records import Raiding
from command.battle.setup import PlaceSetup
from command.battle.theatre import Rows, Theatre
from command.sim.state import codes


def raiding_of(t: Theatre) -> Raiding:
    assert t.ledger.raiding is not None
    return t.ledger.raiding


def pressure_of(t: Theatre) -> Pressure:
    if Pressure not in t.caches:
        t.caches[Pressure] = Pressure(t.setup)
    pressure: Pressure = t.caches[Pressure]
    return pressure


def places_of(t: Theatre) -> tuple[PlaceSetup, ...]:
    return t.setup.raiders.places if t.setup.raiders else ()


def appeared(t: Theatre) -> slice:
    """The rows of all the raiders so far."""
    raiding = raiding_of(t)
    return slice(raiding.first_row, raiding.first_row + raiding.used)


def living(t: Theatre) -> int:
    """Those on the field, their warlord included."""
    return int((t.states[appeared(t)] <= codes.ROUTING).sum()) + bool(raiding_of(t).at_large)


def bodies_near(t: Theatre, at: Point, metres: int) -> Rows:
    """The rows of all on the field within a distance."""
    x, y = at
    window = t.w.body[max(0, y - metres) : y + metres + 1, max(0, x - metres) : x + metres + 1]
    rows = (np.unique(window[window > 0]) >> 3).astype(np.intp) - 1
    return rows[((t.places(rows) - at) ** 2).sum(axis=1) <= metres**2]


def standing_near(t: Theatre, at: Point, metres: int) -> tuple[Rows, Rows]:
    """The raiders, and the armies' soldiers, who are within a distance and have not broken."""
    rows = bodies_near(t, at, metres)
    rows = rows[(t.states[rows] < codes.ROUTING) & (t.w.men["role"][rows] == codes.SOLDIER)]
    raider = t.w.men["side"][rows] == t.armies
    return rows[raider], rows[~raider]
