"""The named conditions that phases (levels.toml) and plans are written in. Saves hold the names."""

from collections.abc import Callable

from command.base.compass import distance
from command.general.assessment.cues import has_arrived, time_to_go
from command.general.assessment.enemy_tracking import is_coming
from command.general.assessment.situation import Situation
from command.general.estimates.geometry import gap_to, same_way
from command.general.estimates.unit import men_in, worth_of
from command.knowledge.matchup import Kind


def _army_broken(s: Situation) -> object:
    """Whether many of his men are dead or running while a stronger enemy stands.

    The longer the fight has lasted, the smaller the losses at which he gives up.
    """
    if s.defended or s.goal or not s.memory.contact_time:
        return False  # an objective is worth fighting on for
    if any(group.awaited for group in s.view.groups):
        return False
    left = men_in(s.army)
    worn = min(1.0, max(0.0, s.memory.fought / max(s.tuning.weary_s, 1) - 1))
    despair = 1 + worn * (s.tuning.weary_times - 1)
    if left > despair * s.tuning.beaten_share * sum(group.start for group in s.view.groups):
        return False
    # From the rear he sees mostly those who run, so any sign of the enemy breaking gives hope.
    standing = men_in(s.foes)
    running = sum(e.count for e in s.sighted.values() if not e.standing and e.age < s.news.recent_s)
    outnumbered = s.judgement.outnumbered_times - (s.judgement.outnumbered_times - 1) * worn
    return (
        standing > max(outnumbered * left, s.judgement.routers_times * running)
        and s.odds < s.judgement.despair_times * despair
    )


def _only_outriders(s: Situation) -> object:
    """Whether he has met only a few riders. Unless they linger, an army may be behind them."""
    fresh = s.now - s.memory.phase_time < s.tuning.stalemate_s and not s.holds("in_contact")
    return (
        s.knows("forecast")
        and fresh
        and s.odds > s.judgement.outriders_times
        and all(f.kind.mounted for f in s.foes)
    )


def _army_unseen(s: Situation) -> object:
    """Whether it is early, and all that he has ever seen is riders too few to be the enemy."""
    if not (s.knows("forecast") and s.holds("time_to_spare")) or s.defended or s.goal:
        return False
    kind, seen = s.forecaster.matchups.kind, s.memory.sightings.values()
    return all(kind(e.troops).mounted for e in seen) and s.odds > s.judgement.outriders_times


def _lines_apart(s: Situation) -> object:
    """Whether the main bodies have yet to meet, or to meet again, whatever their outposts do."""
    if not s.foes or s.line_gap < s.judgement.close_m:
        return False
    fighting = (foe for foe in s.enemy_line if foe.activity == "fighting")
    return bool(s.memory.away) or not any(fighting)


def _in_contact(s: Situation) -> object:
    """Whether enough of the army is fighting to be more than a brush between outposts."""
    if s.holds("lines_apart") and not s.holds("line_beset"):
        return False
    fighting = (u for u in s.at_hand if u.activity == "fighting" and u.age < s.tuning.stale_s)
    return worth_of(fighting) > s.judgement.contact_share * worth_of(s.army)


def _enemy_beaten(s: Situation) -> object:
    recent = (u for u in s.sighted.values() if u.morale == "routing" and u.age < s.news.fresh_s)
    routed = _is_more_than_a_raid(s, [unit.kind for unit in recent])
    return routed and not (s.foes or s.goal or s.defended)


def _enemy_breaking(s: Situation) -> object:
    broken = sum(e.count for e in s.view.enemies if e.morale in ("routing", "gone"))
    enough = men_in(s.whole_enemy) / (1 if s.holds("lines_apart") else 2)
    return s.foes and s.odds > s.judgement.breaking_times and broken > enough


def _enemy_scattered(s: Situation) -> object:
    """Whether most of the enemy groups that he has ever seen were running when he last saw them."""
    seen = [enemy for enemy in s.memory.sightings.values() if enemy.morale]
    broken = [enemy for enemy in seen if enemy.morale in ("routing", "gone")]
    kind = s.forecaster.matchups.kind
    most = len(broken) >= s.rules.search.scattered_share * len(seen)
    return most and _is_more_than_a_raid(s, [kind(enemy.troops) for enemy in broken])


def _is_more_than_a_raid(s: Situation, routed: list[Kind]) -> bool:
    """Riders who run may have an army behind them, unless it is a battle of riders."""
    footless = all(unit.kind.mounted for unit in s.army)
    return any(footless or not kind.mounted for kind in routed)


