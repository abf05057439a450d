"""Turns each group's step into orders, by voice, rider or horn, and resends those that are lost."""

from dataclasses import replace
from typing import Any, cast

from command.base.compass import distance
from command.general.assessment.cues import time_to_go
from command.general.assessment.situation import Situation
from command.general.estimates.geometry import Frame, gap_to
from command.general.estimates.land import tile_at
from command.general.estimates.unit import Unit
from command.general.memory import Errand, Step
from command.orders.names import fold
from command.orders.order import (
    ActAs,
    Action,
    Advance,
    Attack,
    Charge,
    Hold,
    Manoeuvre,
    Order,
    Plan,
    Rally,
    Relieve,
    Skirmish,
    Via,
    Withdraw,
)
from command.terrain.ground import Tile

_URGENT = ("rally", "withdraw")  # steps for which he breaks into a plan
_HORN_ACTIONS: dict[str, Action] = {
    "attack": Charge(),
    "charge": Charge(),
    "hold": Hold(),
    "withdraw": Withdraw(),
}


def assign(s: Situation, step: Step) -> None:
    """Makes a step the group's errand, unless it is as good as the one that it already has."""
    old, unit = s.memory.errands.get(step.group), s.groups[step.group]
    on_the_wall = s.defended and tile_at(s.ground, unit.at) == Tile.RAMPART
    if on_the_wall and step.verb == "march":
        step = Step(step.group, "hold")  # no place in the line is as good
    if old and _is_on_course(s, old, step, unit):
        return
    if not old or not _same(s, old.step, step) or s.now - old.time > s.tuning.stalemate_s:
        errand = Errand(step, s.now, unit.at)
        # One who is still marching up would finish that first, so he needs a new order.
        on_signal = step.cue == "dressed"
        if step.told and old and not (on_signal and time_to_go(s, unit) > s.timing.speak_s):
            s.signalled += [step.group] * on_signal
            errand = replace(errand, sent=old.sent, due=old.due, tries=old.tries, heard=old.heard)
        s.give(errand)
        if step.away:
            s.memory.away[step.group] = s.now + step.away


def send_errands(s: Situation) -> list[Order]:
    """The orders that are due now. First tries and the worthiest groups get the riders."""
    orders: list[Order] = []
    riders = s.view.messengers
    errands = s.memory.errands.items()
    waiting = [e for name, e in errands if name in s.groups and _is_due(s, e)]
    if busy := waiting and _on_given_plans(s):
        waiting = [e for e in waiting if e.step.group not in busy or e.step.verb in _URGENT]
    for errand in sorted(waiting, key=lambda e: (e.tries, -s.groups[e.step.group].worth)):
        sent = _send(s, errand, riders)
        riders -= sum(order.via == "messenger" for order in sent)
        orders += sent
    return orders


def _on_given_plans(s: Situation) -> set[str]:
    """The groups to leave to plans that they began with. He sounds no horn that one waits for."""
    given = {order.number for order in s.view.orders[: s.memory.inherited] if order.at_council}
    return {
        plan.group
        for plan in s.view.plans
        if plan.order in given
        and plan.step >= 0
        and any(isinstance(step, Manoeuvre) for step in plan.steps)
        and not (plan.waiting and plan.waiting.horn)
    }


def _same(s: Situation, a: Step, b: Step) -> bool:
    if (a.verb, a.enemy, a.friend, a.behaviour, a.facing) != (
        b.verb,
        b.enemy,
        b.friend,
        b.behaviour,
        b.facing,
    ):
        return False
    if not _same_width(s, a, b):
        return False
    return a.to == b.to or bool(a.to and b.to and distance(a.to, b.to) < s.delivery.same_place_m)


def _same_width(s: Situation, a: Step, b: Step) -> bool:
    return not (a.frontage and b.frontage) or abs(a.frontage - b.frontage) < s.delivery.same_place_m


def _is_on_course(s: Situation, errand: Errand, step: Step, unit: Unit) -> bool:
    """Whether the march that a group is on already takes it where the step would."""
    old = errand.step
    if not (step.verb == old.verb == "march" and old.to and step.to and old.facing is not None):
        return False
    if unit.activity != "marching" or (old.facing, old.behaviour) != (step.facing, step.behaviour):
        return False
    if not _same_width(s, old, step):
        return False
    if not (old.onset and step.onset):
        return distance(old.to, step.to) < s.delivery.same_place_m
    frame = Frame(old.to, old.facing)
    return (
        frame.ahead(step.to) < s.delivery.same_place_m
        and abs(frame.right(step.to)) < s.delivery.same_onset_m
    )


