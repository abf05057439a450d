"""Moves, turns and re-forms whoever is picked at the council."""

from dataclasses import replace
from typing import Any

from command.base.compass import Point
from command.base.errors import InputError
from command.orders.order import FORMATIONS
from command.scenario.council import Council
from command.scenario.deployment import group_box, usual_depth
from command.scenario.setup import GroupSetup
from command.terrain.needs import Box


class Placer:
    """A change that does not fit is kept in `wanted`, so that a group can be moved past another."""

    def __init__(self, council: Council) -> None:
        self._council = council
        self.chosen: int | None = None  # a group's index; one past the last is the commander
        self.wanted: dict[str, Any] = {}

    @property
    def commander(self) -> int:
        """What `chosen` is when he is picked."""
        return len(self._council.decisions.postings)

    @property
    def group(self) -> GroupSetup | None:
        return (
            None
            if self.chosen in (None, self.commander)
            else self._council.groups[self.chosen or 0]
        )

    @property
    def at(self) -> Point:
        """Where whoever is picked stands, or is being asked to."""
        return self.wanted.get("at") or (self.group.at if self.group else self._council.commander)

    @property
    def refused(self) -> Box | None:
        if not self.wanted:
            return None
        if group := self.group:
            return group_box(replace(group, **self.wanted), self._council.rules)
        return (*self.at, *self.at)

    def arrange(self, key: str) -> bool:
        """Acts on a key that turns or re-forms. Returns False for any other."""
        if self.group is None:
            return False
        now = replace(self.group, **self.wanted)
        if key in ("t", "T"):
            self.change(facing=(now.facing + (1 if key == "t" else -1)) % 8)
        elif key == "f":
            formation = FORMATIONS[(FORMATIONS.index(now.formation) + 1) % len(FORMATIONS)]
            self.change(formation=formation, depth=usual_depth(formation, now.count))
        elif key in ("w", "d"):
            depth = now.depth + max(1, now.depth // 5) * (1 if key == "d" else -1)
            self.change(depth=min(max(depth, 1), now.count))
        else:
            return False
        return True

    def change(self, **changes: Any) -> None:
        self.wanted |= changes
        try:
            if group := self.group:
                self._council.place(group.name, **self.wanted)
            else:
                self._council.place_commander(self.wanted["at"])
        except InputError as error:  # its remedy is in coordinates, which the picture shows better
            cause = error.cause.replace(f"{self._council.side}'s ", "")
            remedy = "Go on to a clear place, or press Esc."
            raise InputError(f"not there: {cause}", remedy=remedy) from None
        self.wanted = {}
