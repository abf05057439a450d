"""A lieutenant's part in a skirmish: close to bowshot, stand and shoot, and run in good time.

He acts on his own View, and only by shouting ordinary orders to his men.
"""

import math
from dataclasses import dataclass

import numpy as np

from command.base.compass import Point, distance
from command.battle.orders.own_orders import shout
from command.battle.state.battle_state import BattleState
from command.battle.state.bowmen import bowshot_of
from command.battle.state.groups import Group, Skirmishing
from command.general.estimates.evasion import Arena, Body, Escape, best_escape
from command.general.estimates.geometry import bearing, gap, gap_to, same_way, towards
from command.general.estimates.unit import Unit, enemy_unit, own_unit
from command.knowledge.matchup import matchups
from command.knowledge.view import Sighting, View
from command.orders import order as orders
from command.rules.units import WHOLE

_SAME_PLACE = 12  # metres
_AT_BLOWS = 8  # metres between two bodies of men, allowing for a rough look
_MOST_CHASERS = 4
_MADE_GOOD = 0.8  # of their pace, after turning and waiting for one another
_KEEN = 0.7  # of his best pace, at which an enemy who is coming is expected to follow
_EARLY = 2.0  # margins that an easy way out must leave, or they go now


@dataclass
class _Scene:
    """What he makes of one look round."""

    us: Unit
    enemies: list[Unit]  # who stand, nearest first
    walls: list[Unit]  # formed friends on foot who fight hand to hand, nearest first
    bowshot: float  # 0 if his men cannot shoot now
    easy: float  # the pace that they can keep up all day
    flat_out: float
    caught: bool  # some of them are at blows
    quarry: Unit | None = None  # whom they were sent against; with none named, the nearest


def skirmish(
    state: BattleState, group: Group, view: View, enemies: dict[int, Sighting], caught: bool
) -> None:
    """One turn of a lieutenant whose group is skirmishing. `caught`: he sees some at blows."""
    notes, scene = group.skirmish, _take_stock(state, group, view, caught)
    assert notes is not None
    other = None if notes.assault is None else state.staff.tasks[notes.assault].other
    named = [enemies[other].name] if other in enemies else []
    scene.quarry = next((e for e in scene.enemies if other is None or e.name in named), None)
    if not scene.us.standing:
        return
    if notes.assault is not None and not (scene.bowshot and scene.quarry):
        _resume_assault(state, group, notes, scene)
    elif not _keep_away(state, group, notes, scene):
        _get_into_range(state, group, notes, scene)


def _take_stock(state: BattleState, group: Group, view: View, caught: bool) -> _Scene:
    kinds, now, rows = matchups(state.rules), state.time, state.members_of(group.id)
    us = own_unit(next(report for report in view.groups if report.name == group.name), kinds, now)
    enemies = [enemy_unit(sighting, kinds, now) for sighting in view.enemies]
    others = (r for r in view.groups if r.name != group.name and r.formation != "loose")
    friends = [own_unit(report, kinds, now) for report in others]
    walls = [f for f in friends if f.morale == "steady" and not (f.kind.mounted or f.kind.range)]

    def nearest_first(units: list[Unit]) -> list[Unit]:
        return sorted((u for u in units if u.standing), key=lambda u: gap(us.bounds, u.bounds))

    spent = (1 - state.rules.fatigue.spent_pace_times) * us.fatigue / 100
    mount = state.rules.mounts.get(state.rules.troops[us.kind.name].mount)
    # A tired horse loses its gallop long before its canter.
    fastest = (
        min(mount.canter_mps, mount.gallop_mps * (1 - spent))
        if mount
        else state.rules.march.run_mps * (1 - spent)
    )
    bowshot = bowshot_of(state, rows)
    return _Scene(
        us, nearest_first(enemies), nearest_first(walls), bowshot, us.kind.speed, fastest, caught
    )


def _speed_of(state: BattleState, enemy: Unit) -> float:
    """The pace at which he could give chase."""
    mount = state.rules.mounts.get(state.rules.troops[enemy.kind.name].mount)
    return float(mount.canter_mps if mount else state.rules.march.run_mps)


def _is_coming(us: Unit, enemy: Unit) -> bool:
    if enemy.facing is None or enemy.activity == "fighting":
        return True  # he has only been heard of, or his purpose cannot be read
    moving = enemy.activity in ("charging", "marching")
    return moving and (
        enemy.activity == "charging" or same_way(enemy.facing, bearing(enemy.at, us.at))
    )


def _danger(state: BattleState, scene: _Scene, enemy: Unit) -> float:
    """The gap from which an enemy could be on them before another look and a getaway."""
    rules, speed = state.rules.skirmish, _speed_of(state, enemy)
    if _is_held(scene, enemy) or _is_screened(scene, enemy):
        return _AT_BLOWS
    gain = max(0.0, speed - scene.flat_out) * rules.foresight_s / 4
    if not scene.us.kind.mounted and any(
        gap(scene.us.bounds, wall.bounds) <= rules.shelter_m for wall in scene.walls
    ):
        gain += speed * rules.filing_s
    burst = 2 if enemy.kind.mounted and _is_coming(scene.us, enemy) else 1  # he will gallop
    return float(
        rules.margin_m + speed * (burst * state.rules.staff.think_s + rules.react_s) + gain
    )


