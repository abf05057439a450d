"""The state machine for the phases of a battle. Its tables are in levels.toml."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

WHITE_FLAG = "white flag"
LEVELS = range(1, 6)

Holds = Callable[[str], bool]


@dataclass(frozen=True)
class Stage:
    """A sub-state of a phase."""

    name: str
    when: str  # the condition under which it is chosen
    post: str  # where the general rides: a key of own_position._POSTS


@dataclass(frozen=True)
class Phase:
    name: str
    enter: str  # the condition for entering it
    exit: tuple[str, ...]  # conditions, any of which ends it
    next: tuple[str, ...]  # the phases to try then, in order
    task: str | None  # for the planner
    stages: tuple[Stage, ...]

    def stage(self, holds: Holds) -> Stage | None:
        return next((stage for stage in self.stages if holds(stage.when)), None)


@dataclass(frozen=True)
class Doctrine:
    """All that one level of general knows how to do."""

    review_s: float  # seconds between his reviews of the battle
    always: tuple[str, ...]  # phases that are tried at every review
    skills: frozenset[str]  # planner methods and other abilities
    phases: dict[str, Phase]

    def transition(self, current: str, holds: Holds) -> tuple[Phase, str] | None:
        """The phase to move to now, if any, and the condition that calls for it."""
        for name in self.always:
            if name == current:
                break  # those listed first outrank the rest
            if holds(self.phases[name].enter):
                return self.phases[name], self.phases[name].enter
        phase = self.phases[current]
        if reason := next(filter(holds, phase.exit), None):
            for name in phase.next:
                if holds(self.phases[name].enter):
                    return self.phases[name], self.phases[name].enter or reason
        return None

    def without(self, names: tuple[str, ...]) -> "Doctrine":
        """The same, less some skills or phases: for measuring what they are worth."""

        def kept(listed: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(name for name in listed if name not in names)

        phases = {name: replace(each, next=kept(each.next)) for name, each in self.phases.items()}
        return Doctrine(self.review_s, kept(self.always), self.skills - set(names), phases)


@cache
def doctrine(level: int, character: str = "steady") -> Doctrine:
    tables = tomllib.loads(Path(__file__).with_name("levels.toml").read_text(encoding="utf-8"))
    top: dict[str, Any] = {}
    phases: dict[str, dict[str, Any]] = {}
    skills: set[str] = set()
    for layer in (tables[str(number)] for number in range(1, level + 1)):
        top |= layer
        skills.update(layer["learns"])
        for name, keys in layer.get("phases", {}).items():
            phases[name] = phases.get(name, {}) | keys
    bent = tables["characters"].get(character, {})
    skills = skills.union(bent.get("learns", ()) if level > 1 else ()) - set(
        bent.get("forgets", ())
    )
    built = {name: _phase(name, keys) for name, keys in phases.items()}
    return Doctrine(top["review_s"], tuple(top["always"]), frozenset(skills), built)


def _phase(name: str, keys: dict[str, Any]) -> Phase:
    stages = tuple(Stage(**stage) for stage in keys.get("stages", ()))
    exits, following = tuple(keys["exit"]), tuple(keys["next"])
    return Phase(name, keys["enter"], exits, following, keys.get("task"), stages)
