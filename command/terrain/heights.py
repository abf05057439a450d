"""Real ground: heights from a greyscale PNG or an ESRI ASCII grid."""

import io
import math
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, PngImagePlugin

from command.base.archive import DAMAGE
from command.base.errors import InputError
from command.base.textfile import decode_text, read_bytes
from command.terrain.glyphs import check_size

HEIGHT_SUFFIXES = (".png", ".asc")
MOST_RELIEF = 3_000  # metres; heights are kept as 16-bit decimetres
MOST_CELLS = 4_096**2
USUAL_RELIEF = 30  # metres from black to white
_LEAST_CELL = 0.01  # metres; a smaller cell is in degrees
_USUAL_NO_DATA = -9999
_HEADER_LINE = re.compile(
    r"\s*(ncols|nrows|[xy]ll(?:corner|center)|cellsize|d[xy]|nodata_value)[ \t]+(\S+)", re.I
)

Cells = NDArray[np.float32]


@dataclass(frozen=True)
class Heights:
    metres: Cells  # NaN where there is no data
    cell: tuple[float, float]  # its width and height, in metres


def load_heights(
    path: Path, relief: float | None, scale: int | None, size: tuple[int, int] | None
) -> NDArray[np.int16]:
    """Decimetres above the lowest point, for each tile.

    They are stretched to `size`; without one, each cell is `scale` metres, or as the file says.
    """
    data = read_bytes(path)
    try:
        if path.suffix.casefold() == ".png":
            heights = _read_picture(data, USUAL_RELIEF if relief is None else relief)
        elif path.suffix.casefold() == ".asc":
            heights = _read_grid(decode_text(data), relief)
        else:
            remedy = "Save it as a greyscale .png, or as an ESRI ASCII grid, .asc."
            raise InputError("heights cannot be read from this kind of file", remedy=remedy)
        return _resampled(heights.metres, size or _size_of(heights, scale))
    except InputError as error:
        raise error.at(str(path)) from None


def _read_picture(data: bytes, relief: float) -> Heights:
    """Black is 0 and white is `relief`. Clear pixels have no data."""
    try:
        # Not Image.open, whose own limit on size would speak first, and less clearly.
        with PngImagePlugin.PngImageFile(io.BytesIO(data)) as image:
            _check_cells(*image.size)
            if image.mode.startswith("I"):
                greys = np.asarray(image, np.float32)
                clear, white = greys == image.info.get("transparency", -1), 65_535
            else:
                pixels = np.asarray(image.convert("RGBA"))
                clear, white = pixels[..., 3] == 0, 255
                greys = pixels[..., 0].astype(np.float32)
                if ((pixels[..., 1:3] != pixels[..., :1]).any(2) & ~clear).any():
                    raise InputError("the picture is in colour", remedy="Save it as greyscale.")
    except InputError:
        raise
    except (OSError, SyntaxError, *DAMAGE) as error:
        cause = f"this is not a PNG, or it is damaged ({error})"
        raise InputError(cause, remedy="Export it again.") from None
    greys[clear] = np.nan
    return Heights(_from_lowest(greys) * np.float32(relief / white), (1, 1))


