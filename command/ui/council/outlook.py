"""What the commander knows at the council: the View that he would have if the battle began now."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from command.battle.battle import Battle
from command.knowledge.view import PlanReport, View
from command.orders.order import Action
from command.scenario.council import Council
from command.scenario.setup import Setup
from command.ui.play.planning.drafts import drafted


class Outlook:
    """A View takes a whole battle to make, so one is kept until it is asked for afresh."""

    def __init__(self, council: Council, setup: Callable[[], Setup]) -> None:
        self._council, self._make_setup = council, setup
        self._look()

    @property
    def stale(self) -> bool:
        return self._seen != self._positions()

    def fresh(self) -> View:
        if self.stale:
            self._look()
        return self.view

    def index_of(self, name: str) -> int:
        """Of a group, in the View."""
        return [group.name for group in self.view.groups].index(name)

    def plans(self, told: Mapping[str, Sequence[Action]] | None = None) -> list[PlanReport]:
        """Every group's plans, from where it now stands. With `told`, those in their place."""
        council, plans = self._council, []
        for name, posting in council.decisions.postings.items():
            group = replace(self.view.groups[self.index_of(name)], at=posting.at)
            orders = council.orders_of(name) if told is None else told.get(name, ())
            plans += drafted(
                orders, replace(group, facing=posting.facing), self.view, council.rules
            )
        return plans

    def _positions(self) -> object:
        decisions = self._council.decisions
        places = [(p.at, p.facing, p.formation, p.depth) for p in decisions.postings.values()]
        return places, decisions.commander

    def _look(self) -> None:
        self.setup, self._seen = self._make_setup(), self._positions()
        sides = [
            replace(side, groups=tuple(replace(group, plan=()) for group in side.groups))
            if side.name == self._council.side
            else side
            for side in self.setup.sides
        ]
        self.view = Battle(replace(self.setup, sides=tuple(sides))).view(self._council.side)
