"""What the player is told of the warlord: the notice, the banner, the closing line, and a look."""

import math

from tcod.console import Console

from command.base.compass import NAMES, Point, direction_of, distance
from command.base.words import clock
from command.knowledge.raiders import closing_line, ransom_words
from command.knowledge.view import Box, Role, View, WarlordReport
from command.terrain.needs import overlaps
from command.ui.field.raiders import active_warlord, known_places, place_words
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import ago, is_fresh
from command.ui.toolkit.text import Hotspots, Rect, fill, put, wrap

_NOTICE = "The raiders' warlord is here! Break his escort and catch him alone for {}."
_NOTICE_SECONDS = 20  # of the battle's time
_CLOSING_SECONDS = 30
_LAST_SECONDS = 30


def jump_to(view: View) -> Point | None:
    """The warlord's last known place, or else the place that raiders were last said to have."""
    if warlord := active_warlord(view):
        return warlord.at
    lost = [p for p in known_places(view) if p.state == "held"]
    return max(lost, key=lambda place: place.time).at if lost else None


def draw_banner(console: Console, field: Rect, view: View, key: str, spots: Hotspots) -> None:
    """Draws the warlord's notice along the foot of the field. `key` jumps to him."""
    warlord = view.raiders and view.raiders.warlord
    if not warlord:
        return
    ink, cloth = theme.WHITE, theme.mix(theme.VIOLET, theme.BLACK, 0.7)
    if warlord.ended is None:
        rows = [_countdown(view, warlord, key, field.width - 2)]
        if view.time - warlord.since < _NOTICE_SECONDS:
            ransom = ransom_words(warlord.ransom)
            rows[:0] = wrap(_NOTICE.format(ransom), field.width - 2)
        ink = theme.WARN if warlord.deadline - view.time <= _LAST_SECONDS else ink
    elif view.time - warlord.ended < _CLOSING_SECONDS:
        rows = wrap(f"{closing_line(warlord, view.side)}.", field.width - 2)
        ink = theme.GOOD if warlord.captor == view.side else theme.TEXT
    else:
        return
    area = Rect(field.x, field.bottom - len(rows), field.width, len(rows))
    fill(console, area, cloth)
    for y, words in enumerate(rows, area.y):
        put(console, area.x + 1, y, words, ink, cloth, right=area.right)
    spots.add(area, f"show {warlord.at[0]} {warlord.at[1]}")


def look_at(view: View, box: Box) -> str:
    """Describes the warlord if he is in a cell, or else any raiders' place that covers it."""
    warlord = active_warlord(view)
    if warlord and _is_at(view, warlord, box):
        age = view.time - warlord.time
        when = "" if is_fresh(age) else f" ({ago(age)})"
        return f"the warlord{when}: {ransom_words(warlord.ransom)}, {_left(view, warlord)} left"
    middle = (box[0] + box[2]) // 2, (box[1] + box[3]) // 2
    for place in known_places(view):
        if distance(place.at, middle) <= place.radius or overlaps(box, (*place.at, *place.at)):
            age = view.time - place.time
            return place_words(view, place) + ("" if is_fresh(age) else f" ({ago(age)})")
    return ""


def _is_at(view: View, warlord: WarlordReport, box: Box) -> bool:
    """Whether the warlord's marker is in a cell, or his figure, which may have ridden on."""
    assert view.picture is not None
    figures = view.picture.figures
    him = figures[(figures["side"] == len(view.sides) - 1) & (figures["role"] == Role.COMMANDER)]
    return any(overlaps(box, (x, y, x, y)) for x, y in (warlord.at, *him[["x", "y"]].tolist()))


def _left(view: View, warlord: WarlordReport) -> str:
    return clock(max(0, math.ceil(warlord.deadline - view.time)))


def _countdown(view: View, warlord: WarlordReport, key: str, width: int) -> str:
    way = NAMES[direction_of(warlord.at[0] - view.at[0], warlord.at[1] - view.at[1])]
    where = f"{distance(view.at, warlord.at):.0f} m {way}"
    if not is_fresh(view.time - warlord.time):
        where += f", {ago(view.time - warlord.time)}"
    parts = [f"Warlord leaves in {_left(view, warlord)}", f"[{key}] show", where]
    return " · ".join(parts if len(" · ".join(parts)) <= width else parts[:2])
