"""Every order, given by keys, by mouse and by typing."""

import re
from typing import get_args

import pytest

from command.orders.grammar import parse_order
from command.orders.order import Action, Plan

BY_KEYS = {
    "a enter": "all: advance",
    "2 a e": "centre: advance east",
    "2 a 9": "centre: advance northeast",
    "1 c enter": "left: charge",
    "1 d": "left: hold",
    "1 D": "left: hold by messenger",
    "3 e 3": "riders: attack enemy bows",
    "2 f b": "centre: form box",
    "2 f down down enter": "centre: form wedge",
    "2 t n": "centre: face north",
    "2 w enter": "centre: withdraw",
    "2 (": "centre: give ground",
    "v (": "all: give ground by horn",
    "2 ) r": "centre: wheel right",
    "2 o ) a": "centre: wheel left 45",
    "3 % 2": "riders: relieve centre",
    "1 *": "left: skirmish",
    "3 ! % 1": "riders: on horn relieve left",
    "tab tab r": "centre: rally",
    "1 , 3 d": "left, riders: hold",
    "1 0 d": "all: hold",
    "v a enter": "all: advance east by horn",
    "v v c enter": "all: charge by messenger",
    "m s": "me: move south",
    "1 u e": "left: run east",
    "1 U e": "left: run east by messenger",
    "2 / t": "centre: split 33% as centre 2",
    "2 / 3": "centre: send 50% to riders",
    "1 & 3": "left, riders: merge as riders",
    "3 y 1": "riders: act as ambusher",
    "3 ! c": "riders: on horn charge",
    "3 ! g c n": "riders: on horn charge north",
    "1 o u e": "left: run east",
    "1 o n": "left: hold fire",
    "1 O p": "left: report by messenger",
    "2 o s h": "centre: split 50% as centre 2",
    "2 o g q 1": "centre: send 25% to left",
    "1 o m 2": "left, centre: merge as centre",
    "1 , 2 o m": "left, centre: merge as left",
    "3 o i 1": "riders: act as ambusher",
    "3 o h c": "riders: on horn charge",
    "o b 3": "all: sound horn 3",
    "f5": "all: sound horn",
    "f6": "all: sound horn 2",
    "3 ! 2 c": "riders: on horn 2 charge",
    "3 ^ 2": "riders: follow centre",
    "3 ^ s 2": "riders: support centre",
    "^ 0": "all: follow me",
    "m ^ 2": "me: follow centre",
    "o l e": "all: advance in line east",
    "2 . 3": "centre: wait for horn 3",
    "2 # b": "centre: when enemy riders within 60 m then form box",
    "3 # 2": "riders: when centre is wavering then relieve centre",
    "3 # o f 2 c": "riders: when centre is fighting then charge",
    "2 delete": "centre: cancel plan",
    "2 o s n 9 0 space a s space x enter": "centre: split 90 as x",
}


def given(player):
    (sentence,) = player.battle.said
    return parse_order(sentence)


def near(place, wanted):
    return abs(place[0] - wanted[0]) <= 5 and abs(place[1] - wanted[1]) <= 9


@pytest.mark.parametrize(("keys", "sentence"), BY_KEYS.items())
def test_keys_give_an_order_and_show_its_sentence(player, keys, sentence):
    player.press(keys)
    assert player.battle.said == [sentence]
    assert sentence in player.text


def test_every_kind_of_order_takes_at_most_three_keys():
    brief = [sentence for keys, sentence in BY_KEYS.items() if len(keys.split()) <= 3]
    kinds = {type(parse_order(sentence).action) for sentence in brief}
    assert kinds == set(get_args(Action)) - {Plan}  # which is made of the others


def test_the_cursor_aims_an_order_whose_sentence_shows_beforehand(player):
    player.press("2 a shift+right right up")
    promised = re.search(r"> (centre: advance to \d+,\d+)", player.text)[1]
    assert not player.battle.said
    player.press("enter")
    assert player.battle.said == [promised]
    assert given(player).action.to[0] > 130 and given(player).action.to[1] < 120


