import pytest
import typer
from PIL import Image
from typer.testing import CliRunner

from command.base.errors import InputError
from command.cli.map import map_command
from command.terrain.generate import KINDS, generate
from command.terrain.mapfile import map_text

SMALL = ("river", "--seed", "3", "--width", "90", "--height", "60")


def run(*words):
    app = typer.Typer()
    app.command()(map_command)
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


def test_text_goes_to_standard_output_or_to_a_file(tmp_path):
    text = map_text(generate("river", 90, 60, 3))
    assert run(*SMALL).stdout == text
    assert run(*SMALL, "--out", tmp_path / "a.txt").stdout == ""
    assert (tmp_path / "a.txt").read_text() == text


def test_a_picture_has_a_pixel_for_each_metre(tmp_path):
    run(*SMALL, "--out", tmp_path / "a.PNG")
    with Image.open(tmp_path / "a.PNG") as image:
        assert (image.format, image.size) == ("PNG", (90, 60))


@pytest.mark.parametrize("name", ["a.jpg", "missing/a.txt", "missing/a.png"])
def test_a_file_that_cannot_be_written_is_bad_input(tmp_path, name):
    with pytest.raises(InputError) as caught:
        run(*SMALL, "--out", tmp_path / name)
    assert caught.value.place == str(tmp_path / name)


def test_the_help_names_every_kind():
    text = run("--help").stdout
    assert all(kind in text for kind in KINDS)
