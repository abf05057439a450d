"""Conditions on whether to march, attack or stand, given his aims and the ground."""

from command.base.compass import distance
from command.general.assessment.situation import Condition, Situation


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


CONDITIONS: dict[str, Condition] = {
    "has_goal": lambda s: s.goal,
    "must_keep_place": lambda s: s.defended,
    "enemy_bars_way": _enemy_bars_way,
    "walled_off": lambda s: s.barrier and s.barrier.walled,
    "at_bad_going": lambda s: s.foes and (s.open_run < s.attack.bridgehead_m + s.timing.arrived_m),
    "back_home": lambda s: (
        not s.memory.home or distance(s.centre, s.memory.home) < s.judgement.home_m
    ),
    "should_defend": _should_defend,
    "worth_waiting": _worth_waiting,
    "looks_ahead": lambda s: s.knows("look ahead"),
    "weighs_odds": lambda s: s.knows("forecast"),
}
