"""Hamlets burn, larger places are held until they are retaken, and caches wait to be found."""

from command.battle.raiders import alarms
from command.battle.state.battle_state import BattleState
from command.battle.state.raid_state import Place
from command.battle.state.raider_lookup import places_of, pressure_of, raiding_of, standing_near
from command.rules.units import TICKS_PER_SECOND
from command.scenario.setup import PlaceSetup


def follow(state: BattleState) -> None:
    raiding = raiding_of(state)
    for index, (place, now) in enumerate(zip(places_of(state), raiding.places, strict=True)):
        if place.kind == "cache":
            _find(state, place, now)
        elif raiding.bands and now.state != "burnt":
            _contest(state, index, place, now)


def _find(state: BattleState, cache: PlaceSetup, now: Place) -> None:
    if now.state == "safe":
        raiders, soldiers = standing_near(state, cache.at, cache.radius)
        finders = {state.setup.sides[side].name for side in state.w.men["side"][soldiers].tolist()}
        if not len(raiders) and finders and cache.side in (None, *finders):
            now.state = "found"


def _contest(state: BattleState, index: int, place: PlaceSetup, now: Place) -> None:
    raiders, soldiers = map(len, standing_near(state, place.at, place.radius))
    table, pressure = state.rules.places, pressure_of(state)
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
        alarms.raise_alarm(state, index)
