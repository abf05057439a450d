"""The campaign's screens from end to end, over real battles."""

import random
from copy import copy
from functools import cache

import pytest

from command.campaign.auto import play_battle
from command.campaign.single import single_battle
from command.campaign.staging.battle_types import battle_types
from command.campaign.storage import saves
from command.campaign.storage.slots import list_slots, slots_folder
from command.ui.campaign.flow import CampaignFlow
from command.ui.screen import Close, Key
from command.ui.toolkit import font
from tests.ui.campaign.playing import at_title, fight_out, playing, read_on, screen, showing, small
from tests.ui.fuzzing import random_event


@cache
def _after_the_opening():
    campaign = small()
    play_battle(campaign)
    return campaign


def after_the_opening(phase):
    campaign = copy(_after_the_opening())
    campaign.phase = phase
    return campaign


def deploying(size=(80, 24)):
    player = playing(small(), size)
    read_on(player)
    return player, screen(player).host.council


def test_title_battle_summary_assignment_map_next_battle_quit_and_resume(monkeypatch):
    monkeypatch.setattr("command.ui.campaign.menus.begin", lambda level: small(4, level))
    player = at_title()
    player.press("c n 1")
    campaign = screen(player).campaign
    assert campaign.difficulty == 1 and "THE ROAD" in player.text
    read_on(player)
    player.press("enter c enter")
    fight_out(player)
    player.press("enter enter")
    assert "400 went in" in player.text and campaign.stage == 1
    player.press("enter e m 2")
    assert "reserve" in campaign.roster.groups and campaign.choices()[1].name in player.text
    player.press("enter")
    read_on(player)
    if showing(player) == "CouncilScreen":
        player.press("enter")
    player.press("space")
    player.wait(1)
    left = screen(player).battle
    player.press("q q")
    assert not player.app.stack

    player = at_title()
    player.press("c c")
    resumed = screen(player).battle
    assert resumed is not left and resumed.hash == left.hash and resumed.time > 0
    player.press("q g y")
    assert saves.load(list_slots()[0])[0].stage == 2  # before anything else can be pressed
    player.wait(0.1)
    assert "You conceded the field" in player.text
    player.press("enter")
    assert "LOST" in player.text and screen(player).campaign.stage == 2


@pytest.mark.parametrize("phase", ["summary", "assignment", "map"])
def test_closing_the_window_keeps_the_place(phase):
    player = playing(after_the_opening(phase))
    player.press("e")
    campaign, text = screen(player).campaign, showing(player)
    player.send(Close())
    player = at_title()
    player.press("c enter")
    assert showing(player) == text and screen(player).campaign == campaign


def test_a_named_slot_is_saved_and_loaded_and_a_bad_name_refused():
    player = playing(after_the_opening("map"))
    player.press("esc s . . / x enter")
    assert "cannot name a save" in player.text
    player.press("ctrl+u")
    player.type("my march")
    player.press("enter")
    assert "Saved as my march" in player.text
    player.press("enter t c l")
    player.click("my march")
    assert showing(player) == "MapScreen"


def test_a_damaged_save_is_explained_and_left_alone():
    slots_folder().mkdir(parents=True)
    (path := slots_folder() / "torn.campaign").write_bytes(b"PK")
    player = at_title()
    player.press("c c")
    assert "damaged" in player.text and path.read_bytes() == b"PK"


def test_the_game_goes_on_when_it_cannot_be_saved_and_says_so():
    slots_folder().parent.mkdir(parents=True)
    slots_folder().write_text("in the way")
    player = playing(after_the_opening("summary"))
    player.press("enter")
    assert showing(player) == "AssignmentScreen" and "Not saved" in player.text


@pytest.mark.parametrize("ending", ["victory", "repulsed", "fallen", "ruin"])
def test_each_ending_is_told_and_leads_to_the_title(ending):
    campaign = after_the_opening("summary")
    campaign.ending = ending
    player = playing(campaign)
    player.press("enter")
    assert " ".join(campaign.epilogue().split()[:5]) in player.text
    read_on(player)
    assert "of 1, and" in player.text
    player.press("enter")
    assert showing(player) == "TitleScreen"


