"""Conditions on where the enemy is, what he is doing, and how far the armies have met."""

from command.general.assessment.enemy_tracking import is_coming
from command.general.assessment.situation import Condition, Situation
from command.general.estimates.unit import worth_of


def _enemy_in_view(s: Situation) -> object:
    """Whether he can see about as much of the enemy as he thinks that there is."""
    watched = (foe for foe in s.foes if foe.age < s.news.live_s and foe.facing is not None)
    return s.foes and worth_of(watched) > s.judgement.in_view_share * worth_of(s.whole_enemy)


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


def _enemy_in_reach(s: Situation) -> object:
    near = s.separation < s.tuning.engage_m or s.holds("at_bad_going")
    return near and not s.holds("only_outriders")


def _foot_coming_on(s: Situation) -> object:
    """Whether some of the enemy's line is advancing, and none of it is yet at blows."""
    coming = any(foe.age < s.news.fresh_s and is_coming(s, foe) for foe in s.enemy_line)
    return coming and not any(s.opponents_of(foe) for foe in s.enemy_line)


def _riders_at_large(s: Situation) -> object:
    """Whether enemy riders have left their line, and are making for his flank or rear."""
    far = s.rounds.at_large_m
    front, wing = s.frame.ahead(s.enemy_centre) - far, s.line_men / max(s.tuning.ranks, 1) / 2
    riders = (foe.at for foe in s.foes if foe.kind.mounted and foe.age < s.news.lately_s)
    return any(
        s.frame.ahead(at) < front and (s.frame.ahead(at) < far or abs(s.frame.right(at)) > wing)
        for at in riders
    )


def _lines_apart(s: Situation) -> object:
    """Whether the main bodies have yet to meet, or to meet again, whatever their outposts do."""
    if not s.foes or s.line_gap < s.judgement.close_m:
        return False
    fighting = (foe for foe in s.enemy_line if foe.activity == "fighting")
    return bool(s.memory.away) or not any(fighting)


def _line_beset(s: Situation) -> object:
    """Whether most of the line is at blows, if only with riders or men whom he cannot see."""
    return 2 * worth_of(unit for unit in s.line if unit.activity == "fighting") > worth_of(s.line)


def _line_held_up(s: Situation) -> object:
    """Whether outriders have caught part of the line, which the rest would leave behind."""
    late = s.now > 2 * s.judgement.early_share * s.view.duration
    if late or not s.knows("wait for the rest") or not s.holds("lines_apart and not line_beset"):
        return False
    caught = any(unit.activity == "fighting" and s.opponents_of(unit) for unit in s.line)
    return caught and s.line_gap > s.judgement.halt_m


def _in_contact(s: Situation) -> object:
    """Whether enough of the army is fighting to be more than a brush between outposts."""
    if s.holds("lines_apart") and not s.holds("line_beset"):
        return False
    fighting = (u for u in s.at_hand if u.activity == "fighting" and u.age < s.tuning.stale_s)
    return worth_of(fighting) > s.judgement.contact_share * worth_of(s.army)


def _at_close_quarters(s: Situation) -> object:
    """Whether the lines are fighting, or too near for any manoeuvre."""
    return (
        s.line_gap < s.judgement.quarters_m
        or s.holds("in_contact")
        and s.now - s.memory.melee_time > s.judgement.melee_s
    )


def _battle_joined(s: Situation) -> object:
    plan = s.memory.plan
    if s.memory.phase == "march":
        return False
    begun = s.holds("lately_in_contact") or plan and plan.committed or s.memory.phase == "exploit"
    return begun or s.memory.phase == "engage" and s.holds("at_close_quarters")


def _must_keep_together(s: Situation) -> object:
    """Whether groups that went for the enemy now would reach his line one by one."""
    return s.knows("forecast") and s.memory.phase != "exploit" and s.holds("lines_apart")


CONDITIONS: dict[str, Condition] = {
    "enemy_located": lambda s: s.foes,
    "enemy_in_view": _enemy_in_view,
    "only_outriders": _only_outriders,
    "army_unseen": _army_unseen,
    "enemy_in_reach": _enemy_in_reach,
    "enemy_far": lambda s: (
        s.separation > s.tuning.engage_m * s.judgement.far_times and not s.holds("at_bad_going")
    ),
    "enemy_close": lambda s: s.separation < s.judgement.close_m,
    "enemy_coming": lambda s: s.foes and s.now - s.memory.coming_time < s.news.lately_s,
    "enemy_closing": lambda s: s.now - s.memory.closed_time < s.news.fresh_s,
    "enemy_restless": lambda s: s.now - s.memory.coming_time < 2 * s.tuning.stalemate_s,
    "foot_coming_on": _foot_coming_on,
    "riders_at_large": _riders_at_large,
    "riders_engaged": lambda s: any(
        foe.kind.mounted and foe.activity != "holding" for foe in s.engaged_foes
    ),
    "lines_apart": _lines_apart,
    "line_beset": _line_beset,
    "line_held_up": _line_held_up,
    "in_contact": _in_contact,
    "lately_in_contact": lambda s: (
        s.memory.contact_time and s.now - s.memory.contact_time < s.judgement.lull_s
    ),
    "at_close_quarters": _at_close_quarters,
    "battle_joined": _battle_joined,
    "must_keep_together": _must_keep_together,
}
