"""The shared clock, the seats, and what each is shown."""

import numpy as np
import pytest

from command import Battle, InputError
from command.recording.recording import read_recording
from command.recording.rerun import Rerun
from command.scenario.files.loading import load_scenario
from command.ui.hosting.guest import GuestSettings, Keyboard
from command.ui.hosting.table import PAUSE_SECONDS, WAIT_SECONDS, Table
from command.ui.hosting.visit import Visit
from command.ui.screen import Key, Mouse, Tick
from command.ui.storage.recordings import list_recordings
from command.ui.storage.saves import list_saves
from command.ui.storage.settings import settings_path
from tests.small import EAST, blue, group, red


def field(*more_red):
    sides = [
        blue((20, 50), group("foot", "spearman", 60, (40, 50))),
        red((130, 50), group("mob", "peasant", 50, (110, 50), "west"), *more_red),
    ]
    rules = {"sight.range_m": 120}
    return load_scenario({"map": {"width": 480, "height": 96}, "side": sides, "rules": rules})


def press(visit, keys):
    for key in keys.split():
        visit.send(Key(key))


def text(visit):
    visit.send(Tick(0.1))
    return "\n".join("".join(map(chr, row)) for row in visit.draw((100, 30)).ch.tolist())


def run(table, seconds):
    for _ in range(round(seconds * 10)):
        table.run(0.1)


def sat(source=None):
    table = Table(source or field(), guests=2)
    return table, *(Visit(table, seat, GuestSettings()) for seat in table.seats)


def begun(source=None):
    table, one, other = sat(source)
    for visit in (one, other):
        press(visit, "enter")
    table.run(0)
    return table, one, other


def test_the_battle_begins_when_all_are_ready_with_what_each_decided():
    table, one, other = sat()
    press(one, "1 t enter")
    assert one.seat.ready
    press(other, ": h o l d enter")
    run(table, 1)
    assert table.battle is None and "Red: making ready" in text(one)
    press(other, "enter")
    run(table, 1)
    ours, theirs = table.battle.setup.sides
    assert ours.groups[0].facing != EAST and theirs.groups[0].plan and table.battle.time > 0


def test_it_runs_at_the_slowest_speed_that_anyone_asks_for():
    table, one, other = begun()
    press(one, "> > >")
    press(other, ">")
    run(table, 2)
    assert table.battle.time == pytest.approx(4, abs=0.25)
    assert "[n]ext" not in text(other) and "You ask for 8×, and another for 2×" in text(one)


def test_a_pause_is_its_makers_to_end_and_is_paid_for_from_his_allowance():
    table, one, other = begun()
    press(one, "space")
    press(other, "space")
    run(table, PAUSE_SECONDS - 1)
    assert table.battle.time == 0 and "Blue has paused, with 1 s" in text(other)
    run(table, 3)
    press(one, "space")
    assert table.battle.time > 1 and "used all your pausing" in text(one)
    press(other, "space")
    assert table.held_by is other.seat


def test_news_menus_and_half_given_orders_do_not_move_the_clock():
    table, one, other = begun()
    one.settings.pause_on_contact = True
    table.battle.order("blue", "all: charge")
    press(one, "> > n a")
    press(other, "> > esc")
    for _ in range(150):
        table.run(0.1)
        one.send(Tick(0.1))
    assert any(event.kind == "contact" for event in table.battle.view("blue").events)
    assert table.held_by is None and table.speed == 4


def test_a_general_takes_over_from_a_guest_who_drops_until_he_is_back_and_it_verifies():
    table, one, other = begun()
    table.leave(other.seat)
    run(table, WAIT_SECONDS - 1)
    assert table.battle.time == 0 and "Red has dropped" in text(one)
    run(table, 6)
    assert table.battle.time > 3 and list(table.battle.generals()) == ["red"]
    back = Visit(table, other.seat, GuestSettings())
    press(back, "c enter")
    run(table, 3)
    assert not table.battle.generals()
    press(back, "q g y")
    run(table, 1)
    press(one, "enter")
    assert "V I C T O R Y" in text(one) and "fight again" not in text(one)
    rerun = Rerun(read_recording(*list_recordings()))
    rerun.finish()
    assert rerun.battle.hash == table.battle.hash


def test_twins_that_differ_out_of_a_guests_sight_draw_him_the_same_screens():
    hidden = (group("far", "knight", 30, (450, 50)), group("far", "archer", 90, (440, 30)))
    twins = [sat(field(each)) for each in hidden]
    for keys in ("", "r", "esc i", "esc enter", "c enter", "i", "b", "esc", *[""] * 8):
        for table, ours, theirs in twins:
            press(ours, keys)
            press(theirs, "enter" * keys.endswith("enter"))
            run(table, 3)
            ours.send(Tick(0.1))
        one, other = (ours.draw((120, 40)).rgba for _, ours, _ in twins)
        assert np.array_equal(one, other), keys
    assert twins[0][0].battle.time > 30


def test_a_guest_cannot_save_or_change_the_hosts_options_or_branch_a_replay():
    table, guest, _ = begun()
    press(guest, "esc")
    assert "Save" not in text(guest)
    press(guest, "o 9 esc esc")
    with pytest.raises(InputError, match="only the host"):
        guest.app.stack[-1].state.save()
    run(table, 3)
    press(guest, "esc g y")
    guest.send(Tick(0.1))
    press(guest, "r c enter")
    assert type(guest.app.stack[-1]).__name__ == "ReplayScreen"
    assert guest.settings.colour_blind and not settings_path().exists() and not list_saves()


def test_a_saved_table_is_served_again():
    table, *_ = begun()
    run(table, 5)
    again, *_ = begun(Battle.load(table.keep()))
    assert again.battle.time == table.battle.time
    assert [side.general for side in again.battle.setup.sides] == ["player"] * 2


def test_sides_with_no_seat_and_seats_left_empty_go_to_generals():
    table = Table.open("four-corners", guests=2)
    host = Visit(table, table.seats[0], GuestSettings(), ["Password: secret"])
    guest = Visit(table, table.seats[1], GuestSettings())
    assert "secret" in text(host)
    press(guest, "enter g")
    assert table.battle is None and "secret" not in text(guest)
    press(host, "enter enter g")
    assert list(table.battle.generals()) == ["green", "yellow"]


def test_keys_are_read_across_packets_and_control_codes_are_never_text():
    keyboard = Keyboard()
    assert keyboard.read(b"a\x1b[<0;3", 1) == [Key("a")]
    assert keyboard.read(b";4M\x1b[A\xc3", 1) == [Mouse("press", (2, 3), "left"), Key("up")]
    assert keyboard.read(b"\xa9\x1b", 1) == [Key("é")] and keyboard.read(b"", 2) == [Key("esc")]
    for event in keyboard.read(np.random.default_rng(0).bytes(20_000), 3):
        assert not isinstance(event, Key) or event.name.isprintable()
