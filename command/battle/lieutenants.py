"""Gives each lieutenant his turn: he looks round, gives his own orders, and sends word back."""

from typing import Any

from command.base.compass import Point, distance
from command.base.frozen import amended
from command.battle import assaults, dismay, duties, relief, reports
from command.battle.ledger import Group, Skirmishing
from command.battle.skirmishing import skirmish
from command.battle.theatre import Theatre
from command.battle.views import bare_view
from command.general.behaviour.library import AUTO
from command.general.behaviour.model import Behaviour
from command.general.lieutenant import Lieutenant, LieutenantMemory
from command.knowledge.view import Charter, Sighting, View
from command.orders.order import Manoeuvre, Skirmish
from command.rules.units import to_ticks
from command.sim.staff import carries, sees
from command.sim.state import codes


def lieutenants_act(t: Theatre, behaviours: dict[str, Behaviour]) -> None:
    """Call every tick. Their turns are spread out, the same on every side."""
    period = max(1, to_ticks(t.rules.staff.think_s))
    rota = t.caches.get(("rota", len(t.ledger.groups)))
    if rota is None:
        rota = t.caches["rota", len(t.ledger.groups)] = {}
        for group in t.ledger.groups.values():
            if t.side_of(group.id) == t.armies:
                continue  # a band of raiders has a simpler mind
            rota.setdefault((period // 2 - 7 * (group.id // t.sides)) % period, []).append(group)
    due = rota.get(t.tick % period, ())
    if t.ledger.roused:
        numbers = dict.fromkeys([*t.ledger.roused, *(group.id for group in due)])
        due, t.ledger.roused = [t.ledger.groups[number] for number in numbers], []
    for group in due:
        if t.is_on_field(group.leader):
            _take_turn(t, group, behaviours)


def _take_turn(t: Theatre, group: Group, behaviours: dict[str, Behaviour]) -> None:
    commander = t.commander(t.side_of(group.id))
    in_touch = t.is_on_field(commander) and sees(t.w, commander, group.leader)
    if in_touch:
        group.commander_at = t.place(commander)
    ringed = duties.is_ringed(t, group)
    leads, dismayed = assaults.needs_leading(t, group), dismay.may_see_rout(t, group)
    pressing = ringed or leads or dismayed or group.skirmish or group.relief is not None
    if in_touch and not pressing and group.behaviour is None:
        return
    absorbed = group.mind is not None and t.time < group.mind.busy_until
    absorbed &= not (ringed or group.skirmish) and t.states[group.leader] == codes.STEADY
    if absorbed and not pressing:
        return  # in a fight that is going well he looks up less often
    seen = reports.look_round(t, group.leader)
    if dismayed:
        dismay.take_in_rout(t, group, seen)
    if group.id not in seen or (ringed and duties.forms_box(t, group, seen)):
        return
    if group.relief is not None:
        relief.take_over(t, group, seen)
    elif leads:
        assaults.lead(t, group, seen)
    if absorbed:
        return
    if not in_touch:
        duties.send_word(t, group, seen)
    drawing_off = group.assault is not None and group.assault.returns_at is not None
    if drawing_off or (group.behaviour is None and group.skirmish is None):
        return
    view, enemies = _view_of(t, group, seen)
    moved = False
    if group.behaviour is not None:
        mind = _mind_of(t, group, behaviours)
        for order in mind.think(view):
            if isinstance(order.action, Skirmish):
                group.skirmish = group.skirmish or _own_skirmish(t, group, mind.memory)
            else:
                duties.shout(t, group, order, enemies, view.groups)
                moved |= isinstance(order.action, Manoeuvre)
    if group.skirmish is not None and not moved:
        skirmish(t, group, view, seen[group.id].fighting > 0)


def _own_skirmish(t: Theatre, group: Group, memory: LieutenantMemory) -> Skirmishing:
    """One that his behaviour calls for. His men go on as they were until he has to move them."""
    if group.intent == "skirmish":
        return Skirmishing(group.intent_at, t.rules.skirmish.roam_m, depth=group.depth)
    post, closes = memory.post or group.intent_at, group.behaviour != AUTO
    return Skirmishing(post, memory.leash, tethered=True, closes=closes, depth=group.depth)


def _mind_of(t: Theatre, group: Group, behaviours: dict[str, Behaviour]) -> Lieutenant:
    mind: Lieutenant | None = t.caches.get(("lieutenant", group.id))
    if mind is None or mind.memory is not group.mind:
        mind = t.caches["lieutenant", group.id] = Lieutenant(t.rules, behaviours, group.mind)
        group.mind = mind.memory
    return mind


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
        if duties.has_heard(t, group, codes.HELP):
            cry = w.cries[cluster, codes.HELP]
            help_at = int(cry["x"]), int(cry["y"])
    friends = tuple(
        reports.lieutenants_report(t, group, tally, "seen")
        if number == group.id
        else reports.group_report(t, t.ledger.groups[number], tally, "seen", exact=False)
        for number, tally in seen.items()
        if t.side_of(number) == side
    )
    charter = _charter(t, group, threat, help_at)
    view = bare_view(t, side, group.leader)
    return amended(view, groups=friends, enemies=tuple(enemies.values()), charter=charter), enemies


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
        surrounded=duties.is_ringed(t, group),
        under_fire=duties.is_under_fire(t, group),
        threat=threat,
        help_at=help_at,
    )
