"""Tests one scenario file, and says how it went. `test` and the pytest plug-in share this."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from time import monotonic

from command.base.errors import InputError
from command.base.words import counted
from command.cli.printing.output import command_line, status_line
from command.cli.printing.progress import counting
from command.cli.printing.summary import verdict, what_was_found
from command.trials.testing.junit import Case
from command.trials.testing.scenario_test import Examination, Finding, examine
from command.trials.workers.jobs import Job, Run, perform
from command.trials.workers.variants import Source

_MOST_ERRORS_SHOWN = 3


def try_scenario(path: Path, processes: int | None, evidence: Path | None) -> tuple[Case, str]:
    """Tests a file. Returns the result and a remark for its heading. Failures go in `evidence`."""
    started = monotonic()
    try:
        examination = examine(Source(path).variant(), lambda jobs: _fight(jobs, processes))
    except InputError as error:
        return Case(str(path), "invalid", [*map(str, error.problems)]), ""
    if examination.passed:
        rates = [_rate(finding) for finding in examination.findings if finding.expect.seeds]
        case = Case(str(path), "passed", rates, monotonic() - started)
        return case, counted(len(examination.findings), "expectation")
    lines = [*_failures(examination, path)]
    files: list[Path] = []
    if evidence is not None:
        from command.trials.testing.evidence import leave_evidence

        try:
            files += leave_evidence(examination, path, evidence)
        except InputError as error:
            lines.append(str(error))
    lines += [f"Kept: {file}" for file in files]
    seed = min([*examination.failures(), *examination.errors])
    return Case(str(path), "failed", lines, monotonic() - started, files), f"seed {seed}"


def _fight(jobs: Sequence[Job], processes: int | None) -> Iterator[Run]:
    from command.cli.headless import compile_with_progress, show_clock

    compile_with_progress()
    if len(jobs) == 1:
        with status_line():
            yield perform(jobs[0], show_clock)
        return

    from command.trials.workers.local import fight_here

    with counting(len(jobs)) as advance:
        for run in fight_here(jobs, processes):
            advance()
            yield run


def _failures(examination: Examination, path: Path) -> Iterator[str]:
    for finding in examination.findings:
        if finding.passed:
            continue
        if finding.expect.seeds:
            yield _rate(finding)
        if finding.misses:
            seed = min(finding.misses)
            miss = verdict(finding.misses[seed])
            if finding.expect.seeds:
                miss = f"  Seed {seed}: {what_was_found(finding.misses[seed])}"
            yield miss
            yield f"  Replay: {command_line('run', path, '--seed', seed)}"
    for seed in sorted(examination.errors)[:_MOST_ERRORS_SHOWN]:
        yield f"FAILED  seed {seed} could not be fought: {examination.errors[seed]}"
        yield f"  Replay: {command_line('run', path, '--seed', seed)}"
    if (more := len(examination.errors) - _MOST_ERRORS_SHOWN) > 0:
        yield f"and {counted(more, 'more seed')}"


def _rate(finding: Finding) -> str:
    claim = " ".join(finding.expect.that.split())
    held = f"held in {finding.held:,} of {counted(finding.seeds, 'seed')}"
    word = "passed" if finding.passed else "FAILED"
    return f"{word}  {claim}: {held}, and must in {finding.expect.rate * 100:g}%"
