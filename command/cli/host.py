"""`host`: serves a battle over ssh."""

import json
import sys
import time
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from command.cli.options import Seed, Ui, argument, flag, option
from command.cli.printing.output import note, say

if TYPE_CHECKING:
    from command.ui.hosting.host import Host

_GUESTS = "Seats for guests. By default all but yours; with all, you only serve."
_BIND = "Where to listen. 0.0.0.0 lets other machines connect."


def host_command(
    scenario: Annotated[str, argument("SCENARIO", "A path, a name such as two-woods, or a save.")],
    port: Annotated[int, option("N", "0 takes any that is free.", min=0, max=65_535)] = 7722,
    bind: Annotated[str, option("ADDRESS", _BIND)] = "127.0.0.1",
    guests: Annotated[int | None, option("N", _GUESTS)] = None,
    as_json: Annotated[bool, flag("--json", "Print the port and the seats as JSON.")] = False,
    seed: Seed = None,
    ui: Ui = None,
) -> None:
    """Serve a battle to friends, who need nothing but ssh."""
    from command.cli.headless import compile_with_progress
    from command.ui.hosting.host import Host
    from command.ui.hosting.table import Table

    table = Table.open(scenario, guests, seed)
    compile_with_progress()
    plays = table.seats[0].is_host
    with closing(Host(table, bind, port, (lambda news: None) if plays else note)) as host:
        say(*([json.dumps(host.details())] if as_json else host.invitation()[1:]))
        sys.stdout.flush()
        raise typer.Exit(_play(host, ui) if plays else _serve(host))


def _play(host: "Host", ui: str | None) -> int:
    from command.ui.game import run_screens
    from command.ui.hosting.screen import HostScreen
    from command.ui.storage.settings import load_settings

    settings = load_settings()
    return run_screens([HostScreen(host, settings)], ui, settings)


def _serve(host: "Host") -> int:
    """Until the battle is over and all have left, or a signal comes."""
    from command.ui.game import noting_signals

    with noting_signals() as caught:
        while not caught and (host.guests or not host.table.over):
            time.sleep(host.turn())
    if path := host.table.keep():
        note(f"Saved as {path}. Host that file to go on.")
    return 128 + caught[0] if caught else 0
