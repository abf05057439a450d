"""The raiders' second: who has been killed, what is taken, who comes next, and what each does."""

import numpy as np

from command.base.dice import draw
from command.battle.raiders import bands, places, warlord
from command.battle.raiders.approach import Approach
from command.battle.raiders.field import appeared, living, places_of, pressure_of, raiding_of
from command.battle.raiders.muster import ground_needed, muster, square
from command.battle.setup import MOST_GROUPS
from command.battle.theatre import Theatre
from command.rules.units import TICKS_PER_SECOND, WHOLE
from command.sim.state import codes

_RETRY_TICKS = 5 * TICKS_PER_SECOND


def plan_first_raids(t: Theatre) -> None:
    """Each army's falls anywhere in its first interval, so that a short battle has its share."""
    pressure = pressure_of(t)
    quiet = pressure.ticks(t.rules.raiders.quiet_s)
    raiding_of(t).due = [
        interval and quiet + 1 + draw(t.setup.seed, "first raid", army) % interval
        for army, interval in enumerate(pressure.intervals)
    ]


def raid(t: Theatre) -> None:
    """Call once a second."""
    raiding = raiding_of(t)
    if raiding.bands:
        _count_kills(t)
        warlord.follow(t)
    places.follow(t)
    # Whoever has waited longest goes first, so that the cap favours no army.
    for due, army in sorted((due, army) for army, due in enumerate(raiding.due) if due):
        if due <= t.tick and (t.tick - due) % _RETRY_TICKS < TICKS_PER_SECOND and _send(t, army):
            raiding.due[army] = t.tick + (pressure_of(t).intervals[army] or 0)
    bands.think(t)


def _count_kills(t: Theatre) -> None:
    """Those who fall while the warlord is out do nothing to bring him back."""
    raiding, rows = raiding_of(t), appeared(t)
    killers = t.w.men["side"][t.w.kits["blamed"][rows][t.states[rows] == codes.DEAD]]
    kills = np.bincount(killers, minlength=t.armies).tolist()[: t.armies]
    if not raiding.at_large:
        for army, count in enumerate(kills):
            raiding.tally[army] += count - raiding.kills[army]
    raiding.kills = kills


def _send(t: Theatre, army: int) -> bool:
    """The one way by which raiders appear. False if the cap or the ground makes them wait."""
    raiding, pressure = raiding_of(t), pressure_of(t)
    summoned = raiding.tally[army] >= pressure.kills_to_summon and warlord.can_come(t)
    room = min(pressure.cap(t.time) - living(t) - summoned, raiding.rows - raiding.used)
    wanted = pressure.horde if summoned else pressure.band
    count = min(wanted, room)
    if (
        count < 1
        or 2 * count < min(wanted, pressure.cap(t.time))
        or len(raiding.bands) >= MOST_GROUPS
    ):
        return False
    approach = Approach(t, army, ground_needed(t, count + summoned))
    cache = None if summoned else _unvisited_cache(t, army)
    lair = None if cache is None else approach.beside(places_of(t)[cache].at)
    corner = lair or approach.hidden() or approach.in_dust()
    if not corner:
        return False
    tiles = square(t, count + summoned, corner)
    if summoned:
        middle = int(np.abs(tiles - tiles.mean(axis=0)).sum(axis=1).argmin())
        band = muster(t, army, np.delete(tiles, middle, axis=0), "horde")
        warlord.bring_on(t, band, (int(tiles[middle, 0]), int(tiles[middle, 1])))
        raiding.tally[army] = 0
    else:
        band = muster(t, army, tiles)
        if lair:
            band.errand, band.place = "lurk", cache
    return True


def _unvisited_cache(t: Theatre, army: int) -> int | None:
    """One that is meant for this army and has no band by it, if the dice send this one there."""
    raiding, name = raiding_of(t), t.setup.sides[army].name
    if draw(t.setup.seed, "lurk", army, t.tick) % WHOLE >= t.rules.raiders.lurk_chance * WHOLE:
        return None
    watched = {band.place for band in raiding.bands}
    for index, (place, now) in enumerate(zip(places_of(t), raiding.places, strict=True)):
        waiting = (place.kind, now.state) == ("cache", "safe") and place.side in (None, name)
        if waiting and index not in watched:
            return index
    return None
