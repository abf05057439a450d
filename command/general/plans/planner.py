"""A hierarchical task network planner: depth first, in order, with backtracking."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from command.general.memory import Step


class World(Protocol):
    def holds(self, condition: str) -> bool: ...
    def knows(self, skill: str) -> bool: ...


class Task:
    def __init__(self, name: str, *arguments: Any) -> None:
        self.name = name
        self.arguments = arguments


@dataclass(frozen=True)
class Reason:
    """A reason, for the journal."""

    text: str


Parts = Sequence[Task | Step | Reason]


@dataclass(frozen=True)
class Method:
    """One way to do a task. `expand` gives its parts, or None if it will not work here."""

    name: str
    expand: Callable[..., Parts | None]
    when: str = ""  # must hold when it is chosen
    needs: tuple[str, ...] = ()  # must hold then, and for as long as the plan runs
    basic: bool = False  # needs no learning, and is not worth a mention


@dataclass
class Outline:
    """A task broken down into steps, with the methods used and their reasons."""

    steps: list[Step] = field(default_factory=list)
    methods: list[Method] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)


def decompose(domain: Mapping[str, Sequence[Method]], world: World, task: Task) -> Outline | None:
    """Expands a task by its first method that applies and whose parts can all be done."""
    for method in domain[task.name]:
        if not (method.basic or world.knows(method.name)):
            continue
        if not all(map(world.holds, (method.when, *method.needs))):
            continue
        parts = method.expand(world, *task.arguments)
        if parts is not None and (outline := _expand(domain, world, method, parts)):
            return outline
    return None


def _expand(
    domain: Mapping[str, Sequence[Method]], world: World, method: Method, parts: Parts
) -> Outline | None:
    outline = Outline(methods=[method])
    for part in parts:
        if isinstance(part, Step):
            outline.steps.append(part)
        elif isinstance(part, Reason):
            outline.reasons.append(part.text)
        elif inner := decompose(domain, world, part):
            outline.steps += inner.steps
            outline.methods += inner.methods
            outline.reasons += inner.reasons
        else:
            return None
    return outline
