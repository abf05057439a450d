"""Loads a map file of any kind, and writes the text kind."""

import re
from pathlib import Path

import numpy as np

from command.base.errors import InputError
from command.base.textfile import decode_text, read_bytes
from command.terrain.glyphs import (
    GLYPHS,
    LARGEST_SIDE,
    Drawing,
    check_size,
    draw,
    drawing_of,
    ground_of,
)
from command.terrain.ground import Ground
from command.terrain.movingai import is_moving_ai, read_moving_ai
from command.terrain.rexpaint import read_rexpaint

FORMAT = 1  # also the format of a text map that names none

_FORMAT_LINE = re.compile(r"\s*format\s*=\s*(.*)", re.IGNORECASE)
_MOST_HEADER_LINES = 8


def load_map(path: str | Path, scale: int = 1) -> Ground:
    """A text, Moving AI or REXPaint map, with each of its cells `scale` metres on a side."""
    path = Path(path)
    if scale < 1:
        raise InputError(f"a scale of {scale} is too small", str(path), "Give 1 or more.")
    data = read_bytes(path)
    try:
        if path.suffix.casefold() == ".xp":
            return ground_of(read_rexpaint(data), scale)
        return parse_map(decode_text(data), scale)
    except InputError as error:
        raise error.at(str(path)) from None


def parse_map(text: str, scale: int = 1) -> Ground:
    """The ground that the contents of a text or Moving AI file describe."""
    lines, first_line = _trimmed_lines(text)
    if is_moving_ai(lines[0][:80]):
        return ground_of(read_moving_ai(lines, first_line), scale)
    return ground_of(_read_rows(lines, first_line), scale)


def map_text(ground: Ground) -> str:
    """The ground as a text map. Heights are kept only on grass, in steps of 2 m up to 18 m."""
    ended = np.pad(draw(ground), ((0, 0), (0, 1)), constant_values=ord("\n"))
    return ended.tobytes().decode("ascii")


def _trimmed_lines(text: str) -> tuple[list[str], int]:
    """The lines between the blank ones round a map, and the number of the first."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise _empty()
    start = text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1
    end = text.find("\n", len(text.rstrip()))
    body = text[start : end if end >= 0 else None]
    if (count := body.count("\n") + 1) > LARGEST_SIDE + _MOST_HEADER_LINES:
        check_size(len(body.partition("\n")[0]), count)
    return [line.rstrip(" ") for line in body.split("\n")], text.count("\n", 0, start) + 1


def _read_rows(lines: list[str], first_line: int) -> Drawing:
    start = 0
    if named := _FORMAT_LINE.match(lines[0]):
        if named[1] != str(FORMAT):
            cause = f"this game reads map format {FORMAT}, not '{named[1][:20]}'"
            raise InputError(cause, f"line {first_line}", "Upgrade the game, or correct the line.")
        start = next((index for index in range(1, len(lines)) if lines[index]), len(lines))
    rows = lines[start:]
    if not rows:
        raise _empty()
    check_size(max(map(len, rows)), len(rows))
    return drawing_of(rows, first_line + start, GLYPHS)


def _empty() -> InputError:
    return InputError("the map is empty", remedy="Draw rows of glyphs, such as '.' for grass.")
