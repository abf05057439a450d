"""How much faster a sweep is on two cores than on one. Run it on a quiet machine.

    python -m benchmarks.trials.sweep_cores [--scenario first-blood] [--seeds 8] [--rounds 3]

It times the whole command, with the start of its workers, and takes the two by turns.
"""

import argparse
import statistics
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def sweep(scenario: str, seeds: int, jobs: int) -> tuple[float, bytes]:
    options = ["--seeds", str(seeds), "--jobs", str(jobs), "--auto", "--restart", "--json"]
    command = [sys.executable, "-m", "command", "sweep", scenario, *options]
    started = time.perf_counter()
    result = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True)
    return time.perf_counter() - started, result.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", default="first-blood")
    parser.add_argument("--seeds", type=int, default=8)
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()

    sweep(given.scenario, 1, 1)  # so that compiling is not timed
    ratios = []
    for _ in range(given.rounds):
        (one, results), (two, same) = (sweep(given.scenario, given.seeds, jobs) for jobs in (1, 2))
        if results != same:
            sys.exit("One core and two gave different results.")
        ratios.append(one / two)
        print(f"one core {one:.1f} s, two cores {two:.1f} s: {one / two:.2f}x", flush=True)
    print(f"{given.scenario}, {given.seeds} seeds: median {statistics.median(ratios):.2f}x")


if __name__ == "__main__":
    main()
