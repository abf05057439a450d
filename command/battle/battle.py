"""The Battle: orders go in, Views come out, and time moves on."""

import math
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from command.base.dice import draw
from command.base.errors import InputError, suggest
from command.battle import dispatch, intelligence, outcome, picture, progress, referee, saves
from command.battle.arrival import lay_out_arrivals, order_in
from command.battle.enlist import enlist
from command.battle.expectations import ExpectationWatch
from command.battle.lieutenants import lieutenants_act
from command.battle.objectives import ObjectiveWatch
from command.battle.officers import replace_the_fallen
from command.battle.raiders import raids, tidings
from command.battle.reports import count_heads
from command.battle.retiring import keep_with_men
from command.battle.riders import follow_riders
from command.battle.scenario import load_scenario
from command.battle.setup import Setup
from command.battle.theatre import Theatre
from command.battle.views import commanders_view
from command.general.behaviour.library import AUTO, load_behaviours
from command.general.general import General
from command.general.rearguard import Rearguard
from command.knowledge.view import Picture, View
from command.orders.checks import check_order
from command.orders.names import fold
from command.orders.order import Order
from command.orders.sentence import sentence
from command.rules.units import TICKS_PER_SECOND, to_ticks
from command.sim.tick import phases
from command.terrain.ground import Ground

PathLike = str | os.PathLike[str]
_GENERALS_TICKS = 2 * TICKS_PER_SECOND


