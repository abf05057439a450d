"""The raiders' second: who has been killed, what is taken, who comes next, and what each does."""

import numpy as np

from command.base.dice import draw
from command.battle.raiders import bands, places, warlord
from command.battle.raiders.approach import Approach
from command.battle.raiders.spawning import ground_needed, spawn_band, square
from command.battle.state.battle_state import BattleState
from command.battle.state.raider_lookup import appeared, living, places_of, pressure_of, raiding_of
from command.rules.units import TICKS_PER_SECOND, WHOLE
from command.scenario.setup import MOST_GROUPS
from command.sim.state import codes

_RETRY_TICKS = 5 * TICKS_PER_SECOND


def plan_first_raids(state: BattleState) -> None:
    """Each army's falls anywhere in its first interval, so that a short battle has its share."""
    if not state.staff.raiding:
        return
    pressure = pressure_of(state)
    quiet = pressure.ticks(state.rules.raiders.quiet_s)
    raiding_of(state).due = [
        interval and quiet + 1 + draw(state.setup.seed, "first raid", army) % interval
        for army, interval in enumerate(pressure.intervals)
    ]


def raid(state: BattleState) -> None:
    raiding = state.staff.raiding
    if not raiding or state.tick % TICKS_PER_SECOND:
        return
    if raiding.bands:
        _count_kills(state)
        warlord.follow(state)
    places.follow(state)
    # Whoever has waited longest goes first, so that the cap favours no army.
    for due, army in sorted((due, army) for army, due in enumerate(raiding.due) if due):
        if (
            due <= state.tick
            and (state.tick - due) % _RETRY_TICKS < TICKS_PER_SECOND
            and _send(state, army)
        ):
            raiding.due[army] = state.tick + (pressure_of(state).intervals[army] or 0)
    bands.think(state)


def _count_kills(state: BattleState) -> None:
    """Those who fall while the warlord is out do nothing to bring him back."""
    raiding, rows = raiding_of(state), appeared(state)
    killers = state.w.men["side"][state.w.kits["blamed"][rows][state.states[rows] == codes.DEAD]]
    kills = np.bincount(killers, minlength=state.side_count).tolist()[: len(state.armies)]
    if not raiding.at_large:
        for army, count in enumerate(kills):
            raiding.tally[army] += count - raiding.kills[army]
    raiding.kills = kills


def _send(state: BattleState, army: int) -> bool:
    """The one way by which raiders appear. False if the cap or the ground makes them wait."""
    raiding, pressure = raiding_of(state), pressure_of(state)
    summoned = raiding.tally[army] >= pressure.kills_to_summon and warlord.can_come(state)
    room = min(pressure.cap(state.time) - living(state) - summoned, raiding.rows - raiding.used)
    wanted = pressure.horde if summoned else pressure.band
    count = min(wanted, room)
    if (
        count < 1
        or 2 * count < min(wanted, pressure.cap(state.time))
        or len(raiding.bands) >= MOST_GROUPS
    ):
        return False
    approach = Approach(state, army, ground_needed(state, count + summoned))
    cache = None if summoned else _unvisited_cache(state, army)
    lair = None if cache is None else approach.beside(places_of(state)[cache].at)
    corner = lair or approach.hidden() or approach.in_dust()
    if not corner:
        return False
    tiles = square(state, count + summoned, corner)
    if summoned:
        middle = int(np.abs(tiles - tiles.mean(axis=0)).sum(axis=1).argmin())
        band = spawn_band(state, army, np.delete(tiles, middle, axis=0), "horde")
        warlord.bring_on(state, band, (int(tiles[middle, 0]), int(tiles[middle, 1])))
        raiding.tally[army] = 0
    else:
        band = spawn_band(state, army, tiles)
        if lair:
            band.errand, band.place = "lurk", cache
    return True


def _unvisited_cache(state: BattleState, army: int) -> int | None:
    """One that is meant for this army and has no band by it, if the dice send this one there."""
    raiding, name = raiding_of(state), state.setup.sides[army].name
    if (
        draw(state.setup.seed, "lurk", army, state.tick) % WHOLE
        >= state.rules.raiders.lurk_chance * WHOLE
    ):
        return None
    watched = {band.place for band in raiding.bands}
    for index, (place, now) in enumerate(zip(places_of(state), raiding.places, strict=True)):
        waiting = (place.kind, now.state) == ("cache", "safe") and place.side in (None, name)
        if waiting and index not in watched:
            return index
    return None
