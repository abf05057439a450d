"""Pictures of the field and of screens, made with no display."""

import io
import math
from functools import cache
from pathlib import Path

from PIL import Image
from tcod.console import Console

from command.base.outputs import PICTURE, write_file
from command.base.words import clock
from command.battle.battle import Battle
from command.ui.field.camera import CLOSEST, TALL, Camera
from command.ui.field.painter import FieldPainter
from command.ui.toolkit import font, theme
from command.ui.toolkit.text import Rect, fill, put, whole

_MOST_COLUMNS, _MOST_ROWS = 256, 100
_tileset = cache(font.tileset)


def save_png(battle: Battle, path: str | Path) -> None:
    save_console(field_console(battle), path)


def field_console(battle: Battle) -> Console:
    """The whole field as it truly is, as large as will fit about 2,000 pixels."""
    ground, picture = battle.true_picture()
    fit = max(ground.width / _MOST_COLUMNS, ground.height / (_MOST_ROWS * TALL))
    scale = CLOSEST if fit <= CLOSEST else math.ceil(fit)
    columns, rows = math.ceil(ground.width / scale), math.ceil(ground.height / (scale * TALL))
    console = Console(max(columns, 80), rows + 1)
    fill(console, whole(console), theme.PANEL)
    camera = Camera((ground.width, ground.height), Rect(0, 1, console.width, rows))
    painter = FieldPainter(battle.setup, own=0)
    painter.paint(camera.lens, ground, picture)[0].show(console)

    x = put(console, 1, 0, f"{battle.setup.name}  {clock(battle.time)}  ", theme.WHITE)
    sides = battle.outcome()["sides"].items()
    for (name, tally), livery in zip(sides, painter.uniforms.liveries, strict=True):
        x = put(console, x, 0, f" {name} {tally['alive']:,} ", livery.ink, livery.cloth) + 1
    return console


def save_console(console: Console, path: str | Path) -> None:
    write_file(path, png_of(console), PICTURE)


def png_of(console: Console) -> bytes:
    data = io.BytesIO()
    picture_of(console).save(data, format="PNG")
    return data.getvalue()


def picture_of(console: Console) -> Image.Image:
    return Image.fromarray(_tileset().render(console)).convert("RGB")
