"""Where each episode's battle comes from: a scenario, or a save."""

import zipfile
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from command.base.errors import InputError
from command.battle.battle import Battle, Generals, PathLike
from command.scenario.files.loading import check_seed, load_scenario

Scenario = PathLike | Mapping[str, Any] | Battle


class Start:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._saved = scenario, None
        if isinstance(scenario, Battle):
            self._saved = scenario.copy()
        elif not isinstance(scenario, Mapping) and zipfile.is_zipfile(scenario):
            self._saved = Battle.load(scenario)
        if self._saved is None:
            assert not isinstance(scenario, Battle)
            self.setup, other = load_scenario(scenario, 0), load_scenario(scenario, 1)
            # Reading it again costs more than starting the battle.
            self._fixed = self.setup.ground == other.ground and not other.raiders
        elif self._saved.over:
            raise InputError("that battle is over", remedy="Start from one that is not.")
        else:
            self.setup = self._saved.setup

    def battle(self, seed: int, generals: Generals) -> Battle:
        """A save keeps its own dice, whatever the seed."""
        check_seed(seed)
        if self._saved is not None:
            battle = self._saved.copy()
            battle.hand_over(generals)
            return battle
        if self._fixed:
            return Battle(replace(self.setup, seed=seed), generals)
        assert not isinstance(self._scenario, Battle)
        return Battle.from_scenario(self._scenario, seed, generals)
