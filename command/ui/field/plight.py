"""How each group is faring, put together from its report, its standard and its bearing."""

from dataclasses import dataclass
from typing import NamedTuple

from command.base.compass import Point
from command.knowledge.view import GroupReport, Morale, Sighting, Signs, Standard, View
from command.ui.field.marks import HEADINGS
from command.ui.field.reports import Report, place_of
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import is_fresh
from command.ui.toolkit.theme import Colour

_MORALES: dict[str, Morale] = {"upright": "steady", "swaying": "wavering", "down": "routing"}
_GRAVITY = (None, "steady", "wavering", "routing", "gone")


class Remark(NamedTuple):
    word: str  # of eight letters at most
    phrase: str
    colour: Colour
    grave: bool = False


@dataclass(frozen=True)
class Plight:
    report: Report
    at: Point
    age: float  # of the newest news of it
    morale: Morale | None
    standard: Standard | None  # only if it is in sight now
    signs: Signs | None

    @property
    def breaking(self) -> bool:
        return self.morale != "routing" and self.signs is not None and self.signs.breaking

    @property
    def engaged(self) -> bool:
        if self.morale == "routing":
            return False
        return self.standard.engaged if self.standard else self.report.activity == "fighting"

    @property
    def doubtful(self) -> bool:
        """Whether its morale may have changed without his knowing."""
        glimpsed = isinstance(self.report, GroupReport) and self.report.glimpsed
        return self.standard is None and (glimpsed or not is_fresh(self.age))

    @property
    def heart(self) -> float:
        """How much fight is left in it, from 0 to 1."""
        if self.morale in ("routing", "gone"):
            return 0
        heart = min(max((self.signs.nerve - 20) / 50, 0.1), 1) if self.signs else 0.85
        return min(heart, 0.3 if self.breaking else 0.5 if self.morale == "wavering" else 1)

    @property
    def spirit(self) -> Remark:
        if self.morale == "routing":
            return Remark("ROUTING", "ROUTING", theme.BAD, True)
        if self.breaking:
            return Remark("BREAKING", "BREAKING", theme.BAD, True)
        if self.morale == "wavering":
            return Remark("WAVERING", "wavering", theme.WARN, True)
        return Remark("steady", "steady", theme.GOOD)

    @property
    def fortunes(self) -> list[Remark]:
        """What else is worth saying of its fight, gravest first."""
        signs, standard, remarks = self.signs, self.standard, list[Remark]()
        if self.morale == "routing":
            return remarks
        if signs and signs.flanked_at:
            remarks.append(Remark("FLANKED", "flanked", theme.WARN, True))
        if standard and standard.gaining > 0:
            remarks.append(Remark("gaining", f"gaining {self.push}", theme.GOOD))
        elif standard and standard.gaining < 0:
            remarks.append(Remark("yielding", f"yielding {self.push}", theme.WARN))
        if signs and signs.disordered:
            remarks.append(Remark("ragged", "disordered", theme.WARN))
        if signs and signs.lull and self.engaged:
            remarks.append(Remark("lull", "in a lull", theme.TEXT))
        return remarks

    @property
    def headline(self) -> Remark | None:
        """The one thing most worth saying of it, if anything is."""
        return self.spirit if self.spirit.grave else next(iter(self.fortunes), None)

    @property
    def push(self) -> str:
        """An arrow the way that its front is moving."""
        giving = self.standard is not None and self.standard.gaining < 0
        return HEADINGS[((self.report.facing or 0) + 4 * giving) % 8]


class Plights(NamedTuple):
    own: dict[int, Plight]  # by index in `View.groups`, less those that are gone
    enemies: list[Plight]


class _Latest:
    """Every frame asks several times."""

    view: View | None = None
    plights = Plights({}, [])


def plights(view: View) -> Plights:
    if _Latest.view is not view:
        signs = {(each.side, each.group): each for each in view.signs}
        standards = {each.group: each for each in view.standards}
        own = {
            index: _own(view, group, standards.get(group.name), signs.get((view.side, group.name)))
            for index, group in enumerate(view.groups)
            if group.morale != "gone"
        }
        enemies = [_enemy(view, e, signs.get((e.side, e.name))) for e in view.enemies]
        _Latest.view, _Latest.plights = view, Plights(own, enemies)
    return _Latest.plights


def _own(view: View, group: GroupReport, standard: Standard | None, signs: Signs | None) -> Plight:
    morale, time = group.morale, group.time
    if standard and standard.time >= time:
        shown = _MORALES[standard.state]
        counted = standard.time == time and not group.glimpsed
        morale, time = max(morale, shown, key=_GRAVITY.index) if counted else shown, standard.time
    in_sight = standard if standard and is_fresh(view.time - standard.time) else None
    return Plight(group, place_of(view, group), view.time - time, morale, in_sight, signs)


def _enemy(view: View, enemy: Sighting, signs: Signs | None) -> Plight:
    return Plight(enemy, enemy.at, view.time - enemy.time, enemy.morale, None, signs)
