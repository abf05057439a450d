"""Gives each lieutenant his turn: he looks round, gives his own orders, and sends word back."""

from command.battle.belief import reports
from command.battle.belief.lieutenant_news import is_in_a_fight, is_ringed
from command.battle.belief.lieutenant_view import look_near, view_of
from command.battle.orders import aiming
from command.battle.orders.own_orders import shout_at_known
from command.battle.plans.keeping import running_plans
from command.battle.staff import assaults, dismay, following, relief
from command.battle.staff.boxing import forms_box
from command.battle.staff.skirmishing import skirmish
from command.battle.staff.word import send_word
from command.battle.state.battle_state import BattleState, Tallies
from command.battle.state.groups import Group, Skirmishing
from command.general.behaviour.library import AUTO
from command.general.lieutenant import Lieutenant, LieutenantMemory
from command.orders.order import Manoeuvre, Skirmish
from command.rules.units import to_ticks
from command.sim.staff import sees
from command.sim.state import codes

_LATELY = 3  # seconds


def lieutenants_act(state: BattleState) -> None:
    """Their turns are spread over the ticks, in the same way on every side."""
    if state.staff.ending:
        return
    groups, rota = state.caches.get(_rota, (0, []))
    if groups != len(state.staff.groups):
        groups, rota = state.caches[_rota] = len(state.staff.groups), _rota(state)
    due = rota[state.tick % len(rota)]
    if state.staff.woken:
        numbers = dict.fromkeys([*state.staff.woken, *(group.id for group in due)])
        due, state.staff.woken = [state.staff.groups[number] for number in numbers], []
    for group in due:
        if state.is_on_field(group.leader):
            _take_turn(state, group)


def _rota(state: BattleState) -> list[list[Group]]:
    """The groups whose turn falls on each tick of a period."""
    period = max(1, to_ticks(state.rules.staff.think_s))
    rota: list[list[Group]] = [[] for _ in range(period)]
    for group in state.staff.groups.values():
        if state.sides[state.side_of(group.id)].has_commander:
            tick = (period // 2 - 7 * (group.id // state.side_count)) % period
            rota[tick].append(group)
    return rota


def _take_turn(state: BattleState, group: Group) -> None:
    commander = state.commander(state.side_of(group.id))
    in_touch = state.is_on_field(commander) and sees(state.w, commander, group.leader)
    if in_touch:
        group.commander_at = state.place(commander)
    # A glimpse of the lieutenant does not tell the commander how the group fares.
    in_touch &= (
        state.time - state.staff.sides[state.side_of(group.id)].groups[group.id].time <= _LATELY
    )
    group.asked_to_report &= not in_touch
    if is_in_a_fight(state, group):
        group.fought_at = state.tick
    ringed = is_ringed(state, group)
    leads, dismayed = assaults.needs_leading(state, group), dismay.may_see_rout(state, group)
    pressing = ringed or leads or dismayed or group.skirmish or group.relief is not None
    pressing = pressing or group.following is not None
    if in_touch and not pressing and group.behaviour is None:
        return
    absorbed = group.memory is not None and state.time < group.memory.busy_until
    absorbed &= not (ringed or group.skirmish) and state.states[group.leader] == codes.STEADY
    if absorbed and in_touch and not pressing:
        return  # in a fight that is going well he looks up less often
    seen = look_near(state, group)
    if dismayed:
        dismay.take_in_rout(state, group)
    if group.id not in seen or (ringed and forms_box(state, group, seen)):
        return
    if group.relief is not None:
        relief.take_over(state, group, seen)
    elif leads:
        assaults.lead(state, group, seen)
    elif group.following is not None:
        following.keep_up(state, group, seen)
    if not in_touch:
        send_word(state, group, seen)
    if absorbed:
        return
    drawing_off = group.assault is not None and group.assault.returns_at is not None
    if drawing_off or (group.behaviour is None and group.skirmish is None):
        return
    view, enemies = view_of(state, group, seen)
    moved = False
    if group.behaviour is not None and not _keeps_to_plan(state, group, seen):
        mind = _mind_of(state, group)
        for order in mind.think(view):
            if isinstance(order.action, Skirmish):
                group.skirmish = group.skirmish or _own_skirmish(state, group, mind.memory)
            else:
                shout_at_known(state, group, order.action, enemies, view.groups)
                moved |= isinstance(order.action, Manoeuvre)
    if group.skirmish is not None and not moved:
        skirmish(state, group, view, enemies, seen[group.id].fighting > 0)


def _keeps_to_plan(state: BattleState, group: Group, seen: Tallies) -> bool:
    """A lieutenant with a plan to carry out uses his own judgement only in danger."""
    if group.following is None and not running_plans(state, group):
        return False
    own, enemies = seen[group.id], aiming.standing_enemies(state, group, seen).values()
    near = any(aiming.gap(own, enemy) <= state.rules.plans.danger_m for enemy in enemies)
    return not near and reports.morale_of(own) == "steady"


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
