"""What the cursor tells a commander who is making up his mind, and that it is true."""

import math

import numpy as np
import pytest

from command.orders.order import Advance
from command.terrain.ground import Ground
from command.ui.field.bowshot import EDGE, bowshots
from command.ui.play.look import describe, lie_of_the_land
from command.ui.play.ordering.marching import Marches
from command.ui.screen import Mouse
from tests.small import blue, group, red, start, status, until
from tests.ui.fought import field
from tests.ui.staged import Player

MUD, RIVER = [(";", 80, 0, 140, 119)], [("~", 110, 0, 118, 89)]


def marchers(troops="spearman", ground=(), **keys):
    side = blue((30, 20), group("men", troops, 30, (40, 30)))
    return start(side, size=(260, 120), ground=ground, **keys)


@pytest.mark.parametrize(
    ("troops", "ground", "verb"),
    [
        ("spearman", (), "advance"),
        ("spearman", (), "run"),
        ("horseman", (), "advance"),
        ("spearman", MUD, "advance"),
        ("horseman", MUD, "advance"),
        ("spearman", RIVER, "advance"),
    ],
)
def test_a_march_takes_about_as_long_as_he_is_told(troops, ground, verb):
    battle, step = marchers(troops, ground), Advance((200, 30), run=verb == "run")
    told = Marches(battle.setup.rules).of(
        battle.view("blue").ground, (40, 30), (200, 30), step, troops
    )
    battle.order("blue", f"men: {verb} to 200,30")
    took = until(battle, lambda: status(battle, 0) == "done", 400)
    assert told.seconds == pytest.approx(took, rel=0.2) and told.detour == (ground == RIVER)


def test_it_goes_by_the_map_that_he_has():
    ground, rules = [("~", 110, 0, 118, 119)], {"sight.survey_m": 40, "sight.range_m": 40}

    def seconds(battle):
        marches, known = Marches(battle.setup.rules), battle.view("blue").ground
        return marches.of(known, (40, 30), (200, 30), Advance(), "spearman").seconds

    assert seconds(marchers(ground=ground)) == math.inf
    assert seconds(marchers(ground=ground, rules=rules)) == seconds(marchers(rules=rules)) < 120


def test_aiming_and_each_waypoint_give_the_time(player):
    player.press("2")
    player.send(Mouse("move", player.cell((100, 60))))
    assert "~0:45 to get there" in field(player)
    player.press(";")
    player.click((100, 60))
    player.click((190, 60))
    assert "~0:45" in field(player) and "~1:45" in field(player)


def test_height_and_slope():
    ground = Ground.plain(100, 100)
    ground.elevation[:] = np.minimum(np.arange(100), 60)[::-1, None] * 1.25
    assert (
        lie_of_the_land(ground, (50, 59), (50, 99))
        == "grass, 5 m up (5 above you), rising north 1 in 8"
    )
    assert lie_of_the_land(ground, (50, 10), (50, 20)) == "grass, 8 m up"


@pytest.mark.parametrize("rain", [False, True])
def test_archers_reach_what_is_shown_to_be_in_bowshot_and_no_farther(rain):
    def shoots(metres):
        ours = blue((120, 10), group("bows", "archer", 40, (40, 40), depth=1))
        theirs = red((390, 70), group("foe", "peasant", 60, (40 + metres, 40), "west", depth=3))
        battle = start(
            ours, theirs, size=(400, 80), weather={"rain": rain}, rules={"sight.range_m": 500}
        )
        view = battle.view("blue")
        (shot,) = bowshots(view, battle.setup.rules, view.groups)
        battle.advance(30)
        return shot.covers(view, (40 + metres, 40)), bool(battle._state.w.now["loosed"])

    level = 126 if rain else 180
    assert shoots(level - 8) == (True, True) and shoots(level + 8) == (False, False)


def test_the_enemys_bowshot_is_shown_once_there_is_something_to_decide(player):
    assert EDGE not in field(player)
    player.press("2")
    assert EDGE in field(player) and "their bowshot" in field(player)
    player.send(Mouse("move", player.cell((130, 80))))
    assert "under the bows of enemy bows" in field(player)
    player.send(Mouse("move", player.cell((50, 150))))
    assert "under the bows" not in field(player)


def test_when_he_last_saw_the_ground_is_kept_with_the_battle(tmp_path):
    battle = marchers(rules={"sight.range_m": 60}, say=["me: move to 230,100"])
    battle.advance(60)
    battle.save(tmp_path / "a.save")
    resumed = type(battle).load(tmp_path / "a.save")
    for each in (battle, resumed):
        view, rules = each.view("blue"), each.setup.rules
        assert "seen 60 s ago" in describe(view, rules, (4, 4, 4, 4))
        assert "seen before the battle" in describe(view, rules, (4, 115, 4, 115))
    assert Player(resumed).text == Player(battle).text
