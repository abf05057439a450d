"""The questions that turn a verb into a whole action: which, where, how many."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import Any, NamedTuple, cast

from command.base.compass import Point, direction_of
from command.base.errors import InputError
from command.knowledge.view import GroupReport, Sighting, View
from command.orders import order as orders
from command.orders.conditions import GroupIs, Test
from command.orders.grammar import parse_order
from command.orders.names import LONGEST_NAME, fold
from command.orders.order import FORMATIONS, Action, Portion
from command.orders.sentence import action_words, condition_words
from command.orders.titles import written
from command.scenario.deployment import middle_of
from command.ui.play.ordering.reach import living_groups
from command.ui.toolkit.phrases import ago, group_key, headcount

_FORMATION_KEYS = dict(zip(FORMATIONS, "lcwob", strict=True))
_SHARES = (("h", "half", 50), ("t", "a third", 33), ("q", "a quarter", 25))
_WHEELS = ("l", "left", -90), ("r", "right", 90), ("a", "half left", -45), ("d", "half right", 45)
_LIST_KEYS = "123456789abcdefghimnopqrstuvwxyz"
_SECONDS = ("t", 10), ("h", 30), ("m", 60)
_CONDITIONS = {
    "s": "enemy in sight",
    "n": "enemy within 100 m",
    "c": "enemy within 40 m",
    "a": "we are attacked",
    "u": "we are under fire",
    "l": "we are losing",
    "e": "arrows below 3",
}
_REACTIONS = {
    "c": "when enemy within 40 m then charge",
    "w": "when enemy within 40 m then withdraw",
    "b": "when enemy riders within 60 m then form box",
    "s": "when we are surrounded then form box",
    "g": "when we are losing then give ground",
    "f": "when we are wavering then withdraw",
    "p": "when fleeing enemy within 60 m then charge",
}

HORN_KEYS = {"f5": 1, "f6": 2, "f7": 3}
# The keys that begin an order, and the letter of each in the list of every order.
VERB_KEYS = {key: key for key in "acdeftwru()%*^#."}
VERB_KEYS |= {"/": "s", "&": "m", "y": "i", "!": "h", "delete": "x"}


class Option(NamedTuple):
    key: str
    label: str
    then: "Step"


@dataclass(frozen=True)
class Choice:
    title: str
    options: Sequence[Option]

    def picked(self, key: str, row: int) -> Option | None:
        """The option that a key or a click stands for, with `row` lit."""
        keys = {f"option {index}": each for index, each in enumerate(self.options)}
        keys |= {each.key: each for each in reversed(self.options)}
        return self.options[row] if key == "enter" else keys.get(key)

    def row_after(self, row: int, step: Point) -> int:
        return (row + (step[1] > 0) - (step[1] < 0)) % len(self.options)

    def require_options(self) -> None:
        if not self.options:
            raise InputError(f"{self.title}: you know of none")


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
class Cued:
    """Asks for an action that is to be done on a horn, or when a condition holds."""

    cue: orders.Wait
    then: Choice


Step = Choice | Place | Typed | Cued | Action


def verbs(view: View, groups: Sequence[GroupReport], behaviours: Sequence[str]) -> list[Option]:
    """Every order that these groups can be given."""
    blasts = [Option(str(horn), f"horn {horn}", orders.Blast(horn)) for horn in orders.HORNS]
    return [
        *plan_steps(view, groups, behaviours),
        Option("x", "cancel plan", orders.Cancel()),
        Option("s", "split…", _split(view, groups)),
        Option("g", "give men to…", _give(view, groups)),
        Option("m", "merge…", _merge(view, groups)),
        Option("b", "sound the horn…", Choice("Sound", blasts)),
    ]


def plan_steps(
    view: View, groups: Sequence[GroupReport], behaviours: Sequence[str]
) -> list[Option]:
    """The orders that can be part of a plan."""
    manoeuvres = _manoeuvres(view, groups)
    styles = [(name, orders.ActAs(name)) for name in behaviours]
    in_line = _going("Advance in line", orders.Advance(in_line=True))
    return [
        *manoeuvres,
        *[Option("l", "advance in line…", in_line)] * (len(groups) > 1),
        Option(".", "wait…", _waits(view, groups)),
        Option("h", "on hearing the horn…", _on_horn(manoeuvres)),
        Option("#", "when…", _reactions(view, groups, manoeuvres)),
        Option("p", "report", orders.Report()),
        Option("i", "use initiative, as…", _listed("Act as", styles)),
    ]


def reaction(cue: orders.Wait | None, action: Action) -> Action:
    """An action, put off until a cue if there is one."""
    if cue is None:
        return action
    then = cast(Any, action)
    return orders.When(cue.until, then) if cue.until else orders.OnHorn(then, cue.horn or 1)


def ride_with(view: View) -> Choice:
    return Choice("Ride with", _others(view, (), "{}", orders.Follow))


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
        Option("^", "follow or support…", _follow(view, groups)),
    ]


def _target(view: View, enemy: Sighting) -> tuple[str, Step]:
    label = f"{written(enemy.name)} {headcount(enemy.count, False)}, {ago(view.time - enemy.time)}"
    return label, orders.Attack(fold(enemy.name))


def _going(title: str, plain: orders.Advance | orders.Charge | orders.Withdraw) -> Place:
    return Place(
        title, lambda to: replace(plain, to=to), lambda way: replace(plain, direction=way), plain
    )


def _listed(title: str, entries: Sequence[tuple[str, Step]]) -> Choice:
    keys = _LIST_KEYS.ljust(len(entries))
    return Choice(title, [Option(key, *entry) for key, entry in zip(keys, entries, strict=False)])


def _cued(cue: orders.Wait, title: str, manoeuvres: Sequence[Option], *more: Option) -> Cued:
    """Lists what can be done on a cue. A march is straight on, unless it is then aimed."""
    plain = [
        Option(key, action_words(then.plain), then.plain)
        if isinstance(then, Place) and then.plain
        else Option(key, label, then)
        for key, label, then in manoeuvres
    ]
    aimed = [each for each in manoeuvres if isinstance(each.then, Place) and each.then.plain]
    go = Option("g", "go to a place…", Choice(title, aimed))
    return Cued(cue, Choice(title, [*more, *plain, go]))


def _on_horn(manoeuvres: Sequence[Option]) -> Cued:
    def on(horn: int, *more: Option) -> Cued:
        return _cued(orders.Wait(horn=horn), f"On horn {horn}", manoeuvres, *more)

    return on(1, *(Option(str(horn), f"on horn {horn}, instead…", on(horn)) for horn in (2, 3)))


def _read(words: str) -> Any:
    return parse_order(f"all: {words}").action


def _conditions(
    view: View, groups: Sequence[GroupReport], then: Callable[[orders.Wait], Step]
) -> list[Option]:
    def of_another(key: str, state: str) -> Option:
        def wait(name: str) -> Step:
            return then(orders.Wait(until=((Test(GroupIs(name, state)),),)))

        others = Choice("Which", _others(view, groups, f"{{}} is {state}", wait))
        return Option(key, f"a group is {state}…", others)

    own = [
        Option(key, text, then(_read(f"wait until {text}"))) for key, text in _CONDITIONS.items()
    ]
    return [*own, of_another("f", "fighting"), of_another("w", "wavering")]


def _waits(view: View, groups: Sequence[GroupReport]) -> Choice:
    horns = [Option(str(n), f"for horn {n}", orders.Wait(horn=n)) for n in orders.HORNS]
    times = [Option(key, f"{n} seconds", orders.Wait(seconds=n)) for key, n in _SECONDS]
    until = [o._replace(label=f"until {o.label}") for o in _conditions(view, groups, lambda w: w)]
    return Choice("Wait", [*horns, *times, *until])


def _reactions(view: View, groups: Sequence[GroupReport], manoeuvres: Sequence[Option]) -> Choice:
    def relief(name: str) -> Step:
        return orders.When(((Test(GroupIs(name, "wavering")),),), orders.Relieve(name))

    def then(cue: orders.Wait) -> Step:
        return _cued(cue, f"When {condition_words(cue.until or ())}", manoeuvres)

    common = [
        Option(key, words.removeprefix("when ").replace(" then", ":"), _read(words))
        for key, words in _REACTIONS.items()
    ]
    other = Option("o", "something else…", Choice("When", _conditions(view, groups, then)))
    return Choice("When", [*common, *_others(view, groups, "{} wavers: relieve it", relief), other])


def _follow(view: View, groups: Sequence[GroupReport]) -> Choice:
    helped = _others(view, groups, "{}", partial(orders.Follow, supports=True))
    me = Option("0", "you", orders.Follow(orders.ME))
    support = Option("s", "support: follow, and relieve…", Choice("Support", helped))
    return Choice("Follow", [*_others(view, groups, "{}", orders.Follow), me, support])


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
        Option(group_key(index), words.format(written(group.name)), then(fold(group.name)))
        for index, group in others
        if group.name not in [each.name for each in groups]
    ]


def _unused_name(view: View, parent: str) -> str:
    """A name that no group has, and that no split still on its way has claimed."""
    stem = fold(parent)[: LONGEST_NAME - 4].rstrip("0123456789 ") or "group"
    taken = {fold(group.name) for group in view.groups}
    names = (name for number in count(2) if (name := f"{stem} {number}") not in taken)
    return next(name for name in names if not any(f" as {name}" in o.say for o in view.orders))