def _is_held(scene: _Scene, enemy: Unit) -> bool:
    """Whether formed friends have him at blows. A scuffle with a few strays holds nobody."""
    at_grips = (gap(wall.bounds, enemy.bounds) <= _AT_BLOWS for wall in scene.walls)
    return enemy.activity == "fighting" and any(at_grips)


def _is_screened(scene: _Scene, enemy: Unit) -> bool:
    """Whether formed friends stand on the line between his men and an enemy."""
    us, metres = scene.us, distance(scene.us.at, enemy.at)
    for wall in scene.walls:
        between = gap(wall.bounds, enemy.bounds) + 3 < gap(us.bounds, enemy.bounds)
        steps = range(0, int(metres), 4) if between else ()
        if any(gap_to(wall.bounds, towards(us.at, enemy.at, step)) <= 2 for step in steps):
            return True
    return False


def _keep_away(state: BattleState, group: Group, notes: Skirmishing, scene: _Scene) -> bool:
    """Runs, if it is time to. Returns whether an enemy is near enough to forbid going closer."""
    rules, us = state.rules.skirmish, scene.us
    # Each enemy's distance, as a share of that at which he is a danger.
    shares = [(gap(us.bounds, e.bounds) / _danger(state, scene, e), e) for e in scene.enemies]
    near = [(share, enemy) for share, enemy in shares if share < rules.wary_times]
    coming = [(share, enemy) for share, enemy in near if _keenness(scene, enemy) == _KEEN]
    limit = rules.clear_times if notes.running else 1
    urgent = [enemy for share, enemy in near if share < 1]
    urgent += [enemy for share, enemy in coming if share < limit]
    if not (urgent or coming):
        return False
    notes.engaged = True
    if urgent and not us.kind.mounted and _shelter(state, group, notes, scene, urgent[0]):
        return True
    chasers = [enemy for _, enemy in near[:_MOST_CHASERS]]
    hopeless = all(
        _speed_of(state, e) > rules.outrun_times * _speed_of(state, us) for e in urgent or chasers
    )
    if not hopeless and (urgent or _is_being_cornered(state, notes, scene, chasers)):
        _run(state, group, notes, scene, chasers)
    elif notes.running or scene.bowshot >= gap(us.bounds, chasers[0].bounds):
        _stand(state, group, notes)
    return True


def _escape(
    state: BattleState,
    notes: Skirmishing,
    scene: _Scene,
    chasers: list[Unit],
    pace: float,
    delay: float,
) -> Escape:
    rules, us = state.rules.skirmish, scene.us
    bodies = [
        Body(enemy.bounds, _speed_of(state, enemy) * _keenness(scene, enemy)) for enemy in chasers
    ]
    leash = notes.leash if notes.tethered else math.inf
    arena = Arena(_open_ground(state, us.kind.size), bool(state.w.now["rugged"]), notes.post, leash)
    runners = Body(us.bounds, _MADE_GOOD * pace, notes.heading if notes.running else (0, 0))
    return best_escape(runners, bodies, arena, rules.foresight_s, delay, rules.leg_m)


def _keenness(scene: _Scene, enemy: Unit) -> float:
    """The share of his best pace at which an enemy is expected to follow."""
    return 0.0 if _is_held(scene, enemy) else _KEEN if _is_coming(scene.us, enemy) else _KEEN / 2


def _open_ground(state: BattleState, size: int) -> np.ndarray:
    """The tiles that men of that size can cross at half their pace or better."""
    key, breaches = ("open ground", size), int(state.w.now["breaches"])
    if state.caches.get(key, (-1,))[0] != breaches:
        going = state.w.ground["mount_pace_times" if size > 1 else "pace_times"][state.w.tile]
        state.caches[key] = breaches, (state.w.room >= size) & (2 * going >= WHOLE)
    return state.caches[key][1]


def _is_being_cornered(
    state: BattleState, notes: Skirmishing, scene: _Scene, chasers: list[Unit]
) -> bool:
    """Whether there would be no easy way out if they stood until his next look."""
    if not scene.us.kind.mounted:
        return False  # foot cannot get round anybody, so they may as well shoot
    delay = state.rules.staff.think_s + state.rules.skirmish.react_s
    return bool(
        _escape(state, notes, scene, chasers, scene.easy, delay).gap
        < _EARLY * state.rules.skirmish.margin_m
    )


