"""The named conditions that phases and plans are written in."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from command.base.compass import distance
from command.general.assessment.cues import has_arrived, time_to_go
from command.general.estimates.geometry import gap_to, same_way

if TYPE_CHECKING:
    from command.general.assessment.situation import Situation

CONDITIONS: dict[str, Callable[["Situation"], object]] = {}


def _condition(test: Callable[["Situation"], object]) -> Callable[["Situation"], object]:
    CONDITIONS[test.__name__] = test
    return test


@_condition
def has_army(s: "Situation") -> object:
    """Routers count: they may yet be rallied."""
    return s.groups


@_condition
def army_broken(s: "Situation") -> object:
    """Many of his men are dead or running, and a stronger enemy stands. A long fight wears him."""
    if s.keep or s.goal or not s.memory.contact_time:
        return False  # an objective is worth fighting on for
    left = sum(unit.count for unit in s.army)
    worn = min(1.0, max(0.0, s.memory.fought / max(s.tuning.weary_s, 1) - 1))
    despair = 1 + worn * (s.tuning.weary_times - 1)
    if left > despair * s.tuning.beaten_share * sum(group.start for group in s.view.groups):
        return False
    # From the rear he sees mostly those who run, so any sign of the enemy breaking gives hope.
    standing = sum(foe.count for foe in s.foes)
    running = sum(e.count for e in s.sighted.values() if not e.standing and e.age < 30)
    return standing > max((1.3 - 0.3 * worn) * left, 4 * running) and s.odds < 0.5 * despair


@_condition
def can_fight(s: "Situation") -> object:
    return s.holds("has_army and not army_broken")


@_condition
def has_routers(s: "Situation") -> object:
    return any(not unit.standing and unit.age < s.tuning.stale_s for unit in s.groups.values())


@_condition
def enemy_located(s: "Situation") -> object:
    return s.foes


@_condition
def enemy_in_reach(s: "Situation") -> object:
    return s.separation < s.tuning.engage_m and not s.holds("only_outriders")


@_condition
def only_outriders(s: "Situation") -> object:
    """A few riders are not the enemy's army, which may be close behind them, unless they linger."""
    fresh = s.now - s.memory.phase_time < s.tuning.stalemate_s and not s.holds("in_contact")
    return s.knows("forecast") and fresh and s.odds > 2.5 and all(f.kind.mounted for f in s.foes)


@_condition
def enemy_far(s: "Situation") -> object:
    return s.separation > s.tuning.engage_m * 1.4


@_condition
def enemy_close(s: "Situation") -> object:
    return s.separation < 70


@_condition
def in_contact(s: "Situation") -> object:
    """A real part of the army is at blows; a brush between outposts is not."""
    fighting = (u for u in s.army if u.activity == "fighting" and u.age < s.tuning.stale_s)
    return 5 * sum(unit.worth for unit in fighting) > sum(unit.worth for unit in s.army)


@_condition
def enemy_coming(s: "Situation") -> object:
    return s.foes and s.now - s.memory.coming_time < 20


@_condition
def enemy_beaten(s: "Situation") -> object:
    recent = (u for u in s.sighted.values() if u.morale == "routing" and u.age < 15)
    footless = all(unit.kind.mounted for unit in s.army)  # else routed riders are only a raid
    return not (s.foes or s.goal or s.keep) and any(footless or not u.kind.mounted for u in recent)


@_condition
def enemy_breaking(s: "Situation") -> object:
    broken = sum(e.count for e in s.view.enemies if e.morale in ("routing", "gone"))
    return s.foes and s.odds > 1.5 and 2 * broken > sum(unit.count for unit in s.foes)


@_condition
def has_goal(s: "Situation") -> object:
    return s.goal


@_condition
def enemy_bars_way(s: "Situation") -> object:
    if not s.goal or not s.goal.at:
        return s.foes
    if s.goal.kind != "take":
        return False  # those who must get away fight only what stands in their road
    if s.barrier and s.barrier.walled:
        return s.separation < s.tuning.engage_m
    way = distance(s.centre, s.goal.at)
    detours = (distance(s.centre, e.at) + distance(e.at, s.goal.at) - way for e in s.foes)
    return s.separation < s.tuning.engage_m and any(detour < 90 for detour in detours)


@_condition
def must_keep_place(s: "Situation") -> object:
    return s.keep


@_condition
def should_defend(s: "Situation") -> object:
    if s.keep or s.goal or not s.knows("forecast"):
        return s.keep
    if not s.foes or s.holds("enemy_breaking"):
        return False
    attacking = s.memory.plan and s.memory.plan.committed
    stung = s.holds("outshot") or attacking and s.now - s.memory.galled_time < 20
    if stung and s.memory.waited > s.tuning.stalemate_s / 2:
        return False  # a few volleys do not draw him out, but then he does not halt again
    if s.holds("worth_waiting"):
        return True
    return not (attacking or stung) and s.holds("enemy_in_reach") and s.odds < 0.6 * s.needed_odds


