import re

import pytest
from prompt_toolkit.input.vt100_parser import Vt100Parser

from command.ui.backends.ansi import Renderer, detect_colours
from command.ui.backends.terminal import translate
from command.ui.screen import Key, Mouse
from tests.ui.emulator import Emulator


@pytest.mark.parametrize(
    ("environ", "colours"),
    [
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, "truecolour"),
        ({"TERM": "tmux-256color", "NO_COLOR": ""}, "256"),
        ({"TERM": "linux"}, "16"),
        ({"COLORTERM": "truecolor", "NO_COLOR": "1"}, "none"),
    ],
)
def test_colours_follow_the_environment(environ, colours):
    assert detect_colours(environ) == colours


@pytest.mark.parametrize(
    ("colours", "allowed"),
    [
        ("truecolour", r"0|[34]8;2;\d+;\d+;\d+"),
        ("256", r"0|[34]8;5;\d+"),
        ("16", r"0|[349][0-7]"),
        ("none", r"0|7|27|22(;[12])?"),
    ],
)
def test_only_changes_are_written_and_they_add_up_to_the_screen(player, colours, allowed):
    renderer, terminal = Renderer(colours), Emulator(120, 40)
    sizes = []
    for keys in ("", "", "space", "2 z f", "b ?"):
        player.press(keys)
        codes = renderer.render(player.app.console)
        terminal.feed(codes)
        sizes.append(len(codes))
        # With few colours, the ground's texture may be dropped or give way to a shade.
        texture = {"truecolour": "^$", "256": "[░▒.,'\"·]"}.get(colours, "░")
        assert re.sub(texture, " ", terminal.text) == re.sub(texture, " ", player.text)
        assert all(re.fullmatch(allowed, pen) for pen in re.findall(r"\x1b\[([\d;]*)m", codes))
    assert sizes[1] == 0 < sizes[2] < sizes[0] / 5


def test_ascii_only_has_a_stand_in_for_every_glyph(player):
    for keys in ("", "2 a e", "z + o", "esc ?", "esc q t"):
        player.press(keys)
        codes = Renderer("16", ascii_only=True).render(player.app.console)
        assert codes.isascii() and codes.count("?") == player.text.count("?")


@pytest.mark.parametrize(
    ("sent", "events"),
    [
        ("é \r\x7f", [Key("é"), Key("space"), Key("enter"), Key("backspace")]),
        ("\x1b[A\x1b[1;2C\x1b[Z", [Key("up"), Key("shift+right"), Key("shift+tab")]),
        ("\x1b\x03", [Key("esc"), Key("ctrl+c")]),
        ("\x1b[<2;250;3M", [Mouse("press", (249, 2), "right")]),
        ("\x1b[<32;5;3M\x1b[<0;5;3m", [Mouse("move", (4, 2)), Mouse("release", (4, 2), "left")]),
        ("\x1b[<64;1;1M", [Mouse("wheel up", (0, 0))]),
    ],
)
def test_terminal_input_becomes_events(sent, events):
    presses = []
    Vt100Parser(presses.append).feed_and_flush(sent)
    assert [event for press in presses for event in translate(press)] == events
