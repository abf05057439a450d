"""How long a march should take, over the ground as the commander knows it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from command.base.compass import Point, distance
from command.base.words import clock
from command.general.estimates.itinerary import speed_of
from command.knowledge.matchup import matchups
from command.knowledge.view import PlanReport
from command.orders import order as orders
from command.rules.rules import Rules
from command.terrain.ground import IMPASSABLE, Ground, Tile
from command.terrain.paths import CHEAPEST, STRAIGHT, UNREACHED, fill_field

MARCHES = orders.Advance | orders.Charge | orders.Attack | orders.Withdraw
_DETOUR = 200  # metres to each side of the straight way within which a way round is sought
_MOST_TILES = 600_000  # that are searched
_SETTING_OFF = 3  # seconds
_KEPT = 256


class March(NamedTuple):
    seconds: float  # infinite if no way is known
    detour: bool  # the straight way is barred

    @property
    def time(self) -> str:
        return "no way" if math.isinf(self.seconds) else minutes(self.seconds)


def minutes(seconds: float) -> str:
    """Such as "~1:35"."""
    return "~" + clock(max(5, round(seconds / 5) * 5)).removeprefix("0")


class Marches:
    """Works marches out, and remembers the latest."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._known: dict[tuple[Point, Point, bool], tuple[float, bool]] = {}
        self._ground: Ground | None = None
        kinds = [rules.ground.get(tile.name.lower(), rules.ground["grass"]) for tile in Tile]
        barred = np.array([tile in IMPASSABLE for tile in Tile])
        self._costs = {
            mounted: np.where(barred, 0, 1 / np.maximum(0.05, going))
            for mounted, going in (
                (False, [kind.pace_times for kind in kinds]),
                (True, [kind.mount_pace_times for kind in kinds]),
            )
        }
        for costs in self._costs.values():
            costs[Tile.GATE] = rules.siege.gate_detour_m

    def of(
        self, ground: Ground, start: Point, end: Point, step: orders.Action, troops: str | None
    ) -> March:
        """`troops` is None for the commander himself."""
        rules = self._rules
        mounted = troops is None or matchups(rules).kind(troops).mounted
        if len(self._known) > _KEPT or (ground is not self._ground and ground != self._ground):
            self._known.clear()
        self._ground, key = ground, (start, end, mounted)
        if key not in self._known:
            self._known[key] = self._effort(ground, *key)
        metres, detour = self._known[key]
        speed = max(1, rules.march.ride_mps) if troops is None else speed_of(step, troops, rules)
        return March(metres / speed + _SETTING_OFF * (troops is not None), detour)

    def along(self, ground: Ground, plan: PlanReport, troops: str) -> list[float]:
        """Seconds from now to the end of each step to come. A wait for a cue takes no time."""
        here, seconds, times = plan.at if plan.step >= 0 else plan.start, 0.0, []
        for step, stop in list(zip(plan.steps, plan.stops, strict=True))[max(0, plan.step) :]:
            if isinstance(step, orders.Wait):
                seconds += step.seconds or 0
            elif stop != here:
                seconds += self.of(ground, here, stop, step, troops).seconds
            here = stop
            times.append(seconds)
        return times

    def _effort(
        self, ground: Ground, start: Point, end: Point, mounted: bool
    ) -> tuple[float, bool]:
        """The metres of level grass that a way is worth, and whether it is a way round."""
        length = distance(start, end)
        along = np.linspace(0, 1, 2 + round(length))
        xs, ys = (
            np.rint(a + (b - a) * along).astype(np.intp) for a, b in zip(start, end, strict=True)
        )
        tiles = ground.tiles[ys, xs]
        costs, heights = (
            self._costs[mounted][tiles],
            ground.elevation[ys, xs][tiles != Tile.UNKNOWN],
        )
        climb = float(np.maximum(np.diff(heights), 0).sum()) / 10 * self._rules.march.climb_times
        open_way = np.trim_zeros(costs)  # a march to the edge of a river, or a house, stops there
        if open_way.all():
            return float(costs.mean()) * length + climb, False
        first, last = np.flatnonzero(costs)[[0, -1]]
        ends = np.array([[xs[first], ys[first]], [xs[last], ys[last]]])
        return self._way_round(ground, ends, mounted) + climb, True

    def _way_round(self, ground: Ground, ends: np.ndarray, mounted: bool) -> float:
        tiles = ground.tiles
        if tiles.size > _MOST_TILES:
            (left, top), (right, bottom) = (
                np.maximum(ends.min(0) - _DETOUR, 0),
                ends.max(0) + _DETOUR,
            )
            tiles, ends = tiles[top:bottom, left:right], ends - (left, top)
        table = self._costs[mounted] * STRAIGHT
        costs = np.where(table, np.clip(table, CHEAPEST, 10_000), 0).astype(np.int16)[tiles]
        field, (start, end) = np.empty(tiles.shape, np.int32), ends.tolist()
        fill_field(field, costs, end, start, 0)
        cost = int(field[start[1], start[0]])
        return math.inf if cost >= UNREACHED else cost / STRAIGHT


def march_words(marches: Sequence[March]) -> str:
    """Of the slowest."""
    slowest = max(marches)
    if math.isinf(slowest.seconds):
        return "no way there that you know of"
    return f"{slowest.time} to get there" + " by a way round" * slowest.detour
