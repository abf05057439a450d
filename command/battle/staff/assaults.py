"""A lieutenant leads a charge: he keeps it pointed at the enemy, and draws stopped horse off."""

from typing import Any

import numpy as np

from command.base.compass import STEP_X, STEP_Y, Point, ahead, direction_of, distance
from command.battle.belief import reports
from command.battle.belief.lieutenant_news import is_in_a_fight
from command.battle.belief.raider_news import find_warlord
from command.battle.orders import aiming
from command.battle.orders.own_orders import shout
from command.battle.state.battle_state import BattleState, Tallies
from command.battle.state.groups import Assault, Group
from command.battle.state.lieutenancy import appoint_lieutenant
from command.orders import order as orders
from command.rules.units import to_ticks
from command.sim.state import codes


def needs_leading(state: BattleState, group: Group) -> bool:
    """Foot that is in a fight needs no word from him."""
    if group.assault is None or (group.skirmish and group.skirmish.engaged):
        return False
    return _lives_on_speed(state, group) or not is_in_a_fight(state, group)


def lead(state: BattleState, group: Group, seen: Tallies) -> None:
    if not handle_horse(state, group, seen) and not is_in_a_fight(state, group):
        _steer(state, group, seen)


def handle_horse(state: BattleState, group: Group, seen: Tallies) -> bool:
    """Draws off horse that is stopped, lets it re-form, and leads it in again. True if so busy."""
    assault, own, rules = group.assault, seen[group.id], state.rules.assault
    if assault is None or not _lives_on_speed(state, group):
        return False
    enemies = aiming.standing_enemies(state, group, seen).values()
    enemy = min(enemies, key=lambda each: aiming.gap(own, each), default=None)
    if assault.returns_at is not None:
        if state.tick < assault.returns_at:
            return True
        if _is_left_behind(state, group):
            appoint_lieutenant(state, group)  # he is cut off, and another leads them in
        else:
            assault.returns_at = None
            _charge(
                state, group, aiming.point_of_attack(own, enemy) if enemy else assault.checked_at
            )
        return True
    stopped = own.fighting and 2 * own.moving < own.count - own.routing
    if enemy is None or not stopped or aiming.gap(own, enemy) > codes.NOTICE:
        assault.stopped_at = None
        return False
    assault.stopped_at = assault.stopped_at or state.tick
    # They are not beaten by an enemy who is shaken, or who has his back to them.
    (x, y), (there_x, there_y) = reports.centre(own), reports.centre(enemy)
    turned = (x - there_x) * enemy.facing_x + (y - there_y) * enemy.facing_y <= 0
    winning = turned or reports.morale_of(enemy) != "steady"
    patience = rules.winning_s if winning else rules.stopped_s
    if state.rules.troops[state.troop_names[enemy.troop]].mount != "none":
        patience = rules.horse_melee_s * (2 if winning or own.count > enemy.count else 1)
    if state.tick - assault.stopped_at >= to_ticks(patience):
        _draw_off(state, group, assault, own, 0 if winning else state.rules.morale.repulsed)
    return True


def _is_left_behind(state: BattleState, group: Group) -> bool:
    """Whether most of the riders have got clear, and the lieutenant has not."""
    rows, far = state.standing_in(group.id), state.rules.assault.draw_off_m / 2
    metres = np.hypot(*(state.places(rows) - state.place(group.leader)).T)
    return bool(state.w.men["foe"][group.leader] >= 0 and 4 * (metres > far).sum() > 3 * len(rows))


def _lives_on_speed(state: BattleState, group: Group) -> bool:
    """Horses do. A heavier beast is as good standing."""
    mount = state.w.men["mount"][group.leader]
    mounted = state.w.move_plans["size"][group.move_plan] > 1
    return bool(
        mounted and (mount < 0 or state.w.mounts["weight"][state.w.kits["breed"][mount]] <= 1)
    )


def _draw_off(
    state: BattleState, group: Group, assault: Assault, own: Any, nerve_cost: int
) -> None:
    rules, here = state.rules.assault, reports.centre(own)
    facing = group.facing
    if own.facing_x * STEP_X[facing] + own.facing_y * STEP_Y[facing] < 0:
        facing = direction_of(own.facing_x, own.facing_y)
    goal = state.on_map(ahead(here, (facing + 4) % 8, rules.draw_off_m))
    ride = distance(here, goal) / max(1.0, next(iter(state.rules.mounts.values())).canter_mps)
    assault.stopped_at, assault.checked_at = None, here
    assault.returns_at = state.tick + to_ticks(ride + rules.reform_s)
    shout(state, group, orders.Advance(to=goal, facing=facing, run=True), True, nerve_cost)


def _steer(state: BattleState, group: Group, seen: Tallies) -> None:
    assert group.assault is not None
    own, plan, task = (
        seen[group.id],
        state.w.move_plans[group.move_plan],
        state.staff.tasks[group.assault.task],
    )
    if 4 * own.shooting > own.count and plan["range"] or 2 * own.routing > own.count:
        return
    here, goal, action = reports.centre(own), state.goal_of(group.move_plan), task.action
    if task.hunts and (quarry := find_warlord(state, group.leader)):
        if distance(goal, quarry) > state.rules.warlord.catch_m or not plan["moving"]:
            group.assault.turned_aside = True
            _charge(state, group, quarry)
        return
    course = aiming.course_between(here, goal if plan["moving"] else ahead(here, group.facing, 100))
    enemies = aiming.standing_enemies(state, group, seen)
    if not enemies:  # he goes after those who run
        enemies = {n: e for n, e in seen.items() if state.side_of(n) != state.side_of(group.id)}
        enemies = {
            n: e for n, e in enemies.items() if aiming.gap(own, e) <= state.rules.assault.chase_m
        }
    on_his_way = plan["moving"] and (task.to or action != orders.Charge())
    if isinstance(action, orders.Attack) and task.other in enemies:
        enemies = {task.other: enemies[task.other]}
    elif isinstance(action, orders.Attack) or (on_his_way and not group.assault.turned_aside):
        seek = state.rules.conduct.seek_m
        if not any(aiming.gap(own, enemy) <= seek for enemy in enemies.values()):
            return  # he goes where he was sent, and no farther
    enemy = aiming.choose_enemy(state, own, list(enemies.values()), course) if enemies else None
    aim = (
        state.on_map(aiming.point_of_attack(own, enemy))
        if enemy
        else aiming.enemy_heard_of(state, group)
    )
    if aim is None or not _is_off_course(state, group, own, enemy, aim, course):
        return
    if plan["moving"] and aiming.is_barred(state, group, seen, aim):
        return
    group.assault.turned_aside = True
    _charge(state, group, aim)


def _is_off_course(
    state: BattleState, group: Group, own: Any, enemy: Any, aim: Point, course: aiming.Course
) -> bool:
    rules, here, goal = state.rules.assault, reports.centre(own), state.goal_of(group.move_plan)
    metres = distance(here, aim)
    if distance(goal, aim) <= max(rules.miss_m, rules.miss_share * metres):
        return False
    if enemy is None:
        return bool(not state.w.move_plans["moving"][group.move_plan] or metres <= rules.hearsay_m)
    far_enough = distance(here, goal) >= metres - rules.miss_m
    on_the_way = far_enough and aiming.lies_ahead(own, enemy, course)
    return not on_the_way or aiming.is_walled_off(state, state.place(group.leader), aim)


def _charge(state: BattleState, group: Group, aim: Point) -> None:
    shout(state, group, orders.Charge(to=state.on_map(aim)), keeps_intent=True, nerve_cost=0)
