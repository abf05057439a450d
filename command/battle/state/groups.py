"""A group of soldiers as the staff keeps it: its shape, its leader, and what he is about."""

from dataclasses import dataclass, field

from command.base.compass import Point
from command.battle.state.tasks import Briefing
from command.general.lieutenant import LieutenantMemory
from command.orders.order import Formation

LONG_AGO = -1_000_000  # a tick before any battle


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

    id: int  # its index on its side × the number of sides + its side's index
    name: str
    formation: Formation
    depth: int  # its ranks in line or loose order, which it keeps in mind while in other shapes
    facing: int
    commander_at: Point  # where it last knew him to be
    exists: bool = True  # False until the order that creates it has arrived
    awaited: bool = False  # it is still to come on to the field
    start: int = 0  # its men at first, allowing for those sent to it or from it
    strength: int = 0  # its men on the field, as of the last second
    move_plan: int = 0  # the newest that was laid out for it
    leader: int = -1  # its lieutenant's row
    leader_name: str = ""
    leader_lost: int | None = None  # the tick at which he was missed
    behaviour: str | None = None  # None while he is not free to act
    memory: LieutenantMemory | None = None  # of his behaviour
    plans: list[int] = field(default_factory=list)  # tasks: its plan, and its standing reactions
    last_plan: list[int] = field(default_factory=list)  # the last of them to end, if any has
    cancelled: int = -1  # the newest order to cancel those
    told: Briefing = field(default_factory=Briefing)  # what he has been told of others
    told_at: int = LONG_AGO  # the tick at which he was last told
    following: int | None = None  # the task to follow another group
    followed_to: Point | None = None  # where he last saw it
    followed_at: int = 0  # and the tick
    newest_order: int = -1  # the newest of the commander's movement orders to have arrived
    intent: str = "hold"  # that order, as the behaviour language names it
    intent_at: Point = (0, 0)  # where it put or sent the group
    intent_time: float = 0.0
    intent_task: int | None = None
    boxed_at: int = LONG_AGO  # the tick at which he last formed a box unordered
    reported_at: int = LONG_AGO  # and last sent a rider
    reported: list[str] = field(default_factory=list)  # the matters that a rider has been sent on
    reported_ever: list[str] = field(default_factory=list)  # all of them, under its present order
    asked_to_report: bool = False  # by a step of its plan
    fought_at: int = LONG_AGO  # the tick at which he last knew it to be fighting
    reported_count: int = 0  # its strength when he last reported losses
    skirmish: Skirmishing | None = None
    forming_until: int = LONG_AGO  # the tick by which its last change of shape should be made
    slant: int = 0  # degrees clockwise of its facing at which a wheel has left its ranks
    assault: Assault | None = None
    relief: int | None = None  # the task to relieve another group, until it has
    seen_running: dict[int, int] = field(default_factory=dict)  # the most, of each friendly group
