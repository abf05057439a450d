"""Hamlets burn, larger places are held until they are retaken, and caches wait to be found."""

from command.battle.raiders import word
from command.battle.raiders.field import places_of, pressure_of, raiding_of, standing_near
from command.battle.raiders.records import Place
from command.battle.setup import PlaceSetup
from command.battle.theatre import Theatre
from command.rules.units import TICKS_PER_SECOND


def follow(t: Theatre) -> None:
    raiding = raiding_of(t)
    for index, (place, now) in enumerate(zip(places_of(t), raiding.places, strict=True)):
        if place.kind == "cache":
            _find(t, place, now)
        elif raiding.bands and now.state != "burnt":
            _contest(t, index, place, now)


def _find(t: Theatre, cache: PlaceSetup, now: Place) -> None:
    if now.state == "safe":
        raiders, soldiers = standing_near(t, cache.at, cache.radius)
        finders = {t.setup.sides[side].name for side in t.w.men["side"][soldiers].tolist()}
        if not len(raiders) and finders and cache.side in (None, *finders):
            now.state = "found"


def _contest(t: Theatre, index: int, place: PlaceSetup, now: Place) -> None:
    raiders, soldiers = map(len, standing_near(t, place.at, place.radius))
    table, pressure = t.rules.places, pressure_of(t)
    if now.state == "held":
        if raiders:
            stripped = (1 - table.seized_share) * TICKS_PER_SECOND / pressure.ticks(table.plunder_s)
            now.plundered = min(1.0, round(now.plundered + stripped, 6))
        elif soldiers:
            now.state, now.beset, now.retaken = "safe", 0, now.retaken + 1
        return
    now.beset = now.beset + 1 if raiders > soldiers else 0
    burns = place.kind == "hamlet"
    if now.beset * TICKS_PER_SECOND >= pressure.ticks(table.burn_s if burns else table.seize_s):
        now.state = "burnt" if burns else "held"
        now.plundered = 1.0 if burns else max(now.plundered, table.seized_share)
        word.raise_alarm(t, index)
