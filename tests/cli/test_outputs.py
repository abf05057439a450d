"""No output destroys anything: not the file that was there if it fails, and never an input."""

import os
import shlex
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from command import Battle, InputError
from command.recording.recording import read_recording

SCENARIO = """
duration = 3
map = { file = "land.txt", scale = 4, heights = "relief.png" }
[[side]]
name = "blue"
group = [{ name = "men", troops = "spearman", count = 20, at = [30, 30] }]
"""
WRITERS = {
    "run s.toml --png": "out.png",
    "run s.toml --record": "out.replay",
    "run s.toml --timeline": "out.csv",
    "replay s.replay --size 80x24 --png": "out.png",
    "replay s.replay --size 80x24 --gif": "out.gif",
    "sweep s.toml --seeds 1 --jobs 1 --csv": "out.csv",
    "sweep s.toml --seeds 1 --jobs 1 --plot": "out.png",
    "test s.toml --junit": "out.xml",
    "map river --width 60 --height 60 --out": "out.png",
    "schema": "out.json",
}


@pytest.fixture(autouse=True)
def files(cli):
    Path("s.toml").write_text(SCENARIO)
    Path("land.txt").write_text(("." * 20 + "\n") * 16)
    Image.fromarray(np.arange(64, dtype=np.uint8).reshape(8, 8)).save("relief.png")
    assert cli("run", "s.toml", "--record", "s.replay").status == 0


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@contextmanager
def full_disk(monkeypatch):
    """The last step of writing any file in this folder fails."""

    def sync(descriptor):
        if any(Path().glob(".saving-*")):
            raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", sync)
        yield


@pytest.mark.parametrize("line", WRITERS)
def test_a_failed_write_keeps_the_old_file_and_a_sound_one_replaces_it(cli, monkeypatch, line):
    (path := Path(WRITERS[line])).write_text("OLD")
    before = contents()
    with full_disk(monkeypatch):
        failed = cli(*shlex.split(line), path)
    assert failed.status == 2 and f"{path}: " in failed.err and "No space" in failed.err
    assert contents() == before
    assert cli(*shlex.split(line), path).status == 0 and path.stat().st_size > 50


def test_a_new_scenario_that_fails_leaves_no_stump(cli, monkeypatch):
    with full_disk(monkeypatch):
        assert cli("new", "mine.toml").status == 2
    assert cli("new", "mine.toml").status == 0


@pytest.mark.parametrize("line", [line for line in WRITERS if "s.toml" in line])
@pytest.mark.parametrize("victim", ["s.toml", "land.txt", "relief.png"])
def test_no_output_replaces_a_scenario_or_its_files(cli, line, victim):
    before = contents()
    refused = cli(*shlex.split(line), victim)
    assert refused.status == 2 and "would be written over" in refused.err
    assert contents() == before


def test_nor_does_python_even_those_of_another_scenario_or_through_a_link():
    for name in ("other.toml", "other.txt"):
        Path(name).write_text("mine")
    Path("link.png").symlink_to("other.toml")
    battle, before = Battle.from_scenario("s.toml"), contents()
    for name in ("s.toml", "relief.png", "other.toml", "other.txt", "link.png", "s.replay"):
        for write in (battle.save, battle.save_picture):
            with pytest.raises(InputError, match="would be written over"):
                write(name)
    assert contents() == before


def test_an_output_replaces_an_earlier_one_whatever_it_is_called(cli):
    battle = Battle.from_scenario("s.toml")
    for _ in range(2):
        battle.advance(1)
        battle.save("state.txt")
        assert Battle.load("state.txt").time == battle.time
        assert cli("run", "s.toml", "--timeline", "rows.txt").status == 0


def test_a_generated_map_is_replaced_until_someone_draws_on_it(cli):
    def generate(seed, name="made.txt"):
        return cli("map", "hills", "--width", 60, "--height", 60, "--seed", seed, "--out", name)

    assert generate(1).status == generate(2).status == 0
    Path("made.txt").write_text("#" + Path("made.txt").read_text()[1:])
    Path("drawn.txt").write_text("..T\n")
    before = contents()
    for name in ("made.txt", "drawn.txt"):
        assert "drawn by hand" in generate(3, name).err
    assert contents() == before


@pytest.mark.skipif(not Path("/proc").is_dir(), reason="only Linux allows such a name")
def test_a_name_that_is_not_utf_8_is_recorded_tested_and_swept(cli):
    name = os.fsdecode(b"caf\xe9.toml")
    Path(name).write_text('behaviours = "."' + SCENARIO)
    Path(name).with_suffix(".behaviour").write_text("otherwise: hold")
    assert cli("run", name, "--record", "c.replay").status == 0
    assert read_recording("c.replay").setup.name == "caf?"
    assert cli("test", name, "--junit", "c.xml").status == 0
    assert cli("sweep", name, "--seeds", 1, "--csv", "c.csv", "--plot", "c.png").status == 0
    assert cli("new", os.fsdecode(b"n\xe9.toml")).status == 0
    assert cli("run", name, "--set", os.fsdecode(b"name=\xe9"), "--record", "c.replay").status == 2
