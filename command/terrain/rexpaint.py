"""Reads REXPaint's .xp: gzipped layers of cells, each stored column by column."""

import gzip
import io
import struct
import zlib

import numpy as np
from numpy.typing import NDArray

from command.base.errors import InputError
from command.terrain.glyphs import GLYPHS, Drawing, check_size, unknown_glyph

MOST_LAYERS = 9  # REXPaint's own limit
MOST_UNPACKED_BYTES = 256 * 2**20

_CELL = np.dtype([("code", "<u4"), ("ink", "u1", 3), ("paper", "u1", 3)])
_TRANSPARENT = (255, 0, 255)
_RESAVE = "Save it again from REXPaint."


def read_rexpaint(packed: bytes) -> Drawing:
    """The layers as REXPaint shows them, one over another. Blank cells are grass."""
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(packed)) as stream:
            codes = _flatten(stream)
    except (gzip.BadGzipFile, zlib.error, EOFError):
        raise InputError("this is not a whole REXPaint file", remedy=_RESAVE) from None
    codes[(codes == 0) | (codes == ord(" "))] = ord(".")
    known = np.zeros(256, bool)
    known[[ord(glyph) for glyph in GLYPHS]] = True
    strange = ~known[np.minimum(codes, 255)]
    if strange.any():
        y, x = divmod(int(strange.argmax()), codes.shape[1])
        code = int(codes[y, x])
        glyph = bytes([code]).decode("cp437") if 32 < code < 256 else f"number {code}"
        raise unknown_glyph(glyph, y + 1, x + 1, "".join(GLYPHS))
    return codes.astype(np.uint8)


def _flatten(stream: gzip.GzipFile) -> NDArray[np.uint32]:
    (layers,) = struct.unpack("<i", _take(stream, 4))
    if layers < 0:  # a version number, which the oldest files lack
        if layers != -1:
            cause = f"REXPaint format {-layers} is newer than this game reads"
            raise InputError(cause, remedy="Export it as text.")
        (layers,) = struct.unpack("<i", _take(stream, 4))
    if not 1 <= layers <= MOST_LAYERS:
        raise InputError(f"it claims {layers} layers, not 1 to {MOST_LAYERS}", remedy=_RESAVE)
    size = _take(stream, 8)
    width, height = struct.unpack("<ii", size)
    _check_claim(width, height, layers)
    codes = np.zeros(width * height, np.uint32)
    for layer in range(layers):
        if layer and _take(stream, 8) != size:
            raise InputError("its layers differ in size", remedy=_RESAVE)
        cells = np.frombuffer(_take(stream, codes.size * _CELL.itemsize), _CELL)
        np.copyto(codes, cells["code"], where=(cells["paper"] != _TRANSPARENT).any(axis=1))
    stream.read(1)  # reaching the end makes gzip test its checksum
    return np.ascontiguousarray(codes.reshape(width, height).T)


def _check_claim(width: int, height: int, layers: int) -> None:
    """Refuses a header's sizes before anything of that size is unpacked."""
    if min(width, height) < 1:
        raise InputError(f"it claims to be {width} × {height} cells", remedy=_RESAVE)
    check_size(width, height)
    if width * height * layers * _CELL.itemsize > MOST_UNPACKED_BYTES:
        cause = f"it would unpack to more than {MOST_UNPACKED_BYTES // 2**20} MB"
        raise InputError(cause, remedy="Merge its layers, or draw it smaller and set a scale.")


def _take(stream: gzip.GzipFile, count: int) -> bytes:
    data = stream.read(count)
    if len(data) < count:
        raise EOFError
    return data
