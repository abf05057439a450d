"""A battle behind PettingZoo's parallel interface, and one side of it behind Gymnasium's."""

import copy
from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils import seeding
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from command.base.errors import InputError, suggest
from command.battle.battle import Battle
from command.battle.controllers import Choice, check_choice
from command.knowledge.view import View
from command.learning.actions import Actions, Mask
from command.learning.observations import Observation, Observer
from command.learning.rewards import SCORES, Score
from command.learning.starts import Scenario, Start
from command.scenario.files.tables import checked_number
from command.ui.snapshot import field_console, picture_of

_MODES = ["ansi", "rgb_array"]
_SEEDS = 2**31


class ParallelBattle(ParallelEnv):
    """Each side that `generals` leaves out is an agent. See docs/learning.md."""

    metadata: dict[str, Any] = {"name": "command_battle_v0", "render_modes": _MODES}

    def __init__(
        self,
        scenario: Scenario = "first-blood",
        *,
        generals: Mapping[str, Choice] | None = None,
        step_seconds: float = 10,
        reward: str | Score = "victory",
        groups: int = 16,
        cells: int = 16,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *_MODES):
            raise InputError(f"there is no {render_mode!r}", "render_mode", f"Use one of {_MODES}.")
        if not callable(reward) and reward not in SCORES:
            raise InputError(f"there is no {reward!r}", "reward", suggest(str(reward), SCORES))
        _check("step_seconds", step_seconds, 0.1, 3600, whole=False)
        _check("groups", groups, 1, 250)
        _check("cells", cells, 1, 128)
        self._start = scenario if isinstance(scenario, Start) else Start(scenario)
        setup = self._start.setup
        self._generals = {}
        for name, choice in (generals or {}).items():
            check_choice(name, choice)
            self._generals[setup.sides[setup.side_index(name)].name] = choice
        self.possible_agents = [s.name for s in setup.sides if s.name not in self._generals]
        self.agents: list[str] = []
        self.render_mode, self._seconds = render_mode, step_seconds
        self._score = reward if callable(reward) else SCORES[reward]
        self._observers = {a: Observer(setup.rules, groups, cells) for a in self.possible_agents}
        self._actions = {agent: Actions(groups, cells) for agent in self.possible_agents}
        self._dice = seeding.np_random()[0]
        self._battle: Battle | None = None
        self._shown: dict[str, tuple[View, Mask]] = {}
        self._scores: dict[str, float] = {}

    @property
    def battle(self) -> Battle:
        """The battle itself, which knows the truth."""
        if self._battle is None:
            raise gymnasium.error.ResetNeeded("There is no battle yet. Call reset().")
        return self._battle

    def observation_space(self, agent: str) -> gymnasium.spaces.Dict:
        return self._observers[agent].space

    def action_space(self, agent: str) -> gymnasium.spaces.MultiDiscrete:
        return self._actions[agent].space

    def action_mask(self, agent: str) -> Mask:
        return self._shown[agent][1]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, dict[str, Any]]]:
        number = int(self._dice.integers(_SEEDS) if seed is None else seed)
        # As "player" a side drops the scenario's orders. As "script" it then fights on without
        # its commander, as the AI's sides do.
        seats = dict.fromkeys(self.possible_agents, "player")
        self._battle = self._start.battle(number, copy.deepcopy(self._generals) | seats)
        self._battle.hand_over(dict.fromkeys(seats, "script"))
        if seed is not None:
            self._dice = seeding.np_random(number)[0]
        self.agents = list(self.possible_agents)
        self._scores = {agent: float(self._score(self.battle, agent)) for agent in self.agents}
        return self._look({})

    def step(self, actions: dict[str, Any]) -> tuple[dict[str, Any], ...]:
        battle, agents = self.battle, self.agents
        if not agents:
            raise gymnasium.error.ResetNeeded("The battle is over. Call reset().")
        for name in actions.keys() - set(agents):
            raise InputError(f"there is no agent {name!r}", remedy=suggest(str(name), agents))
        chosen = {a: self._actions[a].read(actions[a], a) for a in agents if a in actions}
        refusals = {agent: self._give(agent, parts) for agent, parts in chosen.items()}
        battle.advance(self._seconds)
        observations, infos = self._look(refusals)
        before, self._scores = self._scores, {a: float(self._score(battle, a)) for a in agents}
        rewards = {agent: self._scores[agent] - before[agent] for agent in agents}
        timed_out = False
        if battle.over:
            outcome, self.agents = battle.outcome(), []
            timed_out = outcome["ending"] == "time"
            for info in infos.values():
                info |= {"winner": outcome["winner"], "ending": outcome["ending"]}
        ended = dict.fromkeys(agents, battle.over and not timed_out)
        return observations, rewards, ended, dict.fromkeys(agents, timed_out), infos

    def render(self) -> str | NDArray[np.uint8] | None:
        """The whole field as it truly is."""
        if self.render_mode is None:
            return None
        console = field_console(self.battle)
        if self.render_mode == "rgb_array":
            return np.array(picture_of(console))
        return "\n".join("".join(map(chr, row)).rstrip() for row in console.ch.tolist())

    def _give(self, agent: str, parts: list[int]) -> str:
        """Returns why the order could not be given, or nothing."""
        try:
            if order := self._actions[agent].order(parts, *self._shown[agent]):
                self.battle.order(agent, order)
        except InputError as error:
            return error.cause
        return ""

    def _look(
        self, refusals: dict[str, str]
    ) -> tuple[dict[str, Observation], dict[str, dict[str, Any]]]:
        observations, infos = {}, {}
        for agent in self.agents:
            view = self.battle.view(agent, picture=False)
            mask = self._actions[agent].mask(view)
            self._shown[agent] = view, mask
            observations[agent] = self._observers[agent].observe(view)
            infos[agent] = {"action_mask": mask, "refused": refusals.get(agent, "")}
        return observations, infos


class SingleBattle(gymnasium.Env):
    """One side is the agent. `opponent` commands the others; by default, as the scenario says."""

    metadata: dict[str, Any] = {"render_modes": _MODES, "render_fps": 4}

    def __init__(
        self,
        scenario: Scenario = "first-blood",
        side: str | None = None,
        opponent: Choice | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        start: Any = Start(scenario)
        sides = start.setup.sides
        usual = next((each for each in sides if each.general == "player"), sides[0])
        self.side = (usual if side is None else sides[start.setup.side_index(side)]).name
        written = {s.name: "script" if s.general == "script" else "ai" for s in sides}
        generals = {
            name: general if opponent is None else opponent
            for name, general in written.items()
            if name != self.side
        }
        self._both = ParallelBattle(start, generals=generals, render_mode=render_mode, **options)
        self.render_mode = render_mode
        self.observation_space = self._both.observation_space(self.side)
        self.action_space = self._both.action_space(self.side)

    @property
    def battle(self) -> Battle:
        return self._both.battle

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        number = int(self.np_random.integers(_SEEDS)) if seed is None else seed
        observations, infos = self._both.reset(number)
        return observations[self.side], infos[self.side]

    def step(self, action: Any) -> Any:
        return tuple(part[self.side] for part in self._both.step({self.side: action}))

    def action_masks(self) -> NDArray[np.bool_]:
        """The parts' masks end to end, as masking learners ask for them."""
        return np.concatenate(self._both.action_mask(self.side)).astype(np.bool_)

    def render(self) -> Any:
        return self._both.render()


def _check(name: str, value: Any, least: float, most: float, whole: bool = True) -> None:
    try:
        checked_number(getattr(value, "item", lambda: value)(), least, most, whole)
    except InputError as error:
        raise error.at(name) from None
