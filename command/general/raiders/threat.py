"""The threat from raiders, which a commander keeps apart from his estimate of the enemy."""

import math
from collections.abc import Iterable, Sequence

from command.base.compass import Point
from command.general.estimates.geometry import gap
from command.knowledge.view import GroupReport, PlaceReport, Sighting, Threat
from command.rules.rules import Rules


def menacing(bands: Iterable[Sighting], now: float, rules: Rules) -> list[Sighting]:
    """The bands that were reported lately and are not routing."""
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
