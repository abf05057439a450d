"""Asks each side's controller for orders: the AI, the scenario's script, or a user's own object.

Each is shown its commander's View, and its orders go through `dispatch.give_order`. A player does
the same from outside, through `Battle.view` and `Battle.order`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from itertools import islice
from typing import Any, NamedTuple, cast

import numpy as np
from pydantic import TypeAdapter, ValidationError

from command.base.dice import draw
from command.base.errors import InputError
from command.base.words import clock
from command.battle.belief.views import commanders_view, passing_view
from command.battle.judging.moment import Moment
from command.battle.orders.dispatch import give_at_council, give_order, read_order
from command.battle.state.battle_state import BattleState
from command.general.general import General
from command.general.raiders.raider_guard import RaiderGuard
from command.knowledge.controller import ASKING_TICKS, Controller
from command.knowledge.view import View
from command.orders.order import Order
from command.rules.units import TICKS_PER_SECOND, to_ticks
from command.scenario.setup import LEVELS, ScriptedOrder

Choice = Controller | int | str  # a level of the AI; or "player", "script" or "ai"
MOST_ORDERS = 1_000  # in one answer
_ORDER = TypeAdapter(Order)


class Answer(NamedTuple):
    """What a user's controller has said, which is still to be checked."""

    side: str
    who: str  # as an error names it
    orders: list[str | Order]


class Ai:
    """A general, and in a battle with raiders the guard who keeps them off his mind."""

    def __init__(self, state: BattleState, side: int) -> None:
        known, army = state.staff.sides[side], state.setup.sides[side]
        temper = draw(state.setup.seed, "general", side)
        self.general = General(
            state.rules, state.behaviours, army.level, temper, known.memory, army.character
        )
        self.guard = RaiderGuard(state.rules, known.raider_guard) if state.setup.raiders else None
        known.memory = self.general.memory
        known.raider_guard = self.guard.memory if self.guard else None

    def orders(self, view: View) -> list[Order]:
        think = self.general.think if self.general.has_business(view.time) else None
        return self.guard.think(view, think) if self.guard else think(view) if think else []

    def council(self, view: View) -> list[Order]:
        council = self.general.council
        return self.guard.think(view, council) if self.guard else council(view)


class Script:
    """One of the scenario's `[[order]]` tables."""

    def __init__(self, entry: ScriptedOrder) -> None:
        self._say = entry.say

    def orders(self, view: View) -> list[str]:
        return [self._say]


def ais_of(state: BattleState) -> dict[int, Ai]:
    """By side."""
    sides = [side for side, setup in enumerate(state.setup.sides) if setup.general == "ai"]
    return state.cached(Ai, lambda: {side: Ai(state, side) for side in sides})


def ask_ais(state: BattleState) -> None:
    if state.tick % ASKING_TICKS != 1 or state.staff.ending:
        return
    for side, ai in ais_of(state).items():
        # A View is too dear to build for a general who would not read it.
        busy = ai.guard or ai.general.has_business(state.time)
        if state.tick == 1 and ai.general.holds_council:
            for order in ai.council(commanders_view(state, side, with_picture=False)):
                give_at_council(state, side, order)
        elif busy and state.is_on_field(state.commander(side)):
            _ask(state, side, ai)


def ask_script(state: BattleState) -> None:
    """At one moment, timed orders come before those that waited for a cue."""
    (timed, cued), staff = _script_of(state), state.staff
    while staff.scripted < len(timed) and not staff.ending:
        entry = timed[staff.scripted]
        if to_ticks(entry.at) > state.tick:
            break
        staff.scripted += 1
        _ask(state, state.setup.side_index(entry.side), Script(entry))
    if cued and not staff.ending:
        for entry in _due_by_cue(state, cued):
            _ask(state, state.setup.side_index(entry.side), Script(entry))


def _due_by_cue(state: BattleState, cued: list[ScriptedOrder]) -> list[ScriptedOrder]:
    """Conditions are judged once a second, all before any of these orders is given."""
    moment, due = Moment(state) if state.tick % TICKS_PER_SECOND == 0 else None, []
    for entry, progress in zip(cued, state.staff.cued, strict=True):
        if progress.due is None and moment and moment.holds(entry.when or ""):
            progress.due = state.tick + to_ticks(entry.after)
        if progress.due is not None and progress.due <= state.tick and not progress.given:
            progress.given = True
            due.append(entry)
    return due


def _ask(state: BattleState, side: int, controller: Controller) -> None:
    for order in controller.orders(passing_view(state, side)):
        give_order(state, side, order, strict=False)


