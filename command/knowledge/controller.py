"""What it takes to command a side."""

from collections.abc import Iterable
from typing import Protocol

from command.knowledge.view import View
from command.orders.order import Order
from command.rules.units import TICKS_PER_SECOND

ASKING_TICKS = 2 * TICKS_PER_SECOND  # between two calls of a controller


class Controller(Protocol):
    """A View goes in, and orders come out: sentences, or orders that are typed already."""

    def orders(self, view: View) -> Iterable[str | Order]: ...
