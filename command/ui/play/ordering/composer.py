"""Builds orders from keys and clicks: who, then what, then where."""

from collections.abc import Sequence
from dataclasses import replace

from command.base.compass import Point, ahead, direction_of, distance
from command.knowledge.view import GroupReport, View
from command.orders import order as orders
from command.orders.names import fold
from command.orders.order import ALL, ME, Action, Advance, Order, Via
from command.ui.keymap import Keymap, latin
from command.ui.play.ordering.reach import in_earshot, living_groups
from command.ui.play.ordering.steps import (
    Choice,
    Cued,
    Place,
    Step,
    Typed,
    bearing,
    centre,
    reaction,
)
from command.ui.toolkit.gestures import VI, movement

_BEHIND_METRES, _DEEPEST_METRES = 12, 40
VIAS: tuple[Via, ...] = ("shout", "horn", "messenger")
DIRECTION_KEYS = {key: way for keys in ("89632147", "n e s w") for way, key in enumerate(keys)}


def usual_key(keymap: Keymap, step: Choice | Place | None, pressed: str) -> str:
    """Returns the default key for one that may be rebound. Lists and the compass keep theirs."""
    letter, usual = latin(pressed), keymap.meaning(pressed)
    if isinstance(step, Choice):
        listed = [option.key for option in step.options]
        if letter in listed:
            return letter
        return VI.get(usual, "" if usual in listed else usual)
    if isinstance(step, Place) and not movement(usual):
        return letter if letter in DIRECTION_KEYS else "" if usual in DIRECTION_KEYS else usual
    return usual


class Composer:
    def __init__(self) -> None:
        self.chosen: list[int] = []  # indices into View.groups; none means the whole army
        self.via: Via = "shout"
        self.step: Choice | Place | None = None
        self.row = 0  # of a Choice
        self.cursor: Point | None = None  # of a Place; None until it is moved
        self.anchor: Point | None = None  # the left end of a line being laid out
        self.for_me = False
        self._cue: orders.Wait | None = None  # of a reaction that is being put together

    def groups(self, view: View) -> list[GroupReport]:
        return [view.groups[index] for index in self.chosen or living_groups(view)]

    def who(self, view: View) -> tuple[str, ...]:
        if self.for_me:
            return (ME,)
        return tuple(fold(view.groups[index].name) for index in self.chosen) or (ALL,)

    def choose(self, index: int, add: bool = False) -> None:
        if not add:
            self.chosen = [index]
        elif index in self.chosen:
            self.chosen.remove(index)
        else:
            self.chosen.append(index)

    def cancel(self) -> None:
        self.step = self.cursor = self.anchor = self._cue = None
        self.for_me = False

    def start_point(self, view: View) -> Point:
        groups = self.groups(view)
        if not groups:
            return view.at
        if self.for_me:
            return view.at if any(in_earshot(view, each) for each in groups) else _behind(groups)
        return ahead(centre(groups), groups[0].facing, 20)

    def take(self, step: Step, view: View) -> list[Order] | Typed | None:
        """Moves on to a step. Returns the orders once there is nothing more to ask."""
        if isinstance(step, Cued):
            self._cue, step = step.cue, step.then
        if isinstance(step, Choice):
            step.require_options()
        if isinstance(step, Choice | Place):
            self.step, self.row, self.cursor = step, 0, None
            return None
        return step if isinstance(step, Typed) else [self.order(step, view)]

    def order(self, action: Action, view: View, who: tuple[str, ...] | None = None) -> Order:
        who = who or self.who(view)
        if isinstance(action, orders.Blast):
            return Order((ALL,), action, "horn")
        if self.for_me:
            return Order(who, action)
        action = reaction(self._cue, action)
        if isinstance(action, orders.Merge) and ALL not in who and action.name not in who:
            who = (*who, action.name)
        if self.via == "horn" and isinstance(action, Advance) and action.direction is None:
            # A horn can name only a direction.
            groups = self.groups(view)
            way = bearing(groups, action.to) if action.to else groups[0].facing
            action = Advance(direction=way, run=action.run)
        return Order(who, action, self.via)

    @property
    def lays_lines(self) -> bool:
        plain = self.step.plain if isinstance(self.step, Place) else None
        return isinstance(plain, Advance) and not plain.in_line and self.via != "horn"

    def pending(self, view: View) -> list[Order]:
        """What confirming the present step would order."""
        if isinstance(self.step, Choice):
            then = self.step.options[self.row].then
            return [self.order(then, view)] if isinstance(then, Action) else []
        if self.step is None:
            return []
        if self.cursor is None:
            return [self.order(self.step.plain, view)] if self.step.plain else []
        action = self.step.at(self.cursor)
        if isinstance(action, Advance) and self.anchor not in (None, self.cursor):
            assert self.anchor is not None
            parts = lay_line(self.groups(view), self.anchor, self.cursor, action)
            return [self.order(part, view, (fold(group.name),)) for group, part in parts]
        return [self.order(action, view)]


def _behind(groups: Sequence[GroupReport]) -> Point:
    """Returns the spot close behind the middle group, for a commander who has been left behind."""
    middle = centre(groups)
    group = min(groups, key=lambda group: distance(group.at, middle))
    left, top, right, bottom = group.bounds
    depth = min(right - left, bottom - top, _DEEPEST_METRES)
    return ahead(group.at, (group.facing + 4) % 8, depth / 2 + _BEHIND_METRES)


def line_facing(left: Point, right: Point) -> int:
    """Returns the way that men face in a line drawn from its left end to its right."""
    return direction_of(right[1] - left[1], left[0] - right[0])


def lay_line(
    groups: Sequence[GroupReport], left: Point, right: Point, advance: Advance
) -> list[tuple[GroupReport, Advance]]:
    """Shares a line out by head count, in the order the groups stand, so that none cross."""
    dx, dy = right[0] - left[0], right[1] - left[1]
    men, before, parts = sum(group.count + 1 for group in groups), 0.0, []
    for group in sorted(groups, key=lambda group: group.at[0] * dx + group.at[1] * dy):
        share = (group.count + 1) / men
        middle, before = before + share / 2, before + share
        to = round(left[0] + dx * middle), round(left[1] + dy * middle)
        frontage = max(1, round(distance(left, right) * share))
        order = replace(advance, to=to, facing=line_facing(left, right), frontage=frontage)
        parts.append((group, order))
    return parts