def test_no_order_is_given_once_the_battle_is_over(player):
    player.battle.over = True
    player.press("d e")
    player.click((40, 60), "right")
    assert not player.battle.said and not player.state.busy and "OVER" in player.text


def test_escape_abandons_an_order(player):
    player.press("2 o h g a esc d")
    assert player.battle.said == ["centre: hold"]


def test_only_the_next_order_goes_by_horn(player):
    player.press("v d d")
    assert player.battle.said == ["all: hold by horn", "all: hold"]


def test_a_horn_refuses_what_it_cannot_say(player):
    player.press("v f b")
    assert not player.battle.said
    assert "A horn has no call for that" in player.text


def test_earshot_and_the_riders_time_show_before_an_order(player):
    player.press("2")
    assert re.search(r"shout +in earshot.*rider +~2 s", player.text)
    player.press("1")
    assert re.search(r"shout +too far, \d+ m.*rider +~11 s", player.text)
    player.battle.arrange(messengers=0)
    player.press("d 0")
    assert re.search(r"1 of 3 hear.*none at hand", player.text)


def test_two_clicks_send_a_group_and_a_third_does_nothing(player):
    player.click((100, 110))
    player.click((135, 70))
    player.click((30, 200))
    assert given(player).who == ("centre",) and near(given(player).action.to, (135, 70))


@pytest.mark.parametrize(("place", "enemy"), [((160, 110), "pikes"), ((260, 55), "bows")])
def test_a_click_on_an_enemy_or_his_ghost_attacks(player, place, enemy):
    player.click("Riders  ")
    player.click(place)
    assert player.battle.said == [f"riders: attack enemy {enemy}"]


def test_buttons_and_menus_can_be_clicked(player):
    for words in ("Left  ", " rider ", "[f]orm", "wedge"):
        player.click(words)
    assert player.battle.said == ["left: form wedge by messenger"]


def test_a_right_click_moves_the_commander(player):
    player.click((40, 60), "right")
    assert given(player).who == ("me",) and near(given(player).action.to, (40, 60))


@pytest.mark.parametrize(("ends", "facing"), [(slice(None), 2), (slice(None, None, -1), 6)])
def test_a_drag_sets_place_frontage_and_facing(player, ends, facing):
    player.press("2")
    player.drag(*[(200, 80), (200, 160)][ends])
    advance = given(player).action
    assert near(advance.to, (200, 120)) and advance.facing == facing
    assert abs(advance.frontage - 80) < 10


def test_groups_share_a_line_by_numbers_without_crossing(player):
    player.press("2 , 1")
    player.drag((200, 50), (200, 180))
    left, centre = map(parse_order, player.battle.said)
    assert left.who == ("left",) and left.action.to[1] < centre.action.to[1]
    assert centre.action.frontage / left.action.frontage == pytest.approx(900 / 400, rel=0.1)


def test_keys_lay_a_line_too(player):
    player.press("2 a . shift+down enter")
    assert given(player).action.facing == 2 and given(player).action.frontage > 20


def test_typing_completes_and_remembers(player):
    player.type(":ce")
    player.press("tab f o r tab w tab enter : up enter")
    assert player.battle.said == ["centre: form wedge"] * 2


def test_tab_steps_through_several_completions(player):
    player.type(":all: form l")
    seen = []
    for _ in range(3):
        player.press("tab")
        seen.append(player.state.prompt.text.split()[-1])
    assert seen == ["line", "loose", "line"]


def test_a_mistyped_order_stays_to_be_put_right(player):
    player.type(":left: advnce east")
    player.press("enter")
    assert "Did you mean 'advance'?" in player.text and not player.battle.said
    player.press("left " * 8 + "a enter")
    assert player.battle.said == ["left: advance east"]


def test_a_bare_verb_is_for_everyone(player):
    player.type(":hold")
    player.press("enter")
    assert player.battle.said == ["all: hold"]