@_condition
def worth_waiting(s: "Situation") -> object:
    """Whoever crosses the last bowshot arrives shaken, so he lets the enemy be the one to."""
    memory = s.memory
    if memory.phase != "defend" and (s.line_gap < 60 or s.holds("lately_in_contact")):
        return False
    # Before the first fight, what he has seen may be a small part of them.
    if memory.contact_time and s.odds > 2:
        return False
    if s.now - memory.charged_time < 20 and s.knows("receive a charge"):
        return memory.waited < 1.5 * s.tuning.patience_s
    if memory.waited > s.tuning.patience_s:
        return False
    if s.knows("outwait") and s.holds("time_to_spare"):
        untested = memory.waited < s.tuning.stalemate_s and s.now < 4 * s.tuning.stalemate_s
        return untested and s.holds("enemy_in_reach") or s.holds("enemy_restless")
    resolved = memory.waited and memory.plan and memory.plan.committed  # he has waited once
    return s.knows("patience") and s.holds("enemy_coming") and not resolved


@_condition
def lately_in_contact(s: "Situation") -> object:
    return s.memory.contact_time and s.now - s.memory.contact_time < 40


@_condition
def enemy_restless(s: "Situation") -> object:
    """He has advanced not long ago, and so may well again."""
    return s.now - s.memory.coming_time < 2 * s.tuning.stalemate_s


@_condition
def outshot(s: "Situation") -> object:
    """Enemy archers are in range and doing more harm than ours: waiting loses."""
    if s.now - s.memory.galled_time > 20 or s.now - s.memory.coming_time < 45:
        return False
    ours = sum(unit.count for unit in s.army if unit.activity == "shooting")
    return sum(foe.count for foe in s.enemy_archers) > 0.7 * ours


@_condition
def battle_joined(s: "Situation") -> object:
    plan = s.memory.plan
    if s.memory.phase == "march":
        return False
    begun = s.holds("lately_in_contact") or plan and plan.committed or s.memory.phase == "exploit"
    return begun or s.memory.phase == "engage" and s.holds("at_close_quarters")


@_condition
def outmatched(s: "Situation") -> object:
    return s.foes and s.odds < 2 * s.tuning.hopeless_times


@_condition
def back_home(s: "Situation") -> object:
    return not s.memory.home or distance(s.centre, s.memory.home) < 40


@_condition
def hopeless(s: "Situation") -> object:
    if s.keep or s.goal or s.holds("back_home") or s.holds("in_contact"):
        return False
    return s.foes and s.army and s.odds < s.tuning.hopeless_times


@_condition
def disordered(s: "Situation") -> object:
    """After a fight, much of the army is shaken, spent or strewn about."""
    regrouped = s.memory.phase != "regroup" and s.memory.regroup_time > s.memory.contact_time
    if regrouped or s.goal or not s.memory.contact_time:
        return False
    astray = (
        u for u in s.groups.values()
        if u.morale != "steady" or u.fatigue > 50 or gap_to(u.bounds, s.centre) > 120
    )  # fmt: skip
    return 4 * sum(unit.worth for unit in astray) > sum(u.worth for u in s.groups.values())


@_condition
def plan_done(s: "Situation") -> object:
    plan = s.memory.plan
    return plan and not plan.steps and all(has_arrived(s, unit) for unit in s.army)


@_condition
def bound_done(s: "Situation") -> object:
    """The line is near enough to the end of its march to be given the next without a halt."""
    return s.holds("plan_old") and all(time_to_go(s, unit) < 8 for unit in s.line)


@_condition
def dawdling(s: "Situation") -> object:
    return s.now - s.memory.phase_time > s.tuning.stalemate_s / 2


@_condition
def plan_stalled(s: "Situation") -> object:
    plan = s.memory.plan
    return plan and s.now - max(plan.moved, s.memory.busy_time) > s.tuning.stalemate_s


@_condition
def plan_old(s: "Situation") -> object:
    return s.memory.plan and s.now - s.memory.plan.time > s.tuning.stalemate_s / 3


@_condition
def surprised(s: "Situation") -> object:
    """A real force has turned up that the plan did not allow for, before the armies met."""
    plan = s.memory.plan
    if not plan or s.holds("in_contact") or s.holds("enemy_close"):
        return False
    new = sum(foe.worth for foe in s.foes if foe.name not in plan.enemies)
    return 5 * new > sum(foe.worth for foe in s.foes)


@_condition
def enemy_moved(s: "Situation") -> object:
    plan = s.memory.plan
    if not plan or not plan.enemy_at or s.holds("in_contact"):
        return False
    return distance(plan.enemy_at, s.enemy_centre) > 50


@_condition
def outflanked(s: "Situation") -> object:
    """The enemy's main body is no longer in front of the line that was drawn up to meet it."""
    plan = s.memory.plan
    if not plan or not s.foes or s.holds("enemy_close"):
        return False
    return not same_way(s.frame.facing, plan.facing)


@_condition
def has_arrows(s: "Situation") -> object:
    return any(unit.shoots and unit.arrows > 2 for unit in s.army)


@_condition
def time_to_spare(s: "Situation") -> object:
    return s.now < 0.35 * s.view.duration


@_condition
def walled_off(s: "Situation") -> object:
    return s.barrier and s.barrier.walled


@_condition
def weighs_odds(s: "Situation") -> object:
    return s.knows("forecast")


@_condition
def at_close_quarters(s: "Situation") -> object:
    """The lines are at blows, or too near for any manoeuvre."""
    return s.line_gap < 35 or s.holds("in_contact") and s.now - s.memory.melee_time > 20
