"""An assignment, once it has been read: who, what and where."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from command.campaign.assignment.gear import Gear

Amount = int | Fraction | None  # a count, a share, or all there is


@dataclass(frozen=True)
class Who:
    said: str  # in the player's words
    group: str | None = None
    wielding: Gear | None = None
    mounted: bool | None = None
    rank: Literal["most", "least"] | None = None  # skilled
    amount: Amount = None


@dataclass(frozen=True)
class Goods:
    gear: Gear
    amount: Amount = None
    spare: bool = False  # nobody is to give any up


@dataclass(frozen=True)
class Where:
    name: str | None  # none: a new group, named for what it carries
    must_be_new: bool = False


@dataclass(frozen=True)
class Give:
    goods: Goods
    parties: tuple[Who, ...]  # who share it equally
    where: Where | None = None


@dataclass(frozen=True)
class Take:
    goods: Goods
    who: Who


@dataclass(frozen=True)
class Move:
    parties: tuple[Who, ...]
    where: Where


@dataclass(frozen=True)
class Rename:
    group: str
    name: str


@dataclass(frozen=True)
class Post:
    lieutenant: str
    group: str


@dataclass(frozen=True)
class Equip:
    who: Who


@dataclass(frozen=True)
class Regroup:
    pass


Request = Give | Take | Move | Rename | Post | Equip | Regroup
