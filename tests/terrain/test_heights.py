"""Heights from pictures and ESRI grids."""

import io
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from command import Battle, InputError
from command.terrain.ground import Tile
from command.terrain.heights import load_heights
from tests.small import blue, centre, group

HEADER = "ncols 3\nnrows 2\nxllcorner 5\nyllcorner 9\ncellsize 1\nNODATA_value -9999\n"
GRID = HEADER + "100.5 200.5 300.5\n100.5 -9999 500.5\n"


def png(pixels, **options):
    Image.fromarray(pixels).save(data := io.BytesIO(), "PNG", **options)
    return data.getvalue()


def read(folder, name, data, relief=None, scale=None):
    (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return load_heights(folder / name, relief, scale, None)


def with_empty_chunk(kind):
    whole = png(np.eye(4, dtype=np.uint8))
    return whole[:-12] + bytes(4) + kind + zlib.crc32(kind).to_bytes(4) + whole[-12:]


def huge():
    head = b"IHDR" + struct.pack(">IIBBBBB", 60_000, 60_000, 8, 0, 0, 0, 0)
    small = png(np.zeros((1, 1), np.uint8))
    return small[:12] + head + struct.pack(">I", zlib.crc32(head)) + small[33:]


@pytest.mark.parametrize(
    "text",
    [
        GRID,
        GRID.upper().replace("\n", " \r\n"),
        GRID.replace(".", ","),
        GRID.replace(" ", "\t").encode("utf-16"),
        GRID.replace("-9999", "nan"),
        GRID.replace("-9999", "-3.4028234663852886e+38"),
        GRID.replace("NODATA_value -9999\n", "").replace("300.5\n", "300.5 "),
        GRID.replace("cellsize 1", "dx 1\ndy 1").replace("corner", "center"),
    ],
)
def test_a_grid_is_read_however_it_was_saved_and_its_gap_is_filled(tmp_path, text):
    heights = read(tmp_path, "a.ASC", text)
    assert heights[0].tolist() == [0, 1000, 2000] and heights[1, 2] == 4000
    assert 0 < heights[1, 1] < 4000


@pytest.mark.parametrize(
    "pixels",
    [
        np.array([[0, 51, 255]], np.uint8),
        np.array([[0, 13107, 65535]], np.uint16),
        np.array([[0, 51, 255]], np.uint8)[..., None].repeat(3, 2),
    ],
)
def test_a_picture_spans_its_relief_from_black_to_white(tmp_path, pixels):
    assert read(tmp_path, "a.png", png(pixels), 400).tolist() == [[0, 800, 4000]]


def test_clear_pixels_have_no_data(tmp_path):
    data = png(np.array([[100, 0, 100], [100, 100, 100]], np.uint8), transparency=0)
    assert not read(tmp_path, "a.png", data).any()


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.asc", GRID[:-7], "it has 5 heights, and its header gives 3 × 2"),
        ("a.asc", GRID.replace("500.5", "5oo"), "line 8.*'5oo' is not a number"),
        ("a.asc", GRID.replace("ncols 3", "ncols 99999999"), "may not pass 16,777,216"),
        ("a.asc", GRID.replace("cellsize 1", "cellsize 0.0003"), "degrees"),
        ("a.asc", GRID.replace("cellsize 1", "cellsize 9000"), "no side may pass"),
        ("a.asc", GRID.replace("value -9999", "value -1"), "Check its NODATA_value"),
        ("a.asc", HEADER + "-9999 " * 6, "no cell has a height"),
        ("a.asc", "1 2 3", "no ncols"),
        ("a.png", png(np.eye(40, dtype=np.uint8))[:50], "damaged"),
        ("a.png", GRID, "not a PNG"),
        ("a.png", with_empty_chunk(b"iCCP"), "damaged"),
        ("a.png", with_empty_chunk(b"gAMA"), "damaged"),
        ("a.png", huge(), "60,000 × 60,000 cells"),
        ("a.png", png(np.array([[[9, 0, 0]]], np.uint8)), "in colour"),
        ("a.tif", GRID, "this kind of file"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, name, data, cause):
    with pytest.raises(InputError, match=f"(?s){name}.*{cause}"):
        read(tmp_path, name, data)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.booleans(), st.integers(0, 200), st.binary(max_size=3))
def test_a_spoiled_file_is_read_or_refused(tmp_path_factory, is_grid, place, noise):
    name, data = ("a.asc", GRID.encode()) if is_grid else ("a.png", png(np.eye(9, dtype=np.uint8)))
    place %= len(data)
    try:
        spoiled = data[:place] + noise + data[place + 1 :]
        assert read(tmp_path_factory.getbasetemp(), name, spoiled).min() >= 0
    except InputError as error:
        assert name in error.place


def test_men_climb_hundreds_of_metres_under_a_drawn_map_and_it_can_be_saved(tmp_path):
    (tmp_path / "a.png").write_bytes(png(np.arange(256, dtype=np.uint8)[None].repeat(4, 0)))
    (tmp_path / "a.txt").write_text("T" + "." * 29 + "\n" + "." * 30 + "\n")
    marched = []
    for relief in (0, 300):
        table = {"file": tmp_path / "a.txt", "scale": 30, "heights": tmp_path / "a.png"}
        army = blue((690, 40), group("foot", "spearman", 20, (700, 40)))
        battle = Battle.from_scenario({"map": table | {"relief_m": relief}, "side": [army]})
        battle.order("blue", "foot: advance east 150")
        battle.advance(60)
        marched.append(centre(battle, "foot")[0] - 700)
    ground = battle.setup.ground
    assert (ground.width, ground.elevation.max(), ground.tiles[0, 0]) == (900, 3000, Tile.FOREST)
    assert 10 < marched[1] < 0.8 * marched[0]
    battle.save(tmp_path / "a.save")
    assert Battle.load(tmp_path / "a.save").hash == battle.hash
