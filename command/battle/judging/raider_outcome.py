"""What the outcome says of the raiders, besides what it says of any side."""

from typing import Any

from command.battle.state.battle_state import BattleState
from command.battle.state.raid_state import Warlord
from command.battle.state.raider_lookup import living, places_of, pressure_of, raiding_of
from command.rules.units import TICKS_PER_SECOND


def raiders_outcome(state: BattleState) -> dict[str, Any]:
    raiding, pressure = raiding_of(state), pressure_of(state)
    latest = raiding.warlords[-1] if raiding.warlords else None
    armies = {
        side.name: {
            "tier": pressure.tiers[army] + 1,
            "pressure": pressure.pressures[army],
            "raids": sum(band.target == army for band in raiding.bands),
            "kills": raiding.kills[army],
            "tally": raiding.tally[army],
            "ransom": _ransoms_of(state, army),
        }
        for army, side in enumerate(state.setup.sides)
    }
    places = {
        place.name: {
            "kind": place.kind,
            "state": now.state,
            "plundered": round(now.plundered, 4),
            "retaken": now.retaken,
        }
        for place, now in zip(places_of(state), raiding.places, strict=True)
    }
    return {
        "commander": "dead" if latest and latest.state == "dead" else "alive",
        "raids": len(raiding.bands),
        "on_field": living(state),
        "cap": pressure.cap(state.time),
        "against": armies,
        "places": places,
        "warlord": _warlord(state, latest) | {"visits": len(raiding.warlords)},
    }


def _ransoms_of(state: BattleState, army: int) -> dict[str, int]:
    names = (state.rules.raiders.mount, *state.rules.warlord.arm_by_tier)
    paid = [warlord.ransom for warlord in raiding_of(state).warlords if warlord.captor == army]
    return {name: sum(ransom.get(name, 0) for ransom in paid) for name in names}


def _warlord(state: BattleState, warlord: Warlord | None) -> dict[str, Any]:
    if warlord is None:
        return {"state": "absent"} | dict.fromkeys(("appeared", "deadline", "ended", "captor"))
    return {
        "state": warlord.state,
        "appeared": warlord.appeared / TICKS_PER_SECOND,
        "deadline": warlord.deadline / TICKS_PER_SECOND,
        "ended": None if warlord.ended is None else warlord.ended / TICKS_PER_SECOND,
        "captor": None if warlord.captor is None else state.setup.sides[warlord.captor].name,
    }
