"""What the council offers to choose from or to read."""

from collections.abc import Callable, Sequence
from functools import partial

from command.base.errors import InputError
from command.base.words import capital
from command.general.plans.ready_made import ReadyPlan
from command.orders.order import Cancel
from command.orders.titles import title
from command.scenario.council import Council
from command.scenario.setup import GroupSetup
from command.ui.council.outlook import Outlook
from command.ui.dialogs.menu import Item, Menu
from command.ui.dialogs.text_box import Line, TextBox
from command.ui.play.ordering.steps import Choice, Option
from command.ui.screen import Screen, Transition
from command.ui.toolkit import theme
from command.ui.toolkit.gestures import movement
from command.ui.toolkit.phrases import conditions, group_key
from command.ui.toolkit.text import wrap

_NO_PLAN = ReadyPlan("No plans", "Every group waits to be told.", {})
_BEHAVIOURS = {
    "auto": "The lieutenant chooses by what his people carry.",
    "line infantry": "Keeps its place in the line, helps its neighbours and takes an open flank.",
    "skirmisher": "Shoots from a distance, and gives way before anyone who comes close.",
    "flanker": "Goes for backs, flanks and unguarded archers.",
    "guard": "Keeps one place, and is never drawn away.",
    "reserve": "Stays fresh behind the line until friends are in trouble.",
    "ambusher": "Waits unseen in the nearest wood, and falls on whoever passes.",
    "scout": "Looks for the enemy, keeps him in sight, and does not fight.",
    "scavenger": "Keeps out of the fighting, and looks for better arms.",
}


class Offers:
    """The list of ready-made plans, one of which is lit."""

    def __init__(self, plans: Sequence[ReadyPlan]) -> None:
        if not plans:
            remedy = "Draw each group's plan yourself."
            raise InputError("no ready-made plan suits this army", remedy=remedy)
        self._plans, self.row = [*plans, _NO_PLAN], 0
        keys = [*map(group_key, range(len(plans))), "0"]
        options = [Option(k, p.name, Cancel()) for k, p in zip(keys, self._plans, strict=True)]
        self.choice = Choice("Ready-made plans", options)

    @property
    def lit(self) -> ReadyPlan:
        return self._plans[self.row]

    def light(self, key: str | None) -> bool:
        """Lights the plan that a key or a click stands for, if it stands for one."""
        if option := self.choice.picked(key or "", self.row):
            self.row = self.choice.options.index(option)
        return option is not None

    def press(self, key: str) -> ReadyPlan | None:
        """Returns the plan, if the key chooses one."""
        if step := movement(key):
            self.row = self.choice.row_after(self.row, step)
        return self.lit if self.light(key) else None


def behaviour_menu(
    group: GroupSetup, council: Council, act_as: Callable[[str], Transition], under: Screen
) -> Menu:
    own = dict.fromkeys(council.behaviours, "One of this battle's own.")
    names = [*_BEHAVIOURS, *(name for name in own if name not in _BEHAVIOURS)]
    items = [
        Item(group_key(index), capital(name), partial(act_as, name), (own | _BEHAVIOURS)[name])
        for index, name in enumerate(names)
    ]
    return Menu(f"{title(group.name)}: act as", lambda: items, under)


def situation(outlook: Outlook, idea: ReadyPlan | None, under: Screen) -> TextBox:
    view, setup = outlook.view, outlook.setup
    parts = [
        (f"You lead {view.side}", [setup.description, conditions(view)], theme.TEXT),
        ("To win", [aim.text for aim in view.aims], theme.GOOD),
        (idea.name if idea else "", [idea.about] if idea else [], theme.SKY),
    ]

    def lines(width: int) -> list[Line]:
        rows: list[Line] = []
        for head, texts, colour in (part for part in parts if part[1]):
            wrapped = [line for t in texts if t for line in wrap(" ".join(t.split()), width - 2)]
            rows += [(head, "", colour), *(("", line, colour) for line in wrapped)]
        return rows

    return TextBox(setup.name, lines, under)
