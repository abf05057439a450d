"""Keeps the camera on the action until the player moves it."""

from collections.abc import Iterable, Sequence

from command.base.compass import Point
from command.general.estimates.geometry import gap
from command.knowledge.view import Box, View
from command.rules.rules import Rules
from command.ui.field.camera import TALL, Camera, frame_box
from command.ui.field.plight import plights
from command.ui.field.reports import body_of
from command.ui.toolkit.text import Rect

_NEAR_THE_FIGHT = 50  # metres within which a group is a part of it
_STALE_SECONDS = 20
_LEAST_SPAN = 70  # metres
_LABEL_COLUMNS = 10  # kept clear on each side
_ROOM_TO_MOVE = 0.07  # of the action's size, left on each side, so that cuts are rare
_WASTE = 1.3  # how much too wide the view may become
_REST_SECONDS = 8  # of the battle's time between cuts that could wait
_DWELL_SECONDS = 20  # for which the camera stays on a fight that has paused


def _round(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _fights(view: View, rules: Rules) -> list[Box]:
    own, enemies = plights(view)
    known = (each for each in (*own.values(), *enemies) if each.age < _STALE_SECONDS)
    return [body_of(view, each.report, rules) for each in known if each.engaged]


def action_box(view: View, rules: Rules, fights: Sequence[Box], marks: Sequence[Point]) -> Box:
    """The commander, some marks and the fighting; or, if there is none, all that he knows of."""
    own, enemies = plights(view)
    places = [view.at, *marks]
    groups = [*own.values(), *enemies]
    standing = [each for each in groups if each.morale != "routing"]
    if fights:
        bodies = [body_of(view, e.report, rules) for e in groups if e.age < _STALE_SECONDS]
        near = [
            box for box in bodies if any(gap(box, fight) <= _NEAR_THE_FIGHT for fight in fights)
        ]
        return _round([*fights, *near, *((*at, *at) for at in places)])
    if not enemies:  # he could be anywhere
        return 0, 0, view.ground.width - 1, view.ground.height - 1
    won = not any(each.morale != "routing" for each in enemies)
    places += [aim.at for aim in view.aims if aim.at is not None]
    places += [at for plan in view.plans if plan.step >= 0 for at in plan.stops[plan.step :]]
    bodies = [body_of(view, each.report, rules) for each in (groups if won else standing)]
    return _round([*bodies, *((*at, *at) for at in places)])


class Framer:
    """Cuts to a new view only when the action has left the old one, or shrunk well within it."""

    def __init__(self, camera: Camera, rules: Rules) -> None:
        self._camera, self._rules = camera, rules
        self._judged: tuple[int, Rect, Sequence[Point]] | None = None  # the second, and for what
        self._cut_at = 0.0
        self._fights: tuple[float, list[Box]] = 0.0, []  # when there were last any, and where

    def resume(self) -> None:
        self._camera.moved, self._judged = False, None

    def follow(self, view: View, marks: Sequence[Point] = ()) -> None:
        camera, now = self._camera, (int(view.time), self._camera.viewport, marks)
        if camera.moved or now == self._judged:
            return
        afresh, self._judged = self._judged is None or self._judged[1:] != now[1:], now
        if (fights := _fights(view, self._rules)) or view.time - self._fights[0] > _DWELL_SECONDS:
            self._fights = view.time, fights
        left, top, right, bottom = action_box(view, self._rules, self._fights[1], marks)
        box = *camera.on_field((left, top)), *camera.on_field((right, bottom))
        wanted, rested = self._padded(box), view.time - self._cut_at
        too_wide = camera.scale > _WASTE * max(1, self._scale_for(wanted))
        if afresh or (too_wide and rested >= _REST_SECONDS) or not self._shows(box):
            frame_box(camera, wanted)
            self._cut_at = view.time

    def _scale_for(self, box: Box) -> float:
        port = self._camera.viewport
        return max((box[2] - box[0]) / port.width, (box[3] - box[1]) / (port.height * TALL))

    def _padded(self, box: Box) -> Box:
        left, top, right, bottom = box
        width = self._camera.viewport.width
        across = max(_ROOM_TO_MOVE, _LABEL_COLUMNS / max(width, 6 * _LABEL_COLUMNS) * 0.8)
        dx = round(max((right - left) * across, (_LEAST_SPAN - right + left) / 2))
        dy = round(max((bottom - top) * _ROOM_TO_MOVE, (_LEAST_SPAN - bottom + top) / 2))
        return left - dx, top - dy, right + dx, bottom + dy

    def _shows(self, box: Box) -> bool:
        lens = self._camera.lens
        return all(lens.grid.inset(-1, -1).holds(lens.cell(at)) for at in (box[:2], box[2:]))
