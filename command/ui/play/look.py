"""Says what is in a cell, and how old that knowledge is."""

from collections.abc import Sequence

import numpy as np

from command.base import compass
from command.base.words import clock
from command.knowledge.view import Box, GroupReport, Role, Sighting, View
from command.rules.rules import Rules
from command.terrain.ground import Tile
from command.terrain.needs import overlaps
from command.ui.field.reports import Report, own_side
from command.ui.field.terrain import LOOKS
from command.ui.play import warlord
from command.ui.toolkit.phrases import ago, headcount, is_fresh, span

_STATES = ("steady", "wavering", "routing")
_SOURCES = {"seen": "seen", "shout": "heard of", "messenger": "reported", "deployment": "deployed"}


class SightMemory:
    """When each tile was last in sight, which a View does not keep."""

    def __init__(self, view: View) -> None:
        self._start = view.time
        self._noted = -1.0
        self._times = np.full(view.ground.tiles.shape, -1, np.float32)
        self.note(view)

    def note(self, view: View) -> None:
        if view.picture is not None and view.time - self._noted >= 1:
            np.copyto(self._times, view.time, where=view.picture.visible)
            self._noted = view.time

    def age(self, view: View, at: compass.Point) -> str:
        if (time := float(self._times[at[1], at[0]])) >= 0:
            return f"seen {span(view.time - time)} ago"
        return f"seen before {clock(self._start)}" if self._start else "seen before the battle"


def figures_in(view: View, box: Box) -> np.ndarray:
    assert view.picture is not None
    figures = view.picture.figures
    x, y, size = figures["x"], figures["y"], figures["size"]
    return figures[(x + size > box[0]) & (x <= box[2]) & (y + size > box[1]) & (y <= box[3])]


def own_group_in(view: View, box: Box) -> int | None:
    """The group that is seen in a cell, or else is believed to be there."""
    groups = figures_in(view, box)["group"]
    if (groups >= 0).any():
        index = int(np.bincount(groups[groups >= 0]).argmax())
        return index if view.groups[index].morale != "gone" else None
    if len(groups) or _in_sight(view, box):
        return None
    believed = _believed_in(view.groups, box)
    return view.groups.index(believed) if isinstance(believed, GroupReport) else None


def enemy_in(view: View, box: Box) -> Sighting | None:
    sides = figures_in(view, box)["side"]
    seen = ((sides >= 0) & (sides != own_side(view))).any()
    believed = _believed_in(view.enemies, box) if seen or not _in_sight(view, box) else None
    return believed if isinstance(believed, Sighting) else None


def describe(view: View, rules: Rules, box: Box, sight: SightMemory | None = None) -> str:
    assert view.picture is not None
    x, y = (box[0] + box[2]) // 2, (box[1] + box[3]) // 2
    tile = Tile(view.ground.tiles[y, x])
    ground = LOOKS[tile].name
    if height := round(view.ground.elevation[y, x] / 10):
        ground += f", {height} m up"
    if dead := int(view.picture.blood[box[1] : box[3] + 1, box[0] : box[2] + 1].sum()):
        ground += f", {dead} dead"
    if view.picture.dust[y, x] > 60:
        ground += ", dust"
    if _in_sight(view, box) or len(figures_in(view, box)):
        ground += ", in sight"
    elif tile != Tile.UNKNOWN:
        ground += f", {(sight or SightMemory(view)).age(view, (x, y))}"
    away = f"{compass.distance(view.at, (x, y)):.0f} m away"
    parts = [f"{x},{y}", warlord.look_at(view, box), _people(view, rules, box), ground, away]
    return " · ".join(filter(None, parts))


def learned(view: View, report: Report) -> str:
    if report.source == "deployment" and is_fresh(view.time - report.time):
        return "as deployed"
    return f"{_SOURCES[report.source]} {ago(view.time - report.time)}"


def _people(view: View, rules: Rules, box: Box) -> str:
    figures = figures_in(view, box)
    if not len(figures):
        believed = None if _in_sight(view, box) else _believed_in(view.groups + view.enemies, box)
        if believed is None:
            return ""
        name = believed.name if isinstance(believed, GroupReport) else f"enemy {believed.name}"
        return f"{name}, {headcount(believed.count, False)}, {learned(view, believed)}"
    roles = figures["role"].tolist()
    man = figures[roles.index(Role.COMMANDER) if Role.COMMANDER in roles else np.argmax(roles)]
    own = man["side"] == own_side(view)
    raiding = view.raiders and man["side"] == len(view.sides) - 1
    whose = "your" if own else "raiding" if raiding else "enemy"
    if man["role"] == Role.BEAST:
        return f"a riderless {list(rules.mounts)[man['mount']]}"
    if man["role"] == Role.COMMANDER:
        return "you" if own else "" if raiding else "the enemy commander"
    if man["role"] == Role.MESSENGER:
        return f"{whose} messenger"
    kind, troop = list(rules.troops.items())[man["troop"]]
    alike = int(((figures["side"] == man["side"]) & (figures["troop"] == man["troop"])).sum())
    owner = view.groups[man["group"]].name + ":" if man["group"] >= 0 else whose
    men = f"{owner} {troop.plural} ×{alike}" if alike > 1 else f"{owner} {kind}"
    doing = "fighting" if man["fighting"] else f"facing {compass.NAMES[man['facing']]}"
    return f"{men}{' (lieutenant)' * bool(man['leader'])}, {_STATES[man['state']]}, {doing}"


def _in_sight(view: View, box: Box) -> bool:
    assert view.picture is not None
    return bool(view.picture.visible[(box[1] + box[3]) // 2, (box[0] + box[2]) // 2])


def _believed_in(reports: Sequence[Report], box: Box) -> Report | None:
    near = [each for each in reports if each.morale != "gone" and overlaps(each.bounds, box)]
    return min(near, key=lambda report: compass.distance(report.at, box[:2]), default=None)
