"""Methods for one group that is free of the plan: whom it attacks next, and by what way."""

from command.base.compass import distance
from command.general.assessment.cues import lead_time
from command.general.assessment.situation import Situation
from command.general.estimates.geometry import Frame, bearing, gap, nearest, side_struck, towards
from command.general.estimates.unit import Unit
from command.general.memory import Step
from command.general.plans.approach import is_behind_friends, screen_of
from command.general.plans.line_of_battle import march
from command.general.plans.planner import Parts, Reason


def rally(s: Situation, unit: Unit) -> Parts | None:
    return None if unit.standing else [Step(unit.name, "rally")]


def rest(s: Situation, unit: Unit) -> Parts | None:
    """Keeps men who have just rallied out of the fight, since they would run at the first blow."""
    if s.now - s.memory.routed.get(unit.name, -1e6) > s.tuning.rest_s or s.holds("enemy_breaking"):
        return None
    foe = next(iter(s.near_foes.nearest(unit.bounds, 1)), None)
    metres = gap(foe.bounds, unit.bounds) if foe else 1e6
    if unit.activity == "fighting" and metres < s.judgement.touching_m / 2:
        return None
    if s.was_told_to(unit, "march"):
        return []
    if foe and metres < s.judgement.near_m and foe.activity != "charging":
        return [
            march(s, unit, towards(unit.at, foe.at, -s.targeting.rest_m), bearing(unit.at, foe.at))
        ]
    return [Step(unit.name, "hold")]


def leave_to_lieutenant(s: Situation, unit: Unit) -> Parts | None:
    """Riders out of his sight in a fight know more than he does, and would get his order late."""
    errand = s.memory.errands.get(unit.name)
    unseen = unit.kind.mounted and unit.age > s.news.fresh_s
    sent_in = errand and errand.step.verb in ("attack", "charge", "plan")
    return [] if unseen and sent_in else None


def carry_on(s: Situation, unit: Unit) -> Parts | None:
    """Leaves alone men who are fighting, or on their way to an enemy who still stands."""
    if unit.activity == "fighting" and not unit.shoots and not s.opponents_of(unit):
        return []  # with an enemy whom he cannot see
    errand = s.memory.errands.get(unit.name)
    if not errand or errand.step.verb not in ("attack", "charge"):
        return None
    overdue = s.now - errand.time > s.tuning.stalemate_s / 2
    target = s.sighted.get(errand.step.enemy or "")
    if overdue and unit.activity == "holding" or target and _outruns(s, target, unit):
        return None
    if not unit.shoots and s.near_foes.within(unit.bounds, s.judgement.beside_m):
        return []
    if not target or not target.standing:
        return [] if s.now - errand.time < s.targeting.new_target_s else None
    return None if overdue and gap(unit.bounds, target.bounds) > s.targeting.chase_m else []


def head_off(s: Situation, unit: Unit) -> Parts | None:
    """Riders meet those who have come round his flank, before they reach his archers or rear."""
    if not unit.kind.mounted or unit.shoots or unit.morale != "steady":
        return None
    foes = [f for f in s.intruders if gap(f.bounds, unit.bounds) < s.targeting.head_off_m]
    if not foes:
        return None
    foe = nearest(foes, unit)
    return [_attack(unit, foe), Reason(foe.name)]


def fall_on(s: Situation, unit: Unit) -> Parts | None:
    """Charges foot straight at an enemy in front of them, so that the line stays a line."""
    if unit.kind.mounted or unit.kind.range or unit in s.reserve:
        return None
    frame, foes = Frame(unit.at, s.frame.facing), _targets(s, unit, only_in_front=True)
    foes = [foe for foe in foes if not is_behind_friends(s, unit, foe)]
    if not foes or s.barrier:
        return None
    foe = min(foes, key=lambda foe: frame.ahead(foe.at))
    return [Step(unit.name, "charge", s.room(frame.place(frame.ahead(foe.at), 0)), enemy=foe.name)]


