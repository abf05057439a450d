"""A server on the loopback address: who gets in, what is refused, and a whole battle by OpenSSH."""

import asyncio
import json
import os
import shlex
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress

import asyncssh
import pytest

from command import InputError
from command.ui.hosting import guest, server
from command.ui.hosting.host import Host
from command.ui.hosting.line import MOST_COLUMNS, MOST_ROWS
from command.ui.hosting.table import Table
from command.ui.storage.folders import data_folder
from tests.ui.hosting.test_table import field

DROPPED = (asyncssh.Error, OSError)


@pytest.fixture
def host():
    news, stop = [], threading.Event()
    host = Host(Table(field(), guests=2), port=0, tell=news.append)

    def serve():
        while not stop.wait(host.turn()):
            pass

    (thread := threading.Thread(target=serve)).start()
    yield host
    stop.set()
    thread.join()
    host.close()
    assert not [line for line in news if "fault" in line]


def connect(host, user="red", password=None):
    details = host.details()
    password = details["seats"][user]["password"] if password is None else password
    options = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None}
    return asyncssh.connect(
        "127.0.0.1", details["port"], username=user, password=password, **options
    )


async def sit(connection, size=(100, 30), **options):
    return await connection.create_process(
        term_type="xterm-256color", term_size=size, encoding=None, **options
    )


async def until(holds):
    async with asyncio.timeout(30):
        while not holds():
            await asyncio.sleep(0.02)


def asynchronous(test):
    def run(host, monkeypatch):
        asyncio.run(asyncio.wait_for(test(host, monkeypatch), 60))

    return run


@asynchronous
async def test_only_a_seats_own_password_lets_anyone_in_and_guessing_is_cut_off(host, monkeypatch):
    blues = host.details()["seats"]["blue"]["password"]
    for user, password in (("red", blues), ("red", ""), ("root", ""), ("root", blues)):
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(host, user, password)
    (await connect(host)).close()
    monkeypatch.setattr(server, "MOST_FAILURES", 2)
    with pytest.raises(DROPPED):
        await connect(host)


@asynchronous
async def test_there_is_no_command_file_transfer_or_forwarding(host, monkeypatch):
    port = host.details()["port"]
    for attempt in (
        lambda c: c.run("id"),
        lambda c: c.run("id", term_type="xterm"),
        lambda c: c.start_sftp_client(),
        lambda c: c.open_connection("127.0.0.1", port),
        lambda c: c.forward_remote_port("127.0.0.1", 0, "127.0.0.1", port),
        lambda c: c.open_unix_connection(str(data_folder() / "socket")),
    ):
        async with connect(host) as connection:
            with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
                await attempt(connection)
    async with connect(host) as connection:
        assert "needs a terminal" in (await connection.run()).stdout
    assert not host.guests


@asynchronous
async def test_idle_logins_and_too_many_connections_are_dropped(host, monkeypatch):
    held = [await connect(host) for _ in range(server.MOST_LOGGING_IN)]
    with pytest.raises(DROPPED):
        await connect(host)
    for connection in held:
        connection.close()
    await until(lambda: not host._server.callers)
    monkeypatch.setattr(server, "LOGIN_SECONDS", 1)
    with suppress(*DROPPED):
        await (await connect(host)).wait_closed()
    await until(lambda: not host._server.callers)


@asynchronous
async def test_a_huge_terminal_is_limited_and_a_second_login_takes_the_seat(host, monkeypatch):
    first = await sit(await connect(host), (60_000, 60_000))
    await first.stdout.readuntil(b"\x1b[?2026l")
    console = next(iter(host.guests.values())).visit.app.console
    assert (console.width, console.height) == (MOST_COLUMNS, MOST_ROWS)
    second = await sit(await connect(host))
    assert b"taken up from another terminal" in await first.stdout.read()
    second.stdin.write(b"\x03")
    assert b"Farewell" in await second.stdout.read() and not host.guests


@asynchronous
async def test_a_flood_and_a_guest_who_stops_reading_are_dropped(host, monkeypatch):
    monkeypatch.setattr(guest, "DEAF_SECONDS", 0.5)
    flooder = await sit(await connect(host))
    await until(lambda: host.guests)
    flooder.stdin.write(b"+" * 500_000)
    await until(lambda: not host.guests)
    deaf = await sit(await connect(host), (240, 80), window=1024)
    deaf.channel.pause_reading()
    await until(lambda: host.guests)
    for _ in range(100):
        with suppress(*DROPPED):
            deaf.stdin.write(b"\x0c")  # asks for the whole screen again
        await asyncio.sleep(0.1)
        if not host.guests:
            break
    assert not host.guests


