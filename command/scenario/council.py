"""What a commander settles before a battle: where each group stands, and what it is to do."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from command.base.compass import Point
from command.base.errors import InputError, suggest
from command.general.behaviour.library import AUTO, load_behaviours
from command.general.estimates.geometry import gap
from command.orders import order as orders
from command.orders.checks import MOST_REACTIONS, check_beforehand, check_order
from command.orders.grammar import parse_order
from command.orders.names import fold
from command.orders.order import Action
from command.orders.sentence import action_words
from command.rules.rules import Rules
from command.scenario.deployment import (
    Field,
    check_on_map,
    group_box,
    group_tiles,
    middle_of,
    post_behind,
    usual_depth,
)
from command.scenario.files.sentences import spelling_of
from command.scenario.placing import find_room, in_place_of
from command.scenario.setup import GroupSetup, Setup, SideSetup
from command.terrain.ground import Ground
from command.terrain.needs import Box, overlaps

_MOST_LEEWAY = 60  # metres by which a scenario's group may be moved
_SHARE_OF_GAP = 0.2  # of the way to an enemy or an objective, at the most


@dataclass(frozen=True)
class Posting:
    """Where one group stands, and what it has been told. The fields are a GroupSetup's."""

    at: Point
    facing: int
    formation: orders.Formation
    depth: int
    behaviour: str | None = None
    plan: tuple[str, ...] = ()


@dataclass(frozen=True)
class Decisions:
    """All that the player has decided. A campaign saves it."""

    postings: dict[str, Posting] = field(default_factory=dict)
    commander: Point | None = None  # None: behind the middle of the army


def posting_of(group: GroupSetup) -> Posting:
    return Posting(**{each.name: getattr(group, each.name) for each in fields(Posting)})


