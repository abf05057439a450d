"""A hierarchical task network planner: depth first, in order, with backtracking."""

from collections.abc import Callable, Iterator, Mapping, Sequence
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
    rival: bool = False  # one of several, among which a general who looks ahead chooses
    wily: bool = False  # a trick, which some characters favour


@dataclass
class Outline:
    """A task broken down into steps, with the methods used and their reasons."""

    steps: list[Step] = field(default_factory=list)
    methods: list[Method] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)


Domain = Mapping[str, Sequence[Method]]


def decompose(domain: Domain, world: World, task: Task) -> Outline | None:
    """Expands a task by its first method that applies and whose parts can all be done."""
    return next(outlines(domain, world, task), None)


def outlines(domain: Domain, world: World, task: Task) -> Iterator[Outline]:
    """That expansion; and then, where its method has rivals, theirs."""
    found = False
    for method in domain[task.name]:
        if (found and not method.rival) or not (method.basic or world.knows(method.name)):
            continue
        if not all(map(world.holds, (method.when, *method.needs))):
            continue
        parts = method.expand(world, *task.arguments)
        for outline in (
            () if parts is None else _expand(domain, world, Outline([], [method]), parts)
        ):
            found = True
            yield outline
        if found and not method.rival:
            return


def _expand(domain: Domain, world: World, begun: Outline, parts: Parts) -> Iterator[Outline]:
    for index, part in enumerate(parts):
        if isinstance(part, Step):
            begun.steps.append(part)
        elif isinstance(part, Reason):
            begun.reasons.append(part.text)
        else:
            for inner in outlines(domain, world, part):
                joined = Outline(
                    begun.steps + inner.steps,
                    begun.methods + inner.methods,
                    begun.reasons + inner.reasons,
                )
                yield from _expand(domain, world, joined, parts[index + 1 :])
            return
    yield begun