@asynchronous
async def test_a_connection_has_three_tries_and_the_server_a_most(host, monkeypatch):
    guesses = iter(["a", "b", "c", host.details()["seats"]["red"]["password"]])

    class Guesser(asyncssh.SSHClient):
        def password_auth_requested(self):
            return next(guesses, None)

    options = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None}
    address = "127.0.0.1", host.details()["port"]
    with pytest.raises(DROPPED):
        await asyncssh.create_connection(Guesser, *address, username="red", **options)
    assert next(guesses, None) is None
    await until(lambda: not host._server.callers)
    monkeypatch.setattr(server, "MOST_CONNECTIONS", 1)
    async with connect(host):
        with pytest.raises(DROPPED):
            await connect(host, "blue")


@asynchronous
async def test_a_guest_can_resize_and_click(host, monkeypatch):
    screen = await sit(await connect(host))
    await screen.stdout.readuntil(b"\x1b[?2026l")
    visit = next(iter(host.guests.values())).visit
    screen.change_terminal_size(90, 26)
    await until(lambda: visit.app.console.height == 26)
    screen.stdin.write(b"\x1b[<0;4;26M\x1b[<0;4;26m")  # on "[enter] take command"
    await until(lambda: visit.seat.ready)


def test_the_key_is_kept_the_passwords_are_not_and_a_busy_port_is_named(host):
    other = Host(Table(field(), guests=2), port=0)
    other.close()
    assert other.details()["fingerprint"] == host.details()["fingerprint"]
    assert other.details()["seats"] != host.details()["seats"]
    assert (data_folder() / "host_key").stat().st_mode & 0o077 == 0
    assert host._server._acceptor.get_addresses()[0][0] == "127.0.0.1"
    with pytest.raises(InputError, match="cannot listen"):
        Host(Table(field()), port=host.details()["port"])


@pytest.mark.skipif(not (shutil.which("ssh") and shutil.which("tmux")), reason="needs ssh and tmux")
def test_two_guests_fight_a_whole_battle_with_openssh(tmp_path):
    program = [sys.executable, "-m", "command"]
    serving = subprocess.Popen(
        [*program, "host", "puzzle-1", "--guests", "2", "--port", "0", "--json"],
        stdout=subprocess.PIPE,
        env=os.environ | {"XDG_DATA_HOME": str(tmp_path)},
    )

    def tmux(*words):
        command = ["tmux", "-u", "-S", tmp_path / "tmux", "-f", "/dev/null", *words]
        return subprocess.run(command, capture_output=True, text=True).stdout

    def answer(side, words, *keys):
        deadline = time.monotonic() + 90
        while words not in (screen := tmux("capture-pane", "-p", "-t", f"{side}:")):
            assert time.monotonic() < deadline, screen
            time.sleep(0.1)
        tmux("send-keys", "-t", f"{side}:", *keys)

    try:
        details = json.loads(serving.stdout.readline())
        for side, seat in details["seats"].items():
            known = shlex.quote(f"UserKnownHostsFile={tmp_path / side}")
            ssh = f"ssh -F /dev/null -o {known} -o PubkeyAuthentication=no -p {details['port']}"
            tmux(
                "new", "-d", "-s", side, "-x", "100", "-y", "30", f"{ssh} {seat['user']}@127.0.0.1"
            )
            answer(side, details["fingerprint"], "yes", "Enter")
            answer(side, "assword", seat["password"], "Enter")
            answer(side, "Council", "Enter")
        for side in details["seats"]:
            answer(side, "riders", ":", "all: charge", "Enter", ">>>>>>")
        for side in details["seats"]:
            answer(side, "see the outcome", "Enter")
            answer(side, "gave up", "r")
            answer(side, "seek", "q")
            answer(side, "gave up", "q")
        assert serving.wait(30) == 0
    finally:
        serving.kill()
        serving.communicate()
        tmux("kill-server")
    verified = subprocess.run([*program, "replay", *tmp_path.rglob("*.replay"), "--verify"])
    assert verified.returncode == 0
