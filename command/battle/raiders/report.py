"""What the outcome says of the raiders, besides what it says of any side."""

from typing import Any

from command.battle.raiders.field import living, places_of, pressure_of, raiding_of
from command.battle.raiders.records import Warlord
from command.battle.theatre import Theatre
from command.rules.units import TICKS_PER_SECOND


def raiders_outcome(t: Theatre) -> dict[str, Any]:
    raiding, pressure = raiding_of(t), pressure_of(t)
    latest = raiding.warlords[-1] if raiding.warlords else None
    armies = {
        side.name: {
            "tier": pressure.tiers[army] + 1,
            "pressure": pressure.pressures[army],
            "raids": sum(band.target == army for band in raiding.bands),
            "kills": raiding.kills[army],
            "tally": raiding.tally[army],
            "ransom": _ransoms_of(t, army),
        }
        for army, side in enumerate(t.setup.sides)
    }
    places = {
        place.name: {
            "kind": place.kind,
            "state": now.state,
            "plundered": round(now.plundered, 4),
            "retaken": now.retaken,
        }
        for place, now in zip(places_of(t), raiding.places, strict=True)
    }
    return {
        "commander": "dead" if latest and latest.state == "dead" else "alive",
        "raids": len(raiding.bands),
        "on_field": living(t),
        "cap": pressure.cap(t.time),
        "against": armies,
        "places": places,
        "warlord": _warlord(t, latest) | {"visits": len(raiding.warlords)},
    }


def _ransoms_of(t: Theatre, army: int) -> dict[str, int]:
    names = (t.rules.raiders.mount, *t.rules.warlord.arm_by_tier)
    paid = [warlord.ransom for warlord in raiding_of(t).warlords if warlord.captor == army]
    return {name: sum(ransom.get(name, 0) for ransom in paid) for name in names}


def _warlord(t: Theatre, warlord: Warlord | None) -> dict[str, Any]:
    if warlord is None:
        return {"state": "absent"} | dict.fromkeys(("appeared", "deadline", "ended", "captor"))
    return {
        "state": warlord.state,
        "appeared": warlord.appeared / TICKS_PER_SECOND,
        "deadline": warlord.deadline / TICKS_PER_SECOND,
        "ended": None if warlord.ended is None else warlord.ended / TICKS_PER_SECOND,
        "captor": None if warlord.captor is None else t.setup.sides[warlord.captor].name,
    }
