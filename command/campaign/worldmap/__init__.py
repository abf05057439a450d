"""The campaign's map: sites, roads and borders.

`make_world`, then for each of the ten battles: pick one of `choices(world)`, fight, and `march`.
"""

from command.campaign.worldmap.hints import Hint, hint
from command.campaign.worldmap.marching import choices, make_world, march, way_to
from command.campaign.worldmap.world import CASTLE, LAST_STAGE, OPENING, Site, Spoils, World

__all__ = [
    "CASTLE",
    "LAST_STAGE",
    "OPENING",
    "Hint",
    "Site",
    "Spoils",
    "World",
    "choices",
    "hint",
    "make_world",
    "march",
    "way_to",
]