def _is_due(s: Situation, errand: Errand) -> bool:
    if errand.sent is None or not (errand.tries or errand.heard):  # new, or put off by a fight
        return True
    if errand.tries >= s.delivery.tries or s.now < errand.due:
        return False
    unit = s.groups[errand.step.group]
    if errand.heard:
        return _is_stranded(s, errand, unit)
    report = next((o for o in reversed(s.view.orders) if unit.name in o.groups), None)
    if report and (unit.name in report.answered or report.state in ("done", "refused")):
        errand.heard = True
        return False
    return bool(report and report.state == "lost") or s.now > errand.due + s.tuning.resend_s


def _is_stranded(s: Situation, errand: Errand, unit: Unit) -> bool:
    """Whether men who answered an order to march can be seen standing, far short of the place."""
    step = errand.step
    if step.verb != "march" or not step.to or step.behaviour != "auto":
        return False
    standing = unit.activity == "holding" and unit.age < s.news.live_s
    late = s.now > max(errand.due, errand.time) + s.timing.overdue_s
    return standing and late and distance(unit.at, step.to) > s.delivery.stranded_m


def _send(s: Situation, errand: Errand, riders: int) -> list[Order]:
    step, unit = errand.step, s.groups[errand.step.group]
    unknown = step.verb == "attack" and step.enemy not in s.memory.sightings
    if unknown or _pulls_out_of_a_fight(s, step, unit):
        errand.sent, errand.heard = s.now, unknown
        return []
    actions = [Plan(cast(Any, (_action(step), *step.then))) if step.then else _action(step)]
    if s.memory.behaviours.get(unit.name, "auto") != step.behaviour:
        actions.insert(0, ActAs(step.behaviour))
    via, delay = _channel(s, errand, unit, riders)
    if via is None:
        return []
    if via == "horn":
        actions = [_HORN_ACTIONS[step.verb]]
    elif via == "messenger":
        actions = actions[-riders:]
    if isinstance(actions[0], ActAs):
        s.memory.behaviours[unit.name] = step.behaviour
    errand.sent, errand.due, errand.tries = s.now, s.now + delay, errand.tries + 1
    return [Order((unit.name,), action, via) for action in actions]


def _pulls_out_of_a_fight(s: Situation, step: Step, unit: Unit) -> bool:
    """Whether the step would break off a fight. That costs nerve, so only an objective may."""
    if step.verb != "march" or unit.shoots or (s.goal and step.to == s.goal.at):
        return False
    return unit.activity == "fighting"


def _channel(s: Situation, errand: Errand, unit: Unit, riders: int) -> tuple[Via | None, float]:
    """How to send the order, or None if there is no way now; and the seconds that it will take."""
    if s.at_council:
        return "shout", 0
    metres = gap_to(unit.bounds, s.view.at)
    shouted = s.delivery.answer_s + distance(unit.at, s.view.at) / max(s.tuning.relay_mps, 1)
    if metres < s.view.voice * s.delivery.earshot_share and errand.tries < 2:
        return "shout", shouted
    long = errand.step.then or errand.step.plan
    if not errand.tries and not long and unit.name in s.within_relay:
        return "shout", shouted
    callable_by_horn = errand.step.verb in _HORN_ACTIONS and unit.name in s.view.horn_reaches
    if riders and not (callable_by_horn and _ride_is_unsafe(s, unit)):
        return "messenger", s.delivery.answer_s + metres / max(s.rules.march.ride_mps, 1)
    if callable_by_horn and (riders or s.now - errand.time > s.delivery.rider_wait_s):
        return "horn", s.delivery.horn_s
    return None, 0


def _ride_is_unsafe(s: Situation, unit: Unit) -> bool:
    if not s.knows("control map") or gap_to(unit.bounds, s.view.at) < s.delivery.long_ride_m:
        return False
    return (
        s.separation < s.delivery.risky_m
        and s.control.danger(s.view.at, unit.at) > s.delivery.risky_share
    )


def _action(step: Step) -> Action:
    match step.verb:
        case "plan" if step.plan:
            return step.plan
        case "march":
            return Advance(to=step.to, facing=step.facing, frontage=step.frontage, run=step.run)
        case "attack":
            return Attack(step.enemy or "")
        case "charge":
            return Charge(to=step.to, direction=None if step.to else step.facing)
        case "withdraw":
            return Withdraw(to=step.to)
        case "skirmish":
            return Skirmish()
        case "relieve":
            return Relieve(fold(step.friend or ""))
        case "rally":
            return Rally()
    return Hold()
