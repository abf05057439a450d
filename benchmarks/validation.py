"""Measures the simulation against its targets, and writes the tables of docs/validation.md.

    python -m benchmarks.validation [--only NAME...] [--share 0.1] [--jobs N] [--write]
    python -m benchmarks.validation [--first N] [--rule TABLE.KEY=VALUE]...    # for tuning

Exits 1 if any figure that it measured is a miss.
"""

import argparse
import sys
import time
from collections.abc import Mapping
from fnmatch import fnmatch
from typing import Any

from joblib import Parallel, delayed

from benchmarks.figures import (
    combat,
    crowds,
    formations,
    history,
    movement,
    plans,
    report,
    starting,
    voice,
)
from benchmarks.figures.fight import fairness, horse, pressure, tactics
from benchmarks.figures.frame import FACINGS
from benchmarks.figures.overrides import Tables, add_rule_option, overriding, rules_of
from benchmarks.figures.study import Study, Unavailable
from command.base.errors import InputError
from command.battle.warmup import compile_kernels

SECTIONS = {
    "Movement": movement.STUDIES,
    "Sound and news": voice.STUDIES,
    "Formations": formations.STUDIES,
    "Combat": combat.STUDIES,
    "The fight": [*pressure.STUDIES, *tactics.STUDIES, *horse.STUDIES, *fairness.STUDIES],
    "Plans": plans.STUDIES,
    "The first battle and the puzzles": starting.STUDIES,
    "Historical battles": history.STUDIES,
    "Clusters, fog and fairness": crowds.STUDIES,
}
STUDIES = {study.name: study for studies in SECTIONS.values() for study in studies}


def _timed_trial(study: Study, run: int, rules: Tables) -> tuple[Any, float]:
    began = time.process_time()
    with overriding(rules):
        return study.trial(run), time.process_time() - began


def _verdicts(study: Study, values: list[Any]) -> dict[str, tuple[str, bool]]:
    verdicts = {row.what: row.judge(values) for row in study.rows}
    return {what: (measured, bool(met)) for what, (measured, met) in verdicts.items()}


def measure(
    study: Study, share: float = 1.0, jobs: int = 1, first: int = 0, rules: Tables | None = None
) -> report.Result:
    runs = range(first, first + study.runs_at(share))
    timed = Parallel(jobs)(delayed(_timed_trial)(study, run, rules or {}) for run in runs)
    values = [value for value, _ in timed]
    result = {
        "runs": len(runs),
        "seconds": round(sum(seconds for _, seconds in timed), 1),
        "rows": _verdicts(study, values),
    }
    return result | {"tally": study.tally(values)} if study.tally else result


def pool(study: Study, results: Mapping[str, report.Result]) -> report.Result:
    """Judges a study that has no runs of its own, from the results of those that it pools."""
    if missing := [name for name in study.pools if "tally" not in results.get(name, {})]:
        raise Unavailable(f"it needs the results of {', '.join(missing)}")
    pooled = [results[name] for name in study.pools]
    return {
        "runs": sum(result["runs"] for result in pooled),
        "seconds": 0.0,
        "rows": _verdicts(study, [result["tally"] for result in pooled]),
    }


def _read_options() -> tuple[argparse.Namespace, list[Study]]:
    parser = argparse.ArgumentParser(
        description=__doc__.splitlines()[0], epilog=f"Names: {', '.join(STUDIES)}."
    )
    parser.add_argument("--only", nargs="+", default=["*"], metavar="NAME", help="may hold *")
    parser.add_argument("--share", type=float, default=1.0, help="of each study's runs")
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    parser.add_argument("--write", action="store_true", help="update the docs with the results")
    parser.add_argument("--first", type=int, default=0, metavar="N", help="the first seed")
    add_rule_option(parser)
    options = parser.parse_args()
    if options.first < 0 or options.first % FACINGS:
        parser.error(f"--first must be 0 or more, and a multiple of {FACINGS}")
    if options.write and (options.first or options.rule):
        parser.error("--write records the shipped rules from seed 0, so takes no --first or --rule")
    try:
        options.rules = rules_of(options.rule)
    except InputError as error:
        parser.error(f"--rule: {error}")
    if not 0 < options.share <= 1 or options.jobs < 1:
        parser.error("--share must be above 0 and at most 1, and --jobs at least 1")
    chosen: dict[str, Study] = {}
    for pattern in options.only:
        matches = {name: study for name, study in STUDIES.items() if fnmatch(name, pattern)}
        if not matches:
            parser.error(f"no study is called '{pattern}'. --help lists them")
        chosen |= matches
    return options, sorted(chosen.values(), key=lambda study: bool(study.pools))


def main() -> None:
    options, studies = _read_options()
    compile_kernels()
    missed = False
    results = {} if options.first or options.rules else report.read_results()
    for study in studies:
        try:
            if study.pools:
                result = pool(study, results)
            else:
                result = measure(study, options.share, options.jobs, options.first, options.rules)
        except Unavailable as reason:
            print(f"{study.name}: skipped; {reason}")
            continue
        results[study.name] = result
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
