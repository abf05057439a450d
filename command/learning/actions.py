"""An action as six whole numbers, which of them make sense now, and the order that they mean."""

from collections.abc import Callable
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from command.base.compass import Point
from command.base.errors import InputError
from command.knowledge.view import View
from command.orders import order as orders
from command.orders.order import ALL, ME, Order

Mask = tuple[NDArray[np.int8], ...]

# Each makes an action from the place and the enemy that were chosen.
_VERBS: dict[str, Callable[[Point, str], Any]] = {
    "nothing": lambda place, enemy: None,
    "hold": lambda place, enemy: orders.Hold(),
    "advance": lambda place, enemy: orders.Advance(place),
    "run": lambda place, enemy: orders.Advance(place, run=True),
    "withdraw": lambda place, enemy: orders.Withdraw(place),
    "give ground": lambda place, enemy: orders.GiveGround(),
    "charge": lambda place, enemy: orders.Charge(),
    "charge to": lambda place, enemy: orders.Charge(place),
    "attack": lambda place, enemy: orders.Attack(enemy),
    "wheel left": lambda place, enemy: orders.Wheel(-orders.QUARTER_TURN),
    "wheel right": lambda place, enemy: orders.Wheel(orders.QUARTER_TURN),
    "form line": lambda place, enemy: orders.Form("line"),
    "form box": lambda place, enemy: orders.Form("box"),
    "skirmish": lambda place, enemy: orders.Skirmish(),
    "rally": lambda place, enemy: orders.Rally(),
    "sound horn": lambda place, enemy: orders.Blast(),
}
VERBS = tuple(_VERBS)
WAYS = ("shout", "messenger", "on horn")
_ATTACK = VERBS.index("attack")


class Actions:
    """The parts are: who, verb, enemy, column, row and way."""

    def __init__(self, groups: int, cells: int) -> None:
        self._groups, self._cells = groups, cells
        self._sizes = (2 + groups, len(VERBS), groups, cells, cells, len(WAYS))
        self.space = spaces.MultiDiscrete(list(self._sizes))

    def mask(self, view: View) -> Mask:
        """A part with nothing to choose from keeps its first choice, as samplers need one."""
        who, verb, enemy, _, _, way = mask = tuple(np.ones(size, np.int8) for size in self._sizes)
        groups = view.groups[: self._groups]
        who[1] = view.can_ride
        who[2 : 2 + len(groups)] = [group.morale != "gone" for group in groups]
        who[2 + len(groups) :] = enemy[max(1, len(view.enemies)) :] = 0
        verb[_ATTACK] = bool(view.enemies)
        verb[1:] &= view.alive
        way[1] = view.messengers > 0
        return mask

    def read(self, action: Any, side: str) -> list[int]:
        parts = np.asarray(action)
        if parts.shape == (len(self._sizes),) and parts.dtype.kind in "iu":
            numbers: list[int] = parts.tolist()
            if all(0 <= n < size for n, size in zip(numbers, self._sizes, strict=True)):
                return numbers
        remedy = f"Give whole numbers from 0, below {self._sizes}."
        raise InputError(f"{action!r:.60} is not an action", side, remedy)

    def order(self, parts: list[int], view: View, mask: Mask) -> Order | None:
        """None for the verb "nothing". Raises InputError for a choice that is masked."""
        who, verb, enemy, column, row, way = parts
        if not verb:
            return None
        if VERBS[verb] == "sound horn" and view.alive:
            return Order((ME,), orders.Blast(), "horn")
        for part, name in ((0, "group"), (1, "verb"), (2, "enemy"), (5, "way")):
            if not mask[part][parts[part]] and (name != "enemy" or verb == _ATTACK):
                raise InputError(f"that {name} is masked")
        place = (
            (2 * column + 1) * view.ground.width // (2 * self._cells),
            (2 * row + 1) * view.ground.height // (2 * self._cells),
        )
        action = _VERBS[VERBS[verb]](place, view.enemies[enemy].name if verb == _ATTACK else "")
        if who == 1:
            # The commander can only ride somewhere, or stop.
            moves = orders.place_in(action) is not None
            return Order((ME,), orders.Advance(place) if moves else action)
        name = view.groups[who - 2].name if who else ALL
        if WAYS[way] == "on horn":
            return Order((name,), orders.OnHorn(action))
        return Order((name,), action, "messenger" if way else "shout")
