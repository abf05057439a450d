"""Serves 16,000 men to two guests at 120×40 on the loopback address, and has them ask for 4×.

python -m benchmarks.ui.hosting
"""

import asyncio
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import asyncssh

from command import Battle

_SECONDS = 20


async def watch(port, seat):
    """Returns the bytes that came in each second."""
    options = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None}
    login = {"username": seat["user"], "password": seat["password"]}
    async with asyncssh.connect("127.0.0.1", port, **login, **options) as connection:
        terminal = {"term_type": "xterm-direct", "term_size": (120, 40), "encoding": None}
        screen = await connection.create_process(**terminal)
        screen.stdin.write(b"\r")
        await screen.stdout.readuntil(b"voice")
        screen.stdin.write(b">>")
        began, counts = time.monotonic(), [0] * (_SECONDS + 1)
        while (second := int(time.monotonic() - began)) < _SECONDS:
            counts[second] += len(await screen.stdout.read(1 << 16))
        return counts[:_SECONDS]


async def watch_all(details):
    return await asyncio.gather(*(watch(details["port"], s) for s in details["seats"].values()))


def main():
    with tempfile.TemporaryDirectory() as folder:
        battle = Battle.from_scenario("first-blood")
        battle.order("blue", "all: charge")
        while not any(group.activity == "fighting" for group in battle.view("blue").groups):
            battle.advance(5)
        battle.save(path := Path(folder, "melee.save"))
        command = [sys.executable, "-m", "command", "host", path, "--guests=2", "--port=0"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        environment = os.environ | {"XDG_DATA_HOME": folder}
        with subprocess.Popen([*command, "--json"], env=environment, **pipes) as host:
            try:
                counts = asyncio.run(watch_all(json.loads(host.stdout.readline())))
            finally:
                host.terminate()
            saved = re.search(r"Saved as (.*)\. Host", host.stderr.read())[1]
        print(f"{(Battle.load(saved).time - battle.time) / _SECONDS:.2f}× real time")
    for each in counts:
        print(f"{sum(each) / _SECONDS / 1000:.0f} kB a second, and at most {max(each) / 1000:.0f}")


if __name__ == "__main__":
    main()
