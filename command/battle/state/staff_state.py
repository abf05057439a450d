"""All of a battle's state that is not in the World's arrays. It is saved and hashed as JSON.

A group's id is its index on its side × the number of sides + its side's index.
"""

from dataclasses import dataclass, field
from typing import Literal

from command.base.compass import Point
from command.battle.judging.expectations import Verdict
from command.battle.judging.objectives import Progress
from command.battle.state.raid_state import Raiding
from command.general.general import GeneralMemory
from command.general.lieutenant import LieutenantMemory
from command.general.raiders.raider_guard import RaiderGuardMemory
from command.knowledge.view import (
    Event,
    GroupReport,
    OrderState,
    PlaceReport,
    Sighting,
    WarlordReport,
)
from command.orders.order import Formation, Via

Status = Literal["active", "done", "superseded", "refused", "lost"]
LONG_AGO = -1_000_000


@dataclass
class Skirmishing:
    """What a lieutenant keeps in mind while his men skirmish."""

    post: Point
    leash: int  # metres from the post that they may go to get into range
    tethered: bool = False  # the leash holds even when they run
    closes: bool = True  # they may go towards an enemy to get into range
    assault: int | None = None  # the task to attack or charge that this is their way of doing
    engaged: bool = False  # they have an enemy to shoot at or to run from
    running: bool = False
    heading: tuple[float, float] = (0.0, 0.0)  # of their last run, as a unit vector
    sheltering: bool = False  # they are on their way behind friends
    has_spoken: bool = False  # he has moved or halted them since they were last on the assault
    goal: Point | None = None  # where he last sent them; None once he has halted them
    depth: int = 0  # the ranks that they stood in beforehand, to go back to


@dataclass
class Assault:
    """What a lieutenant keeps in mind while he leads a charge."""

    task: int
    turned_aside: bool = False  # he has left the course that he was given, for an enemy
    stopped_at: int | None = None  # the tick at which he found his horse stopped
    checked_at: Point = (0, 0)  # where it last was
    returns_at: int | None = None  # while it draws off: the tick at which it charges again


@dataclass
class Group:
    """The truth about a group, and what its lieutenant remembers."""

    id: int
    name: str
    formation: Formation
    depth: int  # its ranks when in line
    facing: int
    commander_at: Point  # where it last knew him to be
    made: bool = True  # False until the order that creates it has arrived
    start: int = 0
    strength: int = 0  # on the field, as of the last second
    move_plan: int = 0
    leader: int = -1
    leader_name: str = ""
    leader_lost: int | None = None  # the tick at which he was missed
    behaviour: str | None = None
    mind: LieutenantMemory | None = None
    on_horn: str | None = None
    on_horn_task: int | None = None  # the task that said so, which holds its place and target
    newest_order: int = -1  # the newest of the commander's movement orders to have arrived
    intent: str = "hold"
    intent_at: Point = (0, 0)
    intent_time: float = 0.0
    intent_task: int | None = None
    boxed_at: int = LONG_AGO
    reported_at: int = LONG_AGO
    reported: list[str] = field(default_factory=list)  # the matters that a rider has been sent on
    reported_count: int = 0
    skirmish: Skirmishing | None = None
    forming_until: int = LONG_AGO  # the tick by which its last change of shape should be made
    slant: int = 0  # degrees clockwise of its facing at which a wheel has left its ranks
    assault: Assault | None = None
    relief: int | None = None  # the task to relieve another group, until it has
    seen_running: dict[int, int] = field(default_factory=dict)  # the most, of each friendly group


