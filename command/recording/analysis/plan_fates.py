"""What became of each plan and standing reaction, in a sentence."""

from typing import Literal, NamedTuple

from command.base.words import capital
from command.orders.titles import with_titles
from command.recording.analysis.telling import listed, when
from command.recording.analysis.timeline import Chronicle
from command.recording.storage.layout import GroupPlan
from command.rules.units import TICKS_PER_SECOND

Verdict = Literal["carried out", "dropped", "failed", "unused"]
_AT_ONCE = 3 * TICKS_PER_SECOND  # which allows for the time between two frames
_CUT_SHORT = "the battle ended"


class Fate(NamedTuple):
    who: str  # one group, or several whose like plans fared alike
    plan: str  # in the words of an order
    verdict: Verdict
    story: str


def plan_fates(chronicle: Chronicle, side: int) -> list[Fate]:
    """A side's plans in the order that they were given, with those that were never used last."""
    names, armies = chronicle.names(side), chronicle.recording.header.armies
    everyone = tuple(name for army in armies for name in army.groups)
    alike: dict[tuple[str, Verdict, str], list[str]] = {}
    for plan in (each for each in chronicle.recording.annals.plans if each.side == side):
        verdict, story = _fate(chronicle, plan)
        told = with_titles(plan.words, everyone), verdict, with_titles(story, everyone)
        alike.setdefault(told, []).append(names[plan.group])
    fates = [Fate(capital(listed([*dict.fromkeys(who)])), *rest) for rest, who in alike.items()]
    return sorted(fates, key=lambda fate: fate.verdict == "unused")


def _fate(chronicle: Chronicle, plan: GroupPlan) -> tuple[Verdict, str]:
    cut_short = plan.status == "active" or (plan.reason or "").startswith(_CUT_SHORT)
    if not plan.reached:
        why = "it was still on its way" if cut_short else plan.reason or "it was overtaken"
        return "failed", f"It never reached them: {why}."
    if plan.status == "refused":
        return "failed", f"It was refused: {plan.reason}."
    if plan.step < 0:
        return _unfired(chronicle, plan, cut_short)
    opening = f"Set off at {when(plan.began)}. " if plan.cue and plan.began is not None else ""
    step, ended = plan.steps[plan.step], when(plan.ended or 0)
    is_last, is_long = plan.step + 1 == len(plan.steps), len(plan.steps) > 1
    failed = plan.status == "lost" and not cut_short
    place = f'step {plan.step + 1} of {len(plan.steps)}, "{step}"'
    if not is_last and failed:
        return "failed", f"{opening}It failed at {ended}, in {place}: {plan.reason}."
    if not is_last and plan.status == "superseded":
        successor = _successor(chronicle, plan)
        return "dropped", f"{opening}Dropped at {ended}, in {place}, for {successor}."
    if not is_last:
        return "dropped", f"{opening}From {when(plan.since)} to the end they were at {place}."
    story = f'The last step, "{step}", began at {when(plan.since)}. ' * is_long
    story = opening + story + _first_blows(chronicle, plan)
    if failed:
        return "failed", f"{story}It ended at {ended}: {plan.reason}."
    if plan.status == "superseded":
        story += f"At {ended} it gave way to {_successor(chronicle, plan)}."
    elif not story:
        lasted = cut_short or plan.ended == chronicle.recording.header.ticks[-1]
        story = "They kept to it to the end." if lasted else f"Done by {ended}."
    return "carried out", story.strip()


def _unfired(chronicle: Chronicle, plan: GroupPlan, cut_short: bool) -> tuple[Verdict, str]:
    """A reaction that never began."""
    if not cut_short:
        return "unused", f"Dropped at {when(plan.ended or 0)}, before its cue came."
    if plan.horn is None:
        return "unused", "Its cue never came."
    blasts = [
        order.tick
        for order in chronicle.recording.annals.orders
        if (order.side, order.horn) == (plan.side, plan.horn)
        and order.id > plan.order
        and any(part.group == plan.group for part in order.parts)
    ]
    if blasts:
        return "failed", f"Horn {plan.horn} was sounded at {when(blasts[0])}, and went unheard."
    return "unused", f"Horn {plan.horn} was never sounded."


def _first_blows(chronicle: Chronicle, plan: GroupPlan) -> str:
    """Tells if it was this plan that brought the group to blows."""
    met = chronicle.fought.get((plan.side, plan.group))
    led_to_it = met is not None and plan.since <= met <= (plan.ended or met)
    return f"They came to blows at {when(met or 0)}. " * led_to_it


def _successor(chronicle: Chronicle, plan: GroupPlan) -> str:
    """What took a plan's place: another that began as it ended, or else an order."""
    annals, ended = chronicle.recording.annals, plan.ended or 0
    for other in annals.plans:
        ours = other is not plan and (other.side, other.group) == (plan.side, plan.group)
        if ours and other.began is not None and 0 <= ended - other.began <= _AT_ONCE:
            return f'"{other.words}"'
    for order in reversed(annals.orders):
        since = order.side == plan.side and order.id > plan.order and order.tick <= ended
        theirs = any(part.group == plan.group and part.reached for part in order.parts)
        if since and theirs and order.horn is None:
            return f'the order "{order.say}"'
    return "their lieutenant's own judgement"
