"""The top row of the battle screen: the clock, the speed, the voice and the riders."""

import math

from tcod.console import Console

from command.base.words import clock
from command.ui.field.camera import Camera
from command.ui.play.session import Session
from command.ui.toolkit import theme
from command.ui.toolkit.text import Hotspots, Rect, clip, fill, put
from command.ui.toolkit.theme import Colour


def draw_top(
    console: Console, area: Rect, session: Session, camera: Camera, spots: Hotspots
) -> None:
    view, wide = session.view, area.width >= 120
    fill(console, area, theme.BAR)
    name = clip(session.battle.setup.name, area.width // 4)
    time = clock(view.time) + (f" of {clock(view.duration)}" if wide else "")
    riders = f"riders {view.messengers}/{view.messengers + view.messengers_out}"
    items: list[tuple[str, Colour, str]] = [
        (name, theme.WHITE, ""),
        ("  " + time, theme.TEXT, ""),
        ("  ◄", theme.DIM, "<"),
        (_pace(session), theme.GOOD if session.running else theme.WARN, "space"),
        ("►", theme.DIM, ">"),
        (f"  voice {'carries ' * wide}{view.voice} m", theme.GOLD, "@"),
        ("  " + riders, theme.TEXT, ""),
        ("  " + view.weather, theme.SKY, ""),
        (f"  zoom 1:{max(1, camera.scale * 2):.0f}", theme.DIM, "z"),
    ]
    x = area.x + 1
    for text, colour, key in items:
        if x + len(text) > area.right - 6:
            continue
        if key:
            spots.add(Rect(x, area.y, len(text), 1), key)
        x = put(console, x, area.y, text, colour, right=area.right - 6)
    put(console, area.right - 5, area.y, "menu", theme.DIM)
    spots.add(Rect(area.right - 6, area.y, 6, 1), "q")


def _pace(session: Session) -> str:
    if session.battle.over:
        return " OVER "
    flat_out = session.seeking or session.speed == math.inf
    speed = "max" if flat_out else f"{session.speed}×"
    return f" {speed} " if session.running else f" PAUSED {speed} "
