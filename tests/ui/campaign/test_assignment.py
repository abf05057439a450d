"""The assignment screen."""

from dataclasses import replace

import pytest

from command.ui.toolkit import theme
from tests.campaign.assignment.armies import army, having
from tests.campaign.assignment.test_sentences import check_riders_and_armour
from tests.ui.campaign.playing import playing, screen, showing, small

ARMY = replace(army(spare={"horse": 60, "mail": 40, "plate": 11}), rules=small().rules)


@pytest.fixture
def player():
    campaign = small()
    campaign.roster, campaign.phase = ARMY, "assignment"
    return playing(campaign)


def roster(player):
    return player.app.stack[1].campaign.roster


def test_horses_and_heavy_armour_take_at_most_twenty_keys_besides_the_name(player):
    before_name, after_name = "t s h n", "enter a + 4 H enter"
    player.press(before_name)
    player.type("Old Guard")
    player.press(after_name)
    check_riders_and_armour(ARMY, roster(player), "Old Guard")
    assert len(f"{before_name} {after_name}".split()) <= 20


def test_the_same_by_mouse():
    campaign = small()
    campaign.roster, campaign.phase = ARMY, "assignment"
    player = playing(campaign, (120, 44))
    for words in ("any skill", "sword wielders", "horses", "a new group", "[enter]"):
        player.click(words)
    for words in ("axe wielders", "+ and"):
        player.click(words)
    for words in ("4 Riders      ", "heavy armour", "[enter]"):
        player.cell = lambda words: last(player, words)
        player.click(words)
    check_riders_and_armour(ARMY, roster(player), "Riders")


def last(player, words):
    rows = list(enumerate(player.text.splitlines()))
    return next((row.index(words), y) for y, row in reversed(rows) if words in row)


def test_the_same_typed_with_completion(player):
    player.press(":")
    for part in ("gi", "ho", "to the mos", "sw"):
        player.type(part)
        player.press("tab")
    player.type("as Riders; divide hea")
    player.press("tab")
    player.type("between axe wielders and rid")
    player.press("tab enter")
    check_riders_and_armour(ARMY, roster(player), "Riders")


def test_a_preview_shows_the_change_in_colour_and_makes_none(player):
    player.press("1 h")
    horses = ARMY.books()["horse"]
    assert f"{horses} horses to Left" in player.text and roster(player) is ARMY
    x, y = player.cell(f" {horses} ")
    assert tuple(player.app.console.fg[y, x + 1]) == theme.GOOD


def test_a_request_that_cannot_be_met_says_why_and_changes_nothing(player):
    player.press("1 # 9 0 0 enter h enter")
    assert "horses to be had" in player.text and roster(player) is ARMY
    player.press("esc")
    assert "Press e to equip" in player.text


def test_a_share_of_people_is_moved_and_gear_taken_away(player):
    player.press("# h a l f enter 1 0 2 enter")
    assert roster(player).head_counts()["Left"] == 133
    player.press("x x 0 h enter")
    assert not having(roster(player), "horse").any()


def test_everything_can_be_undone_even_after_a_look_at_the_map(player):
    player.press("e k m a u u")
    assert roster(player) is ARMY and screen(player).campaign.standing == ()
    player.press("u")
    assert "nothing to undo" in player.text


def test_rules_are_kept_and_dropped(player):
    player.press("t s h n enter k e k")
    kept = ("give the horses to the most skilled sword wielders as Riders", "equip everyone")
    assert screen(player).campaign.standing == kept
    player.press("r enter esc")
    assert screen(player).campaign.standing == kept[1:]


def test_a_lieutenant_is_posted(player):
    player.press("l down enter 2 esc")
    assert roster(player).lieutenant_of("Centre").name == "Tom Cole"
    assert showing(player) == "AssignmentScreen"
