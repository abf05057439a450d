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
from command.battle.belief import commander_news, picture, raider_news
from command.battle.belief.reports import count_heads
from command.battle.belief.views import commanders_view
from command.battle.build_world import build_world
from command.battle.judging import outcome, referee
from command.battle.judging.expectations import ExpectationWatch
from command.battle.judging.objectives import ObjectiveWatch
from command.battle.messages.riders import follow_riders
from command.battle.orders import dispatch, progress
from command.battle.orders.arrival import lay_out_arrivals, order_in
from command.battle.raiders import raids
from command.battle.saves import save_file
from command.battle.staff.lieutenants import lieutenants_act
from command.battle.staff.retiring import keep_with_men
from command.battle.staff.succession import replace_the_fallen
from command.battle.state.battle_state import BattleState
from command.general.behaviour.library import AUTO, load_behaviours
from command.general.general import General
from command.general.raiders.raider_guard import RaiderGuard
from command.knowledge.view import Picture, View
from command.orders.checks import check_order
from command.orders.names import fold
from command.orders.order import Order
from command.orders.sentence import sentence
from command.rules.units import TICKS_PER_SECOND, to_ticks
from command.scenario.files.loading import load_scenario
from command.scenario.setup import Setup
from command.sim.tick import phases
from command.terrain.ground import Ground

PathLike = str | os.PathLike[str]
_GENERALS_TICKS = 2 * TICKS_PER_SECOND


class Battle:
    """One battle. The same setup and orders always give the same battle."""

    def __init__(self, setup: Setup) -> None:
        state = build_world(setup)
        self._attach(state)
        if setup.raiders:
            raids.plan_first_raids(state)
        for side in range(state.armies):
            raider_news.know_the_places(state, side)
            commander_news.know_the_start(state, side)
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
        battle._attach(save_file.read_save(Path(path)))
        return battle

    def save(self, path: PathLike) -> None:
        save_file.write_save(self._state, Path(path))

    @property
    def time(self) -> float:
        """Game seconds since the start."""
        return self._state.time

    @property
    def over(self) -> bool:
        return self._state.staff.ending is not None

    @property
    def hash(self) -> str:
        """A digest of the whole state."""
        return save_file.state_hash(self._state)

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
        state, steps = self._state, tuple(self._phases.values())
        w, staff = state.w, state.staff
        for _ in range(to_ticks(min(float(seconds), math.ceil(self.setup.duration)))):
            if staff.ending is not None:
                return
            state.tick += 1
            for step in steps:
                step(w)

    def view(self, side: str, picture: bool = True) -> View:
        """All that a side's commander knows. Without the picture it is much quicker."""
        return commanders_view(self._state, self._side(side), picture)

    def soldiers(self) -> NDArray[np.void]:
        """A copy of the truth, one row a person, for tests and analysis."""
        return outcome.people(self._state)

    def outcome(self) -> dict[str, Any]:
        """How things stand, as `run --json` prints it."""
        judged = {"hash": self.hash, "expectations": self._expectations.results()}
        return outcome.outcome(self._state) | judged

    def true_picture(self) -> tuple[Ground, Picture]:
        return picture.true_picture(self._state)

    def generals(self) -> dict[str, General]:
        """The AI commanders, by side."""
        return {self.setup.sides[side].name: general for side, general in self._generals.items()}

    def _attach(self, state: BattleState) -> None:
        self._state, self.setup, staff = state, state.setup, state.staff
        self._behaviours = load_behaviours(state.setup.behaviours)
        self._script = sorted(state.setup.script, key=lambda entry: entry.at)
        self._objectives = ObjectiveWatch(state.setup, staff.objectives)
        self._expectations = ExpectationWatch(state.setup.expectations, staff.verdicts)
        staff.objectives, staff.verdicts = self._objectives.state, self._expectations.state
        self._last_tick = to_ticks(state.setup.duration)
        self._generals: dict[int, General] = {}
        self._rearguards: dict[int, RaiderGuard] = {}
        for side, (setup, command) in enumerate(
            zip(state.setup.sides, staff.commands, strict=False)
        ):
            if setup.general == "ai":
                temper = draw(state.setup.seed, "general", side)
                general = General(state.rules, self._behaviours, setup.level, temper, command.mind)
                self._generals[side], command.mind = general, general.memory
                if state.setup.raiders:
                    rearguard = self._rearguards[side] = RaiderGuard(state.rules, command.rearguard)
                    command.rearguard = rearguard.memory
        self._phases: dict[str, Callable[[Any], object]] = phases(
            lambda _: lay_out_arrivals(state)
        ) | {
            "staff": lambda _: self._staff_work(),
            "minds": lambda _: self._think(),
            "script": lambda _: self._finish_tick(),
        }

    def _staff_work(self) -> None:
        state = self._state
        if state.tick % TICKS_PER_SECOND and state.tick < self._last_tick:
            return
        if state.setup.raiders and state.tick % TICKS_PER_SECOND == 0:
            raids.raid(state)
        truth = count_heads(state)
        progress.follow_orders(state, truth)
        replace_the_fallen(state, truth)
        follow_riders(state)
        commander_news.listen(state)
        for side in range(state.armies):
            # A general thinks only every other second, and looks round just before.
            if side not in self._generals or state.tick % _GENERALS_TICKS == 0:
                commander_news.watch(state, side, truth)
                keep_with_men(state, side)
        if result := referee.judge(state, truth, self._objectives):
            state.staff.winner, state.staff.ending = result
            progress.close_orders(state)

    def _think(self) -> None:
        state = self._state
        if self.over:
            return
        lieutenants_act(state, self._behaviours)
        if state.tick % _GENERALS_TICKS == 1:
            for side, general in self._generals.items():
                if state.is_on_field(state.commander(side)):
                    for order in self._orders_of(side, general):
                        self._give_or_record(side, order)

    def _orders_of(self, side: int, general: General) -> list[Order]:
        rearguard, busy = self._rearguards.get(side), general.has_business(self._state.time)
        if not (rearguard or busy):
            return []
        view = commanders_view(self._state, side, with_picture=False)
        if rearguard:
            return rearguard.think(view, general.think if busy else None)
        return general.think(view)

    def _finish_tick(self) -> None:
        if not self.over:
            self._follow_script()
        self._watch_expectations()

    def _follow_script(self) -> None:
        state = self._state
        while state.staff.scripted < len(self._script):
            entry = self._script[state.staff.scripted]
            if to_ticks(entry.at) > state.tick:
                return
            state.staff.scripted += 1
            self._give_or_record(self._side(entry.side), entry.say)

    def _watch_expectations(self) -> None:
        self._expectations.observe(
            self._state.tick, partial(outcome.outcome, self._state), self.over
        )

    def _give(self, side: int, say: str | Order) -> int:
        if isinstance(say, Order):
            check_order(say)
            say = sentence(say)
        elif not isinstance(say, str):
            raise InputError(f"an order is a sentence, not {say!r}", remedy="Try 'all: hold'.")
        behaviours = [AUTO, *self._behaviours]
        return dispatch.give_order(self._state, side, order_in(say), say, behaviours)

    def _give_or_record(self, side: int, say: str | Order) -> None:
        try:
            self._give(side, say)
        except InputError as error:
            words = say if isinstance(say, str) else sentence(say)
            dispatch.record_refusal(self._state, side, words, error)

    def _side(self, name: str) -> int:
        names = [fold(side.name) for side in self.setup.sides]
        if fold(str(name)) not in names:
            raise InputError(f"there is no side called '{name}'", remedy=suggest(str(name), names))
        return names.index(fold(str(name)))
