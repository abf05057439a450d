"""The questions that turn a verb into a whole action: which, where, how many."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import NamedTuple

from command.base.compass import Point, direction_of
from command.knowledge.view import GroupReport, Sighting, View
from command.orders import order as orders
from command.orders.names import LONGEST_NAME, fold
from command.orders.order import FORMATIONS, Action, Portion
from command.scenario.deployment import middle_of
from command.ui.play.ordering.reach import living_groups
from command.ui.toolkit.phrases import ago, group_key, headcount

_FORMATION_KEYS = dict(zip(FORMATIONS, "lcwob", strict=True))
_SHARES = (("h", "half", 50), ("t", "a third", 33), ("q", "a quarter", 25))
_WHEELS = ("l", "left", -90), ("r", "right", 90), ("a", "half left", -45), ("d", "half right", 45)
_LIST_KEYS = "123456789abcdefghimnopqrstuvwxyz"


class Option(NamedTuple):
    key: str
    label: str
    then: "Step"


@dataclass(frozen=True)
class Choice:
    title: str
    options: Sequence[Option]


@dataclass(frozen=True)
class Place:
    """Asks for a spot or a direction. `plain` is what Enter alone gives."""

    title: str
    at: Callable[[Point], Action]
    towards: Callable[[int], Action]
    plain: Action | None = None


@dataclass(frozen=True)
class Typed:
    """Opens the typed line, with the sentence begun."""

    words: str


@dataclass(frozen=True)
class OnHornChoice:
    """Asks for an action that is to be done on hearing the horn."""

    then: Choice


Step = Choice | Place | Typed | OnHornChoice | Action


def verbs(view: View, groups: Sequence[GroupReport], behaviours: Sequence[str]) -> list[Option]:
    """Every order that these groups can be given."""
    manoeuvres = _manoeuvres(view, groups)
    styles = [(name, orders.ActAs(name)) for name in behaviours]
    return [
        *manoeuvres,
        Option("p", "report", orders.Report()),
        Option("s", "split…", _split(view, groups)),
        Option("g", "give men to…", _give(view, groups)),
        Option("m", "merge…", _merge(view, groups)),
        Option("i", "use initiative, as…", _listed("Act as", styles)),
        Option("h", "on hearing the horn…", OnHornChoice(_signals(manoeuvres))),
        Option("b", "sound the horn", orders.Blast()),
    ]


def ride() -> Place:
    return Place("Ride", lambda to: orders.Advance(to), lambda way: orders.Advance(direction=way))


def centre(groups: Sequence[GroupReport]) -> Point:
    return middle_of([(group.at, group.count + 1) for group in groups])


def bearing(groups: Sequence[GroupReport], to: Point) -> int:
    x, y = centre(groups)
    return direction_of(to[0] - x, to[1] - y)


def _manoeuvres(view: View, groups: Sequence[GroupReport]) -> list[Option]:
    forms = [Option(key, shape, orders.Form(shape)) for shape, key in _FORMATION_KEYS.items()]
    targets = [_target(view, enemy) for enemy in view.enemies if enemy.morale != "gone"]
    wheels = [Option(key, label, orders.Wheel(degrees)) for key, label, degrees in _WHEELS]
    face = Place("Face", lambda to: orders.Face(bearing(groups, to)), orders.Face)
    return [
        Option("a", "advance…", _going("Advance", orders.Advance())),
        Option("c", "charge…", _going("Charge", orders.Charge())),
        Option("d", "defend: hold this ground", orders.Hold()),
        Option("e", "engage an enemy…", _listed("Attack", targets)),
        Option("f", "form…", Choice("Form", forms)),
        Option("t", "turn to face…", face),
        Option("w", "withdraw…", _going("Withdraw", orders.Withdraw())),
        Option("r", "rally", orders.Rally()),
        Option("u", "run…", _going("Run", orders.Advance(run=True))),
        Option("y", "fire at will", orders.Shoot(at_will=True)),
        Option("n", "hold fire", orders.Shoot(at_will=False)),
        Option("(", "give ground", orders.GiveGround()),
        Option(")", "wheel…", Choice("Wheel", wheels)),
        Option("%", "relieve…", Choice("Relieve", _others(view, groups, "{}", orders.Relieve))),
        Option("*", "skirmish", orders.Skirmish()),
    ]


def _target(view: View, enemy: Sighting) -> tuple[str, Step]:
    label = f"{enemy.name} {headcount(enemy.count, False)}, {ago(view.time - enemy.time)}"
    return label, orders.Attack(fold(enemy.name))


def _going(title: str, plain: orders.Advance | orders.Charge | orders.Withdraw) -> Place:
    return Place(
        title, lambda to: replace(plain, to=to), lambda way: replace(plain, direction=way), plain
    )


def _listed(title: str, entries: Sequence[tuple[str, Step]]) -> Choice:
    keys = _LIST_KEYS.ljust(len(entries))
    return Choice(title, [Option(key, *entry) for key, entry in zip(keys, entries, strict=False)])


def _signals(manoeuvres: Sequence[Option]) -> Choice:
    """Lists what can be done on the horn. A march is straight on, unless it is then aimed."""
    plain = [
        Option(key, label.removesuffix("…"), then.plain)
        if isinstance(then, Place) and then.plain
        else Option(key, label, then)
        for key, label, then in manoeuvres
    ]
    aimed = [each for each in manoeuvres if isinstance(each.then, Place) and each.then.plain]
    title = "On the horn's blast"
    return Choice(title, [*plain, Option("g", "go to a place…", Choice(title, aimed))])


def _portions(verb: str, words: str, then: Callable[[Portion], Step]) -> list[Option]:
    shares = [
        Option(key, words.format(label), then(Portion(percent=share)))
        for key, label, share in _SHARES
    ]
    return [*shares, Option("n", "a number, or a kind of troops…", Typed(verb))]


def _split(view: View, groups: Sequence[GroupReport]) -> Choice:
    name, half = _unused_name(view, groups[0].name), Portion(percent=50)
    shares = _portions("split", "{}, as a new group", lambda part: orders.Split(part, name))
    sent = _others(view, groups, "half, to join {}", partial(orders.Transfer, half))
    return Choice("Split off", [*shares, *sent])


def _give(view: View, groups: Sequence[GroupReport]) -> Choice:
    def whom(part: Portion) -> Choice:
        return Choice("Send them to", _others(view, groups, "{}", partial(orders.Transfer, part)))

    return Choice("Send", _portions("send", "{}", whom))


def _merge(view: View, groups: Sequence[GroupReport]) -> Step:
    if len(groups) > 1:
        return orders.Merge(fold(groups[0].name))
    # The composer adds the group that the merged one is named after.
    return Choice("Merge into", _others(view, groups, "{}", orders.Merge))


def _others(
    view: View, groups: Sequence[GroupReport], words: str, then: Callable[[str], Step]
) -> list[Option]:
    """Returns an option for each other group, on the digit that picks it everywhere else."""
    others = [(index, view.groups[index]) for index in living_groups(view)]
    return [
        Option(group_key(index), words.format(group.name), then(fold(group.name)))
        for index, group in others
        if group not in groups
    ]


def _unused_name(view: View, parent: str) -> str:
    """A name that no group has, and that no split still on its way has claimed."""
    stem = fold(parent)[: LONGEST_NAME - 4].rstrip("0123456789 ") or "group"
    taken = {fold(group.name) for group in view.groups}
    names = (name for number in count(2) if (name := f"{stem} {number}") not in taken)
    return next(name for name in names if not any(f" as {name}" in o.say for o in view.orders))
