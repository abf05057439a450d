"""Orders that have not been given yet, reckoned out as though they had."""

from collections.abc import Collection, Sequence

from command.base.compass import Point, distance
from command.general.estimates.geometry import bearing, gap_to, towards
from command.general.estimates.itinerary import itinerary
from command.knowledge.view import GroupReport, PlanReport, View
from command.orders import order as orders
from command.orders.names import fold
from command.orders.order import Action
from command.orders.titles import written
from command.rules.rules import Rules
from command.terrain.ground import IMPASSABLE

_PROBE_METRES = 3


def main_line(told: Sequence[Action]) -> int | None:
    """Which of a group's orders it sets about at once, as opposed to keeping in mind."""
    plain = [(index, each) for index, each in enumerate(told) if orders.cue_of(each) is None]
    moves = [index for index, each in plain if orders.takes_over(each)]
    return next(iter(moves + [index for index, each in plain if not orders.is_long(each)]), None)


def drafted(
    told: Sequence[Action], group: GroupReport, view: View, rules: Rules
) -> list[PlanReport]:
    """A report for each order. Reactions are drawn from where the main plan's marches end."""
    named = {fold(each.name): each.at for each in view.enemies}
    named |= {fold(each.name): each.at for each in view.groups}
    size, main = (view.ground.width, view.ground.height), main_line(told)

    def report(action: Action, start: Point, facing: int) -> PlanReport:
        steps, cue = orders.steps_of(action), orders.cue_of(action)
        stops = itinerary(steps, start, facing, size, rules, named | {orders.ME: view.at})
        step = -1 if cue else 0
        return PlanReport(-1, group.name, steps, start, stops, step, cue, start, True, True)

    post, facing = group.at, group.facing
    if main is not None:
        plan = report(told[main], post, facing)
        for step, stop in zip(plan.steps, plan.stops, strict=True):
            if isinstance(step, orders.Advance) and step.to and stop != post:
                post, facing = stop, bearing(post, stop) if step.facing is None else step.facing
    return [
        report(each, post, facing) if orders.cue_of(each) else report(each, group.at, group.facing)
        for each in told
    ]


def pitfall(plan: PlanReport, view: View, marchers: Collection[str]) -> str:
    """The first thing that the commander can see wrong with a plan's marches, if anything."""
    friends = [g for g in view.groups if g.name not in marchers and g.morale != "gone"]
    legs = zip(plan.steps, (plan.start, *plan.stops), plan.stops, strict=False)
    for number, (step, start, end) in enumerate(legs, 1):
        if not (isinstance(step, orders.Advance) and step.to):
            continue
        if view.ground.tiles[end[1], end[0]] in IMPASSABLE:
            return f"Step {number} ends where nobody can stand."
        way = [towards(start, end, m) for m in range(0, round(distance(start, end)), _PROBE_METRES)]
        for friend in (each for each in friends if gap_to(each.bounds, start)):
            if any(gap_to(friend.bounds, at) == 0 for at in way):
                return f"Step {number} leads through {written(friend.name)}, which is slow."
    return ""
