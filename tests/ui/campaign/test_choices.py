"""Leaving a battle to a general, swapping groups, and seeing what gear does."""

from dataclasses import replace

from command.campaign.army.upkeep import as_pieces
from command.ui.screen import Tick
from tests.ui.campaign.playing import playing, read_on, screen, showing, small


def in_council():
    player = playing(small())
    read_on(player)
    return player


def test_a_battle_is_left_to_a_general_from_the_menu_and_the_campaign_goes_on():
    player = in_council()
    depth, campaign = len(player.app.stack), screen(player).host.campaign
    player.press("esc g")
    assert "A general has command" in player.text and len(player.app.stack) == depth
    while showing(player) == "DelegatedBattle":
        player.app.send(Tick(0.05))
    assert showing(player) == "SummaryScreen" and campaign.summaries[0].enemy_killed > 0
    player.press("esc")
    assert "to a general" not in player.text


def test_the_player_can_go_to_the_field_and_find_the_general_in_command():
    player = in_council()
    player.press("esc g esc")
    assert showing(player) == "CampaignBattle" and screen(player).state.session.handed_over


def test_two_groups_are_swapped_with_three_keys_and_it_can_be_undone():
    player = in_council()
    council = screen(player).state.council
    left, _, right, _ = (group.at[1] for group in council.groups)
    player.press("1 s")
    assert "change places" in player.text
    player.press("3")
    assert abs(council.groups[0].at[1] - right) < 4 and abs(council.groups[2].at[1] - left) < 4
    player.press("backspace")
    assert council.groups[0].at[1] == left


def test_picking_gear_shows_what_it_does_and_what_it_would_do_to_the_group():
    campaign = small()
    spears, _ = as_pieces({"spear": 500}, campaign.rules)
    campaign.roster, campaign.phase = replace(campaign.roster, spare=spears), "assignment"
    player = playing(campaign)
    player.press(
        "1 " + next(o.key for o in screen(player).picker.options[1] if o.label == "spears")
    )
    assert "Spear: harm ×1.3, 2 ranks strike, stops 95% of horse" in player.text
    assert "horse stopped 20→95%" in player.text and "centre:" not in player.text