class Council:
    """One side's groups on their ground. A change that is refused changes nothing."""

    allowed = True  # False in an ambush, or if nobody has come yet

    def __init__(
        self,
        side: str,
        groups: Sequence[GroupSetup],
        others: Sequence[SideSetup],
        zones: Sequence[Box],
        ground: Ground,
        rules: Rules,
        behaviours: Collection[str],
        later: Sequence[GroupSetup] = (),
    ) -> None:
        """Nobody can be moved between `zones` that do not join. `later` have yet to arrive."""
        self.side, self.zones, self.ground, self.rules = side, zones, ground, rules
        self.behaviours, self.later = sorted(behaviours), later
        self._bare, self._others = {group.name: group for group in groups}, others
        self._names = frozenset(fold(group.name) for group in (*groups, *later))
        self.decisions = Decisions()

    def usual(self) -> Decisions:
        """How the army stands if the player changes nothing."""
        raise NotImplementedError

    def reset(self) -> None:
        self.decisions = self.usual()

    @property
    def groups(self) -> tuple[GroupSetup, ...]:
        """The groups as they now stand."""
        return tuple(self._group(*each) for each in self.decisions.postings.items())

    @property
    def commander(self) -> Point:
        if self.decisions.commander:
            return self.decisions.commander
        behind = post_behind(self.groups, self.rules, self.zones[0])
        return self._field(self.groups).free_tile_near(behind)

    def zone_round(self, at: Point | None = None) -> NDArray[np.bool_]:
        """The tiles, [y, x], to which whoever stands at a place may be moved; or else all such."""
        joined = [box for box in self.zones if at is None or overlaps(box, (*at, *at))]
        joined = joined or list(self.zones)
        for box in joined:  # which grows as it goes
            joined += [each for each in self.zones if each not in joined and overlaps(box, each)]
        inside = np.zeros(self.ground.tiles.shape, bool)
        for left, top, right, bottom in joined:
            inside[max(0, top) : bottom + 1, max(0, left) : right + 1] = True
        return inside

    def place(
        self,
        group: str,
        at: Point | None = None,
        facing: int | None = None,
        formation: orders.Formation | None = None,
        depth: int | None = None,
    ) -> None:
        """Moves, turns or re-forms a group. All of it must stand in the zone, on free ground."""
        name = self._name(group)
        old, count = self.decisions.postings[name], self._bare[name].count
        if depth is None and formation not in (None, old.formation):
            depth = usual_depth(formation or old.formation, count)
        new = replace(
            old,
            at=at or old.at,
            facing=old.facing if facing is None else facing % 8,
            formation=formation or old.formation,
            depth=old.depth if depth is None else min(max(depth, 1), count),
        )
        self._change({name: new})

    def swap(self, one: str, other: str) -> None:
        """Has two groups change places. Each keeps its plan."""
        pair = [
            self._group(name, self.decisions.postings[name])
            for name in map(self._name, (one, other))
        ]
        if pair[0].name == pair[1].name:
            raise InputError(f"'{pair[0].name}' cannot change places with itself")
        field, postings = self._field([group for group in self.groups if group not in pair]), {}
        if self.decisions.commander:
            field.place_commander(self.side, self.decisions.commander)
        for group, old in sorted((pair, pair[::-1]), key=lambda each: -each[0].count):
            wanted = in_place_of(group, old, self.rules)
            moved = find_room(field, wanted, self.zone_round(group.at), self.rules)
            field.place_group(self.side, moved)
            postings[group.name] = posting_of(moved)
        self._change(postings)

    def place_commander(self, at: Point) -> None:
        self._refuse_if_ambushed()
        self._require_in_zone("you", np.array([at]), self.commander)
        self._field(self.groups).place_commander(self.side, at)
        self.decisions = replace(self.decisions, commander=at)

    def orders_of(self, group: str) -> tuple[Action, ...]:
        """What a group will know from the start: its plan, and its standing reactions."""
        told = self.decisions.postings[self._name(group)].plan
        return tuple(self.read(f'"{group}": {words}').action for words in told)

    def set_orders(self, told: Mapping[str, Sequence[Action]]) -> None:
        """Replaces all that each of some groups was to know from the start."""
        postings, named = self.decisions.postings, {self._name(n): told[n] for n in told}
        self._change({n: replace(postings[n], plan=self._vetted(n, named[n])) for n in named})

    def forget(self, group: str) -> None:
        """Takes away a group's plan and its behaviour."""
        name = self._name(group)
        self._change({name: replace(self.decisions.postings[name], behaviour=None, plan=())})

    def read(self, say: str) -> orders.Order:
        return parse_order(say, self._names)

    def brief(self, say: str) -> None:
        """Takes an order as it would be typed in battle. `face` and `form` are done at once."""
        order = self.read(say)
        if order.who == (orders.ME,):
            raise InputError("your own orders must wait for the battle", remedy="Name a group.")
        names = list(self._bare if order.who == (orders.ALL,) else map(self._name, order.who))
        postings = self.decisions.postings
        x, y = middle_of([(postings[name].at, self._bare[name].count) for name in names])
        offsets = {name: (postings[name].at[0] - x, postings[name].at[1] - y) for name in names}
        self._change({name: self._briefed(name, order, offsets[name]) for name in names})

    def _briefed(self, name: str, order: orders.Order, offset: Point) -> Posting:
        posting, action = self.decisions.postings[name], order.action
        if isinstance(action, orders.Cancel):
            return replace(posting, plan=())
        if isinstance(action, orders.Face):
            return replace(posting, facing=action.direction)
        if isinstance(action, orders.Form):
            depth = usual_depth(action.formation, self._bare[name].count)
            return replace(posting, formation=action.formation, depth=depth)
        check_beforehand(order)
        self._check_order(name, action)
        if isinstance(action, orders.ActAs):
            return replace(posting, behaviour=action.behaviour)
        moved = with_steps(action, [self._moved(s, offset) for s in orders.steps_of(action)])
        return replace(posting, plan=self._vetted(name, with_order(self.orders_of(name), moved)))

    def _moved(self, step: Action, offset: Point) -> Action:
        """Groups that are sent to one place keep their array about it."""
        if (place := orders.place_in(step)) is None:
            return step
        x, y = np.clip(np.add(place, offset), 0, (self.ground.width - 1, self.ground.height - 1))
        return replace(cast(Any, step), to=(int(x), int(y)))

    def _vetted(self, name: str, told: Sequence[Action]) -> tuple[str, ...]:
        """The words for some orders. Those that the group has already are kept as written."""
        written = dict(zip(self.orders_of(name), self.decisions.postings[name].plan, strict=True))
        for action in (each for each in told if each not in written):
            self._check_order(name, action)
        check_reactions(told)
        return tuple(written.get(action) or action_words(action) for action in told)

    def _check_order(self, name: str, action: Action) -> None:
        order = orders.Order((fold(name),), action)
        check_order(order)
        check_beforehand(order)
        for other, is_enemy in orders.names_in(action):
            if not is_enemy and other not in self._names:
                spelling_of("group", other.removeprefix("the "), self._names)
        for step in orders.steps_of(action):
            if place := orders.place_in(step):
                check_on_map(place, self.ground)
            if isinstance(step, orders.Split | orders.Transfer):
                raise InputError("changing the groups must wait for the battle")
            if isinstance(step, orders.ActAs) and step.behaviour not in (AUTO, *self.behaviours):
                cause = f"there is no behaviour called '{step.behaviour}'"
                raise InputError(cause, remedy=suggest(step.behaviour, self.behaviours))

    def _group(self, name: str, posting: Posting) -> GroupSetup:
        return replace(self._bare[name], **vars(posting))

    def _change(self, postings: dict[str, Posting]) -> None:
        self._refuse_if_ambushed()
        decisions, moved = self.decisions, []
        for name, posting in postings.items():
            old = decisions.postings[name]
            if replace(posting, behaviour=old.behaviour, plan=old.plan) != old:
                tiles = group_tiles(self._group(name, posting), self.rules)
                self._require_in_zone(f"'{name}'", tiles, old.at)
                moved.append(name)
        changed = replace(decisions, postings=decisions.postings | postings)
        if moved:
            self._check_room(changed, last=moved)
        self.decisions = changed

    def _check_room(self, decisions: Decisions, last: Collection[str] = ()) -> None:
        """The `last` groups are placed last, to take the blame."""
        if list(decisions.postings) != list(self._bare):
            raise InputError("the deployment is for other groups")
        names = sorted(decisions.postings, key=lambda name: name in last)
        field = self._field([self._group(name, decisions.postings[name]) for name in names])
        if decisions.commander:
            field.place_commander(self.side, decisions.commander)

    def _field(self, groups: Sequence[GroupSetup]) -> Field:
        field = Field(self.ground, self.rules)
        for side in self._others:
            for group in side.groups:
                field.place_group(side.name, group)
        for side in self._others:
            field.place_commander(side.name, side.commander)
        for group in groups:
            field.place_group(self.side, group)
        return field

    def _require_in_zone(self, who: str, tiles: NDArray[np.int64], start: Point) -> None:
        on_map = (tiles >= 0).all() and (tiles < (self.ground.width, self.ground.height)).all()
        if not (on_map and self.zone_round(start)[tiles[:, 1], tiles[:, 0]].all()):
            raise InputError(f"{who} would stand outside your ground")

    def _refuse_if_ambushed(self) -> None:
        if not self.allowed:
            raise InputError("you are ambushed, and there is no time to deploy")

    def _name(self, group: str) -> str:
        return spelling_of("group", group, self._bare)


