"""Measures recordings: python -m benchmarks.recording.recordings cost | verify [--count N].

`cost` fights ten minutes of first-blood twice over, a second of each in turn, with and without
recording, and then seeks at random. Times are processor time. `verify` records varied battles,
and has a new process read, report on and re-simulate each.
"""

import argparse
import multiprocessing
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count, cycle
from pathlib import Path
from typing import TypeVar

from command.base.errors import InputError
from command.battle.battle import Battle
from command.battle.warmup import compile_kernels
from command.campaign.campaign import Campaign
from command.recording.analysis.reasons import reasons
from command.recording.analysis.timeline import Chronicle
from command.recording.analysis.tracing import Trace
from command.recording.recorder import Recorder
from command.recording.recording import read_recording
from command.recording.rerun import Rerun
from command.scenario.files.loading import load_scenario, parse_scenario, shipped_scenarios
from command.scenario.setup import Setup
from command.terrain.generate import KINDS
from command.trials.tournaments.scenarios import Contender, Match, scenario_text
from command.ui.app import App
from command.ui.replay.screen import ReplayScreen
from command.ui.storage.settings import Settings

Result = TypeVar("Result")

SECONDS, SEEKS, SIZE = 600, 40, (200, 60)
MAN_SECONDS = 400_000  # that each varied battle runs for, so that large ones are cut short
VERBS = ("charge", "hold", "advance east", "form box", "withdraw", "rally", "split 5 as few")
WAYS = ("", "", " by horn", " by messenger")


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def cost(folder: Path) -> bool:
    setup, path = load_scenario("first-blood", auto=True), folder / "battle.replay"
    Recorder(Battle(setup)).recording()  # loads what is loaded once
    plain, recorded = Battle(setup), Battle(setup)
    recorder, ends = timed(lambda: Recorder(recorded))
    spent = {plain: 0.0, recorded: 0.0}
    for _ in range(SECONDS):
        for battle in spent:
            spent[battle] += timed(lambda battle=battle: battle.advance(1))[1]
    ends += timed(lambda: recorder.write(path))[1]
    slowdown, megabytes = (spent[recorded] + ends) / spent[plain] - 1, path.stat().st_size / 1e6
    print(f"{len(plain.soldiers()):,} people for {plain.time:.0f} s: {megabytes:.1f} MB")
    print(f"{spent[plain]:.2f} s plain; {spent[recorded]:.2f} s recorded, and {ends:.2f} s more")
    print(
        f"  to begin and to write: {slowdown:.1%} slower. Same hash: {plain.hash == recorded.hash}"
    )
    return seek(path) < 1 and slowdown < 0.15 and megabytes <= 10 and plain.hash == recorded.hash


def seek(path: Path) -> float:
    """The longest time from asking for a moment to having it drawn, believed beside true."""
    screen, opening = timed(lambda: ReplayScreen(read_recording(path), Settings()))
    app, dice, seeks = App([screen], SIZE), random.Random(0), []
    for _ in range(SEEKS):
        screen.viewer.go_to(dice.uniform(screen.viewer.first, screen.viewer.last))
        seeks.append(timed(app.draw)[1])
    median, longest = statistics.median(seeks) * 1000, max(seeks) * 1000
    print(f"Opens in {opening:.2f} s. Seeks in {median:.0f} ms, and at most {longest:.0f} ms")
    return max(seeks)


def varied_setups() -> Iterator[Setup]:
    """Every shipped scenario; and then generated battles, with a campaign's for each fourth."""
    for scenario in shipped_scenarios():
        yield load_scenario(scenario.path)
    for seed, ground in zip(count(), cycle(KINDS)):
        if seed % 4 == 3:
            campaign = Campaign.begin(seed)
            campaign.choose(campaign.choices()[0])
            yield campaign.setup()
        else:
            generals = Contender(str(1 + seed % 5)), Contender(("charge", "3")[seed % 2])
            match = Match(generals, ground, seed, False, soldiers=200 + seed * 37 % 900)
            yield parse_scenario(scenario_text(match), ".", None)


def record(setup: Setup, seed: int, path: Path) -> None:
    """Orders come from outside at odd ticks. Some begin from a save, and some change hands."""
    dice, men = random.Random(seed), sum(g.count for side in setup.sides for g in side.groups)
    battle = Battle(replace(setup, duration=min(setup.duration, max(120, MAN_SECONDS // men))))
    if seed % 3 == 1:
        battle.advance(dice.uniform(1, battle.setup.duration / 3))
        battle.save(path)
        battle = Battle.load(path)
        if seed % 2:
            battle.hand_over({setup.sides[0].name: "ai", setup.sides[-1].name: "player"})
    recorder, side = Recorder(battle), setup.sides[0]
    while not battle.over:
        who = dice.choice(["all", *(group.name for group in side.groups)])
        with suppress(InputError):
            battle.order(side.name, f"{who}: {dice.choice(VERBS)}{dice.choice(WAYS)}")
        battle.advance(dice.uniform(0, 60))
    recorder.write(path)


def check(path: Path) -> str | None:
    recording = read_recording(path)
    reasons(Chronicle(recording))
    for order in recording.annals.orders[::5]:
        Trace(recording, order)
    rerun = Rerun(recording)
    rerun.finish()
    return rerun.difference and f"{path.name}, {recording.header.name}: {rerun.difference}"


def verify(folder: Path, many: int) -> bool:
    paths = [folder / f"{seed}.replay" for seed in range(many)]
    for seed, (path, setup) in enumerate(zip(paths, varied_setups(), strict=False)):
        record(setup, seed, path)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        failures = list(filter(None, pool.map(check, paths)))
    print(*failures, f"{many - len(failures)} of {many} verify", sep="\n")
    return not failures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["cost", "verify"])
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--keep", type=Path, help="a folder to leave the recordings in")
    options = parser.parse_args()
    compile_kernels()
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.keep or Path(temporary)
        met = cost(folder) if options.what == "cost" else verify(folder, options.count)
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