def _enemy_bars_way(s: Situation) -> object:
    """Whether an enemy must be fought on the way to the objective."""
    if not s.goal or not s.goal.at:
        return s.foes
    if s.goal.kind != "take":
        return False  # those who must get away fight only what stands in their road
    if s.barrier and s.barrier.walled:
        return s.separation < s.tuning.engage_m
    way = distance(s.centre, s.goal.at)
    detours = (distance(s.centre, e.at) + distance(e.at, s.goal.at) - way for e in s.foes)
    return s.separation < s.tuning.engage_m and any(
        detour < s.judgement.detour_m for detour in detours
    )


def _should_defend(s: Situation) -> object:
    if s.defended or s.goal or not s.knows("forecast"):
        return s.defended
    if not s.foes or s.holds("enemy_breaking"):
        return False
    attacking = s.memory.plan and s.memory.plan.committed
    hurt = s.holds("outshot") or attacking and s.now - s.memory.galled_time < s.news.lately_s
    if hurt and s.memory.waited > s.tuning.stalemate_s / 2:
        return False  # a few volleys do not draw him out, but then he does not halt again
    if s.holds("worth_waiting"):
        return True
    return (
        not (attacking or hurt)
        and s.holds("enemy_in_reach")
        and s.odds < s.judgement.defend_share * s.needed_odds
    )


def _worth_waiting(s: Situation) -> object:
    """Whether to let the enemy attack. Whoever crosses the last bowshot arrives shaken."""
    memory = s.memory
    if memory.phase != "defend" and (
        s.line_gap < s.judgement.too_late_m or s.holds("lately_in_contact")
    ):
        return False
    # Before the first fight, what he has seen may be a small part of them.
    if memory.contact_time and s.odds > s.judgement.ample_times:
        return False
    if s.now - memory.charged_time < s.news.lately_s and s.knows("receive a charge"):
        return memory.waited < s.judgement.charged_patience_times * s.tuning.patience_s
    if s.knows("outwait") and s.holds("enemy_closing"):
        return True
    if memory.waited > s.tuning.patience_s:
        return False
    resolved = memory.waited and memory.plan and memory.plan.committed  # he has waited once
    if resolved:
        return False
    if s.knows("outwait") and s.holds("time_to_spare"):
        near = s.holds("not enemy_far" if memory.phase == "defend" else "enemy_in_reach")
        untested = memory.waited < s.tuning.stalemate_s and s.now < 4 * s.tuning.stalemate_s
        return untested and near or s.holds("enemy_restless")
    return s.knows("patience") and s.holds("enemy_coming")


def _battle_joined(s: Situation) -> object:
    plan = s.memory.plan
    if s.memory.phase == "march":
        return False
    begun = s.holds("lately_in_contact") or plan and plan.committed or s.memory.phase == "exploit"
    return begun or s.memory.phase == "engage" and s.holds("at_close_quarters")


def _hopeless(s: Situation) -> object:
    if s.defended or s.goal or s.holds("back_home") or s.holds("in_contact"):
        return False
    if s.holds("enemy_scattered"):
        return False  # whoever rallies first will have the field
    return s.foes and s.army and s.odds < s.tuning.hopeless_times


def _disordered(s: Situation) -> object:
    """Whether a fight has left much of the army shaken, tired or scattered."""
    regrouped = s.memory.phase != "regroup" and s.memory.regroup_time > s.memory.contact_time
    if regrouped or s.goal or not (s.memory.contact_time and s.army):
        return False
    astray = (
        u for u in s.groups.values()
        if u.morale != "steady" or u.fatigue > 100 * s.judgement.tired_share
        or gap_to(u.bounds, s.centre) > s.judgement.astray_m
    )  # fmt: skip
    return worth_of(astray) > s.judgement.disorder_share * worth_of(s.groups.values())


def _bound_done(s: Situation) -> object:
    """Whether the line is so near the end of this leg of its march that the next can be given."""
    return s.holds("plan_old") and all(time_to_go(s, unit) < s.timing.next_leg_s for unit in s.line)


def _surprised(s: Situation) -> object:
    """Whether a sizeable force that the plan did not allow for has appeared before contact."""
    plan = s.memory.plan
    if not plan or s.holds("in_contact") or s.holds("enemy_close"):
        return False
    new = sum(foe.worth for foe in s.foes if foe.name not in plan.enemies)
    return new > s.judgement.surprise_share * worth_of(s.foes)


def _enemy_moved(s: Situation) -> object:
    plan = s.memory.plan
    if not plan or not plan.enemy_at or s.holds("in_contact"):
        return False
    return distance(plan.enemy_at, s.enemy_centre) > s.judgement.moved_m


