"""Methods that use the ready-made plans of the council, while the rest of the army forms line."""

from collections.abc import Callable

from command.base.compass import distance
from command.general.assessment.situation import Situation
from command.general.estimates.land import height_at, tile_at
from command.general.estimates.unit import Unit
from command.general.memory import Step
from command.general.plans import ready_made
from command.general.plans.defence import seconds_to_contact, stand_at
from command.general.plans.line_of_battle import fight
from command.general.plans.planner import Parts, Reason
from command.general.plans.ready_made import LEFT, RIGHT, ReadyPlan
from command.general.plans.roles import Army
from command.orders.order import Plan, place_in
from command.terrain.ground import Tile


def _army(s: Situation) -> Army:
    return Army(s.army, s.foes, s.frame.facing, s.ground, s.rules)


def _with_line(
    s: Situation, units: list[Unit], piece: ReadyPlan | None, in_time: bool
) -> Parts | None:
    """`in_time`: those who go must be able to get there before the enemy arrives."""
    movers = [unit for unit in units if piece and unit.name in piece.movers]
    if piece is None or len(movers) < len(piece.movers) or s.barrier:
        return None
    steps = []
    for unit in movers:
        plan = next(each for each in piece.orders[unit.name] if isinstance(each, Plan))
        way = [unit.at, *filter(None, map(place_in, plan.steps))]
        if in_time and sum(map(distance, way, way[1:])) > unit.kind.speed * seconds_to_contact(s):
            return None
        behaviour = "ambusher" if tile_at(s.ground, way[-1]) == Tile.FOREST else "auto"
        steps.append(Step(unit.name, "plan", way[-1], behaviour=behaviour, plan=plan))
    rest = [unit for unit in units if unit not in movers]
    why = Reason(f"sends {' and '.join(piece.movers)}")
    return [*stand_at(s, rest, s.centre), *steps, *fight(movers, "spent"), why]


WAYS_ROUND: dict[str, Callable[[Situation, list[Unit]], Parts | None]] = {
    "both wings": lambda s, units: _with_line(s, units, ready_made.envelop(_army(s)), True),
    "left hook": lambda s, units: _with_line(s, units, ready_made.hook(_army(s), LEFT), True),
    "right hook": lambda s, units: _with_line(s, units, ready_made.hook(_army(s), RIGHT), True),
}


def feigned_flight(s: Situation, units: list[Unit]) -> Parts | None:
    """Tempts the enemy down off his hill, once, with horse that then run."""
    rise = height_at(s.ground, s.enemy_centre) - height_at(s.ground, s.centre)
    army = _army(s)
    if (
        rise < s.rules.ready_made.feint_high
        or not army.horse
        or "plan feigned flight" in s.memory.used
    ):
        return None
    return _with_line(s, units, ready_made.feigned_flight(army), False)
