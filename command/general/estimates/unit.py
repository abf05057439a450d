"""A group, friend or enemy, in the one form that estimates use."""

from collections.abc import Iterable
from dataclasses import dataclass

from command.base.compass import Point
from command.knowledge.matchup import Kind, Matchups
from command.knowledge.view import Box, GroupReport, Sighting

_LOOSE = 12  # metres from their centre that even a few men may be


@dataclass(eq=False, slots=True)
class Unit:
    name: str
    friend: bool
    kind: Kind
    count: int
    at: Point  # its centre
    bounds: Box
    facing: int | None
    morale: str
    activity: str
    age: float  # seconds since the report
    fatigue: int = 0
    arrows: int = 0

    @property
    def standing(self) -> bool:
        """Whether it can still fight: it has men, and they are not routing."""
        return self.morale in ("steady", "wavering") and self.count > 0

    @property
    def shoots(self) -> bool:
        return self.kind.range > 0 and self.arrows > 0

    @property
    def radius(self) -> float:
        """Half its longer side."""
        left, top, right, bottom = self.bounds
        return max(right - left, bottom - top) / 2

    @property
    def worth(self) -> float:
        return self.count * self.kind.worth


@dataclass
class Roles:
    foot: list[Unit]
    archers: list[Unit]
    horse: list[Unit]


def by_role(units: Iterable[Unit]) -> Roles:
    roles = Roles([], [], [])
    for unit in units:
        behind = unit.shoots or unit.kind.range and not unit.kind.mounted
        (roles.archers if behind else roles.horse if unit.kind.mounted else roles.foot).append(unit)
    return roles


def men_in(units: Iterable[Unit]) -> int:
    return sum(unit.count for unit in units)


def worth_of(units: Iterable[Unit]) -> float:
    return sum(unit.worth for unit in units)


def own_unit(group: GroupReport, matchups: Matchups, now: float) -> Unit:
    kind = matchups.kind(group.troops)
    return Unit(
        group.name,
        True,
        kind,
        group.count,
        group.at,
        _core(group.bounds, group.at, group.count * kind.size),
        group.facing,
        group.morale,
        group.activity,
        now - group.time,
        group.fatigue,
        group.arrows,
    )


def enemy_unit(sighting: Sighting, matchups: Matchups, now: float) -> Unit:
    """A sighting as a Unit. Where hearsay is silent, it has steady men with full quivers."""
    kind = matchups.kind(sighting.troops)
    return Unit(
        sighting.name,
        False,
        kind,
        sighting.count,
        sighting.at,
        _core(sighting.bounds, sighting.at, sighting.count * kind.size),
        sighting.facing,
        sighting.morale or "steady",
        sighting.activity or "holding",
        now - sighting.time,
        arrows=30,
    )


def _core(box: Box, at: Point, rank: int) -> Box:
    """The box without stragglers. `rank` is the metres that the men would fill in one rank."""
    (left, top, right, bottom), (x, y) = box, at
    most = _LOOSE + rank // 4
    across = min(most, 3 * max(0, min(x - left, right - x)) // 2 + 2)
    down = min(most, 3 * max(0, min(y - top, bottom - y)) // 2 + 2)
    return max(left, x - across), max(top, y - down), min(right, x + across), min(bottom, y + down)
