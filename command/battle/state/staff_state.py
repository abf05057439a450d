"""All of a battle's state that is not in the World's arrays. It is saved and hashed as JSON."""

from dataclasses import dataclass, field
from typing import Any, Literal

from command.base.compass import Point
from command.battle.state.groups import Group
from command.battle.state.raid_state import Raiding
from command.battle.state.tasks import OrderRecord, PlanProgress, Task
from command.general.general import GeneralMemory
from command.general.raiders.raider_guard import RaiderGuardMemory
from command.knowledge.view import (
    Box,
    Event,
    GroupReport,
    OrderState,
    PlaceReport,
    Sighting,
    Signs,
    Standard,
    WarlordReport,
)

ObjectiveStatus = Literal["open", "met", "failed"]


@dataclass
class News:
    """What a rider is carrying back."""

    headline: str = ""  # for the commander's log
    groups: dict[int, GroupReport] = field(default_factory=dict)
    enemies: dict[int, Sighting] = field(default_factory=dict)
    tasks: dict[int, tuple[OrderState, str | None]] = field(default_factory=dict)
    plans: dict[int, PlanProgress] = field(default_factory=dict)  # by task
    places: dict[int, PlaceReport] = field(default_factory=dict)
    warlord: WarlordReport | None = None


@dataclass
class Ride:
    """One errand of a commander's messenger, or of a galloper whom a group has sent back."""

    row: int
    side: int
    home: Point  # where he expects to find the commander
    tasks: list[int] = field(default_factory=list)  # still to deliver, in turn
    carried: list[int] = field(default_factory=list)  # all that he set out with
    places: list[Point] = field(default_factory=list)  # where to look for the next group
    likely: int = 0  # how many of those are on its way, and so do not use up his patience
    looking_since: int | None = None  # the tick at which he found nobody where he expected
    delivered_at: int | None = None  # the tick at which he spoke, while he waits for an answer
    overdue: int | None = None  # when the commander gives him up; None for a group's galloper
    fallen: bool = False
    news: News = field(default_factory=News)


@dataclass
class Scouting:
    """What a lieutenant or a rider has seen of ground that his commander's map has wrong."""

    side: int
    learned: list[int] = field(default_factory=list)  # squares; see movement/known_map.py
    plan: int | None = None  # the move plan that he follows, if he made it on a faulty map
    bound_for: Point = (0, 0)  # where that was meant to lead


@dataclass
class Front:
    """The line on which a commander has watched one of his groups fight."""

    x: float  # its middle
    y: float
    since: float  # when he first saw blows
    time: float  # and last
    gained: float = 0.0  # metres that it has moved forward in all
    lately: float = 0.0  # the same, with older steps counting for less


@dataclass
class SideStaff:
    """One side's riders, and all that its commander knows."""

    messengers: list[int]  # rows of those who ride with him
    gallopers: list[int]  # and of those whom groups send back, who are off the field till then
    groups: dict[int, GroupReport] = field(default_factory=dict)
    enemies: dict[int, Sighting] = field(default_factory=dict)
    counted: dict[int, float] = field(default_factory=dict)  # his reckoning of each enemy seen
    counted_in: dict[int, Box] = field(default_factory=dict)  # and where he last saw most of it
    routed: dict[int, Sighting] = field(default_factory=dict)  # enemies, as they were on breaking
    last_seen: str = ""  # see belief/last_seen.py
    standards: dict[int, Standard] = field(default_factory=dict)  # of his own groups
    fronts: dict[int, Front] = field(default_factory=dict)  # of those that are fighting
    signs: dict[int, Signs] = field(default_factory=dict)  # of any group in sight
    events: list[Event] = field(default_factory=list)  # his log
    going_on: dict[str, float] = field(default_factory=dict)  # when each matter in it last was
    orders: list[int] = field(default_factory=list)  # the ids of his own
    unsettled: list[int] = field(default_factory=list)  # tasks whose end he has not learned
    own_move: int | None = None  # the order that he is riding on
    surveyed_from: Point = (0, 0)  # where he last studied the ground
    memory: GeneralMemory | None = None  # if the AI commands
    lost_commander: bool = False
    broken_since: int | None = None  # the tick since which most of the army has been running
    killed_before_break: int | None = None
    places: dict[int, PlaceReport] = field(default_factory=dict)
    warlord: WarlordReport | None = None
    raider_guard: RaiderGuardMemory | None = None
    running: dict[int, int] = field(default_factory=dict)  # routers by group, in truth
    rode_from: Point | None = None  # where he was when his own ride last got anywhere
    rode_at: int = 0  # and the tick
    stays: bool = False  # he was told to hold, so he does not fall back with his men
    has_retired: bool = False  # the log has said that he falls back with them
    stood_at: dict[int, Point] = field(default_factory=dict)  # his marks on the groups near him


@dataclass
class Verdict:
    """What has come of one of the scenario's expectations."""

    passed: bool | None = None  # None until it is settled
    time: float | None = None  # when it was settled
    found: dict[str, Any] = field(default_factory=dict)  # the value of each field that it names


@dataclass
class CueProgress:
    """What has come of one of the scenario's orders that wait for a condition."""

    due: int | None = None  # the tick at which to give it, once the condition has held
    given: bool = False


@dataclass
class ObjectiveProgress:
    """One entry in each list for each objective."""

    status: list[ObjectiveStatus]
    held_since: list[float | None]  # take
    escorted: list[list[int] | None]  # escort: their rows, which outlast any split or merge


@dataclass
class StaffState:
    listed_rows: list[tuple[int, int]]  # the runs of rows that `soldiers()` shows
    sides: list[SideStaff]  # it stays empty for a side with no commander
    groups: dict[int, Group] = field(default_factory=dict)
    orders: list[OrderRecord] = field(default_factory=list)
    tasks: list[Task] = field(default_factory=list)
    active: list[int] = field(default_factory=list)  # the commanders' tasks that have not ended
    addressed: list[int] = field(default_factory=list)  # the task of each of the World's addressees
    rides: list[Ride] = field(default_factory=list)
    scripted: int = 0  # how many of the scenario's timed orders have been given
    cued: list[CueProgress] = field(default_factory=list)  # one for each of its other orders
    winner: int | None = None
    ending: str | None = None
    conceded: int | None = None  # the side that ended the battle by giving it up
    delegated: int | None = None  # the side that a player last handed over
    verdicts: list[Verdict] | None = None
    objectives: ObjectiveProgress | None = None
    raiding: Raiding | None = None
    woken: list[int] = field(default_factory=list)  # groups whose lieutenants look round at once
    scouting: dict[int, Scouting] = field(default_factory=dict)  # by group, or by -1 - a row

    def add_order(self, record: OrderRecord) -> int:
        """Returns its id."""
        self.sides[record.side].orders.append(len(self.orders))
        self.orders.append(record)
        return len(self.orders) - 1

    def add_task(self, task: Task) -> int:
        """Returns its number."""
        self.tasks.append(task)
        return len(self.tasks) - 1
