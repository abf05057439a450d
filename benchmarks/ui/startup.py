"""Times the start of the game, on a pseudo-terminal: python -m benchmarks.ui.startup [--cold].

Each figure is the median wall time from starting the process, with the processor time used by then.
With --cold the kernels are compiled afresh, once, into a temporary cache. Linux only.
"""

import argparse
import os
import statistics
import tempfile
import time
from pathlib import Path

from command.battle.warmup import compile_kernels
from tests.ui.pseudo_terminal import Session

BATTLE = "play", "first-blood", "--ui", "terminal"
STARTS = {
    "--help": (("--help",), "Commands:"),
    "the title menu": ((), "Tutorial"),
    "first-blood's first frame": (BATTLE, "take command"),
}


def time_to(game: Session, words: str) -> tuple[float, float]:
    while words not in game.written:
        if not game.read(0.005) and game.process.poll() is not None:
            raise SystemExit(game.written[-2000:])
    return time.monotonic() - game.started, game.processor_seconds()


def show(name: str, times: list[tuple[float, float]]) -> None:
    wall, processor = (statistics.median(column) for column in zip(*times, strict=True))
    print(f"{name:<40} {wall:6.2f} s  ({processor:.2f} s of processor)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cold", action="store_true", help="time a first start ever too")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    compile_kernels()
    with tempfile.TemporaryDirectory() as folder:
        # As after an ordinary install, modules are not parsed again at every start.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = folder
        for name, (arguments, words) in STARTS.items():
            times = []
            for _ in range(1 + options.runs):
                with Session(("command", *arguments), Path(folder)) as game:
                    times.append(time_to(game, words))
            show(name, times[1:])
        if options.cold:
            with Session(("command",), Path(folder), COMMAND_CACHE_DIR=folder) as game:
                show("first start ever: the title menu", [time_to(game, "Tutorial")])
                game.send("f")
                show("first start ever: first-blood", [time_to(game, "take command")])


if __name__ == "__main__":
    main()
