"""Gives each lieutenant his turn: he looks round, gives his own orders, and sends word back."""

from command.base.compass import Point, distance
from command.base.frozen import amended
from command.battle.belief import reports
from command.battle.belief.views import bare_view
from command.battle.orders.own_orders import shout_at_known
from command.battle.staff import assaults, dismay, duties, relief
from command.battle.staff.skirmishing import skirmish
from command.battle.state.battle_state import BattleState, Tallies
from command.battle.state.groups import Group, Skirmishing
from command.general.behaviour.library import AUTO
from command.general.lieutenant import Lieutenant, LieutenantMemory
from command.knowledge.view import Charter, Sighting, View
from command.orders.order import Manoeuvre, Skirmish
from command.rules.units import to_ticks
from command.sim.staff import carries, sees
from command.sim.state import codes


def lieutenants_act(state: BattleState) -> None:
    """Their turns are spread over the ticks, in the same way on every side."""
    if state.staff.ending:
        return
    period = max(1, to_ticks(state.rules.staff.think_s))
    rota = state.cached(("rota", len(state.staff.groups)), lambda: _rota(state, period))
    due = rota.get(state.tick % period, [])
    if state.staff.woken:
        numbers = dict.fromkeys([*state.staff.woken, *(group.id for group in due)])
        due, state.staff.woken = [state.staff.groups[number] for number in numbers], []
    for group in due:
        if state.is_on_field(group.leader):
            _take_turn(state, group)


def _rota(state: BattleState, period: int) -> dict[int, list[Group]]:
    """The groups whose turn falls on each tick of a period."""
    rota: dict[int, list[Group]] = {}
    for group in state.staff.groups.values():
        if state.sides[state.side_of(group.id)].has_commander:
            tick = (period // 2 - 7 * (group.id // state.side_count)) % period
            rota.setdefault(tick, []).append(group)
    return rota


def _take_turn(state: BattleState, group: Group) -> None:
    commander = state.commander(state.side_of(group.id))
    in_touch = state.is_on_field(commander) and sees(state.w, commander, group.leader)
    if in_touch:
        group.commander_at = state.place(commander)
    ringed = duties.is_ringed(state, group)
    leads, dismayed = assaults.needs_leading(state, group), dismay.may_see_rout(state, group)
    pressing = ringed or leads or dismayed or group.skirmish or group.relief is not None
    if in_touch and not pressing and group.behaviour is None:
        return
    absorbed = group.memory is not None and state.time < group.memory.busy_until
    absorbed &= not (ringed or group.skirmish) and state.states[group.leader] == codes.STEADY
    if absorbed and not pressing:
        return  # in a fight that is going well he looks up less often
    seen = reports.look_round(state, group.leader)
    if dismayed:
        dismay.take_in_rout(state, group, seen)
    if group.id not in seen or (ringed and duties.forms_box(state, group, seen)):
        return
    if group.relief is not None:
        relief.take_over(state, group, seen)
    elif leads:
        assaults.lead(state, group, seen)
    if absorbed:
        return
    if not in_touch:
        duties.send_word(state, group, seen)
    drawing_off = group.assault is not None and group.assault.returns_at is not None
    if drawing_off or (group.behaviour is None and group.skirmish is None):
        return
    view, enemies = _view_of(state, group, seen)
    moved = False
    if group.behaviour is not None:
        mind = _mind_of(state, group)
        for order in mind.think(view):
            if isinstance(order.action, Skirmish):
                group.skirmish = group.skirmish or _own_skirmish(state, group, mind.memory)
            else:
                shout_at_known(state, group, order.action, enemies, view.groups)
                moved |= isinstance(order.action, Manoeuvre)
    if group.skirmish is not None and not moved:
        skirmish(state, group, view, enemies, seen[group.id].fighting > 0)


def _own_skirmish(state: BattleState, group: Group, memory: LieutenantMemory) -> Skirmishing:
    """One that his behaviour calls for. His men go on as they were until he has to move them."""
    if group.intent == "skirmish":
        return Skirmishing(group.intent_at, state.rules.skirmish.roam_m, depth=group.depth)
    post, closes = memory.post or group.intent_at, group.behaviour != AUTO
    return Skirmishing(post, memory.leash, tethered=True, closes=closes, depth=group.depth)


def _mind_of(state: BattleState, group: Group) -> Lieutenant:
    mind: Lieutenant | None = state.caches.get(("lieutenant", group.id))
    if mind is None or mind.memory is not group.memory:
        mind = state.caches["lieutenant", group.id] = Lieutenant(
            state.rules, state.behaviours, group.memory
        )
        group.memory = mind.memory
    return mind


def _view_of(state: BattleState, group: Group, seen: Tallies) -> tuple[View, dict[int, Sighting]]:
    """What he sees himself, and what his own cluster has seen or heard."""
    side, w = state.side_of(group.id), state.w
    enemies = {
        n: reports.sighting(state, n, tally, "seen")
        for n, tally in seen.items()
        if state.side_of(n) != side
    }
    cluster, threat, help_at = int(w.men["cluster"][group.leader]), None, None
    if cluster >= 0:
        cues, oldest = w.cues[cluster], state.tick - to_ticks(state.rules.sight.memory_s)
        columns = (cues[name].tolist() for name in ("seen", "group", "troop", "count", "x", "y"))
        for direction, (tick, number, troop, count, x, y) in enumerate(zip(*columns, strict=True)):
            if tick >= oldest and number >= 0:
                threat = (x, y) if direction == w.clusters["nearest"][cluster] else threat
                if number not in enemies:
                    enemies[number] = reports.hearsay(
                        state, enemies, number, troop, count, (x, y), tick
                    )
        if duties.has_heard(state, group, codes.HELP):
            cry = w.cries[cluster, codes.HELP]
            help_at = int(cry["x"]), int(cry["y"])
    friends = tuple(
        reports.lieutenants_report(state, group, tally, "seen")
        if number == group.id
        else reports.group_report(state, state.staff.groups[number], tally, "seen", exact=False)
        for number, tally in seen.items()
        if state.side_of(number) == side
    )
    charter = _charter(state, group, threat, help_at)
    view = bare_view(state, side, group.leader)
    return amended(view, groups=friends, enemies=tuple(enemies.values()), charter=charter), enemies


def _charter(
    state: BattleState, group: Group, threat: Point | None, help_at: Point | None
) -> Charter:
    intent = None if group.intent_task is None else state.staff.tasks[group.intent_task]
    commander = state.commander(state.side_of(group.id))
    metres = distance(state.place(commander), state.place(group.leader))
    return Charter(
        group=group.name,
        intent=group.intent,
        intent_at=group.intent_at,
        intent_time=group.intent_time,
        intent_done=intent is None or intent.status != "active",
        commander_in_earshot=state.is_on_field(commander)
        and metres <= carries(state.w, group.leader, False),
        surrounded=duties.is_ringed(state, group),
        under_fire=duties.is_under_fire(state, group),
        threat=threat,
        help_at=help_at,
    )
