"""The council screen's state, and the actions that keys and clicks have in common."""

from collections.abc import Callable, Sequence

from command.general.plans.ready_made import ReadyPlan
from command.orders.completion import complete
from command.orders.order import Action
from command.scenario.council import Council, Decisions
from command.scenario.setup import Setup
from command.ui.council.menus import Offers
from command.ui.council.outlook import Outlook
from command.ui.council.placing import Placer
from command.ui.field.camera import Camera
from command.ui.play.planning.editor import PlanEditor
from command.ui.toolkit.prompt import Prompt
from command.ui.toolkit.text import Rect


class CouncilState:
    def __init__(self, council: Council, setup: Callable[[], Setup]) -> None:
        self.council, self.outlook, self.placer = council, Outlook(council, setup), Placer(council)
        self.camera = Camera((council.ground.width, council.ground.height), Rect(0, 1, 52, 20))
        self.prompt = Prompt(self._complete)
        self.editor: PlanEditor | None = None  # while the picked group's plan is being drawn
        self.offers: Offers | None = None  # while the ready-made plans are listed
        self.swapping = False  # the next group to be picked changes places with this one
        self.idea: ReadyPlan | None = None  # the one that was chosen
        self._history: list[tuple[Decisions, ReadyPlan | None]] = [(council.decisions, None)]

    @property
    def can_undo(self) -> bool:
        return len(self._history) > 1

    def remember(self) -> None:
        """Makes whatever has changed since the last call one thing to undo."""
        if self.council.decisions != self._history[-1][0]:
            self._history.append((self.council.decisions, self.idea))

    def undo(self) -> None:
        if self.can_undo and not self.placer.wanted:
            self._history.pop()
        (self.council.decisions, self.idea), self.placer.wanted = self._history[-1], {}

    def pick(self, index: int | None) -> None:
        self.placer.chosen, self.placer.wanted, self.editor = index, {}, None
        self.swapping = False

    def swap_with(self, index: int) -> None:
        group, groups, self.swapping = self.placer.group, self.council.groups, False
        if group and index < len(groups):
            self.council.swap(group.name, groups[index].name)
            self.placer.wanted = {}

    def edit(self) -> PlanEditor:
        """Returns the editor, opening it on the picked group, or else the first, if need be."""
        if self.editor is not None:
            return self.editor
        self.pick(self.placer.chosen if self.placer.group else 0)
        council, view = self.council, self.outlook.fresh()
        name = council.groups[self.placer.chosen or 0].name

        def accept(told: Sequence[Action]) -> None:
            council.set_orders({name: told})

        who, told = [self.outlook.index_of(name)], council.orders_of(name)
        self.editor = PlanEditor(
            who, lambda: view, self.camera, council.rules, council.behaviours, accept, told
        )
        return self.editor

    def lay_out(self, plan: ReadyPlan) -> None:
        everyone = self.council.decisions.postings
        self.council.set_orders({name: plan.orders.get(name, ()) for name in everyone})
        self.idea, self.offers = plan if plan.orders else None, None
        self.pick(None)

    def tell(self, sentence: str) -> None:
        """Takes a typed order. With no colon, it is for the picked group."""
        who = f'"{self.placer.group.name}"' if self.placer.group else "all"
        self.council.brief(sentence if ":" in sentence else f"{who}: {sentence}")
        editing = self.editor is not None
        self.pick(self.placer.chosen)
        if editing:
            self.edit()

    def _complete(self, text: str) -> list[str]:
        council, enemies = self.council, [enemy.name for enemy in self.outlook.view.enemies]
        return complete(text, list(council.decisions.postings), enemies, (), council.behaviours)
