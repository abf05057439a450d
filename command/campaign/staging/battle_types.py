"""The types of battle, each read from a file in battles/.

Places are shares of the field's width and height, and radii shares of its height, so that one file
serves at any scale. Seconds are for full size.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from command.base.errors import InputError, suggest
from command.campaign.worldmap.world import CASTLE, OPENING
from command.orders.order import Formation
from command.scenario.setup import Weather

Landmark = Literal[
    "gate", "yard", "north yard", "south yard", "north rampart", "south rampart"
]  # of a castle
Place = tuple[float, float] | Landmark


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Band(_Table):
    """One of the enemy's groups."""

    name: str
    arm: str  # see data/armies.toml
    share: float  # of his head count
    at: Place
    facing: str = "west"
    formation: Formation = "line"
    waits: float | Literal["attacked"] | None = None  # seconds before his general may move it
    plan: tuple[str, ...] = ()  # orders that it knows from the start. Places are as in @0.6,0.2


class Goal(_Table):
    side: Literal["own", "enemy"]
    kind: Literal["take", "hold", "survive", "break_out", "escort", "kill_commander"]
    at: Place | None = None
    radius: float = 0.1
    seconds: float | None = None
    group: str | None = None
    share: float = 0.5


class Feature(_Table):
    """Something that the generated ground is sure to have."""

    kind: Literal["hill", "wood", "mud", "ditch", "camp", "postern", "breach"]
    at: tuple[float, float]
    radius: float  # a ditch is the western part of this circle
    narrow: float = 1.0  # how many times as long it is from north to south as from east to west


class Detail(_Table):
    """A group that is drawn from the player's foot for this battle only."""

    name: str
    share: float
    pick: Literal["weakest", "strongest"]
    at: tuple[float, float]
    troops: str | None = None  # a kind whose tool they are given


class BattleType(_Table):
    name: str
    title: str
    task: str
    question: str  # what the ground and the enemy ask of the player
    introduction: str
    won: str
    lost: str
    map: str
    seconds: float
    zone: tuple[float, float, float, float]  # where the player deploys: left, top, right, bottom
    front: float = 0.9  # how far across the zone his line stands, unless he moves it
    formation: Formation = "line"
    strength: float = 1.0  # multiplies the enemy's head count
    ambushed: bool = False  # there is no deployment
    asleep: bool = False  # the enemy's general gives no orders, and his lieutenants fend alone
    signal: str | None = None  # an order with which he opens the battle
    morale: dict[str, float] = {}  # multiplies these rules of [morale], on both sides
    graded: float = 1.0  # how much of the difficulty's effect on his head count it has
    passes_for: str | None = None  # the type that the world map shows in its place
    hurried: bool = False  # it is won by getting away, so there is little time for spoils
    weather: Weather = Weather()
    prize: dict[str, int] = {}
    band: tuple[Band, ...]
    objective: tuple[Goal, ...] = ()
    feature: tuple[Feature, ...] = ()
    detail: tuple[Detail, ...] = ()


@cache
def battle_types() -> dict[str, BattleType]:
    """All of them by name: the opening, those that are drawn, and the castle."""
    paths = sorted((Path(__file__).parent / "battles").glob("*.toml"))
    paths.sort(key=lambda path: {OPENING: -1, CASTLE: 1}.get(path.stem, 0))
    return {
        path.stem: BattleType(name=path.stem, **tomllib.loads(path.read_text(encoding="utf-8")))
        for path in paths
    }


def drawn_types() -> dict[str, BattleType]:
    """The types from which the eight battles between the opening and the castle are drawn."""
    return {name: each for name, each in battle_types().items() if name not in (OPENING, CASTLE)}


def battle_type(name: str) -> BattleType:
    if name not in battle_types():
        cause = f"there is no type of battle called '{name}'"
        raise InputError(cause, remedy=suggest(name, battle_types()))
    return battle_types()[name]
