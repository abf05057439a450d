"""Seeded damage to text, bytes, JSON, arrays and zip archives."""

import io
import json
import random
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

NUMBERS = (
    *(0, 1, -1, 2, -2, 3, 7, 8, 9, 100, 127, 128, -128, 255, 1000, 32_767, -32_768, 1_000_000),
    *(2**31 - 1, -(2**31), 2**31, 2**63 - 1, -(2**63), 10**30, 0.5, 1e-9, 1e308),
)
ODD_WORDS = (
    *map(str, NUMBERS),
    *"\"'()[]{},:;.=<>!*/\\#%&|-+_\n\r\t\0 ",
    *("nan", "inf", "1e999", "9" * 5000, "1_0", "0x10", "true", "null", '""', "[]", "{}"),
    *("\x1b[31m", "\x9b", "[red]", "[/]", "{0}", "%s", "../", "\ufeff", "\u202e", "\u2028", "\xa0"),
    *("é", "e\u0301", "ß", "İ", "ſ", "K", "²", "٣", "½", "，", "“", "兵", "🐎", "\udc80"),
)
_ODD_VALUES = (None, True, "", "x", "\x1b[2J", "[/]", [], {}, float("nan"), float("inf"))
_TOKEN = re.compile(r"\w+|\s+|.", re.DOTALL)

Members = dict[str, bytes]


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def decoded(data: bytes) -> str:
    return data.decode("utf-8", "surrogatepass")


def mutate_text(dice: random.Random, data: bytes, corpus: Sequence[bytes]) -> bytes:
    """A few changes to its words, with others drawn from the corpus or from ODD_WORDS."""
    words, donor = (
        _TOKEN.findall(text.decode("utf-8", "replace")) or [""]
        for text in (data, dice.choice(corpus))
    )
    for _ in range(dice.choice([1, 1, 1, 2, 3, 6])):
        at, start = dice.randrange(len(words) + 1), dice.randrange(len(donor))
        run = dice.choice([1, 1, 1, 2, 4, 12])
        numbers = [index for index, word in enumerate(words) if word.isdigit()]
        match dice.randrange(8):
            case 0:
                del words[at : at + run]
            case 1:
                words[at:at] = words[at : at + run] * dice.choice([1, 1, 2, 30, 400])
            case 2:
                words[at : at + dice.randrange(2)] = [dice.choice(ODD_WORDS)]
            case 3 | 4 if numbers:
                words[dice.choice(numbers)] = str(dice.choice([*NUMBERS, dice.randrange(300)]))
            case 5:
                words[at : at + run] = [word.swapcase() for word in words[at : at + run]]
            case _:
                words[at : at + dice.choice([0, 1, run])] = donor[start : start + run]
    return encoded("".join(words)[:100_000])


def mutate_bytes(dice: random.Random, data: bytes) -> bytes:
    """Headers and zip directories are at the ends, so those get most of the damage."""
    changed = bytearray(data or b"\0")
    for _ in range(dice.choice([1, 1, 2, 8])):
        near = dice.randrange(min(len(changed), dice.choice([24, 128, 4000])))
        at = dice.choice([near, len(changed) - 1 - near, dice.randrange(len(changed))])
        match dice.randrange(5):
            case 0:
                changed[at : at + 4] = (int(dice.choice(NUMBERS)) % 2**32).to_bytes(4, "little")
            case 1:
                del changed[at + 1 : at + dice.choice([2, 50, len(changed)])]
            case _:
                changed[at] ^= 1 << dice.randrange(8)
    return bytes(changed)


def mutate_png(dice: random.Random, data: bytes) -> bytes:
    """Changes one chunk, or adds one, with the checksums right so that it gets past them."""
    chunks, at = [], 8
    while at + 12 <= len(data):
        end = at + 8 + int.from_bytes(data[at : at + 4])
        chunks.append(data[at + 4 : end])
        at = end + 4
    if not chunks or dice.random() < 0.2:
        kind = dice.choice([b"tRNS", b"PLTE", b"iCCP", b"zTXt", b"acTL", b"fcTL", b"gAMA", b"eXIf"])
        chunks.insert(dice.randint(1, 3), kind + dice.randbytes(dice.choice([0, 1, 2, 6, 8, 26])))
    else:
        chunk = bytearray(chunks[index := dice.randrange(len(chunks))])
        if len(chunk) > 4:
            chunk[dice.randrange(4, len(chunk))] = dice.choice([0, 1, 2, 3, 4, 6, 8, 16, 255])
        chunks[index] = bytes(chunk)
    framed = (max(0, len(c) - 4).to_bytes(4) + c + zlib.crc32(c).to_bytes(4) for c in chunks)
    return data[:8] + b"".join(framed)