def _outflanked(s: Situation) -> object:
    """Whether the enemy's main body has left the front of the line that was to meet it."""
    plan = s.memory.plan
    if not plan or not s.foes or s.holds("enemy_close"):
        return False
    return not same_way(s.frame.facing, plan.facing)


def _at_close_quarters(s: Situation) -> object:
    """Whether the lines are fighting, or too near for any manoeuvre."""
    return (
        s.line_gap < s.judgement.quarters_m
        or s.holds("in_contact")
        and s.now - s.memory.melee_time > s.judgement.melee_s
    )


def _foot_coming_on(s: Situation) -> object:
    """Whether some of the enemy's line is advancing, and none of it is yet at blows."""
    coming = any(foe.age < s.news.fresh_s and is_coming(s, foe) for foe in s.enemy_line)
    return coming and not any(s.opponents_of(foe) for foe in s.enemy_line)


def _has_routers(s: Situation) -> object:
    return any(not unit.standing and unit.age < s.tuning.stale_s for unit in s.groups.values())


def _plan_done(s: Situation) -> object:
    plan = s.memory.plan
    return plan and not plan.steps and all(has_arrived(s, unit) for unit in s.army)


def _plan_stalled(s: Situation) -> object:
    """Whether nothing is happening, or a skirmish has freed the line before it met the enemy's."""
    plan = s.memory.plan
    if not plan:
        return False
    if s.holds("must_keep_together and plan_old and not in_contact"):
        free = set(plan.free)
        if any(unit.name in free and unit.activity != "fighting" for unit in s.line):
            return True
    if (
        not plan.committed
        and s.holds("lines_apart and not lately_in_contact")
        and (s.memory.phase == "defend" or plan.name == "stand off")
    ):
        return False
    if s.holds("winded and lines_apart") and any(step.cue == "dressed" for step in plan.steps):
        return False
    return s.now - max(plan.moved, s.memory.busy_time) > s.tuning.stalemate_s


def _line_held_up(s: Situation) -> object:
    """Whether outriders have caught part of the line, which the rest would leave behind."""
    late = s.now > 2 * s.judgement.early_share * s.view.duration
    if late or not s.knows("wait for the rest") or not s.holds("lines_apart and not line_beset"):
        return False
    return any(unit.activity == "fighting" and s.opponents_of(unit) for unit in s.line)


def _line_beset(s: Situation) -> object:
    """Whether most of the line is at blows, if only with riders or men whom he cannot see."""
    return 2 * worth_of(unit for unit in s.line if unit.activity == "fighting") > worth_of(s.line)


def _must_keep_together(s: Situation) -> object:
    """Whether groups that went for the enemy now would reach his line one by one."""
    return s.knows("forecast") and s.memory.phase != "exploit" and s.holds("lines_apart")


def _riders_at_large(s: Situation) -> object:
    """Whether enemy riders have left their line, and are making for his flank or rear."""
    front = s.frame.ahead(s.enemy_centre) - s.rounds.at_large_m
    return any(
        foe.kind.mounted
        and foe.age < s.news.lately_s
        and s.frame.ahead(foe.at) < min(front, s.rounds.at_large_m)
        for foe in s.foes
    )


def _enemy_in_view(s: Situation) -> object:
    """Whether he can see about as much of the enemy as he thinks that there is."""
    watched = (foe for foe in s.foes if foe.age < s.news.live_s and foe.facing is not None)
    return s.foes and worth_of(watched) > s.judgement.in_view_share * worth_of(s.whole_enemy)


def _line_halted(s: Situation) -> object:
    """Whether the line is where it is going, and is not merely waiting to set off."""
    return not s.holds("line_waiting") and all(has_arrived(s, unit) for unit in s.line)


def _formed_up(s: Situation) -> object:
    plan = s.memory.plan
    to_come = plan and any(
        step.verb == "march" and step.group in {u.name for u in s.line} for step in plan.steps
    )
    return s.holds("bound_done") and not to_come


def _winded(s: Situation) -> object:
    """Whether the line would gain by standing to rest, and can afford to."""
    late = s.view.duration - s.now < s.timing.last_attack_s
    if late or not s.knows("rest") or s.now - s.memory.galled_time < s.news.live_s:
        return False
    return sum(u.fatigue * u.worth for u in s.line) > 100 * s.timing.rested_share * worth_of(s.line)


