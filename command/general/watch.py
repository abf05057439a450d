"""Keeps the general's running notes: how the enemy moves, and which news has proved stale."""

from command.base.compass import distance
from command.general.geometry import gap
from command.general.situation import Situation

BASELINE = 6  # seconds between the two sightings that give a speed


def keep_watch(s: Situation) -> None:
    memory = s.memory
    memory.home = memory.home or s.centre
    if s.holds("in_contact"):
        if s.now - memory.contact_time > 15:
            memory.melee_time = s.now
        memory.contact_time = s.now
    _track(s)
    _strike_off_ghosts(s)
    coming = sum(f.worth for f in s.foes if f.age < 15 and memory.closing.get(f.name, 0) > 0.6)
    if 2 * coming > sum(foe.worth for foe in s.foes):
        memory.coming_time = s.now


def _track(s: Situation) -> None:
    for foe in s.foes:
        seen = s.now - foe.age
        then, was_at = s.memory.tracks.setdefault(foe.name, (seen, foe.at))
        if seen - then >= BASELINE:
            gained = distance(was_at, s.centre) - distance(foe.at, s.centre)
            on_the_move = foe.activity in ("marching", "charging")
            s.memory.closing[foe.name] = round(gained / (seen - then), 2) if on_the_move else 0.0
            s.memory.tracks[foe.name] = (seen, foe.at)


def _strike_off_ghosts(s: Situation) -> None:
    """Drops an old sighting once his men stand on the spot, or it is too old to go by."""
    for foe in s.sighted.values():
        if foe.age < 20:
            continue
        near = (u for u in s.army if u.age < 10 and gap(u.bounds, foe.bounds) < 15)
        visited = any(unit.activity != "fighting" for unit in near)
        if visited or foe.age > s.tuning.lost_s:
            s.memory.missing[foe.name] = s.now - foe.age + 0.05
