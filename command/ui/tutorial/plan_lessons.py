"""The tutorial's second part, on saying it beforehand: a plan at the council, and its battle."""

from collections.abc import Callable
from typing import NamedTuple

from command.knowledge.view import View
from command.orders.order import Action, Advance, Attack, Charge, Wait
from command.ui.tutorial.beats import YOURSELF, Ask, Course, Watch, fighting

SPEARS, RIDERS = range(2)
LESSONS = ("The council", "A flank march", "The horn")
OPENING = (
    "Battles open with a council, where all can hear you. More spears are coming than yours can "
    "beat, and horse cannot charge spear points. So give the riders a plan."
)
READY = (
    "That is a plan, and they will need no voice to carry it out. In other battles you can also "
    "move groups about here, or pick a ready-made plan for the whole army."
)
_OFF = "Off they go, without a word from you. The panel follows their steps."


class PlanStep(NamedTuple):
    """A step that the player is asked to add to the riders' plan."""

    lesson: int
    text: str
    keys: tuple[tuple[str, str], ...]  # of two, the first opens a list and the second picks from it
    fits: Callable[[Action], bool]
    opens: str = ""  # the title of that list


STEPS = (
    PlanStep(
        1,
        "Each key or click adds a step. First take them well out to the side, clear of both "
        "lines: go to a landmark, or click the ground there.",
        (("g", "go to"), ("d", "wide on our right")),
        lambda step: isinstance(step, Advance),
        "Go to",
    ),
    PlanStep(
        1,
        "The dotted path is their march. Now take them forward, so that the enemy will pass them "
        "by on his way to your spears.",
        (("g", "go to"), ("e", "their flank, on our right")),
        lambda step: isinstance(step, Advance),
        "Go to",
    ),
    PlanStep(
        2,
        "Out there they will be far beyond your voice, but a horn carries. Have them wait for it, "
        "so that the moment is yours to choose.",
        (("f5", "wait for horn 1"),),
        lambda step: step == Wait(horn=1),
    ),
    PlanStep(
        2,
        "A horn means only what you have agreed that it means. Tell them.",
        (("e", "engage"), ("1", "their foot")),
        lambda step: isinstance(step, Attack | Charge),
        "Attack",
    ),
)


def _riders_halted(view: View) -> bool:
    return not any(plan.step < len(plan.steps) - 2 for plan in view.plans)


PLANNING = Course(
    LESSONS,
    (
        Watch(1, _OFF, 6, speed=2),
        Watch(1, _OFF, 60, _riders_halted),
        Watch(
            2,
            "Not yet. Men who are free can turn their spears on a charge; men in a fight cannot. "
            "Wait until the lines have met.",
            120,
            fighting(SPEARS),
        ),
        Watch(2, "They are at blows, and your spears will not last long alone.", 6, speed=2),
        Ask(
            2,
            "Now! The enemy is pinned, and his back is to your riders. No shout would reach them "
            "through this din, and a rider would be late.",
            YOURSELF,
            (("f5", "sound horn 1"),),
            ("sound horn",),
        ),
        Watch(2, "One blast, and they know the rest.", 25, fighting(RIDERS), speed=2),
        Watch(2, "A blow from behind meets few, and frightens all.", 12, speed=2),
    ),
    "Pin them, go round them, and choose the moment. [n] runs on to the end, where the report "
    "says what became of your plan. Then you are ready for eight thousand.",
)
