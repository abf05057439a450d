"""What is wrong with the options' file is said, and nothing in it is lost."""

import json

import pytest

from command import InputError
from command.ui import game
from command.ui.storage.settings import Settings, load_settings, settings_path
from tests.ui.staged import Player, StagedBattle

TRAILING_COMMA = '{\n  "format": 1,\n  "less_motion": true,\n}\n'


def store(text):
    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_text(text, "utf-8")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (TRAILING_COMMA, "line 3: JSON allows no comma after the last item"),
        ('{\n  "less_motion": True\n}', "line 2, column 18: this is not JSON"),
        ("[1, 2]", "does not hold options"),
        ("[" * 50_000, "does not hold options"),
        ('{"format": 2, "less_motion": true}', "format 1, not 2"),
    ],
    ids=range(5),
)
def test_a_file_that_cannot_be_read_is_reported_and_never_written_over(text, told):
    store(text)
    settings = load_settings()
    (problem,) = settings.problems
    assert settings == Settings() and told in str(problem) and "settings.json" in problem.place
    settings.cycle("colour_blind")
    with pytest.raises(InputError, match=told):
        settings.save()
    assert settings_path().read_text() == text


def test_single_mistakes_are_reported_and_outlast_a_save():
    written = {"font_scale": "2", "les_motion": True, "keys": {"fly": "p"}, "ascii_only": True}
    store(json.dumps(written))
    settings = load_settings()
    told = "\n".join(map(str, settings.problems))
    assert all(part in told for part in ('cannot be "2"', "mean 'less_motion'", "no action 'fly'"))
    settings.cycle("colour_blind")
    settings.save()
    stored = json.loads(settings_path().read_text())
    assert stored.items() >= (written | {"colour_blind": True, "format": 1}).items()


def test_an_edit_made_while_the_game_runs_is_kept():
    settings = load_settings()
    store('{"colours": "16"}')
    settings.cycle("less_motion")
    settings.save()
    assert load_settings() == Settings(colours="16", less_motion=True)


def test_other_ways_of_writing_the_same_options_are_read():
    store('{"format": "1", "font_scale": 2.0, "keys": {"defend": "o\u0308"}}')
    settings = load_settings()
    assert repr(settings.font_scale) == "2" and settings.keys.changes == {"defend": "ö"}
    assert settings.problems == []


@pytest.mark.parametrize("text", ["", "{}"])
def test_an_empty_file_is_no_problem(text):
    store(text)
    assert load_settings().problems == []


def test_the_game_shows_the_problem_as_it_starts_and_again_when_an_option_changes():
    store(TRAILING_COMMA)
    player = Player(StagedBattle(), (80, 24))
    player.app.stack += game._warnings(load_settings(), player.app.stack[-1])
    player.app.draw()
    assert "Options not read" in player.text and "comma" in player.text
    player.press("enter q o 5")
    assert "comma" in player.text and player.settings.less_motion
    assert settings_path().read_text() == TRAILING_COMMA
