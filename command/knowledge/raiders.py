"""What a commander makes of his news of raiders, and the words for it."""

import math
from collections.abc import Iterable, Sequence

from command.base.compass import Point
from command.knowledge.view import Box, GroupReport, PlaceReport, Sighting, Threat, View
from command.rules.rules import Rules


def is_raider(view: View, enemy: Sighting) -> bool:
    """An army may be called raiders too, in a battle that has none."""
    return view.raiders is not None and enemy.side == view.sides[-1]


def menacing(bands: Iterable[Sighting], now: float, rules: Rules) -> list[Sighting]:
    fresh = (band for band in bands if now - band.time <= rules.rearguard.fresh_s)
    return [band for band in fresh if band.morale not in ("routing", "gone")]


def threat_to(
    commander: Point,
    groups: Iterable[GroupReport],
    own_places: Sequence[PlaceReport],
    bands: Iterable[Sighting],
    now: float,
    rules: Rules,
) -> Threat:
    if any(place.state == "held" for place in own_places):
        return "upon us"
    ours = [(*commander, *commander), *(g.bounds for g in groups if g.morale != "gone")]
    ours += [(*place.at, *place.at) for place in own_places]
    gaps = (gap(band.bounds, box) for band in menacing(bands, now, rules) for box in ours)
    metres = min(gaps, default=math.inf)
    if metres <= rules.rearguard.upon_m:
        return "upon us"
    return "near" if metres <= rules.rearguard.near_m else "none"


def gap(one: Box, other: Box) -> float:
    across = max(0, one[0] - other[2], other[0] - one[2])
    return math.hypot(across, max(0, one[1] - other[3], other[1] - one[3]))


def place_title(place: PlaceReport, viewer: str) -> str:
    """Such as "our baggage", "the hamlet" or "Ashby"."""
    if place.name == f"{place.side} {place.kind}":
        return f"our {place.kind}" if place.side == viewer else f"the enemy's {place.kind}"
    return f"the {place.name}" if place.name.islower() else place.name


def ransom_words(ransom: Iterable[tuple[str, int]]) -> str:
    parts = [f"{count:,} {name}{'s' * (count != 1)}" for name, count in ransom]
    return " and ".join(parts) or "nothing"
