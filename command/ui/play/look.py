"""Says what is in a cell, and how old that knowledge is."""

import math
from collections.abc import Sequence

import numpy as np

from command.base import compass
from command.knowledge.view import SQUARE, Box, GroupReport, Role, Sighting, View
from command.orders.titles import written
from command.rules.rules import Rules
from command.terrain.ground import Ground, Tile
from command.terrain.needs import overlaps
from command.ui.field.reports import Report, own_side
from command.ui.field.terrain import LOOKS
from command.ui.play import warlord
from command.ui.toolkit.phrases import ago, headcount, is_fresh, span

_SLOPE_RUN = 5  # metres to each side over which a slope is measured
_LEVEL = 40  # ground that rises less than 1 in this is level
_STATES = ("steady", "wavering", "routing")
_SOURCES = {"seen": "seen", "shout": "heard of", "messenger": "reported", "deployment": "deployed"}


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


def describe(view: View, rules: Rules, box: Box) -> str:
    assert view.picture is not None
    x, y = (box[0] + box[2]) // 2, (box[1] + box[3]) // 2
    tile = Tile(view.ground.tiles[y, x])
    ground = lie_of_the_land(view.ground, (x, y), view.at)
    if dead := int(view.picture.blood[box[1] : box[3] + 1, box[0] : box[2] + 1].sum()):
        ground += f", {dead} dead"
    if view.picture.dust[y, x] > 60:
        ground += ", dust"
    if _in_sight(view, box) or len(figures_in(view, box)):
        ground += ", in sight"
    elif tile != Tile.UNKNOWN:
        ground += f", {_last_seen(view, (x, y))}"
    away = f"{compass.distance(view.at, (x, y)):.0f} m away"
    parts = [f"{x},{y}", warlord.look_at(view, box), _people(view, rules, box), ground, away]
    return " · ".join(filter(None, parts))


def lie_of_the_land(ground: Ground, at: compass.Point, viewer: compass.Point) -> str:
    """Such as "grass, 12 m up (5 above you), rising north 1 in 8"."""
    (x, y), heights = at, ground.elevation
    tile = Tile(ground.tiles[y, x])
    words = LOOKS[tile].name
    if tile == Tile.UNKNOWN:
        return words
    above = round((int(heights[y, x]) - int(heights[viewer[1], viewer[0]])) / 10)
    if (height := round(heights[y, x] / 10)) or above:
        words += f", {height} m up"
        words += f" ({abs(above)} {'above' if above > 0 else 'below'} you)" * bool(above)
    east, south = _rise(ground, at, (1, 0)), _rise(ground, at, (0, 1))
    if (slope := math.hypot(east, south)) >= 1 / _LEVEL:
        way = compass.NAMES[compass.direction_of(east, south)]
        words += f", rising {way} 1 in {max(1, round(1 / slope))}"
    return words


def _rise(ground: Ground, at: compass.Point, way: compass.Point) -> float:
    """Metres gained for each metre that way, over as much ground near a place as is known."""
    steps = np.arange(-_SLOPE_RUN, _SLOPE_RUN + 1)
    xs = np.clip(at[0] + way[0] * steps, 0, ground.width - 1)
    ys = np.clip(at[1] + way[1] * steps, 0, ground.height - 1)
    first, last = np.flatnonzero(ground.tiles[ys, xs] != Tile.UNKNOWN)[[0, -1]]
    rise = int(ground.elevation[ys[last], xs[last]]) - int(ground.elevation[ys[first], xs[first]])
    return rise / 10 / max(1, int(xs[last] - xs[first] + ys[last] - ys[first]))


def learned(view: View, report: Report) -> str:
    if report.source == "deployment" and is_fresh(view.time - report.time):
        return "as deployed"
    glimpsed = isinstance(report, GroupReport) and report.glimpsed
    return f"{'glimpsed' if glimpsed else _SOURCES[report.source]} {ago(view.time - report.time)}"


def _last_seen(view: View, at: compass.Point) -> str:
    times = view.picture.last_seen if view.picture else None
    if times is None or (time := int(times[at[1] // SQUARE, at[0] // SQUARE])) < 0:
        return "seen before the battle"
    return f"seen {span(view.time - time)} ago" if view.time - time > 15 else "seen lately"


def _people(view: View, rules: Rules, box: Box) -> str:
    figures = figures_in(view, box)
    if not len(figures):
        believed = None if _in_sight(view, box) else _believed_in(view.groups + view.enemies, box)
        if believed is None:
            return ""
        name = ("" if isinstance(believed, GroupReport) else "enemy ") + written(believed.name)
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
    owner = written(view.groups[man["group"]].name) + ":" if man["group"] >= 0 else whose
    men = f"{owner} {troop.plural} ×{alike}" if alike > 1 else f"{owner} {kind}"
    doing = "fighting" if man["fighting"] else f"facing {compass.NAMES[man['facing']]}"
    doing = "disordered, " * bool(man["disordered"]) + ("resting" if man["resting"] else doing)
    return f"{men}{' (lieutenant)' * bool(man['leader'])}, {_STATES[man['state']]}, {doing}"


def _in_sight(view: View, box: Box) -> bool:
    assert view.picture is not None
    return bool(view.picture.visible[(box[1] + box[3]) // 2, (box[0] + box[2]) // 2])


def _believed_in(reports: Sequence[Report], box: Box) -> Report | None:
    near = [each for each in reports if each.morale != "gone" and overlaps(each.bounds, box)]
    return min(near, key=lambda report: compass.distance(report.at, box[:2]), default=None)
