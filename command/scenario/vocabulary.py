"""Reads a scenario's sentences as its battle will: each name in use beats a keyword."""

from collections.abc import Iterable

from command.general.behaviour.library import load_behaviours
from command.orders.grammar import parse_order
from command.orders.names import fold
from command.orders.order import Merge, Order, Split, steps_of
from command.rules.rules import Rules
from command.scenario.setup import MOST_GROUPS, MOST_SIDES, Setup


class Vocabulary:
    """It learns the name of each group that a sentence makes."""

    def __init__(self, groups: Iterable[str], rules: Rules, behaviours: Iterable[str]) -> None:
        troops = [*rules.troops, *(troop.plural for troop in rules.troops.values())]
        self._known = frozenset(map(fold, (*groups, *troops, *behaviours)))
        self._most = len(self._known) + MOST_SIDES * MOST_GROUPS  # no battle can make more

    @classmethod
    def of(cls, setup: Setup) -> "Vocabulary":
        groups = (group.name for side in setup.sides for group in side.groups)
        return cls(groups, setup.rules, load_behaviours(setup.behaviours))

    def parse(self, say: str) -> Order:
        order = parse_order(say, self._known)
        if (name := group_made_by(order)) and len(self._known) < self._most:
            self._known |= {name}
        return order

    def parse_plan(self, group: str, words: str) -> Order:
        return self.parse(plan_opening(group) + words)


def plan_opening(group: str) -> str:
    """What makes an order of the words of a group's plan."""
    return f'"{group}": '


def group_made_by(order: Order) -> str | None:
    first = steps_of(order.action)[0]
    return first.name if isinstance(first, Split | Merge) else None
