"""Makes a plan, gives out its steps as their cues come, and replans when news breaks it."""

from itertools import islice

from command.general.acting.briefing import with_sequels
from command.general.acting.keeping_step import keep_step
from command.general.acting.order_delivery import assign
from command.general.assessment.conditions.named import CONDITIONS
from command.general.assessment.cues import CUES, has_arrived
from command.general.assessment.situation import Situation
from command.general.estimates.unit import Unit
from command.general.memory import Plan
from command.general.plans import look_ahead
from command.general.plans.domain import DOMAIN
from command.general.plans.line_of_battle import spare_foot
from command.general.plans.planner import Outline, Task, decompose, outlines


def follow_plan(s: Situation, task: str) -> None:
    """Advances the plan for a task by one review, making a new plan if there is none."""
    memory = s.memory
    if memory.plan and (broken := next((n for n in memory.plan.needs if not s.holds(n)), None)):
        opposite = broken.removeprefix("not ") if broken.startswith("not ") else f"not {broken}"
        memory.note(s.now, f"drops {memory.plan.name}: {opposite.replace('_', ' ')}")
        memory.plan = None
        s.forget_conditions()
    if memory.plan is None:
        memory.plan = _make_plan(s, task)
    if memory.away or not all(has_arrived(s, unit) for unit in s.army):
        memory.plan.moved = s.now
    # The line first, since the others' cues go by what it has been told.
    for unit in sorted(s.groups.values(), key=lambda unit: unit not in s.line):
        _give_due_steps(s, memory.plan, unit)
    keep_step(s, memory.plan)


def can_follow(plan: Plan) -> bool:
    """Whether this version knows every condition and cue in a saved plan."""
    terms = (term.removeprefix("not ") for need in plan.needs for term in need.split(" and "))
    return all(term in CONDITIONS for term in terms) and all(s.cue in CUES for s in plan.steps)


def _make_plan(s: Situation, task: str) -> Plan:
    if not s.holds("lately_in_contact"):
        s.hold_back(spare_foot(s))
    outline = _best_outline(s, task)
    if any(method.name == "with every man" for method in outline.methods):
        s.hold_back([])
    name = _record(s, outline, "plan")
    needs = [need for method in outline.methods for need in method.needs]
    return Plan(
        name,
        s.now,
        list(dict.fromkeys([*needs, "not plan_stalled"])),
        with_sequels(s, outline.steps),
        enemies=[foe.name for foe in s.foes],
        enemy_at=s.enemy_centre,
        facing=s.frame.facing,
        groups=list(dict.fromkeys(step.group for step in outline.steps)),
        enemy_coming=s.holds("enemy_coming"),
        committed=any(method.name == "weigh" for method in outline.methods),
        moved=s.now,
    )


def _best_outline(s: Situation, task: str) -> Outline:
    found = outlines(DOMAIN, s, Task(task, s.army)) if s.army else iter(())
    rivals = list(found if s.knows("look ahead") and s.foes else islice(found, 1))
    return look_ahead.choose(s, rivals) if len(rivals) > 1 else rivals[0] if rivals else Outline()


def _record(s: Situation, outline: Outline, heading: str) -> str:
    """Counts the outline's methods and writes them in the journal. Returns their names."""
    names = list(dict.fromkeys(method.name for method in outline.methods if not method.basic))
    for name in names:
        s.memory.count(f"plan {name}")
    title = ", ".join(names) or outline.methods and outline.methods[0].name or "none"
    s.memory.note(s.now, "; ".join([f"{heading}: {title}", *outline.reasons]))
    return title


def _give_due_steps(s: Situation, plan: Plan, unit: Unit) -> None:
    """Gives a group its next step if that is due. One that the plan does not cover fights."""
    if _is_away(s, unit):
        plan.steps = [step for step in plan.steps if step.group != unit.name]
        plan.free += [unit.name] * (unit.name not in plan.free)
        return
    apart = unit.name not in plan.groups or unit.name in s.memory.crossings
    if apart or not unit.standing or _is_overlooked(s, unit):
        plan.steps = [step for step in plan.steps if step.group != unit.name]
        if unit.name not in plan.free:
            plan.free.append(unit.name)
    while step := next((step for step in plan.steps if step.group == unit.name), None):
        if not CUES[step.cue](s, unit, step):
            return
        plan.steps.remove(step)
        plan.moved = s.now
        if step.verb != "fight":
            assign(s, step)
        elif unit.name not in plan.free:
            plan.free.append(unit.name)
    if unit.name in plan.free:
        _steer_free_group(s, plan, unit)


def _is_away(s: Situation, unit: Unit) -> bool:
    """Whether a group that was sent round is still best left to its lieutenant."""
    due = s.memory.away.get(unit.name)
    if due is None:
        return False
    errand, near = s.memory.errands[unit.name], unit.age < s.news.live_s
    in_hand = any(plan.group == unit.name and plan.step >= 0 for plan in s.view.plans)
    idle = (
        not in_hand
        and near
        and unit.activity == "holding"
        and errand.sent is not None
        and s.now > errand.due
    )
    if idle or not unit.standing or s.now > due + s.rounds.left_alone_s:
        del s.memory.away[unit.name]
        s.memory.detoured[unit.name] = s.now
    return unit.name in s.memory.away


def _is_overlooked(s: Situation, unit: Unit) -> bool:
    """Whether a group has long been waiting for a cue while others fight."""
    errand = s.memory.errands.get(unit.name)
    waited = s.now - (errand.time if errand else 0)
    if unit.activity != "holding" or waited < s.tuning.stalemate_s or s.goal or s.defended:
        return False
    return s.memory.blows_for > s.tuning.stalemate_s and not s.holds("must_keep_together")


def _steer_free_group(s: Situation, plan: Plan, unit: Unit) -> None:
    """Chooses what a group that is free of the plan does next."""
    outline = decompose(DOMAIN, s, Task("commit", unit))
    if not outline or not outline.steps:
        return
    before = s.memory.errands.get(unit.name)
    first, *rest = with_sequels(s, outline.steps)
    assign(s, first)
    plan.steps += rest
    if s.memory.errands[unit.name] is not before:
        _record(s, outline, unit.name)
