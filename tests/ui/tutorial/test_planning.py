"""The tutorial's second part, played on the real simulation."""

from command.battle.battle import Battle
from command.ui.launch import TUTORIAL_2
from command.ui.toolkit.text import wrap
from command.ui.tutorial.card import CARD_ROWS
from command.ui.tutorial.council import TutorialCouncil, card_for
from command.ui.tutorial.plan_lessons import OPENING, PLANNING, READY, STEPS
from tests.ui.play.test_real_battles import load
from tests.ui.pupil import Pupil
from tests.ui.staged import Player


def at_the_council():
    player = Player(size=(80, 24))
    player.app.stack.append(player.launcher.shipped(TUTORIAL_2))
    load(player)
    player.state = player.app.stack[-1].state
    return player


def follow_the_card(player):
    """Clicks whichever key is lit, until the battle begins. Returns it."""
    for _ in range(20):
        if not isinstance(player.app.stack[-1], TutorialCouncil):
            return player.app.stack[-1].state.session.battle
        lit = next(press for press in card_for(player.state).keys if not press.done)
        player.click(f" {lit.key}  {lit.label}")
    raise AssertionError(player.text)


def riders(battle):
    return battle.outcome()["sides"]["blue"]["groups"]["riders"]


def test_the_riders_go_round_wait_for_the_horn_and_win_and_the_first_battle_is_offered():
    pupil = Pupil(battle=follow_the_card(at_the_council()))
    pupil.reach("Now!")
    foot = pupil.battle.outcome()["sides"]["red"]["groups"]["foot"]
    assert foot["fighting"] and riders(pupil.battle)["centre"]["x"] > foot["centre"]["x"] + 30
    assert not riders(pupil.battle)["fighting"] and "too far" in pupil.text
    pupil.reach("nothing that a beat says")
    assert pupil.waited < 60
    pupil.battle.advance(600)
    pupil.press("enter")
    assert "V I C T O R Y" in pupil.text and "struck their foot in the" in pupil.text
    pupil.press("enter")
    load(pupil)
    assert "First blood" in pupil.text


def test_the_battle_waits_for_the_plan():
    player = at_the_council()
    player.press("enter")
    assert "plan is not ready" in player.text


def test_the_card_leads_back_from_any_wrong_turn():
    for keys in ("1 p g", "r", "r 1", "2 p c enter", "2 p g d f6", "2 p g d . ", ": a", "2 p left"):
        player = at_the_council()
        player.press(keys)
        battle = follow_the_card(player)
        assert any(
            order["say"].endswith("horn then attack enemy foot")
            for order in battle.outcome()["orders"]
        )


def test_clicks_on_the_ground_count_as_the_march():
    player = at_the_council()
    player.press("2 p")
    for place in ((90, 160), (130, 165), (160, 160)):
        player.click(place)
    assert "3 of 3: The horn" in player.text and "wait for horn 1" in player.text


def test_it_can_be_skipped_and_is_then_on_the_titles_menu():
    player = at_the_council()
    player.press("q f")
    load(player)
    assert "First blood" in player.text
    player.press("q t t 2")
    load(player)
    assert "1 of 3: The council" in player.text


def test_a_save_goes_on_from_its_lesson(tmp_path):
    pupil = Pupil(battle=follow_the_card(at_the_council()))
    pupil.reach("One blast")
    pupil.battle.save(tmp_path / "lesson.save")
    assert "One blast" in Pupil(battle=Battle.load(tmp_path / "lesson.save")).text


def test_every_card_fits_the_smallest_screen():
    texts = [
        OPENING,
        READY,
        PLANNING.last_words,
        *(each.text for each in (*STEPS, *PLANNING.beats)),
    ]
    assert all(len(wrap(text, 78)) <= CARD_ROWS - 2 for text in texts)
