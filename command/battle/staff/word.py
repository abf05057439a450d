"""Out of the commander's sight, a group keeps touch: it sends a galloper when something matters."""

from command.battle.belief import reports
from command.battle.messages import riders
from command.battle.orders import aiming
from command.battle.plans.keeping import present_step
from command.battle.state.battle_state import BattleState, Tallies
from command.battle.state.groups import Group
from command.battle.state.staff_state import News
from command.orders import order as orders
from command.orders.sentence import waiting_words
from command.rules.units import to_ticks
from command.sim.state.codes import ROUTING, STOWED

_GRAVE, _URGENT, _ROUTINE = range(3)
_LOSSES = "heavy losses"


def send_word(state: BattleState, group: Group, seen: Tallies) -> None:
    staff, matters = state.rules.staff, _matters(state, group, seen)
    fresh = [words for words in matters if words not in group.reported]
    if not fresh:
        return
    grade = _ROUTINE if fresh[0] in group.reported_ever else matters[fresh[0]]
    pause = {_GRAVE: 0, _URGENT: state.rules.plans.urgent_s, _ROUTINE: staff.report_s}[grade]
    if state.tick - group.reported_at < to_ticks(pause):
        return
    gallopers = state.states[state.staff.sides[state.side_of(group.id)].gallopers]
    free, riding = (gallopers == STOWED).sum(), (gallopers <= ROUTING).sum()
    if riding and free == 1 and grade != _GRAVE:
        return  # the last is kept for grave news
    news = News(f"A rider from {group.name}: {fresh[0]}")
    riders.gather_news(state, group, seen, news)
    if riders.send_galloper(state, group, news):
        group.reported_at, group.asked_to_report = state.tick, False
        group.reported_count = group.strength if _LOSSES in matters else group.reported_count
        group.reported = [words for words in matters if words != _LOSSES]
        group.reported_ever = list(dict.fromkeys([*group.reported_ever, *matters]))


def _matters(state: BattleState, group: Group, seen: Tallies) -> dict[str, int]:
    """All that is worth telling now, with its grade, gravest first."""
    own, side = seen[group.id], state.side_of(group.id)
    enemies = [tally for number, tally in seen.items() if state.side_of(number) != side]
    near = [each for each in enemies if aiming.gap(own, each) <= state.rules.assault.chase_m]
    fought = state.tick - group.fought_at <= to_ticks(state.rules.staff.report_s)
    beaten = [reports.morale_of(each) == "routing" for each in near]
    bled = group.reported_count - group.strength >= state.rules.staff.losses_share * group.start
    morale = reports.morale_of(own)
    matters = [
        ("we are broken", _GRAVE, morale == "routing"),
        ("the enemy is running", _GRAVE, fought and any(beaten) and morale != "routing"),
        ("we are breaking", _URGENT, morale != "steady"),
        ("we are fighting", _URGENT, own.fighting > 0),
        *((words, _URGENT, True) for words in _news_of_orders(state, group)),
        (_LOSSES, _ROUTINE, bled),
        ("enemy in sight", _ROUTINE, bool(enemies)),
    ]
    return {words: grade for words, grade, is_so in matters if is_so}


def _news_of_orders(state: BattleState, group: Group) -> list[str]:
    news = ["reporting, as planned"] if group.asked_to_report else []
    tasks, in_place = state.staff.tasks, "in place at {},{}".format(*group.intent_at)
    intent = None if group.intent_task is None else tasks[group.intent_task]
    finished = intent is not None and (
        intent.parent is None or tasks[intent.parent].status != "active"
    )
    if intent and finished and intent.status == "lost":
        news.append(intent.reason or "")
    elif intent and finished and intent.status == "done" and intent.goal is not None:
        news.append(in_place)
    for task in (tasks[number] for number in group.plans + group.last_plan):
        assert task.plan is not None
        news += task.plan.failures[-1:]
        step = present_step(task)
        if (
            task.status == "active"
            and task.plan.step >= 0
            and isinstance(step, orders.Wait)
            and not step.seconds
        ):
            rounds = (state.tick - task.plan.since) // max(1, to_ticks(state.rules.plans.remind_s))
            if rounds:
                minutes = rounds * state.rules.plans.remind_s / 60
                news.append(f"still {waiting_words(step)}, after {minutes:.0f} minutes")
            elif task.plan.step > 0:
                news.append(f"{in_place}, and {waiting_words(step)}")
    return news
