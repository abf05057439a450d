"""Measures the simulation against its targets, and writes the tables of docs/validation.md.

    python -m benchmarks.validation [--only NAME...] [--share 0.1] [--jobs N] [--write]

Exits 1 if any figure that it measured is a miss.
"""

import argparse
import sys
import time
from fnmatch import fnmatch
from typing import Any

from joblib import Parallel, delayed

from benchmarks.figures import combat, crowds, formations, history, movement, report, voice
from benchmarks.figures.study import Study, Unavailable
from command.battle.warmup import compile_kernels

SECTIONS = {
    "Movement": movement.STUDIES,
    "Sound and news": voice.STUDIES,
    "Formations": formations.STUDIES,
    "Combat": combat.STUDIES,
    "Historical battles": history.STUDIES,
    "Clusters, fog and fairness": crowds.STUDIES,
}
STUDIES = {study.name: study for studies in SECTIONS.values() for study in studies}


def _timed_trial(study: Study, run: int) -> tuple[Any, float]:
    began = time.process_time()
    return study.trial(run), time.process_time() - began


def measure(study: Study, share: float = 1.0, jobs: int = 1) -> report.Result:
    runs = study.runs_at(share)
    timed = Parallel(jobs)(delayed(_timed_trial)(study, run) for run in range(runs))
    values = [value for value, _ in timed]
    verdicts = {row.what: row.judge(values) for row in study.rows}
    return {
        "runs": runs,
        "seconds": round(sum(seconds for _, seconds in timed), 1),
        "rows": {what: (measured, bool(met)) for what, (measured, met) in verdicts.items()},
    }


def _read_options() -> tuple[argparse.Namespace, list[Study]]:
    parser = argparse.ArgumentParser(
        description=__doc__.splitlines()[0], epilog=f"Names: {', '.join(STUDIES)}."
    )
    parser.add_argument("--only", nargs="+", default=["*"], metavar="NAME", help="may hold *")
    parser.add_argument("--share", type=float, default=1.0, help="of each study's runs")
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    parser.add_argument("--write", action="store_true", help="update the docs with the results")
    options = parser.parse_args()
    if not 0 < options.share <= 1 or options.jobs < 1:
        parser.error("--share must be above 0 and at most 1, and --jobs at least 1")
    chosen: dict[str, Study] = {}
    for pattern in options.only:
        matches = {name: study for name, study in STUDIES.items() if fnmatch(name, pattern)}
        if not matches:
            parser.error(f"no study is called '{pattern}'. --help lists them")
        chosen |= matches
    return options, list(chosen.values())


def main() -> None:
    options, studies = _read_options()
    compile_kernels()
    missed = False
    for study in studies:
        try:
            result = measure(study, options.share, options.jobs)
        except Unavailable as reason:
            print(f"{study.name}: skipped; {reason}")
            continue
        print(f"{study.name}: {result['runs']} runs, {result['seconds']} s")
        for row in study.rows:
            measured, met = result["rows"][row.what]
            missed |= not met
            print(
                f"  {'met ' if met else 'MISS'} {row.what}: {measured} ({row.target})", flush=True
            )
        if options.write:
            report.record(study.name, result, SECTIONS)
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
