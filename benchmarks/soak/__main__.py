"""Fights random battles with bounds checks on, checks the invariants and counts the rules read.

    python -m benchmarks.soak LOG [--battles 5000] [--counts]

LOG keeps a line for each battle, and a later run goes on from it. Exits 1 if any battle failed.
It borrows from the tests, so it needs the `test` extra.
"""

import argparse
import json
import os
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path
from typing import Any

os.environ["NUMBA_BOUNDSCHECK"] = "1"

from benchmarks.soak import counting  # noqa: E402


def run(seed: int) -> dict[str, Any]:
    from benchmarks.soak.battles import fight

    started = time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        try:
            result = {"ending": fight(seed, Path(folder))}
        except Exception:
            result = {"fault": traceback.format_exc(limit=-3)}
            print(f"seed {seed}: {result['fault']}", flush=True)
    seconds = round(time.process_time() - started, 2)
    return {"seed": seed, "seconds": seconds, **result, "reads": counting.take_counts()}


def report(results: list[dict[str, Any]], with_counts: bool) -> None:
    reads, battles, rules = Counter[str](), Counter[str](), counting.every_rule()
    for result in results:
        reads.update(result["reads"])
        battles.update(list(result["reads"]))
    for rule in sorted(rules, key=reads.__getitem__) if with_counts else ():
        print(f"{rule:40} {reads[rule]:15,} times, in {battles[rule]:,} battles")
    minutes = sum(result["seconds"] for result in results) / 60
    endings = Counter(result.get("ending", "FAULT") for result in results)
    print(f"{len(results):,} battles in {minutes:.1f} CPU minutes: {dict(endings)}")
    print(f"Failed seeds: {[result['seed'] for result in results if 'fault' in result]}")
    never = [rule for rule in rules if not reads[rule]]
    print(f"Never read, of {len(rules)} rules: {', '.join(never) or 'none'}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("log", type=Path)
    parser.add_argument("--battles", type=int, default=5000)
    parser.add_argument("--counts", action="store_true", help="print each rule's")
    options = parser.parse_args()
    counting.install()
    with options.log.open("a+") as log:
        log.seek(0)
        results = [json.loads(line) for line in log]
        for seed in range(len(results), options.battles):
            results.append(run(seed))
            print(json.dumps(results[-1]), file=log, flush=True)
    report(results, options.counts)
    sys.exit(any("fault" in result for result in results))


if __name__ == "__main__":
    main()
