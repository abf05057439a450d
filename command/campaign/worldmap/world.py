"""What is stored of the map. All of it is plain data, and none of it is changed in place."""

from dataclasses import dataclass, field
from typing import Literal

COLUMNS, ROWS = 40, 20  # of the grid on which borders flow; places are measured in its cells
LAST_STAGE = 9
OPENING, CASTLE = "opening", "castle"  # the battle types of the first and the last site
NOBODY, OWN, ENEMY = 0, 1, 2

Cells = tuple[int, ...]  # a grid, row by row


@dataclass(frozen=True)
class Spoils:
    """What winning a site brings, for an army at full head count."""

    kind: Literal["none", "stragglers", "cache", "stable"] = "none"
    people: int = 0
    gear: dict[str, int] = field(default_factory=dict)  # by its name in the rules; mounts too


@dataclass(frozen=True)
class Site:
    id: int  # its index in World.sites
    name: str
    at: tuple[float, float]
    stage: int | None  # 0 is the opening; a fort is on no route, and has none
    role: Literal["place", "outpost", "fort", "castle"]
    ground: str  # the kind of map that the land round it suggests
    spoils: Spoils = Spoils()
    type: str = ""  # of battle; chosen when the site comes up as a choice
    depth: float = 0.0  # in enemy land: 0 inside your border, up to 1 where you have no influence
    inside: bool = False  # your border
    taken: bool = False
    enveloped: int = 0  # marches in a row that it has been surrounded
    ways: tuple[tuple[int, ...], ...] = ()  # to each next site: the sites passed, and then it

    @property
    def cell(self) -> tuple[int, int]:
        """Row and column."""
        return int(self.at[1]), int(self.at[0])


@dataclass(frozen=True)
class Borders:
    decay: Cells  # how much influence each cell lets through
    own: Cells  # the player's influence
    enemy: Cells
    owner: Cells  # NOBODY, OWN or ENEMY


@dataclass(frozen=True)
class World:
    seed: int
    sites: tuple[Site, ...]
    roads: tuple[tuple[int, int], ...]
    types: dict[str, str]  # each battle type, and the kind of map that it is fought on
    borders: Borders
    route: tuple[int, ...] = ()  # the sites fought at so far
    hosts: tuple[int, ...] = ()  # the sites at which the enemy's field armies stand
    gave_up: tuple[int, ...] = ()  # outposts that did so on the last march; their spoils are yours

    @property
    def here(self) -> Site:
        return self.sites[self.route[-1] if self.route else 0]
