import gzip
import random
import struct
from pathlib import Path

import pytest

from command.base.errors import InputError
from command.terrain.mapfile import load_map, map_text, parse_map

SAMPLE = Path(__file__).parents[3] / "shared/data/rexpaint/mltest.xp"


def unpacked(*layers):
    """The bytes inside an .xp file. A `*` is a transparent cell."""
    data = struct.pack("<ii", -1, len(layers))
    for rows in layers:
        data += struct.pack("<ii", len(rows[0]), len(rows))
        for column in zip(*rows, strict=True):
            for glyph in column:
                paper = b"\xff\0\xff" if glyph == "*" else bytes(3)
                data += struct.pack("<I", ord(glyph)) + bytes(3) + paper
    return data


def load(tmp_path, packed):
    (tmp_path / "a.XP").write_bytes(packed)
    return load_map(tmp_path / "a.XP")


def test_layers_are_seen_from_above_and_blanks_are_grass(tmp_path):
    data = unpacked(["T#3", " ~*"], ["*+*", "***"])
    assert load(tmp_path, gzip.compress(data)) == parse_map("T+3\n.~.")


@pytest.mark.skipif(not SAMPLE.exists(), reason="the REXPaint sample is not beside the checkout")
def test_a_file_saved_by_rexpaint_loads():
    assert map_text(load_map(SAMPLE)).split() == ["AAAAAAAA", "AABBBBAA", "AABBBBAA", "AAAAAAAA"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (struct.pack("<4i", -1, 1, 2**31 - 1, 2**31 - 1), "24,000"),
        (struct.pack("<4i", -1, 9, 4000, 4000), "unpack"),
        (struct.pack("<4i", -1, 1, -5, 3), "-5 × 3"),
        (struct.pack("<3i", -1, 2**30, 1), "layers"),
        (struct.pack("<4i", -2, 1, 1, 1), "newer"),
        (unpacked(["..", ".."])[:-3], "not a whole"),
        (unpacked([".."], ["..."]), "differ in size"),
        (unpacked(["...", "..\xdb"]), "row 2, column 3: unknown glyph '█'"),
    ],
)
def test_bad_files_are_refused_with_the_cause(tmp_path, data, message):
    with pytest.raises(InputError) as caught:
        load(tmp_path, gzip.compress(data))
    assert "a.XP" in str(caught.value) and message in str(caught.value)


def test_a_missing_file_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        load_map(tmp_path / "none.xp")


def test_damage_never_gives_a_different_map(tmp_path):
    packed = gzip.compress(unpacked(["T#3.", ".~~="]), mtime=0)
    whole, dice, refused = load(tmp_path, packed), random.Random(1), 0
    for _ in range(200):
        damaged = bytearray(packed)
        damaged[dice.randrange(len(damaged))] ^= 1 << dice.randrange(8)
        try:
            assert load(tmp_path, damaged) == whole
        except InputError:
            refused += 1
    assert refused > 100
