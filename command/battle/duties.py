"""What every lieutenant does, free or not: box when surrounded, and send word."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from command.base.errors import InputError
from command.battle import reports, riders
from command.battle.calls import voice
from command.battle.dispatch import find_enemy
from command.battle.ledger import Group, News, Task
from command.battle.theatre import Theatre
from command.knowledge.view import GroupReport, Sighting
from command.orders import order as orders
from command.orders.names import fold
from command.orders.sentence import sentence
from command.rules.units import TICKS_PER_SECOND, to_ticks
from command.sim.state import codes

_CRY_TICKS = 12 * TICKS_PER_SECOND  # how long a cry stays in his mind
_PINNING = 12  # with one man in so many at blows, a group cannot change its shape
_BOX_AGAIN_TICKS = 20 * TICKS_PER_SECOND


def shout(
    t: Theatre,
    group: Group,
    order: orders.Order,
    enemies: dict[int, Sighting],
    friends: Iterable[GroupReport] = (),
    keeps_intent: bool = False,
    price: int | None = None,
) -> None:
    """Has a lieutenant give his own men an order, unless it names a group that he cannot place."""
    task = Task(group.id, sentence(order), -1, keeps_intent=keeps_intent, price=price)
    if isinstance(order.action, orders.Relieve):
        name = order.action.group
        task.to = next((friend.at for friend in friends if fold(friend.name) == name), None)
        if task.to is None:
            return
        task.other = next(g.id for g in t.groups_of(t.side_of(group.id)) if fold(g.name) == name)
    if isinstance(order.action, orders.Attack):
        try:
            task.other, target = find_enemy(t, enemies, order.action.enemy, t.place(group.leader))
        except InputError:
            return
        task.to = target.at
    t.ledger.tasks.append(task)
    voice(t, group.leader, [len(t.ledger.tasks) - 1])


def _lately(t: Theatre, group: Group, ticks_by_cluster: np.ndarray, within: int) -> bool:
    cluster = t.w.men["cluster"][group.leader]
    return bool(cluster >= 0 and t.tick - ticks_by_cluster[cluster] <= within)


def has_heard(t: Theatre, group: Group, idea: int) -> bool:
    return _lately(t, group, t.w.cries["heard"][:, idea], _CRY_TICKS)


def is_under_fire(t: Theatre, group: Group) -> bool:
    return _lately(t, group, t.w.clusters["shot_at"], _CRY_TICKS)


def is_ringed(t: Theatre, group: Group) -> bool:
    """Whether the threats called in to him lie on both sides of where he himself stands."""
    return _lately(t, group, t.w.clusters["ringed"], _CRY_TICKS // 4)


def is_in_a_fight(t: Theatre, group: Group) -> bool:
    return _lately(t, group, t.w.clusters["fought_at"], codes.NEWS_TICKS)


def forms_box(t: Theatre, group: Group, seen: dict[int, Any]) -> bool:
    """Self-defence, so it needs no leave. Horse, and men who are attacking, fight their way out."""
    plan, leader = t.w.move_plans[group.move_plan], t.w.men[group.leader]
    able = leader["size"] == 1 and leader["state"] < codes.ROUTING
    free = (
        group.formation != "box"
        and plan["stance"] not in (codes.CHARGE, codes.YIELD)
        and not group.skirmish
    )
    free &= _PINNING * seen[group.id].fighting < seen[group.id].count
    if not (able and free and t.rules.conduct.box_unordered):
        return False
    side, staff = t.side_of(group.id), t.rules.staff
    enemies = sum(
        tally.count - tally.routing
        for number, tally in seen.items()
        if t.side_of(number) != side and tally.nearest_span <= t.rules.relay.ring_m
    )
    if (
        enemies < staff.box_odds_share * seen[group.id].count
        or t.tick - group.boxed_at < _BOX_AGAIN_TICKS
    ):
        return False
    group.boxed_at = t.tick
    shout(t, group, orders.Order((orders.ALL,), orders.Form("box")), {})
    return True


def send_word(t: Theatre, group: Group, seen: dict[int, Any]) -> None:
    """Out of the commander's sight, a group sends a galloper when something matters."""
    staff, own, side = t.rules.staff, seen[group.id], t.side_of(group.id)
    intent = None if group.intent_task is None else t.ledger.tasks[group.intent_task]
    arrived = intent is not None and intent.status == "done" and intent.goal is not None
    failure = intent.reason if intent is not None and intent.status == "lost" else None
    bled = group.reported_count - group.strength >= staff.losses_share * group.start
    matters = {
        "we are breaking": reports.morale_of(own) != "steady",
        "heavy losses": bled,
        "we are fighting": own.fighting > 0,
        f"in place at {group.intent_at[0]},{group.intent_at[1]}": arrived,
        failure or "": failure is not None,
        "enemy in sight": any(t.side_of(number) != side for number in seen),
    }
    fresh = [words for words, true in matters.items() if true and words not in group.reported]
    urgent = fresh[:1] == ["we are breaking"]
    if not fresh or (t.tick - group.reported_at < to_ticks(staff.report_s) and not urgent):
        return
    news = News(f"A rider from {group.name}: {fresh[0]}")
    riders.gather_news(t, group, seen, news)
    if riders.send_galloper(t, group, news):
        group.reported_at = t.tick
        group.reported_count = group.strength if bled else group.reported_count
        group.reported = [
            words for words, true in matters.items() if true and words != "heavy losses"
        ]
