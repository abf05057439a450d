"""Plans in short words, with distances in place of coordinates."""

from collections.abc import Sequence
from typing import NamedTuple

from command.base import compass
from command.general.estimates.geometry import bearing
from command.knowledge.view import PlanReport
from command.orders import order as orders
from command.orders.sentence import action_words, condition_words
from command.orders.titles import written


class HornCall(NamedTuple):
    """What one group should do on a horn."""

    group: str
    words: str
    delivered: bool  # it is known to have the plan


def step_words(plan: PlanReport, index: int) -> str:
    step = plan.steps[index]
    if isinstance(step, orders.Wait) and not step.until:
        return f"wait for horn {step.horn}" if step.horn else f"wait {step.seconds} s"
    if orders.place_in(step) is None:
        return action_words(step)
    start, end = plan.stops[index - 1] if index else plan.start, plan.stops[index]
    verb, metres = action_words(step).split()[0], round(compass.distance(start, end) / 5) * 5
    way = f"{metres} m {compass.NAMES[bearing(start, end)]}" if metres else "no further"
    return f"{'march' if verb == 'advance' else verb} {way}"


def cue_words(cue: orders.Wait) -> str:
    return f"when {condition_words(cue.until)}" if cue.until else f"on horn {cue.horn}"


def progress_words(plan: PlanReport) -> str:
    """Such as "2/4? march 80 m east", where the question mark means that it is only reckoned."""
    horn = plan.waiting and plan.waiting.horn
    doing = f"waits for ♪{horn}" if horn else step_words(plan, plan.step)
    doubt = "" if plan.confirmed else "?"
    if len(plan.steps) == 1:
        return doing + doubt
    return f"{plan.step + 1}/{len(plan.steps)}{doubt} {doing}"


def outline(plans: Sequence[PlanReport]) -> str:
    """One group's plans in a few words, such as "march, ♪2, charge +1"."""
    lines = sorted(
        plans, key=lambda plan: (plan.step < 0, not (plan.waiting and plan.waiting.horn))
    )
    if not lines:
        return ""
    first, words = lines[0], list[str]()
    for index, step in enumerate(first.steps):
        horn = isinstance(step, orders.Wait) and step.horn
        verb = step_words(first, index)
        verb = verb if isinstance(step, orders.Shoot | orders.GiveGround) else verb.split()[0]
        words += [word for word in [f"♪{horn}" if horn else verb] if [word] != words[-1:]]
    if first.step < 0 and first.waiting:
        cue = f"on ♪{first.waiting.horn}" if first.waiting.horn else "if need be,"
        words[0] = f"{cue} {words[0]}"
    return ", ".join(words) + f" +{len(lines) - 1}" * (len(lines) > 1)


def horn_calls(plans: Sequence[PlanReport], horn: int) -> list[HornCall]:
    """What a signal should set off: at once, or when a group gets to where it is to wait."""
    calls, wait = [], orders.Wait(horn=horn)
    for plan in plans:
        if plan.waiting == wait:
            index = plan.step
        elif plan.step >= 0 and wait in plan.steps[plan.step :]:
            index = plan.steps.index(wait, plan.step)
        else:
            continue
        words = step_words(plan, index + 1) if index + 1 < len(plan.steps) else "stop waiting"
        calls.append(HornCall(plan.group, words, plan.delivered))
    return calls


def calls_words(calls: Sequence[HornCall]) -> str:
    """Such as "left, right: charge; bows: withdraw"."""
    by_words: dict[str, list[str]] = {}
    for call in calls:
        by_words.setdefault(call.words, []).append(written(call.group))
    return "; ".join(f"{', '.join(groups)}: {words}" for words, groups in by_words.items())


def deaf_words(calls: Sequence[HornCall], reached: Sequence[str]) -> str:
    """Who may not hear a signal, or else who may not know what it means."""
    deaf = dict.fromkeys(call.group for call in calls if call.group not in reached)
    untold = dict.fromkeys(call.group for call in calls if not call.delivered)
    if deaf or untold:
        return f"{', '.join(map(written, deaf or untold))} may not {'hear' if deaf else 'know it'}"
    return ""