def _script_of(state: BattleState) -> tuple[list[ScriptedOrder], list[ScriptedOrder]]:
    """The timed orders in turn, and those that wait for a cue."""

    def parts() -> tuple[list[ScriptedOrder], list[ScriptedOrder]]:
        script = state.setup.script
        timed = sorted((each for each in script if each.when is None), key=lambda each: each.at)
        return timed, [each for each in script if each.when is not None]

    return state.cached(Script, parts)


def _drop_script(state: BattleState, side: str) -> None:
    """Drops those of a side's scripted orders that have not been given."""
    (timed, cued), staff = _script_of(state), state.staff
    timed = [each for n, each in enumerate(timed) if n < staff.scripted or each.side != side]
    kept = [n for n, each in enumerate(cued) if staff.cued[n].given or each.side != side]
    staff.cued = [staff.cued[n] for n in kept]
    state.setup = replace(state.setup, script=(*timed, *(cued[n] for n in kept)))
    state.caches.pop(Script, None)


def users_views(state: BattleState) -> list[tuple[Controller, View]]:
    """The users' controllers that are to be asked now, each with what it is shown."""
    if state.tick % ASKING_TICKS:
        return []
    return [
        (controller, commanders_view(state, side, with_picture=True))
        for side, controller in sorted(state.controllers.items())
        if state.is_on_field(state.commander(side))
    ]


def storable(say: str | Order) -> str | Order:
    """An order from outside as a save can hold it: with no numpy numbers, say, and no lists."""
    try:
        if isinstance(say, str):
            say.encode()
        return _ORDER.validate_python(asdict(say)) if isinstance(say, Order) else say
    except (UnicodeError, ValidationError):
        raise InputError("the order is not well formed", remedy="Try 'all: hold'.") from None


def users_answer(controller: Controller, view: View) -> Answer:
    """This touches no battle."""
    who = f"{view.side}'s controller {type(controller).__name__}, at {clock(view.time)}"
    try:
        answer = controller.orders(view)
        is_list = isinstance(answer, Iterable) and not isinstance(answer, str | bytes | Mapping)
        given = list(islice(answer, MOST_ORDERS + 1)) if is_list else None
    except Exception as error:
        raise InputError(f"it raised {type(error).__name__}: {error}", who) from error
    if given is None:
        remedy = "Return a list of sentences, such as ['all: hold'], or an empty list."
        raise InputError(f"it returned {answer!r:.60}", who, remedy)
    if len(given) > MOST_ORDERS:
        raise InputError(f"it gave more than {MOST_ORDERS:,} orders at once", who)
    return Answer(view.side, who, given)


def check_answer(state: BattleState, answer: Answer) -> None:
    for order in answer.orders:
        try:
            read_order(state, storable(order))
        except InputError as error:
            raise InputError(f"in {order!r:.60}, {error.cause}", answer.who, error.remedy) from None


def check_choice(side: str, choice: object) -> None:
    """Raises InputError unless it is something that can command a side."""
    if isinstance(choice, int | np.integer) and not isinstance(choice, bool):
        if choice not in LEVELS:
            raise InputError(f"there is no level {choice}", side, f"Give 1 to {LEVELS[-1]}.")
    elif isinstance(choice, type):
        name = choice.__name__
        raise InputError(f"{name} is a class", side, f"Give an object of it: {name}().")
    elif not (
        choice in ("player", "script", "ai")
        if isinstance(choice, str)
        else callable(getattr(choice, "orders", None))
    ):
        remedy = "Give a level, 'player', 'script', 'ai', or an object with a method orders(view)."
        raise InputError(f"{choice!r:.60} cannot command a side", side, remedy)


def stand_in_for(choice: Choice) -> int | str:
    """A choice as plain data, in which "user" stands for any user's own controller."""
    if isinstance(choice, str):
        return choice
    return int(choice) if isinstance(choice, int | np.integer) else "user"


def hand_over(state: BattleState, side: int, choice: Choice) -> None:
    """Changes who commands a side. Unless that is the script, its scripted orders stop."""
    before, known, ais = state.setup.sides[side], state.staff.sides[side], ais_of(state)
    state.controllers.pop(side, None)
    if isinstance(choice, str):
        after = replace(before, general=cast(Any, choice))
    elif isinstance(choice, int | np.integer):
        after = replace(before, general="ai", level=int(choice))
    else:
        after, state.controllers[side] = replace(before, general="script"), choice
    if after != before:
        known.memory = known.raider_guard = None
    if not (isinstance(choice, str) and choice == "script"):
        _drop_script(state, before.name)
    sides = tuple(after if each is before else each for each in state.setup.sides)
    state.setup = replace(state.setup, sides=sides)
    if after != before:
        others = {n: ai for n, ai in ais.items() if n != side}
        own = {side: Ai(state, side)} if after.general == "ai" else {}
        state.caches[Ai] = dict(sorted((others | own).items()))
