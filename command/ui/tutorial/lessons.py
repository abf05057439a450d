"""The tutorial's first part, on being heard: what it says, asks for and waits for, in order."""

from command.base.compass import distance
from command.knowledge.view import View
from command.ui.play.ordering.reach import gap
from command.ui.tutorial.beats import EVERYONE, YOURSELF, Ask, Course, Watch, fighting

SPEARS, LEVY, WING = range(3)
KNOLL = 90, 152
LESSONS = ("Ride", "Shout", "Out of earshot", "Send a rider", "Form a box", "Rally", "Finish it")
_LANCERS = "More of them, and they have picked your levy: ploughboys, who have never seen a fight."
_RECALL = ("lancers: withdraw to 280,182 by messenger",)
_THEY_BREAK = "They break! Men who run lose their colour, and their panic is catching."


def _on_the_knoll(view: View) -> bool:
    return view.going_to is None and distance(view.at, KNOLL) < 20


def _halted(view: View) -> bool:
    marched = view.time - view.orders[-1].time > 8
    return marched and all(view.groups[index].activity == "holding" for index in (SPEARS, LEVY))


def _boxed(view: View) -> bool:
    return view.groups[SPEARS].formation == "box"


def _levy_near(view: View) -> bool:
    return gap(view, view.groups[LEVY]) < view.voice / 2


def _rallied(view: View) -> bool:
    return view.groups[LEVY].morale != "routing"


BEATS: tuple[Ask | Watch, ...] = (
    Ask(
        0,
        "You are the @. The gold ring is as far as your voice carries, and your army, in blue, is "
        "outside it. Ride to the ♦ on the knoll: press the lit key, or right-click there.",
        YOURSELF,
        (("m", "move yourself"), ("enter", "to the ♦")),
        ("me:",),
        KNOLL,
    ),
    Watch(
        0,
        "Your voice goes with you, and so do your eyes: grey ground is out of your sight.",
        30,
        _on_the_knoll,
        speed=2,
        otherwise="You are not on the knoll yet. Ride to the ♦, where you can see and be heard.",
    ),
    Ask(
        1,
        "From up here you can see the enemy, in red. Shout to the whole army to advance.",
        EVERYONE,
        (("a", "advance"), ("enter", "to the ♦")),
        ("advance",),
        (132, 114),
    ),
    Watch(1, "Each ripple is a shout. Those who hear an order pass it on, and answer.", 5, speed=1),
    Watch(1, "Off they go. But count them: is that everybody?", 40, _halted),
    Ask(
        2,
        "The archers on your far wing have not moved. They never heard you, and nobody will come "
        "to tell you so. Pick them, and see what the row below says of a shout.",
        WING,
    ),
    Ask(
        3,
        "Too far. A rider can carry an order anywhere, though he takes time and can be killed. "
        "Any order goes by rider if you give it as a capital.",
        WING,
        (("A", "advance, by rider"), ("enter", "to the ♦")),
        ("advance",),
        (128, 56),
        by_rider=True,
    ),
    Watch(
        3,
        "There he goes: the & is your rider. Until he gets there, the wing knows nothing.",
        45,
        lambda view: view.groups[WING].activity == "marching",
        speed=2,
    ),
    Watch(3, "Now they march. Every order takes time to arrive, so give it early.", 20),
    Ask(
        4,
        "Their horsemen are about to charge your spears. Horse ride round a line and take it from "
        "behind, but a box has no behind.",
        SPEARS,
        (("f", "form"), ("b", "box")),
        ("form box",),
    ),
    Watch(
        4,
        "Each man walks to his own place.",
        15,
        _boxed,
        close_on=SPEARS,
        otherwise="The spears did not hear. Ride closer with [m], or send a rider with [F].",
    ),
    Watch(4, "Each man walks to his own place. [+] and [-] zoom.", 16, close_on=SPEARS),
    Watch(
        4,
        "Here they come.",
        45,
        fighting(SPEARS),
        4,
        ("horse: attack spears", "me: move to 215,165"),
        SPEARS,
    ),
    Watch(
        4,
        "Horses will not run onto spear points. The box holds.",
        14,
        speed=2,
        enemy=("horse: withdraw to 280,134 by messenger",),
        close_on=SPEARS,
    ),
    Watch(5, _LANCERS, 50, fighting(LEVY), enemy=("lancers: attack levy",), close_on=LEVY),
    Watch(5, _LANCERS, 30, lambda view: not _rallied(view), speed=2, enemy=_RECALL),
    Watch(5, _THEY_BREAK, 8, speed=2, enemy=_RECALL),
    Watch(5, _THEY_BREAK, 20, _levy_near, speed=2),
    Ask(
        5,
        "The horsemen have been called off. Men who run will listen once they are out of danger, "
        "and the sight of you helps. Call them back before they are out of earshot.",
        LEVY,
        (("r", "rally"),),
        ("rally",),
    ),
    Watch(5, "Watch their colour come back.", 6, speed=2, close_on=LEVY),
    Watch(
        5,
        "Watch their colour come back.",
        30,
        _rallied,
        otherwise="They run on. Ride after them with [m] and call again, or send a rider with [R].",
    ),
    Watch(5, "They stand, and go back to their ranks.", 16),
    Ask(
        6,
        "Their foot are coming, and it is your turn. A horn knows only a few calls, but the whole "
        "field hears it. Sound the charge.",
        EVERYONE,
        (("v", "by horn"), ("c", "charge"), ("enter", "straight on")),
        ("charge",),
    ),
)
LAST_WORDS = (
    "Be where you can see and be heard. [n] runs on to the next event, and [?] lists every key. "
    "Better still is to say it all beforehand, which part two will show you once this is won."
)
COMMANDING = Course(LESSONS, BEATS, LAST_WORDS, ("foot: charge by horn",))
