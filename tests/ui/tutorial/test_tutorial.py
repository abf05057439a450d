"""The tutorial, played on the real simulation."""

from command.battle.battle import Battle
from command.ui.keymap import Keymap
from command.ui.launch import Launcher
from command.ui.screen import Tick
from command.ui.storage.settings import load_settings
from command.ui.title.screen import TitleScreen
from command.ui.toolkit.text import wrap
from command.ui.tutorial.card import CARD_ROWS
from command.ui.tutorial.lessons import BEATS, KNOLL, LAST_WORDS, WING
from tests.ui.play.test_real_battles import load
from tests.ui.pupil import Pupil


def group(pupil, name):
    return pupil.battle.outcome()["sides"]["blue"]["groups"][name]


def test_what_each_lesson_says_comes_true_and_the_battle_is_won():
    pupil = Pupil()
    assert "1 of 7" in pupil.text and "too far" in pupil.text
    wing = group(pupil, "wing")["centre"]
    pupil.reach("Shout to the whole army")
    assert pupil.state.view.at == KNOLL and "2 of 3 hear" in pupil.text
    pupil.reach("Too far.")
    assert group(pupil, "spears")["centre"]["x"] > 120 and group(pupil, "wing")["centre"] == wing
    assert "too far" in pupil.text
    pupil.reach("about to charge")
    assert group(pupil, "wing")["centre"]["y"] > wing["y"] + 10
    pupil.reach("More of them")
    spears = group(pupil, "spears")
    assert spears["formation"] == "box" and spears["killed"] + spears["routing"] < 20
    pupil.reach("Call them back")
    assert group(pupil, "levy")["routing"] > 100 and "ROUTING" in pupil.text
    pupil.reach("Sound the charge")
    rally = next(order for order in pupil.battle.outcome()["orders"] if "rally" in order["say"])
    levy = group(pupil, "levy")
    assert rally["heard"] > 0.5 and levy["alive"] - levy["fled"] - levy["routing"] > 100
    pupil.step()
    assert pupil.waited < 150 and "part two" in pupil.text
    pupil.battle.advance(600)
    pupil.press("enter")
    assert pupil.battle.outcome()["winner"] == "blue" and pupil.app.stack[-1] is not pupil.tutorial
    pupil.click("on to part two")
    load(pupil)
    assert "1 of 3: The council" in pupil.text
    pupil.app.stack[:] = [TitleScreen(Launcher(load_settings()))]
    pupil.send(Tick(0))
    assert "► f  First battle" in pupil.text


def test_every_card_fits_the_smallest_screen():
    texts = [LAST_WORDS, *(beat.text for beat in BEATS)]
    assert all(len(wrap(text, 78)) <= CARD_ROWS - 2 for text in texts)


def test_riding_to_the_wrong_place_is_put_right():
    pupil = Pupil()
    pupil.click((20, 60), "right")
    pupil.press("> > >")
    pupil.step()
    assert "not on the knoll yet" in pupil.text
    pupil.click(KNOLL, "right")
    pupil.step()
    assert "2 of 7" in pupil.text


def test_a_shout_does_not_pass_for_a_rider_and_the_card_leads_back():
    pupil = Pupil()
    pupil.reach("Too far.")
    pupil.press("a enter f")
    assert "4 of 7" in pupil.text and " esc  not that" in pupil.text
    pupil.step()
    last = pupil.state.view.orders[-1]
    assert (last.via, last.groups) == ("messenger", (pupil.state.view.groups[WING].name,))


def test_the_card_shows_the_players_own_keys():
    pupil = Pupil()
    pupil.settings.keys = Keymap({"move": "y"})
    pupil.press("y")
    assert "√  move yourself" in pupil.text
    pupil.press("esc")
    assert " y  move yourself" in pupil.text


def test_a_lesson_or_the_whole_of_it_can_be_skipped():
    pupil = Pupil()
    pupil.click("[q] skip")
    pupil.press("l")
    assert "2 of 7" in pupil.text
    pupil.press("q f")
    load(pupil)
    assert "First blood" in pupil.text and load_settings().tutorial_done
    assert len(pupil.app.stack) == 2


def test_a_saved_tutorial_goes_on_from_its_lesson(tmp_path):
    pupil = Pupil()
    pupil.reach("There he goes")
    pupil.battle.save(tmp_path / "lesson.save")
    assert "There he goes" in Pupil(battle=Battle.load(tmp_path / "lesson.save")).text
