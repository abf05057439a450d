"""Where each part of the battle screen goes, from 80×24 up."""

from typing import NamedTuple

from command.ui.field.camera import TALL, Camera
from command.ui.toolkit.text import Rect


class Layout(NamedTuple):
    top: Rect
    field: Rect
    side: Rect  # the whole column: panel and minimap
    panel: Rect
    minimap: Rect | None
    log: Rect
    status: Rect


def lay_out(screen: Rect, camera: Camera, least_log: int) -> Layout:
    columns, rows, field = screen.width, screen.height, camera.field
    width = min(max(columns // 4, 29), 38)
    log_rows = min(max((rows - 12) // 6, least_log), 7)
    tall = rows >= 34 and columns - width >= 80  # the column then runs down beside the log
    height = rows - 4 - log_rows
    side = Rect(columns - width, 1, width, height + log_rows * tall)
    panel, minimap = side.inset(1, 0), None
    # The widest view is its own minimap, and one of the action leaves little out.
    if not camera.widest and (camera.moved or side.height >= 50):
        needed = -(-panel.width * field[1] // (field[0] * TALL))
        small = max(3, min(needed, side.height // 4 + 1))
        minimap = Rect(panel.x, side.bottom - small, panel.width, small)
        panel = panel._replace(height=panel.height - small)
    return Layout(
        top=Rect(0, 0, columns, 1),
        field=Rect(0, 1, columns - width, height),
        side=side,
        panel=panel,
        minimap=minimap,
        log=Rect(0, 1 + height, columns - width * tall, log_rows),
        status=Rect(0, rows - 3, columns, 3),
    )