def _read_grid(text: str, relief: float | None) -> Heights:
    text = text.replace(",", ".")  # some programs write the decimal comma of their locale
    header, start = {}, 0
    while (line := _HEADER_LINE.match(text, start)) and line[1].casefold() not in header:
        header[line[1].casefold()], start = _number(line[2], text, line.start(2)), line.end()
    columns, rows = (_positive(header, key) for key in ("ncols", "nrows"))
    if columns % 1 or rows % 1:
        raise InputError("ncols and nrows must be whole numbers", remedy="Correct the header.")
    _check_cells(int(columns), int(rows))
    across, down = (_positive(header, key if key in header else "cellsize") for key in ("dx", "dy"))
    values = _values(text, start)
    if len(values) != columns * rows:
        cause = f"it has {len(values):,} heights, and its header gives {columns:,.0f} × {rows:,.0f}"
        raise InputError(cause, remedy="Export it again, with spaces between the heights.")
    values[(values == header.get("nodata_value", _USUAL_NO_DATA)) | (abs(values) > 1e30)] = np.nan
    metres = _from_lowest(values.reshape(int(rows), -1).astype(np.float32))
    highest = float(np.nanmax(metres))
    if relief is not None and highest:
        metres *= np.float32(relief / highest)
    elif highest > MOST_RELIEF:
        cause = f"its heights span {highest:,.0f} m, and may not pass {MOST_RELIEF:,} m"
        raise InputError(cause, remedy="Check its NODATA_value, or set relief_m.")
    return Heights(metres, (across, down))


def _values(text: str, start: int) -> NDArray[np.float64]:
    lines, rows = text[start:].split("\n"), []
    for line in lines:
        try:
            rows.append(np.array(line.split(), np.float64))
        except ValueError:
            rows.append(np.array([_number(word, text, start) for word in line.split()]))
        start += len(line) + 1
    return np.concatenate(rows)


def _number(word: str, text: str, offset: int) -> float:
    try:
        return float(word)
    except ValueError:
        line = text.count("\n", 0, offset) + 1
        remedy = "Give numbers with spaces between them."
        raise InputError(f"'{word[:20]}' is not a number", f"line {line}", remedy) from None


def _positive(header: dict[str, float], key: str) -> float:
    if not 0 < header.get(key, 0) < math.inf:
        remedy = "An ESRI grid begins with ncols, nrows, xllcorner, yllcorner and cellsize."
        raise InputError(f"its header has no {key} above 0", remedy=remedy)
    return header[key]


def _check_cells(columns: int, rows: int) -> None:
    if columns * rows > MOST_CELLS:
        cause = f"it has {columns:,} × {rows:,} cells, and may not pass {MOST_CELLS:,} in all"
        raise InputError(cause, remedy="Crop it, or resample it.")


def _from_lowest(values: Cells) -> Cells:
    if np.isnan(values).all():
        raise InputError("no cell has a height", remedy="Export another area.")
    return values - np.nanmin(values)


def _size_of(heights: Heights, scale: int | None) -> tuple[int, int]:
    across, down = (scale, scale) if scale else heights.cell
    if min(across, down) < _LEAST_CELL:
        cause = f"its cells are {across:g} wide, which looks like degrees"
        raise InputError(cause, remedy="Reproject it to metres, or set scale to a cell's metres.")
    rows, columns = heights.metres.shape
    width, height = (max(1, round(min(side, 1e12))) for side in (columns * across, rows * down))
    return width, height


def _resampled(metres: Cells, size: tuple[int, int]) -> NDArray[np.int16]:
    check_size(*size)
    return np.rint(_stretched(_filled(metres), size) * 10).astype(np.int16)


def _filled(metres: Cells) -> Cells:
    """Gives each gap the heights round it, from a grid half as fine that is filled likewise."""
    gaps = np.isnan(metres)
    if not gaps.any():
        return metres
    rows, columns = metres.shape
    even = np.pad(metres, ((0, rows % 2), (0, columns % 2)), "edge")
    quarters = np.stack([even[y::2, x::2] for y in (0, 1) for x in (0, 1)])
    with np.errstate(invalid="ignore"):
        coarse = np.nansum(quarters, 0) / (~np.isnan(quarters)).sum(0, np.float32)
    return np.where(gaps, _stretched(_filled(coarse), (columns, rows)), metres)


def _stretched(metres: Cells, size: tuple[int, int]) -> Cells:
    """Across and then down, since Pillow's own choice of order depends on its version."""
    across = Image.fromarray(metres).resize((size[0], len(metres)), Image.Resampling.BILINEAR)
    return np.asarray(across.resize(size, Image.Resampling.BILINEAR))
