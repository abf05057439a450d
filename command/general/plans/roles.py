"""Reads an army as it is drawn up: its line, reserves, horse and bowmen, and where each stands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from command.base.compass import Point
from command.general.estimates.geometry import Frame, centre
from command.general.estimates.land import height_at, nearest_cover, standing_room
from command.general.estimates.unit import Unit, enemy_unit, own_unit
from command.knowledge.matchup import matchups
from command.knowledge.view import View
from command.rules.rules import Rules
from command.terrain.ground import Ground


@dataclass(eq=False)
class Body:
    """A group, measured in metres ahead and to the right of the army's middle."""

    name: str
    ahead: float
    right: float
    half_width: float
    half_depth: float
    worth: float
    mounted: bool
    shoots: bool


class Army:
    def __init__(
        self, units: Sequence[Unit], foes: Sequence[Unit], facing: int, ground: Ground, rules: Rules
    ) -> None:
        self.tuning, self.ground, self.facing = rules.ready_made, ground, facing
        self.origin = centre(units) if units else (0, 0)
        self._frame = Frame(self.origin, self.facing)
        bodies = [self._measured(unit) for unit in units]
        self.bowmen = [body for body in bodies if body.shoots]
        fighters = [body for body in bodies if not body.shoots]
        foot = [body for body in fighters if not body.mounted] or fighters
        self.line = [body for body in foot if not any(_screens(other, body) for other in foot)]
        self.reserves = [body for body in foot if body not in self.line]
        self.horse = [body for body in fighters if body not in foot]
        self.front = max((body.ahead + body.half_depth for body in self.line), default=0.0)
        self.enemies = [self._measured(foe) for foe in foes]
        # An enemy who has not been seen is taken to stand as far from the middle of the field.
        middle = self._frame.ahead((ground.width // 2, ground.height // 2))
        fronts_seen = [
            body.ahead - body.half_depth for body in self.enemies if body.ahead > self.front
        ]
        self.enemy_ahead = min(fronts_seen, default=2 * middle - self.front)

    @classmethod
    def in_view(cls, view: View, rules: Rules) -> "Army":
        """Facing the way that most of it does."""
        kinds, fronts = matchups(rules), Counter[int]()
        units = [
            own_unit(g, kinds, view.time) for g in view.groups if g.morale != "gone" and g.count
        ]
        for unit in units:
            fronts[unit.facing or 0] += unit.count
        foes = [enemy_unit(enemy, kinds, view.time) for enemy in view.enemies]
        return cls(units, foes, max(fronts, key=fronts.__getitem__, default=0), view.ground, rules)

    def _measured(self, unit: Unit) -> Body:
        frame, across = self._frame, Frame(self.origin, (self.facing + 2) % 8)
        width, depth = frame.half_width(unit.bounds), across.half_width(unit.bounds)
        if self.facing % 2:  # the box round a slanting line is square, whatever its depth
            area, span = unit.count * unit.kind.size**2, 2 * 2 * width
            depth = (span - max(0.0, span**2 - 4 * area) ** 0.5) / 4
            width = span / 2 - depth
        place = frame.ahead(unit.at), frame.right(unit.at)
        return Body(
            unit.name,
            *place,
            width,
            depth,
            unit.worth,
            unit.kind.mounted,
            unit.shoots and unit.kind.range > self.tuning.thrown_m,
        )

    def place(self, ahead: float, right: float) -> Point:
        return standing_room(self.ground, self._frame.place(ahead, right))

    def way_uphill(self) -> int:
        """Metres ahead, or back, to where the line would stand clearly higher; or 0."""

        def height(shift: int) -> float:
            places = (self.place(body.ahead + shift, body.right) for body in self.line)
            return sum(height_at(self.ground, place) for place in places) / len(self.line)

        reach = min(self.tuning.hill_m, round((self.enemy_ahead - self.front) / 4))
        best = max(sorted(range(-reach, reach + 1, 5), key=abs), key=height, default=0)
        return best if height(best) >= height(0) + self.tuning.hill_high else 0

    def cover_near(self, place: Point) -> Point | None:
        """A wood to wait in that is no nearer to the middle of the army."""
        wood = nearest_cover(self.ground, place, self.tuning.cover_m)
        return (
            wood if wood and abs(self._frame.right(wood)) >= abs(self._frame.right(place)) else None
        )

    def edge(self, hand: int, but: Body) -> float:
        """How far out on one side either army's line reaches."""
        bodies = [body for body in self.line + self.enemies if body is not but and not body.mounted]
        return max((hand * body.right + body.half_width for body in bodies), default=0.0)

    def striker(self, hand: int, but: Body | None = None) -> Body | None:
        """Who can best be spared to go round one side: horse, a reserve, or the line's end."""
        for kind in (
            self.horse,
            self.reserves,
            self.line if len(self.line) > 1 + bool(but) else [],
        ):
            if spare := [b for b in kind if b is not but and hand * b.right > -2 * b.half_width]:
                return max(spare, key=lambda body: hand * body.right)
        return None

    def bait(self) -> Body | None:
        """The quickest, or else the least, if any would be left to fall on those who chase it."""
        spare = self.horse or (self.line if len(self.line + self.reserves) > 1 else [])
        return min(spare, key=lambda body: (body.worth, abs(body.right)), default=None)


def _screens(one: Body, other: Body) -> bool:
    """Whether one stands in front of the middle of another."""
    return (
        one.ahead - one.half_depth >= other.ahead
        and abs(one.right - other.right) < one.half_width + other.half_width / 2
    )
