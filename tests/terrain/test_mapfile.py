from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from command.base.errors import InputError
from command.base.shipped import shipped_folder
from command.terrain.glyphs import GLYPHS
from command.terrain.ground import Tile
from command.terrain.mapfile import load_map, map_text, parse_map
from command.terrain.regions import Regions

MAZE = Path(__file__).parents[3] / "shared/data/movingai/maze512-32-9.map"
CLEAN = "..T~\n.3#~\n,=+.\n"
MOVING_AI = "type octile\nheight 2\nwidth 4\nmap\n.G@O\nTSW.\n"
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def test_the_stored_sample_has_every_kind_of_tile_that_its_release_had():
    ground = load_map(Path(__file__).parent / "samples/format-1.txt")
    assert set(ground.tiles.ravel()) == set(Tile) - {Tile.UNKNOWN, Tile.CART}
    assert ground.elevation[0, :4].tolist() == [0, 0, 20, 40]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.rstrip().encode(),
        f"\n  \n{CLEAN}\n \n".encode(),
        CLEAN.replace("~\n", "~   \n").encode(),
        f"Format=1\n\n{CLEAN}".encode(),
    ],
)
def test_files_as_people_save_them_load_alike(tmp_path, data):
    (tmp_path / "my map.txt").write_bytes(data)
    assert load_map(tmp_path / "my map.txt") == parse_map(CLEAN)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("....\n...\n....", "row 2, column 4: the map is ragged"),
        (".....\n....\n....", "row 1, column 5: the map is ragged"),
        ("..\n\n..", "row 2, column 1: the map is ragged"),
        ("\n\n....\n.\t..", "row 4, column 2: a tab"),
        ("format = 1\n..é.", "row 2, column 3: unknown glyph 'é'"),
        ("..\x1b.", r"unknown glyph '\x1b'"),
        (" ...\n....", "row 1, column 1: unknown glyph ' '"),
        (" \n\n", "empty"),
        ("format = 1\n", "empty"),
        ("format = 2\n..", "reads map format 1"),
        pytest.param("." * 24_001, "24,000", id="wide"),
        pytest.param(".\n" * 25_000, "24,000", id="tall"),
        (MOVING_AI.replace("height 2", "height 3"), "promises 3 rows"),
        (MOVING_AI.replace("width 4", "width 5"), "promises 5 columns"),
        (MOVING_AI.replace("width 4", "width 99999999999"), "24,000"),
        (MOVING_AI.replace("width 4", "width 9000").replace("t 2", "t 9000"), "8,192 × 8,192"),
        (MOVING_AI.replace("width 4", "width -4"), "line 3"),
        (MOVING_AI.replace("S", "?"), "row 6, column 2"),
    ],
)
def test_bad_maps_name_the_file_place_and_cause(tmp_path, text, message):
    (tmp_path / "bad.txt").write_text(text, encoding="utf-8")
    with pytest.raises(InputError) as caught:
        load_map(tmp_path / "bad.txt")
    assert "bad.txt" in str(caught.value) and message in str(caught.value)
    assert caught.value.remedy


@pytest.mark.parametrize("scale", [0, -1, 3000])
def test_an_impossible_scale_is_refused(tmp_path, scale):
    (tmp_path / "a.txt").write_text(CLEAN)
    with pytest.raises(InputError):
        load_map(tmp_path / "a.txt", scale)


def test_water_decides_between_ford_and_mud_and_between_bridge_and_road():
    rows = ["=.~~..,", "=.,,..,", "=.,,...", "=.,,...", "=.~~=..", "=====..", "..~~;.."]
    tiles = parse_map("\n".join(rows)).tiles
    assert (tiles[1:4, 2:4] == Tile.FORD).all()
    assert tiles[0, 6] == tiles[6, 4] == Tile.MUD
    assert tiles[5, :5].tolist() == [Tile.ROAD, Tile.ROAD, Tile.BRIDGE, Tile.BRIDGE, Tile.ROAD]
    assert tiles[4, 4] == Tile.ROAD


def test_a_scale_enlarges_tiles_and_turns_steps_into_slopes():
    ground = parse_map("...111222333333#33\n" * 3, scale=4)
    assert (ground.width, ground.height) == (72, 12)
    assert (ground.tiles[:, 60:64] == Tile.WALL).all()
    slope = np.diff(ground.elevation[5])
    assert slope.min() >= 0 and slope.max() <= 3
    assert ground.elevation[5, -1] == 60


def test_other_tiles_take_the_height_around_them():
    ground = parse_map("\n".join(["5555TTTT5555" + "." * 12] * 4))
    assert (ground.elevation[:, 4:8] == 100).all()


def test_moving_ai_trees_cannot_be_walked_through():
    assert parse_map(MOVING_AI).passable().tolist() == [[1, 1, 0, 0], [0, 1, 0, 1]]


@pytest.mark.skipif(not MAZE.exists(), reason="the Moving AI sample is not beside the checkout")
def test_the_moving_ai_maze_loads():
    assert load_map(MAZE).passable().sum() == MAZE.read_text().count(".")


@pytest.mark.parametrize("name", ["ford", "bridge", "hill", "keep", "hamlet"])
def test_shipped_maps_can_be_crossed(name):
    ground = load_map(shipped_folder("maps") / f"{name}.txt", scale=4)
    regions = Regions(ground.passable() | (ground.tiles == Tile.GATE))
    assert ground.passable()[140:245, 110:170].all()
    assert regions.at(120, 192) == regions.at(390, 192)


@seeded
@given(st.lists(st.text(".T#~,;=+B_vAH%", min_size=6, max_size=6), min_size=1, max_size=6))
def test_written_maps_read_back_the_same(rows):
    ground = parse_map("\n".join(rows))
    assert parse_map(map_text(ground)) == ground


@seeded
@given(
    st.sampled_from(["", "format = 1\n", "type octile\n", MOVING_AI[:-10]]),
    st.text("".join(GLYPHS) + "\n\n\n\r\t @é\x0c", max_size=12),
    st.integers(1, 3),
)
def test_any_text_loads_or_is_refused(header, body, scale):
    try:
        ground = parse_map(header + body, scale)
    except InputError as error:
        assert error.remedy
    else:
        assert ground.tiles.shape == ground.elevation.shape
        assert ground.tiles.min() > Tile.UNKNOWN
        assert 0 <= ground.elevation.min() <= ground.elevation.max() <= 180
