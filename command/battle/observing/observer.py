"""Reads a battle's staff records for those outside battle/. It changes nothing."""

from typing import NamedTuple

from command.base.compass import Point
from command.battle.battle import Battle
from command.battle.belief.raider_news import place_report, raider_report
from command.battle.judging.survivors import Survivors, survivors_of
from command.battle.saves.digests import field_digests
from command.battle.state.raider_lookup import places_of
from command.battle.state.tasks import OWN, Status
from command.knowledge.view import (
    Event,
    GroupReport,
    OrderState,
    PlaceReport,
    RaiderReport,
    Sighting,
)
from command.orders.order import Blast, Planned, Via, cue_of, steps_of
from command.orders.sentence import action_words, shouted_words
from command.sim.staff import carries


class OrderFacts(NamedTuple):
    """What is fixed about an order once it has been given."""

    tick: int
    side: int
    say: str
    words: str  # as it is shouted
    via: Via
    carried: int  # metres
    to: Point | None
    refusal: str | None
    horn: int | None  # the signal, if it is one


class PartFacts(NamedTuple):
    """How one group's part in an order stands now."""

    group: int  # its index on its side
    status: Status
    reason: str | None
    known: OrderState  # to the commander
    reached: bool
    rider: int | None  # the row of the messenger who is out with it


class PlanFacts(NamedTuple):
    """What is fixed about one group's plan or standing reaction."""

    order: int
    side: int
    group: int  # its index on its side
    words: str
    steps: list[str]
    cue: bool  # it is a reaction
    horn: int | None  # the signal that is its cue


class PlanState(NamedTuple):
    """How far that has truly got."""

    reached: bool
    step: int  # -1 before the first
    since: int  # the tick at which that began
    status: Status
    reason: str | None


class CommanderFacts(NamedTuple):
    """Where a commander is, and what he believes."""

    row: int  # -1 if the side has none
    voice: int  # metres
    groups: tuple[GroupReport, ...]
    enemies: tuple[Sighting, ...]
    raiders: RaiderReport | None


class Observer:
    def __init__(self, battle: Battle) -> None:
        self._state, self._staff = battle._state, battle._state.staff

    @property
    def tick(self) -> int:
        return self._state.tick

    @property
    def result(self) -> tuple[int | None, str | None]:
        """The winning side, and the ending."""
        return self._staff.winner, self._staff.ending

    @property
    def conceded(self) -> int | None:
        """The side that gave the battle up, if one did."""
        return self._staff.conceded

    @property
    def player(self) -> int | None:
        """The side that a player commands, or else the one that he has handed over."""
        generals = [side.general for side in self._state.setup.sides]
        return generals.index("player") if "player" in generals else self._staff.delegated

    @property
    def was_delegated(self) -> bool:
        """Whether a player has ever handed his side over."""
        return self._staff.delegated is not None

    @property
    def order_count(self) -> int:
        return len(self._staff.orders)

    def order(self, number: int) -> OrderFacts:
        given = self._staff.orders[number]
        words = shouted_words(given.order.action) if given.order and given.tasks else ""
        refusal = given.reason if given.status == "refused" else None
        horn = (
            given.order.action.horn
            if given.order and isinstance(given.order.action, Blast)
            else None
        )
        sent = given.via, given.carried, given.to
        return OrderFacts(given.tick, given.side, given.say, words, *sent, refusal, horn)

    def parts(self, order: int) -> list[PartFacts]:
        riders = {number: ride.row for ride in self._staff.rides for number in ride.carried}
        tasks = {number: self._staff.tasks[number] for number in self._staff.orders[order].tasks}
        sides = self._state.side_count
        return [
            PartFacts(t.group // sides, t.status, t.reason, t.known, t.reached, riders.get(number))
            for number, t in tasks.items()
        ]

    @property
    def task_count(self) -> int:
        return len(self._staff.tasks)

    def plans(self, first: int) -> dict[int, PlanFacts]:
        """Those that commanders have given, by the number of each one's task, from one on."""
        found = {}
        for number, task in enumerate(self._staff.tasks[first:], first):
            if isinstance(task.action, Planned) and task.order != OWN and task.parent is None:
                group, side = divmod(task.group, self._state.side_count)
                steps, cue = [*map(action_words, steps_of(task.action))], cue_of(task.action)
                told = action_words(task.action), steps, bool(cue), cue.horn if cue else None
                found[number] = PlanFacts(task.order, side, group, *told)
        return found

    def plan_progress(self, number: int) -> PlanState:
        task = self._staff.tasks[number]
        step, since = (task.plan.step, task.plan.since) if task.plan else (-1, 0)
        return PlanState(task.reached, step, since, task.status, task.reason)

    def log(self, side: int) -> tuple[Event, ...]:
        return tuple(self._staff.sides[side].events)

    def group_names(self, side: int) -> list[str]:
        return [group.name for group in self._state.groups_of(side)]

    def leaders(self) -> list[int]:
        """The rows of all lieutenants."""
        return [group.leader for group in self._staff.groups.values() if group.leader >= 0]

    def commander(self, side: int) -> CommanderFacts:
        state, known = self._state, self._staff.sides[side]
        if not state.sides[side].has_commander:
            return CommanderFacts(-1, 0, (), (), None)
        row = state.commander(side)
        voice = carries(state.w, row, False) if state.is_on_field(row) else 0
        reports = tuple(known.groups.values()), tuple(known.enemies.values())
        return CommanderFacts(row, voice, *reports, raider_report(state, side))

    def places(self) -> tuple[PlaceReport, ...]:
        """Those that raiders may go to, as they truly are."""
        indexes = range(len(places_of(self._state)))
        return tuple(place_report(self._state, index, "seen") for index in indexes)

    def digests(self) -> dict[str, int]:
        return field_digests(self._state)

    def survivors(self) -> Survivors:
        return survivors_of(self._state)
