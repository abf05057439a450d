"""A battle's starting position, checked and complete. Scenario files are read into this."""

from dataclasses import dataclass, field
from typing import Literal

from command.base.compass import Point
from command.base.errors import InputError, suggest
from command.general.characters import Character
from command.knowledge.view import RAIDERS, PlaceKind
from command.orders.names import fold
from command.orders.order import Formation
from command.rules.rules import Rules
from command.scenario.veterans import Veterans
from command.terrain.ground import Ground

LEVELS = range(1, 6)  # of the AI
MOST_SIDES = 4
MOST_GROUPS = 250  # on one side, counting those that are split off in battle
MOST_PLACES = 64
MOST_ACTIVITY = 5
MOST_RAIDER_SCALE = 4


@dataclass(frozen=True)
class GroupSetup:
    name: str
    troops: str  # a key of Rules.troops
    count: int
    at: Point
    facing: int
    depth: int
    formation: Formation = "line"
    initiative: bool = False
    behaviour: str | None = None
    veterans: Veterans | None = None  # its people; `troops` is then only what most of them are
    lieutenant: str | None = None  # his name
    plan: tuple[str, ...] = ()  # orders that it knows from the start, as written after the colon
    arrives: float | str | None = None  # seconds, or a condition; it is absent until then


@dataclass(frozen=True)
class SideSetup:
    name: str
    general: Literal["player", "script", "ai"]
    level: int
    commander: Point
    groups: tuple[GroupSetup, ...]
    character: Character = "steady"  # of the AI


@dataclass(frozen=True)
class Side:
    """What the rules need to know of any side in a battle, whether an army or raiders."""

    index: int
    name: str
    has_commander: bool = True  # with riders, a View and a log; and its groups have lieutenants
    can_win: bool = True  # and hold ground against an objective
    knows_ground: bool = False  # all of it, without looking
    is_named_as_one: bool = False  # reports and orders call any of its groups by the side's name


@dataclass(frozen=True)
class Weather:
    night: bool = False
    fog: bool = False
    rain: bool = False
    wind: int | None = None  # the direction that it blows towards


@dataclass(frozen=True)
class Objective:
    side: str
    kind: Literal["rout", "take", "hold", "survive", "break_out", "escort", "kill_commander"]
    at: Point | None = None
    radius: int = 20
    seconds: float | None = None  # take: how long to keep it. hold, survive: until when
    group: str | None = None  # escort: who
    share: float = 0.5  # break_out, escort: how many must arrive


@dataclass(frozen=True)
class ScriptedOrder:
    at: float
    side: str
    say: str
    when: str | None = None  # a condition, in place of `at`
    after: float = 0.0  # seconds from when that first holds


@dataclass(frozen=True)
class Expect:
    that: str
    by: float | None = None
    at: float | None = None
    always: bool = False
    seeds: int | None = None  # a test fights this many battles
    rate: float = 1.0  # and the claim must hold in this share of them


@dataclass(frozen=True)
class PlaceSetup:
    name: str
    kind: PlaceKind
    at: Point
    radius: int
    side: str | None = None  # whose it is


@dataclass(frozen=True)
class RaiderSetup:
    activity: float
    places: tuple[PlaceSetup, ...] = ()
    scale: float = 1.0  # multiplies their head counts
    kills: tuple[int, ...] = ()  # that each army already has, towards drawing the warlord out
    lengths: float = 1.0  # multiplies their times, and the distances that they range over
    stage: int = 0  # battles of the campaign so far


@dataclass(frozen=True)
class Setup:
    name: str
    seed: int
    duration: float
    ground: Ground
    rules: Rules
    sides: tuple[SideSetup, ...]  # the armies
    description: str = ""
    weather: Weather = Weather()
    objectives: tuple[Objective, ...] = ()
    script: tuple[ScriptedOrder, ...] = ()
    expectations: tuple[Expect, ...] = ()
    behaviours: dict[str, str] = field(default_factory=dict)  # the scenario's own, as source text
    raiders: RaiderSetup | None = None

    @property
    def all_sides(self) -> tuple[Side, ...]:
        """The armies, and then the raiders if there are any."""
        armies = tuple(Side(index, side.name) for index, side in enumerate(self.sides))
        raiders = Side(len(armies), RAIDERS, False, False, knows_ground=True, is_named_as_one=True)
        return (*armies, raiders) if self.raiders else armies

    @property
    def side_names(self) -> tuple[str, ...]:
        return tuple(side.name for side in self.all_sides)

    @property
    def ambient_db(self) -> float:
        """The noise of the empty field, in this weather."""
        weather, rules, level = self.weather, self.rules.weather, self.rules.sound.quiet_db
        level -= rules.night_db * weather.night
        level += rules.rain_db * weather.rain
        return float(level + rules.wind_db * (weather.wind is not None))

    def side_index(self, name: str) -> int:
        """Of an army, by its name in any letter case."""
        names = [fold(side.name) for side in self.sides]
        if fold(str(name)) not in names:
            raise InputError(f"there is no side called '{name}'", remedy=suggest(str(name), names))
        return names.index(fold(str(name)))
