"""What a general says beforehand, so that his lieutenants need no word when the moment comes."""

from dataclasses import replace

from command.general.assessment.situation import Situation
from command.general.memory import Step
from command.general.plans.ready_made import near
from command.orders.order import (
    Action,
    Advance,
    Attack,
    Blast,
    Charge,
    OnHorn,
    Order,
    Wait,
    When,
)

LINE_IN, ALL_IN, ONSET = 1, 2, 3  # his horn signals


def standing_orders(s: Situation) -> list[Order]:
    """For the council. Men who have a place to keep or to reach are not to be drawn from it."""
    if s.defended or s.goal:
        return []
    orders, riders = [], near(s.rules.ready_made.meet_riders_m, "coming", "riders")
    for unit in (unit for unit in s.army if not unit.shoots):
        horns = (LINE_IN, ALL_IN) if unit in s.line and not unit.kind.mounted else (ALL_IN,)
        actions: list[Action] = [OnHorn(Charge(), n) for n in horns if s.knows("horn signals")]
        if unit.kind.mounted and s.knows("standing reactions"):
            actions.append(When(riders, Charge()))
        orders += [Order((unit.name,), action) for action in actions]
    return orders


def signals(s: Situation) -> list[Order]:
    """The horn that is due, if one is. The first two are sounded only once."""
    if s.signalled:
        s.memory.note(s.now, f"sounds horn {ONSET}")
        return [Order(tuple(s.signalled), Blast(ONSET), "horn")]
    if s.memory.inherited is None or not s.knows("horn signals") or s.defended or s.goal:
        return []
    met = any(foe in s.enemy_line for unit in s.line for foe in s.opponents_of(unit))
    due = {LINE_IN: met, ALL_IN: s.holds("enemy_breaking")}
    for horn in (horn for horn, is_due in due.items() if is_due and horn not in s.memory.sounded):
        s.memory.sounded.append(horn)
        idle = [
            plan.group
            for plan in s.view.plans
            if plan.waiting == Wait(horn=horn)
            and plan.group in s.groups
            and s.groups[plan.group].activity in ("holding", "marching")
        ]
        if idle:
            s.memory.note(s.now, f"sounds horn {horn}")
            return [Order(tuple(dict.fromkeys(idle)), Blast(horn), "horn")]
    return []


def with_sequels(s: Situation, steps: list[Step]) -> list[Step]:
    """Joins to each march those later steps of its group that a lieutenant can time for himself."""
    if not s.knows("plans"):
        return steps
    joined: list[Step] = []
    open_marches: dict[str, list[int]] = {}  # by group: where in `joined`
    for step in steps:
        earlier = open_marches.pop(step.group, [])
        sequel = _as_sequel(s, step) if earlier else ()
        # Each march carries all that follows it, since any of them may have to be sent afresh.
        for index in earlier if sequel else ():
            joined[index] = replace(joined[index], then=joined[index].then + sequel)
        if step.verb == "march":
            open_marches[step.group] = [*(earlier if sequel else ()), len(joined)]
        joined.append(replace(step, told=True) if sequel else step)
    return joined


def _as_sequel(s: Situation, step: Step) -> tuple[Action, ...]:
    if step.cue == "dressed" and s.knows("horn signals"):
        return Wait(horn=ONSET), Charge(direction=step.facing)
    if step.cue not in ("arrived", "there") or step.behaviour != "auto":
        return ()
    if step.verb == "march":
        return (Advance(step.to, facing=step.facing, frontage=step.frontage, run=step.run),)
    if step.verb == "attack" and any(enemy.name == step.enemy for enemy in s.view.enemies):
        return (Attack(step.enemy or ""),)
    return (Charge(step.to),) if step.verb == "charge" else ()