class ScenarioCouncil(Council):
    """For any Setup. The side starts as it is written, and may be moved a little way."""

    def __init__(self, setup: Setup, side: str) -> None:
        self._setup, self._own = setup, setup.sides[setup.side_index(side)]
        present = [replace(each, groups=_present(each)) for each in setup.sides]
        groups, others = _present(self._own), [each for each in present if each.name != side]
        later = [group for group in self._own.groups if group not in groups]
        zones, behaviours = _zones(setup, self._own, others), load_behaviours(setup.behaviours)
        super().__init__(side, groups, others, zones, setup.ground, setup.rules, behaviours, later)
        self.allowed = bool(groups)
        self.reset()

    def usual(self) -> Decisions:
        postings = {name: posting_of(group) for name, group in self._bare.items()}
        return Decisions(postings, self._own.commander)

    def setup(self) -> Setup:
        """The battle, as now deployed and planned."""
        now = {group.name: group for group in self.groups}
        groups = tuple(now.get(group.name, group) for group in self._own.groups)
        own = replace(self._own, groups=groups, commander=self.commander)
        sides = tuple(own if side is self._own else side for side in self._setup.sides)
        return replace(self._setup, sides=sides)


def with_order(told: Sequence[Action], new: Action) -> tuple[Action, ...]:
    """A group's orders with one more, in place of any that it could not stand beside."""

    def role(action: Action) -> object:
        return orders.cue_of(action) or orders.takes_over(action) or action

    if role(new) not in map(role, told):
        return (*told, new)
    return tuple(dict.fromkeys(new if role(old) == role(new) else old for old in told))


def with_steps(action: Action | None, steps: Sequence[Action]) -> Action:
    """An order of these steps, which waits for the same cue as `action` if that has one."""
    then: Any = steps[0] if len(steps) == 1 else orders.Plan(cast(Any, tuple(steps)))
    return replace(action, then=then) if isinstance(action, orders.Reaction) else then


def check_reactions(told: Sequence[Action]) -> None:
    if sum(bool(orders.cue_of(a)) or not orders.takes_over(a) for a in told) > MOST_REACTIONS:
        cause = f"a group can keep only {MOST_REACTIONS} standing reactions in mind"
        raise InputError(cause, remedy="Take one away first.")


def _present(side: SideSetup) -> tuple[GroupSetup, ...]:
    return tuple(group for group in side.groups if group.arrives is None)


def _zones(setup: Setup, own: SideSetup, others: Sequence[SideSetup]) -> list[Box]:
    """A box round each group and the commander, going a little of the way to enemies and goals."""
    kept_from = [group_box(group, setup.rules) for side in others for group in side.groups]
    kept_from += [(*side.commander, *side.commander) for side in others]
    for goal in setup.objectives:
        if goal.side == own.name and goal.at and goal.kind != "hold":
            kept_from.append(_grown((*goal.at, *goal.at), goal.radius))
    boxes = [group_box(group, setup.rules) for group in _present(own)]
    zones = []
    for box in (*boxes, (*own.commander, *own.commander)):
        nearest = min((gap(box, other) for other in kept_from), default=math.inf)
        zones.append(_grown(box, int(min(_MOST_LEEWAY, nearest * _SHARE_OF_GAP))))
    return zones


def _grown(box: Box, metres: int) -> Box:
    return box[0] - metres, box[1] - metres, box[2] + metres, box[3] + metres
