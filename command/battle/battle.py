"""The Battle: orders go in, Views come out, and time moves on."""

import copy
import io
import math
import os
import tempfile
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

from command.base.errors import InputError
from command.base.jit import require_compiler
from command.base.outputs import SAVE, writing
from command.base.turns import HeldSignals, Turns
from command.base.words import clock
from command.battle import controllers, stepping
from command.battle.belief import commander_news, picture
from command.battle.belief.views import commanders_view
from command.battle.build_world import build_world
from command.battle.controllers import Choice
from command.battle.judging import expectations, outcome, referee, timeline
from command.battle.judging.objectives import objectives_of
from command.battle.orders.dispatch import give_order, hold_council
from command.battle.raiders.raids import plan_first_raids
from command.battle.saves import digests, save_file
from command.battle.state.battle_state import BattleState
from command.general.general import General
from command.knowledge.view import Picture, View
from command.orders.order import Order
from command.rules.units import TICKS_PER_SECOND
from command.scenario.files.loading import load_scenario
from command.scenario.setup import Setup
from command.terrain.ground import Ground

PathLike = str | os.PathLike[str]
Generals = Mapping[str, Choice]  # by side
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Watcher:
    """Is told of what happens to a battle from outside it, and of each second that passes."""

    def on_second(self) -> None: ...

    def on_order(self, number: int) -> None: ...

    def on_hand_over(self, side: int, choice: int | str) -> None:
        """`choice` is a level, "player", "script", "ai", or "user" for a user's controller."""

    def on_concede(self, side: int) -> None: ...


