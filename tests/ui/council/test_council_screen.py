"""The council, worked by keys and by mouse."""

import pytest

from command.battle.battle import Battle
from command.orders.order import Advance, Charge, Wait, steps_of
from command.scenario.files.loading import parse_scenario
from command.ui.keymap import Keymap
from command.ui.launch import setup_for
from command.ui.screen import Tick
from tests.ui.campaign.playing import at_title, screen, showing
from tests.ui.staged import SCENARIO

APART = SCENARIO.replace("[160, 120]", "[300, 120]").replace("[140, 170]", "[300, 170]")


def in_council(setup=None, size=(80, 24)):
    player = at_title(size)
    player.app.stack.append(player.launcher.fight(lambda: setup or parse_scenario(APART)))
    player.send(Tick(0.05))
    player.state = screen(player).state
    return player


@pytest.fixture
def player():
    return in_council()


def plan(player, index=2):
    return player.state.council.groups[index].plan


def goes_round_waits_and_charges(player):
    """Begins the battle, and checks the plan that the riders have in it."""
    for _ in range(2):
        player.click("[enter]")
    (known,) = screen(player).state.view.plans
    first, second, wait, charge = known.steps
    assert isinstance(first, Advance) and first.to[1] > 200 and second.to[0] > first.to[0] + 50
    assert (known.group, wait, type(charge)) == ("riders", Wait(horn=2), Charge)
    return charge


def test_go_round_wait_for_horn_2_and_charge_takes_at_most_12_keys(player):
    keys = "3 p g d g e f6 c enter"
    player.press(keys)
    assert len(keys.split()) <= 12
    assert goes_round_waits_and_charges(player).direction == 0  # north, into their flank


def test_and_at_most_6_clicks(player):
    clicks = [(100, 180), (150, 225), (250, 225), "[f6]", "[c]harge", (250, 120)]
    for place in clicks:
        player.click(place)
    assert len(clicks) <= 6
    assert goes_round_waits_and_charges(player).to == pytest.approx((250, 120), abs=9)


def test_one_key_skips_it_and_changes_nothing(player):
    assert "Two small armies" in player.text and "Rout the enemy" in player.text
    player.press("enter")
    assert screen(player).state.session.battle.hash == Battle(parse_scenario(APART)).hash


def test_the_tutorial_has_none():
    assert showing(in_council(setup_for("tutorial"))) == "Tutorial"


def test_an_enemy_out_of_sight_leaves_no_trace():
    def seen(place):
        text = APART.replace("[map]", "[weather]\nfog = true\n[map]").replace("[260, 60]", place)
        player = in_council(parse_scenario(text))
        player.press("3 p g")
        return player.text

    assert seen("[360, 60]") == seen("[360, 200]") and "bows" not in seen("[360, 60]")


def test_a_ready_made_plan_takes_two_keys_and_can_be_changed_or_undone(player):
    player.press("r")
    assert "Hold and counter" in player.text and not plan(player)
    player.press("1")
    laid = plan(player)
    assert laid and plan(player, 0) and "Let them come" in player.text
    player.press("3 p g d enter")
    assert plan(player)[0].startswith("advance to") and plan(player)[1:] == laid
    player.press("backspace backspace")
    assert not plan(player) and "Let them come" not in player.text


def test_every_ready_made_plan_is_known_to_the_groups_when_the_battle_begins(player):
    player.press("r")
    keys = [option.key for option in player.state.offers.choice.options[:-1]]
    player.press("esc")
    for key in keys:
        player.press(f"r {key}")
        given = sum(map(len, player.state.idea.orders.values()))
        assert len(Battle(screen(player).host.setup()).view("blue").orders) == given > 0
    assert len(keys) > 3


def test_steps_are_undone_one_by_one_and_all_are_cleared(player):
    player.press("3 p shift+right enter . h d # b")
    assert len(plan(player)) == 2 and plan(player)[0].endswith("then wait 30 then hold")
    player.press("backspace backspace")
    assert plan(player)[0].endswith("then wait 30") and len(plan(player)) == 1
    player.press("enter p backspace")  # with nothing to undo, the last step comes off
    assert "then" not in plan(player)[0]
    player.press("x")
    assert plan(player) == ()


def test_a_reaction_can_be_picked_and_given_more_steps(player):
    player.press("3 p d ! 3 w , f b")
    assert plan(player) == ("hold", "on horn 3 withdraw then form box")


def test_a_waypoint_is_moved_by_dragging_or_by_keys(player):
    player.type(":riders: advance to 200,200 then charge north")
    player.press("enter")
    player.drag((200, 200), (250, 60))
    march, charge = steps_of(player.state.council.orders_of("riders")[0])
    assert march.to == pytest.approx((250, 60), abs=9) and charge == Charge(direction=0)
    player.press("down down m left enter")
    assert steps_of(player.state.council.orders_of("riders")[0])[0].to[0] < march.to[0]


def test_a_march_through_friends_is_warned_of(player):
    player.press("3 p")
    player.click((200, 180))
    assert "leads through" not in player.text
    player.click((40, 90))
    assert "Step 2 leads through centre" in player.text


def test_a_thirteenth_step_is_refused_and_loses_nothing(player):
    player.press("3 p" + " f5" * 13)
    assert "at most 12 steps" in player.text and plan(player)[0].count("wait") == 12


def test_a_mistyped_sentence_stays_to_be_put_right(player):
    player.type("3:folow centre")
    player.press("enter")
    assert "Did you mean 'follow'?" in player.text
    player.press("left " * 9 + "l enter")
    assert plan(player) == ("follow centre",)


def test_a_whole_drag_is_undone_at_once(player):
    player.drag((100, 180), (75, 190))
    assert player.state.council.groups[2].at[0] < 85 and not plan(player)
    player.press("backspace")
    assert player.state.council.groups[2].at == (100, 180)


def test_the_editor_goes_by_the_players_own_keys(player):
    player.settings.keys = Keymap({"horn 2": "'", "defend": "ö"})
    player.press("3 p ' ö")
    assert plan(player) == ("wait for horn 2 then hold",) and "['] 2" in player.text


def test_fighting_again_returns_to_the_council_as_it_was_left():
    player = in_council(parse_scenario(APART.replace("[map]", "duration = 1\n[map]")))
    player.press("3 left p f6 c enter enter enter space")
    player.wait(2)
    player.press("enter f")
    riders = screen(player).host.council.groups[2]
    assert riders.at[0] < 100 and riders.plan == ("wait for horn 2 then charge",)


def test_a_drill_is_still_a_drill_after_its_council():
    player = in_council(setup_for("voice-panic"))
    player.press("1 p d enter enter i")
    assert "Clusters" in player.text
