"""How far a commander expects his horn to be heard, allowing for the noise at the far end."""

import math

from command.battle.state.battle_state import BattleState
from command.general.estimates.geometry import gap_to
from command.general.estimates.nearby import Nearby
from command.knowledge.view import GroupReport, Sighting

_STALE = 60  # seconds after which news of a fight no longer counts


def horn_range(state: BattleState, side: int) -> tuple[int, tuple[str, ...]]:
    """The metres that it carries to the most deafened group out of reach, and those in reach."""
    known, sound = state.staff.sides[side], state.rules.sound
    here, quiet = state.place(state.commander(side)), int(state.w.now["ambient"]) / 2
    reports: list[GroupReport | Sighting] = [*known.groups.values(), *known.enemies.values()]
    fights = [r for r in reports if r.activity == "fighting" and state.time - r.time <= _STALE]
    nearby = Nearby(fights)
    least, reached, radius = _metres(sound.horn_db - quiet), [], max(1, sound.melee_radius_m)
    for group in known.groups.values():
        if group.morale == "gone":
            continue
        noise = quiet if group.activity in ("holding", "shooting") else max(quiet, sound.march_db)
        if group.activity == "fighting" and state.time - group.time <= _STALE:
            noise = max(noise, sound.melee_db)
        elif fights:
            apart = radius + nearby.least_gap(group.bounds)
            noise = max(noise, sound.melee_db - 20 * math.log10(apart / radius))
        metres = _metres(sound.horn_db - noise)
        if gap_to(group.bounds, here) <= metres:
            reached.append(group.name)
        else:
            least = min(least, metres)
    return least, tuple(reached)


def _metres(decibels: float) -> int:
    return min(30_000, round(math.pow(10, min(decibels, 100) / 20)))
