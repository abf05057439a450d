"""Reads the zip files of saves and recordings, without trust."""

import io
import json
import math
import os
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import IO, Any, TypeVar

import numpy as np
from pydantic import TypeAdapter
from pydantic_core import SchemaValidator

from command.base.errors import InputError
from command.base.require import require

MOST_JSON_BYTES = 128 << 20
MOST_JSON_VALUES = 8_000_000
LARGEST_PLAIN_JSON = 8 << 20  # a header, or the rules
_LARGEST_DIRECTORY = 2 << 20
_CHUNK = 16 << 20

# What reading a damaged file may raise.
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    EOFError,
    RuntimeError,
    ArithmeticError,
)

T = TypeVar("T")


class _LimitedReader(io.BufferedReader):
    """Refuses a huge zip directory, which zipfile would read whole and take seconds over."""

    listing = True

    def read(self, size: int | None = -1) -> bytes:
        require(not self.listing or (size or 0) <= _LARGEST_DIRECTORY, "too many members")
        return super().read(size)


@contextmanager
def open_archive(path: Path, most_unpacked: int) -> Iterator[zipfile.ZipFile]:
    require(not path.is_fifo(), "a pipe cannot be searched")
    with _LimitedReader(io.FileIO(path)) as file, zipfile.ZipFile(file) as archive:
        file.listing, members = False, archive.infolist()
        # The other methods have no bound on what one piece unpacks to.
        methods = {member.compress_type for member in members}
        require(methods <= {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}, "an unknown compression")
        if (unpacked := sum(member.file_size for member in members)) > most_unpacked:
            raise _too_large("it", most_unpacked)
        # Deflate shrinks nothing more than 1,032 times.
        require(unpacked <= 1100 * os.fstat(file.fileno()).st_size, "it claims more than it holds")
        try:
            yield archive
        except MemoryError:
            remedy = "Close other programs, or open it on a larger machine."
            raise InputError("there is not enough memory to open it", remedy=remedy) from None


def _too_large(what: str, most: int) -> InputError:
    cause = f"{what} unpacks to more than {most >> 20:,} MB, which is the limit"
    return InputError(cause, remedy="Use another file.")


def read_member(archive: zipfile.ZipFile, name: str, most_bytes: int) -> bytes:
    if (size := archive.getinfo(name).file_size) > most_bytes:
        raise _too_large(f"its {name}", most_bytes)
    with archive.open(name) as stream:
        return stream.read(size)


def read_json(archive: zipfile.ZipFile, name: str) -> Any:
    return json.loads(read_member(archive, name, LARGEST_PLAIN_JSON))


def read_typed(archive: zipfile.ZipFile, name: str, adapter: TypeAdapter[T]) -> T:
    return parse_typed(read_member(archive, name, MOST_JSON_BYTES), name, adapter)


def read_untyped(archive: zipfile.ZipFile, name: str) -> Any:
    """JSON as large as `read_typed` takes, for a migration to work on."""
    return json.loads(_counted(read_member(archive, name, MOST_JSON_BYTES), name))


def parse_typed(text: bytes, name: str, adapter: TypeAdapter[T]) -> T:
    value: T = _fail_fast_validator(adapter).validate_json(_counted(text, name))
    return value


def _counted(text: bytes, name: str) -> bytes:
    if sum(map(text.count, (b",", b"[", b"{"))) > MOST_JSON_VALUES:
        cause = f"its {name} holds more than {MOST_JSON_VALUES:,} values, which is the limit"
        raise InputError(cause, remedy="Use another file.")
    return text


def check_format(found: Any, newest: int, kind: str) -> int:
    """The format that a file gives, if this release can read it."""
    require(type(found) is int and found >= 1, "there is no such format")
    if found > newest:
        cause = f"it is in {kind} format {found}, and this release reads up to format {newest}"
        raise InputError(cause, remedy="Upgrade command-battle to open it.")
    return int(found)


@cache
def _fail_fast_validator(adapter: TypeAdapter[Any]) -> SchemaValidator:
    """A validator that stops at a list's first fault. Gathering millions would take gigabytes."""

    def copied(schema: Any) -> Any:
        if type(schema) is list:
            return list(map(copied, schema))
        if type(schema) is not dict:
            return schema
        hasty = {"fail_fast": True} if schema.get("type") in ("list", "tuple", "dict") else {}
        return {key: copied(value) for key, value in schema.items()} | hasty

    return SchemaValidator(copied(adapter.core_schema))


def read_array(archive: zipfile.ZipFile, name: str, most_items: int) -> np.ndarray:
    """Whole numbers, or records of them. The header is checked before the rest is read."""
    member = archive.getinfo(f"{name}.npy")
    with archive.open(member) as stream:
        shape, dtype = _read_header(stream)
        require(math.prod(max(1, abs(length)) for length in shape) <= most_items, f"{name} is huge")
        size = math.prod(shape) * dtype.itemsize
        require(size == member.file_size - stream.tell(), f"{name} is not the size that it claims")
        data = np.empty(size, np.uint8)
        for start in range(0, size, _CHUNK):
            piece = np.frombuffer(stream.read(min(_CHUNK, size - start)), np.uint8)
            require(len(piece) == len(data[start : start + _CHUNK]), f"{name} is cut short")
            data[start : start + _CHUNK] = piece
    return data.view(dtype).reshape(shape)


def _read_header(stream: IO[bytes]) -> tuple[tuple[int, ...], np.dtype[Any]]:
    try:
        np.lib.format.read_magic(stream)
        shape, by_columns, dtype = np.lib.format.read_array_header_1_0(stream)
    except Exception as error:  # numpy lets out whatever Python's own parser raises
        raise ValueError("an array's header is damaged") from error
    parts = [dtype[name].base for name in dtype.names] if dtype.names else [dtype]
    require(all(part.kind in "iub" for part in parts), "an array is not of whole numbers")
    require(0 < dtype.itemsize <= 256 and not by_columns, "an array is laid out strangely")
    return shape, dtype
