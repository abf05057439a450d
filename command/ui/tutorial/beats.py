"""What a part of the tutorial is made of. It goes by the player's View alone."""

from collections.abc import Callable
from dataclasses import dataclass

from command.base.compass import Point
from command.knowledge.view import View

EVERYONE, YOURSELF = -1, -2


@dataclass(frozen=True)
class Ask:
    """A beat in which the clock stops until the player has given an order."""

    lesson: int
    text: str
    who: int  # a group's index, EVERYONE or YOURSELF
    keys: tuple[tuple[str, str], ...] = ()  # to press once `who` is picked, each with its label
    words: tuple[str, ...] = ()  # of which the order must hold one. With none, picking is enough
    mark: Point | None = None  # where the beacon goes
    by_rider: bool = False


@dataclass(frozen=True)
class Watch:
    """A beat in which the clock runs until something is seen, or for `seconds` at the most."""

    lesson: int
    text: str
    seconds: float
    until: Callable[[View], bool] = lambda view: False
    speed: int = 4
    enemy: tuple[str, ...] = ()  # the enemy's orders as it begins
    close_on: int | None = None  # the group that the camera goes to
    otherwise: str = ""  # if it is never seen, this is said and the order is asked for again


@dataclass(frozen=True)
class Course:
    """One battle's lessons."""

    lessons: tuple[str, ...]  # their titles
    beats: tuple[Ask | Watch, ...]
    last_words: str
    enemy: tuple[str, ...] = ()  # the enemy's orders once the beats are over


def fighting(group: int) -> Callable[[View], bool]:
    return lambda view: view.groups[group].activity == "fighting"