class Battle:
    """One battle. The same setup and orders always give the same battle."""

    def __init__(self, setup: Setup) -> None:
        t = enlist(setup)
        self._attach(t)
        if setup.raiders:
            raids.plan_first_raids(t)
        for side in range(t.armies):
            tidings.know_the_places(t, side)
            intelligence.know_the_start(t, side)
        self._follow_script()
        self._watch_expectations()

    @classmethod
    def from_scenario(cls, scenario: PathLike, seed: int | None = None) -> "Battle":
        """Starts the battle in a scenario file, or the shipped one of that name."""
        return cls(load_scenario(scenario, seed))

    @classmethod
    def load(cls, path: PathLike) -> "Battle":
        """Resumes a saved battle, which goes on exactly as it would have."""
        battle = cls.__new__(cls)
        battle._attach(saves.read_save(Path(path)))
        return battle

    def save(self, path: PathLike) -> None:
        saves.write_save(self._t, Path(path))

    @property
    def time(self) -> float:
        """Game seconds since the start."""
        return self._t.time

    @property
    def over(self) -> bool:
        return self._t.ledger.ending is not None

    @property
    def hash(self) -> str:
        """A digest of the whole state."""
        return saves.state_hash(self._t)

    def order(self, side: str, say: str | Order) -> int:
        """Gives an order as that side's commander, and returns its id.

        Raises InputError, and changes nothing, if it cannot be understood or given.
        """
        if self.over:
            raise InputError("the battle is over, so no order can be given")
        return self._give(self._side(side), say)

    def advance(self, seconds: float) -> None:
        """Runs on for some game seconds, in tenths, or until the battle ends."""
        if not isinstance(seconds, int | float | np.number) or not seconds >= 0:
            raise InputError(f"cannot advance by {seconds!r}", remedy="Give seconds, 0 or more.")
        t, steps = self._t, tuple(self._phases.values())
        w, ledger = t.w, t.ledger
        for _ in range(to_ticks(min(float(seconds), math.ceil(self.setup.duration)))):
            if ledger.ending is not None:
                return
            t.tick += 1
            for step in steps:
                step(w)

    def view(self, side: str, picture: bool = True) -> View:
        """All that a side's commander knows. Without the picture it is much quicker."""
        return commanders_view(self._t, self._side(side), picture)

    def soldiers(self) -> NDArray[np.void]:
        """A copy of the truth, one row a person, for tests and analysis."""
        return outcome.people(self._t)

    def outcome(self) -> dict[str, Any]:
        """How things stand, as `run --json` prints it."""
        judged = {"hash": self.hash, "expectations": self._expectations.results()}
        return outcome.outcome(self._t) | judged

    def true_picture(self) -> tuple[Ground, Picture]:
        return picture.true_picture(self._t)

    def generals(self) -> dict[str, General]:
        """The AI commanders, by side."""
        return {self.setup.sides[side].name: general for side, general in self._generals.items()}

    def _attach(self, t: Theatre) -> None:
        self._t, self.setup, ledger = t, t.setup, t.ledger
        self._behaviours = load_behaviours(t.setup.behaviours)
        self._script = sorted(t.setup.script, key=lambda entry: entry.at)
        self._objectives = ObjectiveWatch(t.setup, ledger.objectives)
        self._expectations = ExpectationWatch(t.setup.expectations, ledger.verdicts)
        ledger.objectives, ledger.verdicts = self._objectives.state, self._expectations.state
        self._last_tick = to_ticks(t.setup.duration)
        self._generals: dict[int, General] = {}
        self._rearguards: dict[int, Rearguard] = {}
        for side, (setup, command) in enumerate(zip(t.setup.sides, ledger.commands, strict=False)):
            if setup.general == "ai":
                temper = draw(t.setup.seed, "general", side)
                general = General(t.rules, self._behaviours, setup.level, temper, command.mind)
                self._generals[side], command.mind = general, general.memory
                if t.setup.raiders:
                    rearguard = self._rearguards[side] = Rearguard(t.rules, command.rearguard)
                    command.rearguard = rearguard.memory
        self._phases: dict[str, Callable[[Any], object]] = phases(lambda _: lay_out_arrivals(t)) | {
            "staff": lambda _: self._staff_work(),
            "minds": lambda _: self._think(),
            "script": lambda _: self._finish_tick(),
        }

    def _staff_work(self) -> None:
        t = self._t
        if t.tick % TICKS_PER_SECOND and t.tick < self._last_tick:
            return
        if t.setup.raiders and t.tick % TICKS_PER_SECOND == 0:
            raids.raid(t)
        truth = count_heads(t)
        progress.follow_orders(t, truth)
        replace_the_fallen(t, truth)
        follow_riders(t)
        intelligence.listen(t)
        for side in range(t.armies):
            # A general thinks only every other second, and looks round just before.
            if side not in self._generals or t.tick % _GENERALS_TICKS == 0:
                intelligence.watch(t, side, truth)
                keep_with_men(t, side)
        if result := referee.judge(t, truth, self._objectives):
            t.ledger.winner, t.ledger.ending = result
            progress.close_orders(t)

    def _think(self) -> None:
        t = self._t
        if self.over:
            return
        lieutenants_act(t, self._behaviours)
        if t.tick % _GENERALS_TICKS == 1:
            for side, general in self._generals.items():
                if t.is_on_field(t.commander(side)):
                    for order in self._orders_of(side, general):
                        self._give_or_record(side, order)

    def _orders_of(self, side: int, general: General) -> list[Order]:
        rearguard, busy = self._rearguards.get(side), general.has_business(self._t.time)
        if not (rearguard or busy):
            return []
        view = commanders_view(self._t, side, with_picture=False)
        if rearguard:
            return rearguard.think(view, general.think if busy else None)
        return general.think(view)

    def _finish_tick(self) -> None:
        if not self.over:
            self._follow_script()
        self._watch_expectations()

    def _follow_script(self) -> None:
        t = self._t
        while t.ledger.scripted < len(self._script):
            entry = self._script[t.ledger.scripted]
            if to_ticks(entry.at) > t.tick:
                return
            t.ledger.scripted += 1
            self._give_or_record(self._side(entry.side), entry.say)

    def _watch_expectations(self) -> None:
        self._expectations.observe(self._t.tick, partial(outcome.outcome, self._t), self.over)

    def _give(self, side: int, say: str | Order) -> int:
        if isinstance(say, Order):
            check_order(say)
            say = sentence(say)
        elif not isinstance(say, str):
            raise InputError(f"an order is a sentence, not {say!r}", remedy="Try 'all: hold'.")
        behaviours = [AUTO, *self._behaviours]
        return dispatch.give_order(self._t, side, order_in(say), say, behaviours)

    def _give_or_record(self, side: int, say: str | Order) -> None:
        try:
            self._give(side, say)
        except InputError as error:
            words = say if isinstance(say, str) else sentence(say)
            dispatch.record_refusal(self._t, side, words, error)

    def _side(self, name: str) -> int:
        names = [fold(side.name) for side in self.setup.sides]
        if fold(str(name)) not in names:
            raise InputError(f"there is no side called '{name}'", remedy=suggest(str(name), names))
        return names.index(fold(str(name)))