def relieve(s: Situation, unit: Unit) -> Parts | None:
    """Sends fresh foot through friends ahead of them who are worn out, to take over their fight."""
    rules, errand = s.targeting, s.memory.errands.get(unit.name)
    if unit.kind.mounted or unit.kind.range or unit.activity == "fighting":
        return None
    if errand and errand.step.verb == "relieve" and s.now - errand.time < s.tuning.stalemate_s:
        return []
    if unit.morale != "steady" or unit.fatigue > 100 * rules.fresh_share:
        return None
    taken = {e.step.friend for e in s.memory.errands.values() if e.step.verb == "relieve"}
    worn = [
        friend
        for friend in s.near_army.within(unit.bounds, rules.relief_m)
        if friend.activity == "fighting"
        and not (friend.kind.mounted or friend.name in taken)
        and (friend.morale != "steady" or friend.fatigue > 100 * rules.worn_share)
        and side_struck(friend.bounds, friend.facing, unit.at) == "rear"
        and s.forecaster.balance([unit], [friend]) > 1
    ]
    if not worn:
        return None
    friend = nearest(worn, unit)
    return [Step(unit.name, "relieve", friend=friend.name), Reason(friend.name)]


def keep_the_line(s: Situation, unit: Unit) -> Parts | None:
    """Keeps foot in line while the enemy's foot are coming on, whoever else tempts them."""
    if unit not in s.line or unit.kind.mounted or unit.shoots:
        return None
    if not s.holds("foot_coming_on"):
        return None
    reach = s.tuning.counter_m + 2 * lead_time(s, unit)
    if s.near_enemy_line.within(unit.bounds, reach):
        return None
    if s.near_foes.within(unit.bounds, s.judgement.touching_m):
        return None
    place = s.frame.place(0, s.frame.right(unit.at))
    return [] if s.was_told_to(unit, "march") else [march(s, unit, place, s.frame.facing)]


def go_for_the_nearest(s: Situation, unit: Unit) -> Parts | None:
    foes = _targets(s, unit)
    return [_attack(unit, nearest(foes, unit))] if foes else None


def shoot(s: Situation, unit: Unit) -> Parts | None:
    if not unit.shoots:
        return None
    near = s.near_foes.within(unit.bounds, unit.kind.range * s.targeting.reach_share)
    if not near:
        return go_for_the_nearest(s, unit)
    if unit.kind.mounted and not s.defended:
        return [] if s.was_told_to(unit, "skirmish") else [Step(unit.name, "skirmish")]
    errand = s.memory.errands.get(unit.name)
    waited = s.now - errand.time if errand else 0
    if unit.activity in ("marching", "charging") and not s.was_told_to(unit, "march"):
        return [Step(unit.name, "hold")]
    if unit.activity != "holding" or waited < s.tuning.stalemate_s / 2:
        return []
    # In range, yet not shooting: they cannot see a mark, or only one that friends are fighting.
    free = [foe for foe in near if not s.opponents_of(foe)]
    target = nearest(free, unit) if free else None
    if target is None or gap(target.bounds, unit.bounds) < s.targeting.blind_m:
        return [Step(unit.name, "hold")]
    return [
        march(
            s, unit, towards(unit.at, target.at, s.targeting.creep_m), bearing(unit.at, target.at)
        )
    ]


def strike(s: Situation, unit: Unit) -> Parts | None:
    """Attacks the target that promises most for the time that it takes to reach."""
    needed = s.needed_odds and s.forecaster.favourable * s.needed_odds / s.tuning.battle_times
    others_fight = s.now - s.memory.busy_time < s.news.lately_s
    if unit.kind.mounted and s.knows("forecast") and (others_fight or unit not in s.line):
        needed = s.forecaster.favourable  # riders who are thrown back are spent, so they wait
    others = s.near_foes.nearest(unit.bounds, s.targeting.candidates)
    best: tuple[float, float, Unit] | None = None
    for foe in _targets(s, unit):
        if screen_of(s, unit, unit.at, foe, others):
            continue
        allies, defenders = _allies_against(s, foe, unit), _with_helpers(s, foe)
        busy, odds = bool(s.opponents_of(foe)), s.forecast([unit, *allies], defenders)
        if odds < needed:
            continue
        appeal = s.targeting.countered_times if s.counters(foe, unit) and not busy else 1.0
        if s.counters(unit, foe):
            appeal = s.targeting.counter_times
        if s.forecast(allies, defenders) > s.judgement.ample_times:
            if foe not in s.enemy_line and not unit.kind.mounted:
                continue  # foot who all run after the same few are out of line, and blown
            appeal *= s.targeting.enough_times  # others are enough for him
        if is_behind_friends(s, unit, foe):
            appeal *= s.targeting.enough_times
        elif busy:
            appeal *= s.targeting.busy_times
        prize = min(odds, s.judgement.ample_times) * foe.count**s.targeting.size_share
        seconds = gap(unit.bounds, foe.bounds) / unit.kind.speed
        value = appeal * prize / max(s.targeting.setting_off_s + seconds, 1)
        if best is None or value > best[0]:
            best = value, odds, foe
    if best is None:
        return None
    _, odds, foe = best
    return [_attack(unit, foe), Reason(f"{foe.name} at odds of {odds:.2f}")]