def test_any_type_can_be_fought_alone(monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 1)
    player = at_title((100, 40))
    player.press("c b")
    assert all(kind.title in player.text for kind in battle_types().values())
    player.click("Hold the ford")
    player.press("1")
    assert showing(player) == "CouncilScreen" and "difficulty 1" in player.text
    lone = screen(player).host
    player.press("1 b 4 enter")
    own, enemy = screen(player).state.setup.sides
    assert own.groups == lone.council.groups and own.groups[0].behaviour == "flanker"
    usual = single_battle(lone.council.battlefield.kind.name, 1).sides[1]
    assert sum(g.count for g in enemy.groups) < sum(g.count for g in usual.groups)


def test_an_ambush_fought_alone_leaves_no_time_to_deploy():
    player = at_title((100, 40))
    player.press("c b")
    player.click("Ambush")
    player.press("enter")
    assert showing(player) == "BattleScreen"


def test_enter_leads_on_from_the_assignment_when_nothing_is_picked():
    player = playing(after_the_opening("assignment"))
    player.press("e enter")
    assert showing(player) == "MapScreen"


def test_a_site_is_chosen_by_one_click_and_marched_on_by_another():
    player = playing(after_the_opening("map"))
    campaign = screen(player).campaign
    site = campaign.choices()[1]
    player.click(site.name)
    assert campaign.chosen is None and f"march on {site.name}" in player.text
    player.click(site.name)
    assert campaign.chosen == site.id


def test_your_land_is_blue_and_his_is_red():
    player = playing(after_the_opening("map"), (120, 40))
    bg = player.app.console.bg.astype(int)
    (x, y), (castle, level) = player.cell("@"), player.cell("#")
    ours, theirs = bg[y - 1, x - 1], bg[level + 1, castle - 1]
    assert ours[2] > ours[0] and theirs[0] > theirs[2]


def test_groups_are_placed_faced_and_briefed_and_the_battle_begins_so():
    player, deployment = deploying()
    before = deployment.groups[3]
    player.press("4 left left t t t t b 5 p ! c enter :")
    player.type("hold")
    player.press("enter enter")
    setup = screen(player).battle.setup
    group = setup.sides[0].groups[3]
    assert group.at[0] < before.at[0] and group.at[1] == before.at[1]
    assert (group.facing, group.behaviour, group.plan) == (6, "guard", ("on horn charge", "hold"))


def test_a_group_is_dragged_but_never_out_of_its_ground():
    player, deployment = deploying((120, 40))
    lens, start = screen(player).state.camera.lens, deployment.groups[3].at
    player.cell = lens.on_screen
    player.drag(start, (start[0] - 10, start[1]))
    moved = deployment.groups[3].at
    assert abs(moved[0] - (start[0] - 10)) <= lens.scale
    player.drag(moved, (deployment.ground.width - 9, 9))
    assert "outside your ground" in player.text and deployment.groups[3].at == moved


def test_there_is_no_deployment_when_ambushed(monkeypatch):
    ambush = next(kind for kind in battle_types().values() if kind.ambushed)
    monkeypatch.setattr("command.campaign.campaign.battle_type", lambda _: ambush)
    player = playing(small())
    read_on(player)
    assert showing(player) == "CampaignBattle"


def fuzz(seed, events):
    """Returns the kinds of screen that were visited."""
    rng, visited, player = random.Random(seed), set(), at_title()
    phases = ["assignment", "map", "assignment", "summary", "opening"]
    for number in range(events):
        if len(player.app.stack) < 2 or number % 100 == 0:
            phase = phases[number // 100 % len(phases)]
            campaign = small() if phase == "opening" else after_the_opening(phase)
            player.app.stack[:] = [
                *at_title().app.stack,
                CampaignFlow(campaign, player.launcher).screen(),
            ]
        if rng.random() < 0.02:
            player.app.resize((rng.randint(76, 150), rng.randint(22, 50)))
        event = random_event(rng, player.app.console)
        if event == Key("enter") and showing(player) == "CouncilScreen" and rng.random() < 0.8:
            continue
        player.send(Key(rng.choice("#+?")) if rng.random() < 0.02 else event)
        visited.update(type(screen).__name__ for screen in player.app.stack[-1:])
        drawn = set(map(chr, set(player.app.console.ch.ravel().tolist())))
        assert {char for char in drawn if ord(char) not in font.bitmaps()} <= {"剣"}
    return visited


def test_random_keys_clicks_and_resizes_never_crash():
    wanted = {
        "StoryScreen",
        "SummaryScreen",
        "AssignmentScreen",
        "MapScreen",
        "CouncilScreen",
        "Menu",
    }
    assert fuzz(1, 600) >= wanted
