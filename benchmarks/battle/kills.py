"""Kills a process in the middle of saving, and checks that the old or the new save loads.

python -m benchmarks.battle.kills [--kills 200]
"""

import argparse
import os
import random
import signal
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle
from pathlib import Path

from benchmarks.fuzz.samples import busy_battle
from command import Battle
from command.campaign.storage import saves
from command.campaign.storage.slots import previous_of
from tests.campaign.marches import at, fight, small

Write = Callable[[Path], object]


def kill_while_saving(
    writers: Sequence[Write], read: Callable[[Path], object], path: Path, kills: int
) -> Counter[str]:
    """The writers take turns without a pause, and each leaves something else to read."""
    dice, states, tally = random.Random(0), [], Counter[str]()
    started = time.perf_counter()
    for write in writers:
        write(path)
    round_trip = time.perf_counter() - started
    for write in writers:
        write(path)
        states.append(read(path))
    state = len(states) - 1
    for _ in range(kills):
        in_turn = [*writers[state + 1 :], *writers[: state + 1]]
        _save_until_killed(in_turn, path, dice.uniform(0, 2 * round_trip))
        before, state = state, states.index(read(path))
        tally["old" if state == before else "new"] += 1
    tally["half written"] = len(list(path.parent.glob(".saving-*")))
    return tally


def _save_until_killed(writers: Sequence[Write], path: Path, seconds: float) -> None:
    listening, ready = os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.write(ready, b".")
            for write in cycle(writers):
                write(path)
        finally:
            os._exit(1)
    os.read(listening, 1)
    time.sleep(seconds)
    os.kill(child, signal.SIGKILL)
    assert os.WIFSIGNALED(os.waitpid(child, 0)[1]), "the save failed by itself"
    os.close(listening), os.close(ready)


def kill_battle_saves(folder: Path, kills: int) -> Counter[str]:
    old, new = busy_battle(folder), busy_battle(folder)
    new.advance(5)
    return kill_while_saving(
        [old.save, new.save], lambda path: Battle.load(path).hash, folder / "a.save", kills
    )


def kill_campaign_saves(folder: Path, kills: int) -> Counter[str]:
    def read(path: Path) -> object:
        saves.load(previous_of(path))
        _, battle = saves.load(path)
        return battle and battle.hash

    campaign = at("open-field", small())
    writers = [partial(saves.save, campaign, battle=each) for each in (None, fight(campaign, 2))]
    return kill_while_saving(writers, read, folder / "a.campaign", kills)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--kills", type=int, default=200)
    kills = parser.parse_args().kills
    for trial in (kill_battle_saves, kill_campaign_saves):
        with tempfile.TemporaryDirectory() as folder:
            print(trial.__name__, "all loaded:", dict(trial(Path(folder), kills)), flush=True)


if __name__ == "__main__":
    main()