def _between_ticks(
    method: Callable[Concatenate["Battle", Arguments], Result],
) -> Callable[Concatenate["Battle", Arguments], Result]:
    """Has a method wait for any other thread's tick to end, and Ctrl+C wait for the method."""

    @wraps(method)
    def whole(self: "Battle", /, *args: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        with HeldSignals(), self._turns:
            return method(self, *args, **keywords)

    return whole


class Battle:
    """One battle. The same setup and orders always give the same battle."""

    def __init__(self, setup: Setup, generals: Generals | None = None) -> None:
        if not isinstance(setup, Setup):
            remedy = "Call Battle.from_scenario for a scenario, or Battle.load for a save."
            raise InputError(f"Battle() takes a Setup, not {setup!r:.60}", remedy=remedy)
        require_compiler()
        self._attach(build_world(setup), generals)
        plan_first_raids(self._state)
        commander_news.know_the_start(self._state)
        hold_council(self._state)
        controllers.ask_script(self._state)
        expectations.check_expectations(self._state)
        timeline.note_second(self._state)

    @classmethod
    def from_scenario(
        cls,
        scenario: PathLike | Mapping[str, Any],
        seed: int | None = None,
        generals: Generals | None = None,
    ) -> "Battle":
        """Starts the battle in a scenario file, in a dict of its keys, or of a shipped name."""
        return cls(load_scenario(scenario, seed), generals)

    @classmethod
    def load(cls, path: PathLike, generals: Generals | None = None) -> "Battle":
        """Resumes a saved battle, which goes on exactly as it would have."""
        require_compiler()
        battle = cls.__new__(cls)
        battle._attach(save_file.read_save(Path(path)), generals)
        return battle

    @_between_ticks
    def save(self, path: PathLike) -> None:
        with writing(path, SAVE) as file:
            save_file.write_save(self._state, file)

    def copy(self) -> "Battle":
        """A twin, which goes on alike and apart. Users' controllers are deep-copied."""
        return copy.deepcopy(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Battle":
        twin = memo[id(self)] = Battle.__new__(Battle)
        with HeldSignals(), self._turns:
            twin._attach(save_file.copy_state(self._state), None)
            twin.threads, twin._clock = self.threads, copy.copy(self._clock)
        for side, controller in self._state.controllers.items():
            try:
                twin._state.controllers[side] = copy.deepcopy(controller, memo)
            except Exception as error:
                who = f"{self.setup.sides[side].name}'s controller {type(controller).__name__}"
                raise InputError(f"it cannot be copied ({error})", who) from error
        return twin

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds a save, so later releases can open it, and any user's controllers."""
        return {"save": saved_bytes(self), "controllers": self._state.controllers}

    def __setstate__(self, pickled: dict[str, Any]) -> None:
        with tempfile.TemporaryDirectory(prefix="command-battle-") as folder:
            (path := Path(folder, "battle.save")).write_bytes(pickled["save"])
            self._attach(save_file.read_save(path), None)
        self._state.controllers = dict(pickled["controllers"])

    def __repr__(self) -> str:
        return f"<Battle {self.setup.name!r} at {clock(self.time)}{', over' * self.over}>"

    @_between_ticks
    def save_picture(self, path: PathLike) -> None:
        """Draws the whole field as it truly is, as a PNG."""
        from command.ui.snapshot import save_png

        save_png(self, Path(path))

    @_between_ticks
    def _repr_png_(self) -> bytes:
        """How a notebook shows it."""
        from command.ui.snapshot import field_console, png_of

        return png_of(field_console(self))

    @property
    def setup(self) -> Setup:
        return self._state.setup

    @property
    def time(self) -> float:
        """Game seconds since the start."""
        return self._state.time

    @property
    def over(self) -> bool:
        return self._state.staff.ending is not None

    @property
    @_between_ticks
    def hash(self) -> str:
        """A digest of the whole state."""
        return digests.state_hash(self._state)

    @property
    def threads(self) -> int:
        """The most threads that `advance` may use. The battle is the same with any number."""
        return self._threads

    @threads.setter
    def threads(self, count: int) -> None:
        if not isinstance(count, int | np.integer) or not 1 <= count <= stepping.MOST_THREADS:
            remedy = f"Give 1 to {stepping.MOST_THREADS}."
            raise InputError(f"a battle cannot have {count!r:.60} threads", remedy=remedy)
        self._threads = int(count)
        self._steps: stepping.Steps | None = None

    @_between_ticks
    def order(self, side: str, say: str | Order, strict: bool = True) -> int:
        """Gives an order as that side's commander, and returns its id.

        If it cannot be understood or given, it raises InputError and changes nothing; or, if not
        `strict`, it is recorded as refused.
        """
        if self.over:
            raise InputError("the battle is over, so no order can be given")
        say = controllers.storable(say)
        number = give_order(self._state, self.setup.side_index(side), say, strict)
        for watcher in self.watchers:
            watcher.on_order(number)
        return number

    @_between_ticks
    def hand_over(self, generals: Generals) -> None:
        """From now on, has each of these sides commanded by another controller."""
        before = self.setup.sides
        self._assign(generals)
        for side, (was, now) in enumerate(zip(before, self.setup.sides, strict=True)):
            if was.general == "player" != now.general:
                self._state.staff.delegated = side

    @_between_ticks
    def concede(self, side: str) -> None:
        """Ends the battle at once, as that side's surrender."""
        index = self.setup.side_index(side)
        if self.over:
            raise InputError("the battle is over, so it cannot be conceded")
        referee.concede(self._state, index)
        expectations.check_expectations(self._state)
        for watcher in self.watchers:
            watcher.on_concede(index)

    def advance(self, seconds: float) -> None:
        """Runs on for some game seconds, or until the battle ends. Ctrl+C stops it between ticks.

        It runs in tenths of a second. What is left over counts towards the next call.
        """
        if not isinstance(seconds, int | float | np.number) or not seconds >= 0:
            raise InputError(f"cannot advance by {seconds!r}", remedy="Give seconds, 0 or more.")
        with self._advancing:
            steps = self._steps = self._steps or stepping.Steps(self._state, self._threads)
            ticks = self._clock.ticks_in(min(float(seconds), math.ceil(self.setup.duration)))
            with HeldSignals() as signals, steps.running():
                for _ in range(ticks):
                    signals.deliver()
                    answers = self._ask_users(signals) if self._state.controllers else ()
                    with self._turns:
                        if self._state.staff.ending is not None:
                            return
                        if answers:
                            self._obey_users(answers)
                        self._tick(steps)

    @_between_ticks
    def view(self, side: str, picture: bool = True) -> View:
        """All that a side's commander knows. Without the picture it is much quicker."""
        return commanders_view(self._state, self.setup.side_index(side), picture)

    @_between_ticks
    def soldiers(self) -> NDArray[np.void]:
        """The truth, copied, a row a person: where he is, and how he is bearing up."""
        return outcome.soldiers(self._state)

    @_between_ticks
    def timeline(self) -> np.recarray:
        """The truth so far, a row for each group and second."""
        return timeline.timeline(self._state)

    @_between_ticks
    def outcome(self) -> dict[str, Any]:
        """How things stand, as `run --json` prints it."""
        results = expectations.expectations_of(self._state).results()
        return outcome.outcome(self._state) | {"hash": self.hash, "expectations": results}

    @_between_ticks
    def true_picture(self) -> tuple[Ground, Picture]:
        return picture.true_picture(self._state)

    @_between_ticks
    def generals(self) -> dict[str, General]:
        """The AI commanders, by side."""
        ais = controllers.ais_of(self._state)
        return {self.setup.sides[side].name: ai.general for side, ai in ais.items()}

    def _ask_users(self, signals: HeldSignals) -> list[controllers.Answer]:
        with self._turns:
            asked = [] if self.over else controllers.users_views(self._state)
        with signals.let_through():  # a user's code may be slow, or never end
            return [controllers.users_answer(*each) for each in asked]

    def _obey_users(self, answers: Sequence[controllers.Answer]) -> None:
        """All are checked before any is given, so a fault in one leaves the battle as it was."""
        for answer in answers:
            controllers.check_answer(self._state, answer)
        for answer in answers:
            for order in answer.orders:
                self.order(answer.side, order, strict=False)

    def _tick(self, steps: stepping.Steps) -> None:
        state = self._state
        state.tick += 1
        whole = state.tick % TICKS_PER_SECOND == 0
        for run, subject, _ in (
            steps.whole if whole or state.tick >= state.last_tick else steps.usual
        ):
            run(subject)
        for watcher in self.watchers if whole else ():
            watcher.on_second()

    def _attach(self, state: BattleState, generals: Generals | None) -> None:
        self._state, self._clock = state, stepping.Clock()
        self._turns, self._advancing = Turns(), threading.RLock()
        self.watchers: list[Watcher] = []  # a copy or a save has none
        self.threads = stepping.best_threads(state)
        # Each of these begins its part of the staff's records, which the hash must not wait for.
        for begin in (objectives_of, expectations.expectations_of, controllers.ais_of):
            begin(state)
        if generals is not None:
            self._assign(generals)

    def _assign(self, generals: Generals) -> None:
        if not isinstance(generals, Mapping):
            remedy = "Give a dict by side, such as {'red': 3}."
            raise InputError(f"generals cannot be {generals!r:.60}", remedy=remedy)
        for name, choice in generals.items():
            self.setup.side_index(name)
            controllers.check_choice(name, choice)
        for name, choice in generals.items():
            side = self.setup.side_index(name)
            controllers.hand_over(self._state, side, choice)
            for watcher in self.watchers:
                watcher.on_hand_over(side, controllers.stand_in_for(choice))


@_between_ticks
def saved_bytes(battle: Battle) -> bytes:
    """A save, to be kept inside another file."""
    save_file.write_save(battle._state, file := io.BytesIO())
    return file.getvalue()
