"""The terminal back end, through a pseudo-terminal."""

import signal
import sys

import pytest

from command.battle.battle import Battle

pytest.importorskip("termios", reason="pseudo-terminals need a Unix")

from tests.ui.pseudo_terminal import ALTERNATE_SCREEN, MOUSE, Session  # noqa: E402

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux goes by XDG_DATA_HOME")


@pytest.fixture
def start(tmp_path):
    sessions = []

    def started(*arguments, **variables):
        sessions.append(
            Session(arguments or ("tests.ui.staged_game", "any"), tmp_path, **variables)
        )
        return sessions[-1]

    yield started
    for session in sessions:
        session.end()


def test_keys_mouse_and_resizing_work_and_a_pause_is_silent(start):
    game = start()
    game.expect("[?] help")
    assert all(game.screen.modes[mode] for mode in (ALTERNATE_SCREEN, *MOUSE))
    game.send("2fb")
    game.expect("centre: form box")
    game.send("\x1b[<0;78;6M\x1b[<0;78;6md")
    game.expect("left: hold")
    game.send("\x1b")
    game.expect("To all")
    while game.read(0.3):
        pass
    assert game.read(0.6) == ""
    game.resize(60, 20)
    game.expect("Too small")
    game.resize(80, 24)
    game.expect("[?] help")
    game.send("qq")
    assert game.finish() == 0


@pytest.mark.parametrize("how", ["\x03", signal.SIGTERM, signal.SIGHUP])
def test_an_interruption_restores_the_terminal_and_keeps_the_battle(start, tmp_path, how):
    game = start()
    game.expect("PAUSED")
    game.send("d")
    game.expect("all: hold")
    if isinstance(how, str):
        game.send(how)
    else:
        game.process.send_signal(how)
    assert game.finish() == (130 if isinstance(how, str) else 128 + how)
    if sys.platform == "linux":
        assert [path.name for path in tmp_path.rglob("*.save")] == ["staged-autosave.save"]


@on_linux
def test_a_crash_restores_the_terminal_and_leaves_a_rescue_save_and_a_report(start, tmp_path):
    game = start()
    game.expect("PAUSED")
    game.send("d\x1b[15~")
    assert game.finish() == 1
    told = game.written.rpartition(f"[?{ALTERNATE_SCREEN}l")[2]
    (save,), (report,) = tmp_path.rglob("*.save"), tmp_path.rglob("crash-*.txt")
    assert save.name == "staged-rescue.save"
    assert all(str(each) in told for each in ("a staged crash", save, report))
    assert "Traceback" not in told
    assert "Traceback" in report.read_text() and "Key(name='f5')" in report.read_text()


@on_linux
def test_what_could_not_be_saved_on_a_signal_is_told_afterwards(start, tmp_path):
    (tmp_path / "command-battle").write_text("in the way")
    game = start()
    game.expect("PAUSED")
    game.send("d")
    game.expect("all: hold")
    game.process.terminate()
    assert game.finish() == 128 + signal.SIGTERM
    assert "Not saved" in game.written.rpartition(f"[?{ALTERNATE_SCREEN}l")[2]


@on_linux
def test_a_closed_terminal_saves_the_tutorial_and_the_title_resumes_it(start, tmp_path):
    game = start("command.cli")
    game.expect("► t  Tutorial")
    game.send("\r")
    game.expect("1 of 7", patience=600)  # the kernels may have to be compiled
    game.send("m\r>>>")
    game.expect("2 of 7")
    assert game.hang_up() == 128 + signal.SIGHUP
    (save,) = tmp_path.rglob("*.save")
    assert Battle.load(save).time > 5 and not list(tmp_path.rglob("crash-*"))
    game = start("command.cli")
    game.expect("Resume")
    game.send("r\r")
    game.expect("2 of 7")


def test_no_color_and_an_ascii_locale_are_obeyed(start):
    game = start(NO_COLOR="1", PYTHONIOENCODING="ascii")
    game.expect("[?] help")
    assert game.written.isascii() and "38;" not in game.written and "48;" not in game.written