def support(s: Situation, unit: Unit) -> Parts | None:
    """Joins a fight that has begun, whatever the odds: staying out only worsens them."""
    foes = _targets(s, unit)
    if unit.kind.mounted:  # riders add nothing against the front of those who counter them
        foes = [f for f in foes if not s.counters(f, unit) or not _is_ready_for(f, unit)]
    joined = [
        f
        for f in foes
        if s.opponents_of(f) or not unit.kind.mounted and _allies_against(s, f, unit)
    ]
    if not joined and not unit.kind.mounted and s.memory.phase != "defend":
        joined = foes
    if not joined:
        return None
    target = nearest(joined, unit)
    return [_attack(unit, target), Reason(f"against {target.name}")]


def hold_back(s: Situation, unit: Unit) -> Parts | None:
    if distance(unit.at, s.defended or s.centre) > s.targeting.adrift_m * unit.kind.size:
        return None
    return [Step(unit.name, "hold")]


def keep_up(s: Situation, unit: Unit) -> Parts:
    place = towards(s.defended or s.centre, unit.at, s.targeting.keep_up_m)
    return [march(s, unit, place, s.frame.facing)]


def _attack(unit: Unit, foe: Unit) -> Step:
    return Step(unit.name, "attack", enemy=foe.name)


def _targets(s: Situation, unit: Unit, only_in_front: bool = False) -> list[Unit]:
    """The enemies that a group may be sent against.

    Nobody leaves a fight or a defended place, or sets off alone before the battle is joined.
    Foot do not march across the front of an enemy who is close.
    """
    foes = s.quarry.nearest(unit.bounds, max(1, s.targeting.candidates))
    if not unit.shoots:
        opponents = s.opponents_of(unit) if unit.activity == "fighting" else []
        foes = [foe for foe in foes if foe in opponents] or foes
        foes = [foe for foe in foes if not _outruns(s, foe, unit)]
        in_front = [foe for foe in foes if not unit.kind.mounted and _is_in_front(s, unit, foe)]
        if only_in_front or in_front and not opponents:
            foes = in_front
    if s.knows("forecast") and not s.holds("battle_joined") or s.holds("must_keep_together"):
        reach = s.targeting.alone_m * unit.kind.size
        return [foe for foe in foes if gap(foe.bounds, unit.bounds) < reach]
    return foes


def _is_ready_for(foe: Unit, unit: Unit) -> bool:
    return foe.morale == "steady" and side_struck(foe.bounds, foe.facing, unit.at) == "front"


def _is_in_front(s: Situation, unit: Unit, foe: Unit) -> bool:
    """Whether a short charge straight ahead would meet the enemy."""
    frame = Frame(unit.at, s.frame.facing)
    near = gap(foe.bounds, unit.bounds) < 2 * s.tuning.counter_m and frame.ahead(foe.at) > 0
    return near and abs(frame.right(foe.at)) < frame.half_width(foe.bounds) + unit.radius / 2


def _outruns(s: Situation, foe: Unit, unit: Unit) -> bool:
    """Whether a foe is too fast to be worth chasing. None is if there is no slower one."""
    if foe.kind.speed < s.targeting.outrun_times * unit.kind.speed:
        return False
    # Foot who follow up riders are out of their ranks when the enemy's foot arrive.
    if s.holds("army_unseen"):
        return True
    if unit in s.opponents_of(foe) and not s.holds("must_keep_together"):
        return False
    return bool(s.slowest_foe_speed < s.targeting.outrun_times * unit.kind.speed)


def _allies_against(s: Situation, foe: Unit, unit: Unit) -> list[Unit]:
    allies = list(dict.fromkeys([*s.opponents_of(foe), *s.sent_against(foe)]))
    del allies[s.targeting.candidates :]
    return sorted((u for u in allies if u is not unit and not u.shoots), key=lambda u: u.name)


def _with_helpers(s: Situation, foe: Unit) -> list[Unit]:
    """The foe, and those beside him whom nobody is keeping busy."""
    near = (f for f in s.near_foes.within(foe.bounds, s.judgement.beside_m) if f is not foe)
    return [foe, *(f for f in near if not s.sent_against(f) and not s.opponents_of(f))]