@dataclass
class Task:
    """One group's part in an order."""

    group: int
    say: str
    order: int  # -1 for a lieutenant's own
    to: Point | None = None  # the place that the giver meant for this group
    other: int | None = None  # the group to be made, joined, attacked or relieved
    status: Status = "active"
    reason: str | None = None
    call: int | None = None
    reached: bool = False
    briefed: int = 0  # men given a part in it; until it arrives, the men that it is for
    goal: Point | None = None
    known: OrderState = "shouted"  # to the commander
    known_reason: str | None = None
    meaning: str | None = None  # for a blast that has arrived: the order that it stood for
    keeps_intent: bool = False  # a lieutenant's move within a skirmish or an assault
    price: int | None = None  # the nerve that leaving a fight costs them, if not the usual
    move_plan: int = 0  # the one that it was laid out as
    shortfall: str | None = None  # why the goal is not the place that was asked for
    checked_at: int | None = None  # the tick at which its progress was last judged
    mark: tuple[int, int, int] | None = None  # how far it had got then; see stalling.py
    repeats: int = 0  # times that it has been found stalled

    def end(self, status: Status, reason: str | None = None) -> None:
        if self.status == "active":
            self.status, self.reason = status, reason


@dataclass
class OrderRecord:
    side: int
    time: float
    say: str
    via: Via
    tasks: list[int] = field(default_factory=list)
    carried: int = 0
    to: Point | None = None
    # For an order with no tasks: one that was refused outright, or was to the commander himself.
    status: Status = "active"
    reason: str | None = None


@dataclass
class News:
    """What a rider is carrying back."""

    headline: str = ""
    groups: dict[int, GroupReport] = field(default_factory=dict)
    enemies: dict[int, Sighting] = field(default_factory=dict)
    tasks: dict[int, tuple[OrderState, str | None]] = field(default_factory=dict)
    places: dict[int, PlaceReport] = field(default_factory=dict)
    warlord: WarlordReport | None = None


@dataclass
class Ride:
    row: int
    side: int
    home: Point  # where he expects to find the commander
    tasks: list[int] = field(default_factory=list)  # still to deliver, in turn
    carried: list[int] = field(default_factory=list)  # all that he set out with
    places: list[Point] = field(default_factory=list)  # where to look for the next group
    looking_since: int | None = None
    delivered_at: int | None = None
    overdue: int | None = None  # when the commander gives him up; None for a group's galloper
    fallen: bool = False
    news: News = field(default_factory=News)


@dataclass
class SideStaff:
    """One side's staff, and all that its commander knows."""

    messengers: list[int]
    gallopers: list[int]
    groups: dict[int, GroupReport] = field(default_factory=dict)
    enemies: dict[int, Sighting] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    orders: list[int] = field(default_factory=list)
    unsettled: list[int] = field(default_factory=list)  # tasks whose end he has not learned
    own_move: int | None = None  # the order that he is riding on
    surveyed_from: Point = (0, 0)
    mind: GeneralMemory | None = None
    lost_commander: bool = False
    broken_since: int | None = None
    killed_before_break: int | None = None
    places: dict[int, PlaceReport] = field(default_factory=dict)
    warlord: WarlordReport | None = None
    rearguard: RaiderGuardMemory | None = None
    running: dict[int, int] = field(default_factory=dict)  # routers by group, in truth
    rode_from: Point | None = None  # where he was when his own ride last got anywhere
    rode_at: int = 0  # and the tick
    stays: bool = False  # he was told to hold, so he does not fall back with his men
    has_retired: bool = False  # the log has said that he falls back with them
    stood_at: dict[int, Point] = field(default_factory=dict)  # his marks on the groups near him


@dataclass
class StaffState:
    listed: list[tuple[int, int]]  # the runs of rows that `soldiers()` shows
    commands: list[SideStaff]  # the raiders' stays empty
    groups: dict[int, Group] = field(default_factory=dict)
    orders: list[OrderRecord] = field(default_factory=list)
    tasks: list[Task] = field(default_factory=list)
    active: list[int] = field(default_factory=list)  # the commanders' tasks that have not ended
    addressed: list[int] = field(default_factory=list)  # the task of each of the World's addressees
    rides: list[Ride] = field(default_factory=list)
    scripted: int = 0  # how many of the scenario's orders have been given
    winner: int | None = None
    ending: str | None = None
    verdicts: list[Verdict] | None = None
    objectives: Progress | None = None
    raiding: Raiding | None = None
    roused: list[int] = field(default_factory=list)  # groups whose lieutenants look round at once
