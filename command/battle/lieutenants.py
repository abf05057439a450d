"""Gives each lieutenant his turn: he looks round, gives his own orders, and sends word back."""

from dataclasses import replace
from typing import Any

from command.base.compass import Point, distance
from command.base.errors import InputError
from command.battle import reports, riders
from command.battle.calls import voice
from command.battle.dispatch import find_enemy
from command.battle.ledger import Group, News, Task
from command.battle.theatre import Theatre
from command.battle.views import bare_view
from command.general.behaviour.model import Behaviour
from command.general.lieutenant import Lieutenant
from command.knowledge.view import Charter, Sighting, View
from command.orders import order as orders
from command.orders.sentence import sentence
from command.rules.units import TICKS_PER_SECOND, to_ticks
from command.sim import codes
from command.sim.errands import carries, sees

_CRY_TICKS = 12 * TICKS_PER_SECOND  # how long a cry stays in his mind
_BOX_AGAIN_TICKS = 20 * TICKS_PER_SECOND


def lieutenants_act(t: Theatre, behaviours: dict[str, Behaviour]) -> None:
    """Call every tick. Their turns are spread out, the same on every side."""
    period = max(1, to_ticks(t.rules.staff.think_s))
    for group in list(t.ledger.groups.values()):
        if (t.tick + 7 * (group.id // t.sides)) % period == period // 2 and t.is_on_field(
            group.leader
        ):
            _take_turn(t, group, behaviours)


def _take_turn(t: Theatre, group: Group, behaviours: dict[str, Behaviour]) -> None:
    commander = t.commander(t.side_of(group.id))
    in_touch = t.is_on_field(commander) and sees(t.w, commander, group.leader)
    if in_touch:
        group.commander_at = t.place(commander)
    ringed = _is_ringed(t, group)
    if in_touch and not ringed and group.behaviour is None:
        return
    seen = reports.look_round(t, group.leader)
    if group.id not in seen or (ringed and _forms_box(t, group, seen)):
        return
    if not in_touch:
        _send_word(t, group, seen)
    if group.behaviour is not None:
        view, enemies = _view_of(t, group, seen)
        mind = _mind_of(t, group, behaviours)
        for order in mind.think(view):
            _shout(t, group, order, enemies)


def _mind_of(t: Theatre, group: Group, behaviours: dict[str, Behaviour]) -> Lieutenant:
    mind: Lieutenant | None = t.caches.get(("lieutenant", group.id))
    if mind is None or mind.memory is not group.mind:
        mind = t.caches["lieutenant", group.id] = Lieutenant(t.rules, behaviours, group.mind)
        group.mind = mind.memory
    return mind


def _shout(t: Theatre, group: Group, order: orders.Order, enemies: dict[int, Sighting]) -> None:
    task = Task(group.id, sentence(order), -1)
    if isinstance(order.action, orders.Attack):
        try:
            task.other, target = find_enemy(t, enemies, order.action.enemy, t.place(group.leader))
        except InputError:
            return
        task.to = target.at
    t.ledger.tasks.append(task)
    voice(t, group.leader, [len(t.ledger.tasks) - 1])


def _has_heard(t: Theatre, group: Group, idea: int) -> bool:
    cluster = t.w.men["cluster"][group.leader]
    return cluster >= 0 and t.tick - t.w.cries["heard"][cluster, idea] <= _CRY_TICKS


def _is_under_fire(t: Theatre, group: Group) -> bool:
    cluster = t.w.men["cluster"][group.leader]
    return bool(cluster >= 0 and t.tick - t.w.clusters["shot_at"][cluster] <= _CRY_TICKS)


def _is_ringed(t: Theatre, group: Group) -> bool:
    """Whether the threats called in to him lie on both sides of where he himself stands."""
    cluster = t.w.men["cluster"][group.leader]
    return bool(cluster >= 0 and t.tick - t.w.clusters["ringed"][cluster] <= _CRY_TICKS // 4)


def _forms_box(t: Theatre, group: Group, seen: dict[int, Any]) -> bool:
    """Self-defence, so it needs no leave. Horse, and men who are attacking, fight their way out."""
    drill, leader = t.w.drills[group.drill], t.w.men[group.leader]
    able = leader["size"] == 1 and leader["state"] < codes.ROUTING
    free = group.formation != "box" and drill["stance"] != codes.CHARGE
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
    _shout(t, group, orders.Order((orders.ALL,), orders.Form("box")), {})
    return True


def _send_word(t: Theatre, group: Group, seen: dict[int, Any]) -> None:
    """Out of the commander's sight, a group sends a galloper when something matters."""
    staff, own, side = t.rules.staff, seen[group.id], t.side_of(group.id)
    intent = None if group.intent_task is None else t.ledger.tasks[group.intent_task]
    arrived = intent is not None and intent.status == "done" and intent.goal is not None
    # Men whom he cannot see are not losses unless there is fighting to explain them.
    missing = group.reported_count - own.count
    bled = missing >= staff.losses_share * group.start and (
        own.fighting or _is_under_fire(t, group)
    )
    matters = {
        "we are breaking": reports.morale_of(own) != "steady",
        "heavy losses": bled,
        "we are fighting": own.fighting > 0,
        f"in place at {group.intent_at[0]},{group.intent_at[1]}": arrived,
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
        group.reported_count = own.count if bled else group.reported_count
        group.reported = [
            words for words, true in matters.items() if true and words != "heavy losses"
        ]


def _view_of(t: Theatre, group: Group, seen: dict[int, Any]) -> tuple[View, dict[int, Sighting]]:
    """What he sees himself, and what his own cluster has seen or heard."""
    side, w = t.side_of(group.id), t.w
    enemies = {
        n: reports.sighting(t, n, tally, "seen")
        for n, tally in seen.items()
        if t.side_of(n) != side
    }
    cluster, threat, help_at = int(w.men["cluster"][group.leader]), None, None
    if cluster >= 0:
        cues, oldest = w.cues[cluster], t.tick - to_ticks(t.rules.sight.memory_s)
        columns = (cues[name].tolist() for name in ("seen", "group", "troop", "count", "x", "y"))
        for direction, (tick, number, troop, count, x, y) in enumerate(zip(*columns, strict=True)):
            if tick >= oldest and number >= 0:
                threat = (x, y) if direction == w.clusters["nearest"][cluster] else threat
                if number not in enemies:
                    enemies[number] = reports.hearsay(t, number, troop, count, (x, y), tick)
        if _has_heard(t, group, codes.HELP):
            cry = w.cries[cluster, codes.HELP]
            help_at = int(cry["x"]), int(cry["y"])
    friends = tuple(
        reports.group_report(t, t.ledger.groups[number], tally, "seen", exact=False)
        for number, tally in seen.items()
        if t.side_of(number) == side
    )
    charter = _charter(t, group, threat, help_at)
    view = bare_view(t, side, group.leader)
    return replace(view, groups=friends, enemies=tuple(enemies.values()), charter=charter), enemies


def _charter(t: Theatre, group: Group, threat: Point | None, help_at: Point | None) -> Charter:
    intent = None if group.intent_task is None else t.ledger.tasks[group.intent_task]
    commander = t.commander(t.side_of(group.id))
    metres = distance(t.place(commander), t.place(group.leader))
    return Charter(
        group=group.name,
        intent=group.intent,
        intent_at=group.intent_at,
        intent_time=group.intent_time,
        intent_done=intent is None or intent.status != "active",
        commander_in_earshot=t.is_on_field(commander)
        and metres <= carries(t.w, group.leader, False),
        surrounded=_is_ringed(t, group),
        under_fire=_is_under_fire(t, group),
        threat=threat,
        help_at=help_at,
    )
