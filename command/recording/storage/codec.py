"""Packs a frame as its differences from the last, and a table as its differences down a column."""

import struct
import zlib
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from command.recording.storage.layout import TRACKS

Arrays = dict[str, np.ndarray]

_CHANGE = struct.Struct("<BII")  # the track, its length, and how many of its entries changed
_ROWS = struct.Struct("<I")
_WIDTHS: dict[int, np.dtype] = {1: np.dtype("i1"), 2: np.dtype("<i2"), 4: np.dtype("<i4")}
_SPARSE = 16  # with fewer than one change in this many, gaps are shorter than a bit for each entry
_NUMBERS = {name: number for number, name in enumerate(TRACKS)}


def squeeze(data: bytes, text: bool = False) -> bytes:
    """Compresses data. Differences have runs but few repeats, so only runs are looked for."""
    packer = zlib.compressobj(1, strategy=zlib.Z_DEFAULT_STRATEGY if text else zlib.Z_RLE)
    return packer.compress(data) + packer.flush()


def expand(data: bytes, most_bytes: int) -> bytes:
    unpacker = zlib.decompressobj()
    whole = unpacker.decompress(data, most_bytes)
    if not unpacker.eof:
        raise ValueError("a part of it is cut short, or too large")
    return whole


def pack_frame(last: Arrays, arrays: Mapping[str, np.ndarray]) -> bytes:
    """The bytes of what differs from `last`, which is updated. A track left out is unchanged."""
    changes = []
    for name, array in arrays.items():
        old = last.get(name)
        resized = old is None or len(old) != len(array)
        if old is None or resized:
            old = last[name] = _resized(old, len(array), array.dtype)
        differs = old != array
        where = differs.nonzero()[0]
        if len(where) or resized:
            steps = array.take(where) - old.take(where)
            if 2 * len(where) * _SPARSE < len(array):
                old[where] += steps
            else:
                old[...] = array
            sparse = len(where) * _SPARSE < len(array)
            places = _narrowed(_steps(where)) if sparse else np.packbits(differs).tobytes()
            head = _CHANGE.pack(_NUMBERS[name], len(array), len(where))
            changes.append(head + places + _narrowed(steps))
    return bytes([len(changes)]) + b"".join(changes)


def pack_table(columns: Sequence[np.ndarray]) -> bytes:
    return _ROWS.pack(len(columns[0])) + b"".join(_narrowed(_steps(each)) for each in columns)


def _steps(values: np.ndarray) -> np.ndarray:
    steps = values.astype(np.int32)
    steps[1:] -= values[:-1]
    return steps


def _narrowed(values: np.ndarray) -> bytes:
    """A width, and then the values at that width. Bytes wrap round, so one is always enough."""
    width = 1
    if values.itemsize > 1 and len(values):
        largest = max(int(np.maximum.reduce(values)), -1 - int(np.minimum.reduce(values)))
        width = 1 if largest < 1 << 7 else 2 if largest < 1 << 15 else 4
    return bytes([width]) + values.astype(_WIDTHS[width]).tobytes()


def _resized(old: np.ndarray | None, length: int, dtype: np.typing.DTypeLike) -> np.ndarray:
    array = np.zeros(length, dtype)
    if old is not None:
        array[: len(old)] = old[:length]
    return array


class Unpacker:
    """Reads what was packed. Damage raises ValueError, LookupError or struct.error."""

    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    def frame(self, last: Arrays, names: Sequence[str], longest: Callable[[str], int]) -> Arrays:
        """The frame after `last`, with which it shares the arrays that did not change."""
        arrays = dict(last)
        for _ in range(int(self._take(np.dtype("u1"), 1)[0])):
            number, length, count = self._fields(_CHANGE)
            name = names[number]
            if count > length or (name in TRACKS and length > longest(name)):
                raise ValueError(f"{name} is too long")
            where, steps = self._places(length, count), self._values(count)
            if name in TRACKS:  # a later release may record more
                array = arrays[name] = _resized(last.get(name), length, TRACKS[name].dtype)
                array[where] = array.take(where) + steps.astype(array.dtype)
        return arrays

    def table(self, names: Sequence[str]) -> Arrays:
        (rows,) = self._fields(_ROWS)
        return {name: self._values(rows).cumsum(dtype=np.int32) for name in names}

    def _places(self, length: int, count: int) -> np.ndarray:
        if count * _SPARSE < length:
            return self._values(count).cumsum(dtype=np.intp)
        bits = np.unpackbits(self._take(np.dtype("u1"), (length + 7) // 8))
        where = bits.view(np.bool_).nonzero()[0]
        if len(where) != count:
            raise ValueError("the changes are miscounted")
        return where

    def _values(self, count: int) -> np.ndarray:
        return self._take(_WIDTHS[int(self._take(np.dtype("u1"), 1)[0])], count)

    def _take(self, dtype: np.dtype, count: int) -> np.ndarray:
        values = np.frombuffer(self._data, dtype, count, self._at)
        self._at += values.nbytes
        return values

    def _fields(self, shape: struct.Struct) -> tuple[int, ...]:
        self._at += shape.size
        return shape.unpack_from(self._data, self._at - shape.size)