def slots_of(value: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """The path of everything inside a JSON value, with the table or list that holds it."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key), value
            yield from slots_of(value[key], (*path, key))


def kind_of_slot(path: tuple[Any, ...]) -> str:
    """`groups.*.leader`, for any group's."""
    return ".".join("*" if str(part).isdigit() else part for part in path)


def mutate_json(dice: random.Random, data: bytes) -> bytes:
    document = json.loads(data)
    kinds: dict[str, list[tuple[Any, Any]]] = {}
    for path, holder in slots_of(document):
        kinds.setdefault(kind_of_slot(path), []).append((holder, path[-1]))
    if not kinds:
        return mutate_bytes(dice, data)
    holder, key = dice.choice(dice.choice(list(kinds.values())))
    old = holder[key]
    if dice.random() < 0.15:
        del holder[key]
    elif dice.random() < 0.15:
        holder[key] = dice.choice(_ODD_VALUES)
    elif isinstance(old, str):
        holder[key] = decoded(
            mutate_text(dice, encoded(old), [data[:3000].decode("ascii", "ignore").encode()])
        )
    elif isinstance(old, list):
        holder[key] = dice.choice([[], old[1:], old[::-1], old * 2])
    elif isinstance(old, dict) and old:
        old[dice.choice(["x", "-1", "7", "999999"])] = old.pop(dice.choice(list(old)))
    else:
        holder[key] = dice.choice([*NUMBERS, dice.randrange(200)])
    return json.dumps(document).encode()


def array_of(data: bytes) -> np.ndarray:
    return np.load(io.BytesIO(data))


def bytes_of(array: np.ndarray) -> bytes:
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


def mutate_array(dice: random.Random, data: bytes) -> bytes:
    array = array_of(data)
    if not array.size or dice.random() < 0.05:
        rows = np.atleast_1d(array)
        others = [rows[1:], np.concatenate([rows, rows]), rows[None], np.full(array.shape, 1e30)]
        return bytes_of(dice.choice(others))
    column = array[dice.choice(array.dtype.names)] if array.dtype.names else array
    values = [dice.choice(NUMBERS[:23]), dice.randrange(200), dice.choice(column.flat)]
    value = np.array(dice.choice(values)).astype(column.dtype)
    start = dice.choice([dice.randrange(column.size), dice.choice([0, *np.flatnonzero(column)])])
    column.flat[dice.choice([start, start, slice(start, start + 20), slice(None)])] = value
    return bytes_of(array)


def unzipped(data: bytes) -> Members:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(members: Members, compression: int = zipfile.ZIP_STORED) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression, 1)
    return stream.getvalue()


def mutate_archive(dice: random.Random, data: bytes, corpus: Sequence[bytes] = ()) -> bytes:
    """Most changes keep the checksums right, so that they reach the checks behind them."""
    if dice.random() < 0.08:
        return mutate_bytes(dice, data)
    members = unzipped(data)
    weights = [
        len(content) ** 0.3 * (1 if name.endswith(".npy") else 4)
        for name, content in members.items()
    ]
    for name in dict.fromkeys(dice.choices(list(members), weights, k=dice.choice([1, 1, 1, 3]))):
        if dice.random() < 0.02:
            del members[name]
        else:
            members[name] = _mutate_member(dice, name, members[name])
    return zipped(members)


def _mutate_member(dice: random.Random, name: str, content: bytes) -> bytes:
    if dice.random() > 0.06:
        if name.endswith(".npy"):
            return mutate_array(dice, content)
        if name.endswith(".json"):
            return mutate_json(dice, content)
        if content.startswith(b"PK"):
            return mutate_archive(dice, content)
        if content.startswith(b"x"):  # a zlib stream
            inner = zlib.decompress(content)
            is_json = inner[:2] in (b'{"', b"[{")
            return zlib.compress((mutate_json if is_json else mutate_bytes)(dice, inner), 1)
    return mutate_bytes(dice, content)
