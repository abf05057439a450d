"""Plans in battle: drawing them, sending them, following them and setting them off."""

from dataclasses import replace

import pytest

from command.battle.battle import Battle
from command.knowledge.view import PlanReport
from command.orders.order import Advance, Charge, Wait
from command.scenario.files.loading import parse_scenario
from command.ui.field.plans import CONFIRMED, RECKONED
from command.ui.toolkit import theme
from tests.ui.staged import SCENARIO, Player

STEPS = Advance((200, 220)), Advance((330, 220)), Wait(horn=2), Charge(direction=0)
STOPS = (200, 220), (330, 220), (330, 220), (330, 120)
ROUND = PlanReport(0, "riders", STEPS, (100, 180), STOPS, 1, None, (260, 220), True, False)


def believing(player, plan=ROUND, **changes):
    player.battle.time = 30
    player.battle.arrange(plans=(plan,), **changes)
    player.state.session.view = player.battle.view("blue")
    player.app.draw()


@pytest.mark.parametrize(
    ("keys", "sentence", "words"),
    [
        ("2 ; f6 c enter", "centre: wait for horn 2 then charge", "by your own voice"),
        ("1 ; f6 c enter", "left: wait for horn 2 then charge by messenger", "by rider, ~11 s"),
        ("2 ; f6 c enter v", "centre: wait for horn 2 then charge by messenger", "by rider"),
    ],
)
def test_a_drawn_plan_goes_by_voice_in_earshot_and_otherwise_by_rider(
    player, keys, sentence, words
):
    player.press(keys)
    assert words in player.text and not player.battle.said
    player.press("enter")
    assert player.battle.said == [sentence] and not player.state.busy


@pytest.mark.parametrize(
    ("typed", "sentence"),
    [
        ("left: hold then rally", "left: hold then rally by messenger"),
        ("centre: hold then rally", "centre: hold then rally"),
        ("left: hold then rally by shout", "left: hold then rally"),
        ("left: hold", "left: hold"),
    ],
)
def test_so_does_a_typed_one_unless_it_says_how(player, typed, sentence):
    player.type(f":{typed}")
    player.press("enter")
    assert player.battle.said == [sentence]


def test_with_neither_earshot_nor_a_rider_the_plan_is_kept_and_not_given(player):
    believing(player, messengers=0)
    player.press("1 ; f6 d")
    assert "no rider is at hand" in player.text
    player.press("enter")
    assert "you have neither" in player.text and not player.battle.said
    assert "wait for horn 2" in player.text


def test_a_plan_is_drawn_by_clicks_and_typing_and_a_right_click_undoes(player):
    player.press("2 ;")
    for place in ((130, 60), (200, 200)):
        player.click(place)
    player.click((200, 200), "right")
    player.click((160, 110))
    player.type(":on horn 3 withdraw")
    player.press("enter enter")
    march, reaction = player.battle.said
    assert march.count("advance to") == 1 and march.endswith("then attack enemy pikes")
    assert reaction == "centre: on horn 3 withdraw"


def test_escape_abandons_a_plan(player):
    player.press("2 ; f6 g esc esc d")
    assert player.battle.said == ["centre: hold"]


def test_a_step_that_is_only_reckoned_is_told_from_one_that_is_confirmed(player):
    believing(player)
    assert "2/4? march 130 m east" in player.text and player.glyph(ROUND.at) == RECKONED
    x, y = player.cell(STOPS[1])
    assert tuple(player.app.console.bg[y, x]) != theme.SKY
    player.press("3")
    assert "as you reckon" in player.text and player.glyph(STOPS[1]) == "2"
    assert tuple(player.app.console.bg[y, x]) == theme.SKY
    believing(player, replace(ROUND, confirmed=True))
    assert "2/4 march" in player.text and player.glyph(ROUND.at) == CONFIRMED
    assert "Its plan, confirmed" in player.text


def test_each_horn_shows_what_it_sets_off_and_who_may_not_hear(player):
    believing(player, horn_reaches=("riders",))
    assert "f6 ♪2 Riders: charge north" in player.text and "may not hear" not in player.text
    believing(player, horn_reaches=())
    assert "riders may not hear" in player.text
    player.click("f6 ♪2")
    assert player.battle.said == ["all: sound horn 2"]
    player.press("f7")
    assert "nobody that you know of awaits it" in player.text


def test_a_plan_shows_as_waiting_until_its_horn_sets_it_off():
    player = Player(Battle(parse_scenario(SCENARIO)))
    player.press("2 ; f6 w enter enter space")
    player.wait(5)
    assert "… waiting" in player.text and "waits for ♪2" in player.text
    player.press("f6")
    player.wait(5)
    assert "… waiting" not in player.text and player.state.view.groups[1].activity == "withdrawing"