def _run(
    state: BattleState, group: Group, notes: Skirmishing, scene: _Scene, chasers: list[Unit]
) -> None:
    rules, us = state.rules.skirmish, scene.us
    delay = rules.react_s / (2 if notes.running else 1)
    escape = _escape(state, notes, scene, chasers, scene.easy, delay)
    if hurry := escape.gap < rules.margin_m:
        escape = _escape(state, notes, scene, chasers, scene.flat_out, delay)
    if escape.metres < _AT_BLOWS / 2:
        return  # their backs are to the wall
    dx, dy = (round(part * escape.metres) for part in escape.way)
    place = state.on_map((us.at[0] + dx, us.at[1] + dy))
    notes.running, notes.heading = True, escape.way
    if us.activity == "fighting" or (scene.caught and us.kind.mounted):
        _say(state, group, notes, orders.Withdraw(to=place), place)
        return
    # Horse only walk a short way, unless they are told to run.
    hurry |= us.kind.mounted and escape.metres <= state.rules.staff.trot_beyond_m + 2
    frontage = _frontage(state, group, us)
    march = orders.Advance(to=place, facing=group.facing, frontage=frontage, run=hurry)
    _say(state, group, notes, march, place)


def _frontage(state: BattleState, group: Group, us: Unit) -> int | None:
    """A narrower front, for riders whose line is too long to get round an enemy in this field."""
    ground, size = state.setup.ground, us.kind.size
    room = state.rules.skirmish.room_share * min(ground.width, ground.height)
    most = max(room, size * math.sqrt(us.count))
    too_wide = size * us.count / group.depth > 1.2 * most
    return round(most) if us.kind.mounted and too_wide else None


def _shelter(
    state: BattleState, group: Group, notes: Skirmishing, scene: _Scene, enemy: Unit
) -> bool:
    """Sends them behind the nearest formed friends that they can get to before the enemy does."""
    rules, us = state.rules.skirmish, scene.us
    for wall in scene.walls:
        place = state.on_map(towards(wall.at, enemy.at, -1.5 * rules.margin_m))
        near = gap(wall.bounds, us.bounds) <= rules.shelter_m
        first = gap(us.bounds, wall.bounds) < gap(enemy.bounds, wall.bounds) + _AT_BLOWS
        allowed = not notes.tethered or distance(place, notes.post) <= notes.leash
        if near and first and allowed and distance(place, us.at) > _AT_BLOWS:
            notes.running = False  # they go all the way, though the enemy is screened before then
            notes.sheltering = True
            if notes.goal is None or distance(notes.goal, place) > _SAME_PLACE:
                _say(
                    state,
                    group,
                    notes,
                    orders.Advance(place, facing=wall.facing, run=True),
                    place,
                )
            return True
    return False


def _get_into_range(state: BattleState, group: Group, notes: Skirmishing, scene: _Scene) -> None:
    us, quarry = scene.us, scene.quarry
    if notes.sheltering and us.activity == "marching":
        return
    notes.sheltering = False
    if quarry is not None and scene.bowshot and notes.closes:
        wanted = max(
            state.rules.skirmish.range_share * scene.bowshot,
            state.rules.skirmish.clear_times * _danger(state, scene, quarry),
        )
        wanted, metres = min(wanted, 0.9 * scene.bowshot), gap(us.bounds, quarry.bounds)
        place = towards(us.at, quarry.at, metres - wanted)
        in_range = metres <= scene.bowshot
        if notes.assault is not None and not notes.engaged and not in_range:
            return  # the charge is taking them there
        notes.engaged = True
        if distance(place, notes.post) > notes.leash:
            place = towards(notes.post, place, notes.leash)
        worth_it = metres - distance(us.at, place) <= 0.9 * scene.bowshot
        if metres > wanted + _SAME_PLACE and worth_it and distance(us.at, place) > _SAME_PLACE:
            notes.running = False
            if notes.goal is None or distance(notes.goal, place) > _SAME_PLACE:
                _say(
                    state,
                    group,
                    notes,
                    orders.Advance(state.on_map(place), facing=bearing(us.at, quarry.at)),
                    place,
                )
            return
    if notes.running or (notes.goal and quarry is not None) or notes.assault is not None:
        _stand(state, group, notes)


def _stand(state: BattleState, group: Group, notes: Skirmishing) -> None:
    """Halts them to shoot. Men on an errand of the commander's are left to go on with it."""
    charging = notes.assault is not None and not notes.has_spoken
    notes.running = False
    if notes.goal is not None and not notes.sheltering or charging:
        _say(state, group, notes, orders.Hold(), None)


def _resume_assault(state: BattleState, group: Group, notes: Skirmishing, scene: _Scene) -> None:
    """With no arrows left, or nobody to shoot at, they go on as any other riders would."""
    assert notes.assault is not None
    task = state.staff.tasks[notes.assault]
    if notes.has_spoken:
        quarry = scene.quarry
        aim = None if task.action == orders.Charge() else quarry.at if quarry else task.to
        _say(state, group, notes, orders.Charge(to=aim), None)
        task.goal = aim or task.goal
    notes.engaged = notes.running = notes.has_spoken = False
    if not scene.bowshot and not scene.us.arrows:
        group.skirmish = None


def _say(
    state: BattleState,
    group: Group,
    notes: Skirmishing,
    action: orders.Action,
    goal: Point | None,
) -> None:
    notes.goal, notes.has_spoken = goal, True
    shout(state, group, action, keeps_intent=True)
