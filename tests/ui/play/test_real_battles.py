"""The screens over the real simulation."""

from dataclasses import replace

import pytest

from command.base.errors import InputError
from command.battle.battle import Battle
from command.scenario.files.library import shipped_scenarios
from command.scenario.files.loading import parse_scenario
from command.ui.campaign.flow import CampaignFlow
from command.ui.dialogs.loading import LoadingScreen
from command.ui.game import play
from command.ui.launch import setup_for
from command.ui.play.shipped import shipped_original
from command.ui.screen import Tick
from command.ui.storage.saves import list_saves, saves_folder
from tests.ui.campaign.playing import playing, small
from tests.ui.play.test_orders import BY_KEYS
from tests.ui.staged import SCENARIO, Player


def load(player):
    while isinstance(player.app.stack[-1], LoadingScreen) and "cannot start" not in player.text:
        player.send(Tick(0.05))
        player.launcher.warmup._thread.join()


def test_from_the_title_to_the_first_battle_and_back_by_a_save():
    player = Player(size=(80, 24))
    player.press("f")
    load(player)
    assert "First blood" in player.text and "Your 8,000" in player.text
    player.press("enter a enter space > >")
    player.wait(2)
    assert "answered" in player.text
    left = player.app.stack[-1].state.session.battle
    player.press("q t r enter")
    load(player)
    resumed = player.app.stack[-1].state.session.battle
    assert resumed is not left and resumed.hash == left.hash and resumed.time > 0


def test_the_other_side_can_be_led_from_the_menu():
    player = Player()
    player.press("b enter 2")
    load(player)
    assert "You lead red" in player.text
    sides = player.app.stack[-1].host.setup().sides
    assert [side.general for side in sides] == ["ai", "player"]


@pytest.mark.parametrize("keys", [keys for keys in BY_KEYS if " e 3" not in keys])
def test_the_battle_takes_what_the_keys_build(keys):
    player = Player(Battle(parse_scenario(SCENARIO)))
    player.press(keys)
    assert [order.say for order in player.state.view.orders] == [BY_KEYS[keys]]


def test_a_battle_is_played_to_its_end_screen():
    setup = parse_scenario(SCENARIO.replace("[map]", "duration = 20\n[map]"))
    player = Player(Battle(setup))
    player.press("space > > > > > >")
    while not player.battle.over:
        player.wait(0.1)
    player.press("enter")
    assert "gave up" in player.text and "1,340" in player.text


def test_a_damaged_save_is_explained():
    saves_folder().mkdir(parents=True)
    (saves_folder() / "torn.save").write_bytes(b"PK")
    player = Player()
    player.press("r enter")
    load(player)
    assert "cannot start" in player.text and list_saves()
    player.press("esc esc")
    assert "First battle" in player.text


def test_bad_input_is_refused_before_the_screen_is_taken():
    with pytest.raises(InputError, match="Did you mean 'first-blood'"):
        play("frist-blood")
    with pytest.raises(InputError, match="there is no terminal"):
        play("first-blood", ui="terminal")


def test_overlays_of_the_truth_are_for_drills_only():
    drill, battle = (
        Player(Battle.from_scenario("voice-box")),
        Player(Battle(parse_scenario(SCENARIO))),
    )
    for player in (drill, battle):
        player.press("i")
    assert "Clusters" in drill.text and "Clusters" not in battle.text


def test_a_played_battle_is_among_the_recordings():
    player = Player()
    player.press("t")
    load(player)
    player.press("m enter")
    player.wait(2)
    player.press("q t w")
    assert "Learning to command: unfinished" in player.text


def test_a_campaigns_battle_is_resumed_from_the_title_after_a_hang_up():
    player = playing(small())
    flow = CampaignFlow(small(), player.launcher)
    flow.march_on(flow.campaign.choices()[0].id)
    player.app.stack[1:] = [fight := flow.fight()]
    player.press("space")
    player.wait(1)
    player.app.close()
    player = Player()
    player.press("r")
    player.click("Campaign: ")
    load(player)
    assert player.app.stack[-1].battle.hash == fight.battle.hash and fight.battle.time > 0


def twin_of(name):
    """Another battle under the same title, with the same names for its sides and groups."""
    setup = setup_for(name)
    own, enemy = setup.sides
    fewer = tuple(replace(group, count=group.count - 1) for group in enemy.groups)
    return replace(setup, sides=(own, replace(enemy, groups=fewer)))


def opened(battle):
    player = Player()
    player.app.stack.append(player.launcher.screen_for(battle))
    player.press("i")
    return player.text


@pytest.mark.parametrize(("name", "sign"), [("voice-panic", "Clusters"), ("tutorial", "1 of 7")])
def test_a_drill_and_the_tutorial_are_known_by_their_contents_and_not_their_titles(
    name, sign, tmp_path
):
    for setup, shipped in ((setup_for(name, seed=77), True), (twin_of(name), False)):
        battle = Battle(setup)
        battle.advance(1)
        battle.save(tmp_path / "a.save")
        assert (sign in opened(battle)) == shipped
        assert (sign in opened(Battle.load(tmp_path / "a.save"))) == shipped


def test_every_drill_is_known_from_a_save_whoever_leads_it(tmp_path):
    for drill in (each for each in shipped_scenarios() if each.folder == "drills"):
        side = setup_for(drill.path).sides[-1].name
        Battle(setup_for(drill.path, side=side, level=2)).save(tmp_path / "a.save")
        assert shipped_original(Battle.load(tmp_path / "a.save").setup) == drill
