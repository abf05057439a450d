"""The record of each order that has been given, and of each group's part in it."""

from dataclasses import dataclass, field
from typing import Literal

from command.base.compass import Point
from command.knowledge.view import GroupReport, OrderState, Sighting
from command.orders.order import Action, Order, Via

Status = Literal["active", "done", "superseded", "refused", "lost"]
OWN = -1  # in place of an order's id, in a task that a lieutenant gave his own men


@dataclass
class Briefing:
    """What a commander knew of others when he gave an order, as a lieutenant is told it."""

    groups: dict[int, GroupReport] = field(default_factory=dict)
    enemies: dict[int, Sighting] = field(default_factory=dict)


@dataclass
class Station:
    """A group's place among those that were given one order."""

    at: Point  # where the commander believed it to be
    facing: int
    offset: Point = (0, 0)  # from the middle of them all
    front: int = 0  # the way that most of them faced
    slowest: str | None = None  # the kind of troops that sets their pace in line


@dataclass
class PlanProgress:
    """How far a lieutenant has got with a plan or a reaction, as of a tick."""

    tick: int
    step: int = -1  # -1 while a reaction stands waiting for its cue
    since: int = 0  # the tick at which that step began
    child: int | None = None  # the task that carries the step out
    horns: list[int] = field(default_factory=list)  # heard before the step that waits for them
    failures: list[str] = field(default_factory=list)  # why each step that failed did
    rank: int = OWN  # its steps outrank the commander's orders up to this id


@dataclass
class Task:
    """One group's part in an order."""

    group: int
    action: Action
    order: int = OWN
    to: Point | None = None  # the place that the giver meant for this group
    other: int | None = None  # the group to be made, joined, attacked or relieved
    status: Status = "active"
    reason: str | None = None  # why it was refused or lost
    call: int | None = None  # the World's record of its being shouted
    reached: bool = False  # somebody in the group has heard it
    briefed: int = 0  # men given a part in it; until it arrives, the men that it is for
    goal: Point | None = None  # the place that they can get to
    known: OrderState = "shouted"  # its status, as far as the commander knows
    known_reason: str | None = None
    keeps_intent: bool = False  # a lieutenant's move within a skirmish or an assault
    nerve_cost: int | None = None  # of leaving a fight, if it is not the usual
    move_plan: int = 0  # the one that it was laid out as
    shortfall: str | None = None  # why the goal is not the place that was asked for
    checked_at: int | None = None  # the tick at which its progress was last judged
    progress: tuple[int, int, int] | None = None  # how far it had got then; see stalling.py
    met: bool = False  # in an attack: they have fought or shot since it arrived
    hunts: bool = False  # a charge that is after the raiders' warlord, wherever he goes
    repeats: int = 0  # times that it has been found stalled
    station: Station | None = None
    briefing: Briefing | None = None  # until it arrives
    parent: int | None = None  # for a step: the task of its plan
    plan: PlanProgress | None = None  # for a plan or a reaction, once it has arrived
    known_plan: PlanProgress | None = None  # the last that the commander learned of that
    sounded: list[tuple[int, int]] = field(default_factory=list)  # his horns since, and their ticks
    waited: int = 0  # seconds for which it has held back for others in line who stand still

    def end(self, status: Status, reason: str | None = None) -> None:
        """Only the first ending counts."""
        if self.status == "active":
            self.status, self.reason = status, reason


@dataclass
class OrderRecord:
    """An order as a commander gave it. Its index in the staff's list is its id."""

    side: int
    tick: int
    say: str  # his own words, which are only ever shown
    order: Order | None  # None if it was refused outright
    tasks: list[int] = field(default_factory=list)
    carried: int = 0  # metres that his voice or horn carried
    to: Point | None = None
    given_at: Point = (0, 0)  # where he was
    at_council: bool = False  # it was given before the battle
    # For an order with no tasks: one that was refused outright, or was to the commander himself.
    status: Status = "active"
    reason: str | None = None

    @property
    def via(self) -> Via:
        return self.order.via if self.order else "shout"
