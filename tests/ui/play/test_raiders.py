"""The warlord on the battle screen."""

from command import Battle
from command.ui.field.raiders import MARKER
from command.ui.play.look import describe
from tests.battle.raiders.test_warlord import carry_him_to, desert_him, summoned
from tests.ui.staged import Player


def shown(battle):
    """The screen that a player would now have."""
    player = Player(battle)
    return player, player.state


def marker_colours(player):
    console = player.app.console
    return {tuple(colour) for colour in console.bg[console.ch == ord(MARKER)].tolist()}


def test_nothing_is_shown_of_him_until_he_is_known_of():
    player, _ = shown(summoned({"warlord.horns_m": 0}))
    assert "arlord" not in player.text and "our baggage" in player.text


def test_a_notice_a_countdown_a_jump_key_and_a_look():
    battle = Battle.from_scenario("warlord-escapes")
    battle.advance(10)
    carry_him_to(battle, (330, 190))
    battle.advance(1)
    player, state = shown(battle)
    assert "Break his escort" in player.text and "Warlord leaves in 01:59" in player.text
    player.press("z p")
    at = state.view.raiders.warlord.at
    assert state.camera.lens.area.holds(state.camera.lens.on_screen(at)) and not state.camera.widest
    assert player.text.count(MARKER) == 2  # on the map and the minimap
    words = describe(state.view, state.setup.rules, (*at, *at))
    assert "the warlord: 7 horses and 10 spears, 01:59 left" in words


def test_his_marker_dims_when_stale_and_his_escape_is_told():
    battle = summoned({"warlord.stay_s": 60})
    desert_him(battle)
    carry_him_to(battle, (250, 100))
    battle.advance(1)
    (bright,) = marker_colours(shown(battle)[0])
    carry_him_to(battle, (650, 100))
    battle.advance(30)
    player, _ = shown(battle)
    (dim,) = marker_colours(player)
    assert sum(dim) < sum(bright) / 2 and "warlord, 30 s ago" in player.text
    assert "Break his escort" not in player.text
    battle.advance(31)
    player, _ = shown(battle)
    assert "slipped away, and his ransom with him." in player.text and not marker_colours(player)
