"""Where the steps of a plan should take a group, by dead reckoning."""

from collections.abc import Mapping, Sequence

from command.base.compass import Point, ahead, distance
from command.general.estimates.geometry import bearing
from command.orders import order as orders
from command.rules.rules import Rules

_CHARGE_METRES = 100  # how far one that names no place is expected to go
_TURNING_METRES = 25


def itinerary(
    steps: Sequence[orders.Action],
    start: Point,
    facing: int,
    size: tuple[int, int],
    rules: Rules,
    named: Mapping[str, Point],
    offset: Point = (0, 0),
) -> tuple[Point, ...]:
    """Where each step leaves it, on a map of that size. `named` places groups by folded name."""
    stops, here = [], start
    for step in steps:
        x, y = _goal(step, here, facing, size, rules, named, offset)
        there = min(max(x, 0), size[0] - 1), min(max(y, 0), size[1] - 1)
        if isinstance(step, orders.Face):
            facing = step.direction
        elif isinstance(step, orders.Wheel):
            facing = (facing + round(step.degrees / 45)) % 8
        elif isinstance(step, orders.Advance) and step.facing is not None:
            facing = step.facing
        elif distance(here, there) >= _TURNING_METRES and not isinstance(step, orders.Withdraw):
            facing = bearing(here, there)
        stops.append(here := there)
    return tuple(stops)


def _goal(
    step: orders.Action,
    here: Point,
    facing: int,
    size: tuple[int, int],
    rules: Rules,
    named: Mapping[str, Point],
    offset: Point,
) -> Point:
    if place := orders.place_in(step):
        return place[0] + offset[0], place[1] + offset[1]
    match step:
        case orders.Advance(direction=way, metres=metres):
            way = facing if way is None else way
            return ahead(here, way, metres or _metres_to_edge(here, way, size))
        case orders.Withdraw(direction=way, metres=metres):
            way = (facing + 4) % 8 if way is None else way
            return ahead(here, way, metres or rules.staff.withdraw_m)
        case orders.Charge(direction=way):
            return ahead(here, facing if way is None else way, _CHARGE_METRES)
        case orders.Attack(name) | orders.Relieve(name) | orders.Follow(name):
            return named.get(name, here)
    return here


def _metres_to_edge(here: Point, way: int, size: tuple[int, int]) -> float:
    room = zip(ahead((0, 0), way, 1000), here, size, strict=True)
    return min(1000 * ((length - 1) * (part > 0) - at) / part for part, at, length in room if part)


def speed_of(step: orders.Action, troops: str, rules: Rules) -> float:
    """Metres a second at which some kind of troops should carry a step out."""
    runs = isinstance(step, orders.Advance) and step.run
    if mount := rules.mounts.get(rules.troops[troops].mount):
        return max(0.1, float(mount.canter_mps if runs else mount.trot_mps))
    on_foot = (
        rules.march.withdraw_mps if isinstance(step, orders.Withdraw) else rules.march.walk_mps
    )
    return max(0.1, float(rules.march.run_mps if runs else on_foot))
