"""Fuzzes the parsers until each has had its CPU time, which adds up over runs.

    python -m benchmarks.fuzz FOLDER [--only NAME...] [--minutes 10]
    python -m benchmarks.fuzz FOLDER --totals
    python -m benchmarks.fuzz FOLDER --retry      # the faults' inputs again, dropping those mended

FOLDER keeps the totals, and one input and traceback for each kind of fault. Parsers take turns, in
processes of their own, with bounds checks on and 2 GB of memory. Exits 1 if a fault stands.
"""

import argparse
import json
import os
import resource
import signal
import subprocess
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

TURN_SECONDS = 100  # starting a turn costs several
SLOW_SECONDS = 10  # for one input, and all that is done with it once it is accepted
MEMORY = 2 << 30


class TooSlow(BaseException):
    pass


def totals(folder: Path, name: str) -> Counter[str]:
    log, total = folder / f"{name}.jsonl", Counter[str]()
    for line in log.read_text().splitlines() if log.exists() else ():
        total.update(json.loads(line))
    return total


def log(folder: Path, name: str, **counts: float) -> None:
    with (folder / f"{name}.jsonl").open("a") as file:
        print(json.dumps(counts), file=file)


def keep_fault(folder: Path, name: str, kind: str, data: bytes, report: str) -> None:
    path = folder / "faults" / f"{name}-{kind}.input"
    if not path.exists():
        path.write_bytes(data)
        path.with_suffix(".txt").write_text(report, errors="backslashreplace")
        print(f"fault: {path.stem}", flush=True)


def confine() -> None:
    def interrupt(*_: object) -> None:
        raise TooSlow

    signal.signal(signal.SIGVTALRM, interrupt)
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # A kernel that loops never sees the alarm, and is ended by this.
    most = int(time.process_time()) + TURN_SECONDS + 3 * SLOW_SECONDS
    resource.setrlimit(resource.RLIMIT_CPU, (most, most))


def take_turn(folder: Path, name: str, scratch: Path) -> None:
    from benchmarks.fuzz.search import Search, kind_of_fault
    from benchmarks.fuzz.targets import TARGETS
    from command.battle.warmup import compile_kernels

    compile_kernels()
    search = Search(TARGETS[name](scratch), f"{name} {totals(folder, name)['turns']}")
    confine()
    started, counts = time.process_time(), Counter(turns=1)
    for data in search.inputs():
        (scratch / "input").write_bytes(data)
        signal.setitimer(signal.ITIMER_VIRTUAL, SLOW_SECONDS)
        try:
            counts["accepted"] += search.attempt(data)
        except (Exception, TooSlow) as error:
            counts["faults"] += 1
            keep_fault(folder, name, kind_of_fault(error), data, traceback.format_exc())
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        counts["inputs"] += 1
        if (seconds := time.process_time() - started) >= TURN_SECONDS:
            break
    log(folder, name, seconds=seconds, **counts)


def supervise_turn(folder: Path, name: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        line = [sys.executable, "-m", "benchmarks.fuzz", str(folder), "--turn", name, scratch]
        if status := subprocess.run(line, check=False).returncode:
            if not (last := Path(scratch, "input")).exists():
                sys.exit(f"The fuzzer of {name} could not start.")
            keep_fault(folder, name, f"died{status}", last.read_bytes(), f"Status {status}.")
            log(folder, name, turns=1, faults=1)


def retry(folder: Path, name: str) -> None:
    from benchmarks.fuzz.search import Search, kind_of_fault
    from benchmarks.fuzz.targets import TARGETS

    for path in sorted(folder.glob(f"faults/{name}-*.input")):
        with tempfile.TemporaryDirectory() as scratch:
            try:
                Search(TARGETS[name](Path(scratch)), 0).attempt(path.read_bytes())
            except Exception as error:
                print(f"{path.stem} stands: {kind_of_fault(error)}: {str(error)[:100]!r}")
            else:
                path.with_suffix(".txt").rename(path.with_suffix(".mended"))
                path.unlink()


def report(folder: Path, names: list[str]) -> None:
    print("| Parser | CPU minutes | Inputs | Accepted | Kinds of fault mended | Standing |")
    print("|---|---|---|---|---|---|")
    for name in names:
        total = totals(folder, name)
        kinds = [len([*folder.glob(f"faults/{name}-*.{end}")]) for end in ("mended", "input")]
        counts = " | ".join(f"{n:,}" for n in (total["inputs"], total["accepted"], *kinds))
        print(f"| {name} | {total['seconds'] / 60:.1f} | {counts} |")


def main() -> None:
    os.environ |= {"NUMBA_BOUNDSCHECK": "1", "OPENBLAS_NUM_THREADS": "1"}
    from benchmarks.fuzz.targets import TARGETS

    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", choices=TARGETS, default=list(TARGETS))
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--totals", action="store_true")
    parser.add_argument("--retry", action="store_true")
    parser.add_argument("--turn", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    folder = options.folder
    (folder / "faults").mkdir(parents=True, exist_ok=True)
    if options.turn:
        return take_turn(folder, options.turn[0], Path(options.turn[1]))
    for name in options.only if options.retry else ():
        retry(folder, name)
    while not (options.totals or options.retry):
        seconds, name = min((totals(folder, name)["seconds"], name) for name in options.only)
        if seconds >= 60 * options.minutes:
            break
        supervise_turn(folder, name)
    report(folder, options.only)
    sys.exit(any(folder.glob("faults/*.input")))


if __name__ == "__main__":
    main()