def _mark_lost(s: Situation) -> object:
    """Whether those whom he bombards have run or moved, or his archers stand and do not shoot."""
    plan, mark = s.memory.plan, s.sighted.get(s.memory.mark or "")
    if not plan or not s.holds("plan_old"):
        return False
    if not (mark and mark.standing) or s.holds("enemy_moved"):
        return True
    archers = [unit for unit in s.army if unit.shoots]
    idle = s.now - s.memory.busy_time > s.news.recent_s
    return idle and all(u.activity == "holding" and has_arrived(s, u) for u in archers)


def _enemy_in_reach(s: Situation) -> object:
    near = s.separation < s.tuning.engage_m or s.holds("at_bad_going")
    return near and not s.holds("only_outriders")


CONDITIONS: dict[str, Callable[[Situation], object]] = {
    "has_army": lambda s: s.groups,  # routers count: they may yet be rallied
    "can_fight": lambda s: s.holds("has_army and not army_broken"),
    "enemy_located": lambda s: s.foes,
    "enemy_in_reach": _enemy_in_reach,
    "enemy_stirred": lambda s: (
        s.memory.plan
        and not s.memory.plan.enemy_coming
        and s.holds("enemy_coming and not enemy_close")
    ),
    "enemy_restless": lambda s: s.now - s.memory.coming_time < 2 * s.tuning.stalemate_s,
    "enemy_far": lambda s: (
        s.separation > s.tuning.engage_m * s.judgement.far_times and not s.holds("at_bad_going")
    ),
    "at_bad_going": lambda s: s.foes and (s.open_run < s.attack.bridgehead_m + s.timing.arrived_m),
    "enemy_close": lambda s: s.separation < s.judgement.close_m,
    "enemy_coming": lambda s: s.foes and s.now - s.memory.coming_time < s.news.lately_s,
    "enemy_closing": lambda s: s.now - s.memory.closed_time < s.news.fresh_s,
    "has_goal": lambda s: s.goal,
    "must_keep_place": lambda s: s.defended,
    "lately_in_contact": lambda s: (
        s.memory.contact_time and s.now - s.memory.contact_time < s.judgement.lull_s
    ),
    "outshot": lambda s: s.outshot,
    "outmatched": lambda s: s.foes and s.odds < 2 * s.tuning.hopeless_times,
    "back_home": lambda s: (
        not s.memory.home or distance(s.centre, s.memory.home) < s.judgement.home_m
    ),
    "dawdling": lambda s: s.now - s.memory.phase_time > s.tuning.stalemate_s / 2,
    "plan_old": lambda s: s.memory.plan and s.now - s.memory.plan.time > s.tuning.stalemate_s / 3,
    "has_arrows": lambda s: any(
        unit.shoots and unit.arrows > s.rules.bombardment.last_arrows for unit in s.army
    ),
    "time_to_shoot": lambda s: s.now < s.rules.bombardment.latest_share * s.view.duration,
    "mark_lost": _mark_lost,
    "time_to_spare": lambda s: s.now < s.judgement.early_share * s.view.duration,
    "walled_off": lambda s: s.barrier and s.barrier.walled,
    "looks_ahead": lambda s: s.knows("look ahead"),
    "weighs_odds": lambda s: s.knows("forecast"),
    "line_waiting": lambda s: s.memory.plan and any(step.onset for step in s.memory.plan.steps),
    "formed_up": _formed_up,
    "winded": _winded,
    "line_halted": _line_halted,
    "anyone_shaken": lambda s: any(u.morale != "steady" for u in (*s.army, *s.sighted.values())),
    "riders_engaged": lambda s: any(
        foe.kind.mounted and foe.activity != "holding" for foe in s.engaged_foes
    ),
    "foot_coming_on": _foot_coming_on,
    "enemy_scattered": _enemy_scattered,
    "riders_at_large": _riders_at_large,
    "enemy_in_view": _enemy_in_view,
    "army_unseen": _army_unseen,
    "lines_apart": _lines_apart,
    "line_beset": _line_beset,
    "line_held_up": _line_held_up,
    "must_keep_together": _must_keep_together,
    "army_broken": _army_broken,
    "has_routers": _has_routers,
    "only_outriders": _only_outriders,
    "in_contact": _in_contact,
    "enemy_beaten": _enemy_beaten,
    "enemy_breaking": _enemy_breaking,
    "enemy_bars_way": _enemy_bars_way,
    "should_defend": _should_defend,
    "worth_waiting": _worth_waiting,
    "battle_joined": _battle_joined,
    "hopeless": _hopeless,
    "disordered": _disordered,
    "plan_done": _plan_done,
    "bound_done": _bound_done,
    "plan_stalled": _plan_stalled,
    "surprised": _surprised,
    "enemy_moved": _enemy_moved,
    "outflanked": _outflanked,
    "at_close_quarters": _at_close_quarters,
}
