"""`sweep`: fights a scenario over many seeds and values, and sums up."""

import json
import signal
from collections.abc import Generator
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from command.base.errors import InputError
from command.base.outputs import PICTURE, text_output, write_file
from command.base.words import counted
from command.cli.options import Auto, Generals, Scenario, flag, option
from command.cli.printing.output import FAILED, check_outputs, note, say

if TYPE_CHECKING:
    from command.trials.sweeps.sweep import Sweep
    from command.trials.workers.jobs import Run

_JOBS_HELP = "Battles at once. By default, one for each core."
_SET_HELP = "Try each value of a scenario's key or a rule, as in blue.spears.count=100,200."
_TABLE, _PLOT = text_output("the table"), PICTURE._replace(name="the plot")
_RESUME_HELP = "Go on from an interrupted sweep, or fight its battles again."


def sweep_command(
    scenario: Scenario,
    seeds: Annotated[int, option("N", "Battles for each combination of values.", min=1)],
    settings: Annotated[list[str] | None, option("KEY=A,B", _SET_HELP, "--set")] = None,
    seed: Annotated[int | None, option("N", "The first seed. By default the scenario's.")] = None,
    auto: Auto = False,
    jobs: Annotated[int | None, option("N", _JOBS_HELP, min=1, max=4096)] = None,
    scheduler: Annotated[
        str | None, option("ADDRESS", "Fight on this dask.distributed cluster.")
    ] = None,
    csv: Annotated[str | None, option("FILE", "Write a row a battle.")] = None,
    plot: Annotated[str | None, option("FILE", "Draw a PNG.")] = None,
    as_json: Annotated[
        bool, flag("--json", "Print every outcome and the summary as JSON.")
    ] = False,
    resume: Annotated[bool, flag("--resume/--restart", _RESUME_HELP)] = True,
    generals: Generals = None,
) -> None:
    """Fight a scenario over many seeds and values, and print win rates."""
    from command.cli.printing.sweep_report import failures, report
    from command.trials.sweeps.figures import document, summarise
    from command.trials.sweeps.journal import Journal
    from command.trials.sweeps.sweep import Sweep
    from command.trials.workers.variants import load_variants

    variants = load_variants(scenario, settings or [], seed, auto=auto, generals=generals or [])
    check_outputs({_TABLE: csv, _PLOT: plot}, {"the scenario": scenario})
    _check_plot(plot, len(variants))
    journal = Journal(variants)
    sweep = Sweep(variants, seeds, journal, with_orders=as_json)
    if resume:
        sweep.resume()
    _fight(sweep, jobs, scheduler)
    summary = summarise(sweep)
    _write_outputs(sweep, csv, plot)
    say(*([json.dumps(document(sweep))] if as_json else report(sweep, summary)))
    if summary["failures"]:
        note(*failures(sweep, scenario))
        raise typer.Exit(FAILED)
    journal.discard()


def _check_plot(plot: str | None, variants: int) -> None:
    if plot is not None:
        from command.trials.sweeps.plot import MOST_BANDS

        if not plot.lower().endswith(".png"):
            raise InputError("the plot is a PNG", plot, "Give a name that ends in .png.")
        if variants > MOST_BANDS:
            remedy = f"Keep to {MOST_BANDS}, or use --csv."
            raise InputError(f"{variants} combinations are too many to draw", "--plot", remedy)


def _write_outputs(sweep: "Sweep", csv: str | None, plot: str | None) -> None:
    if csv is not None:
        from command.trials.sweeps.spreadsheet import csv_text

        write_file(csv, csv_text(sweep).encode(), _TABLE)
    if plot is not None:
        from command.trials.sweeps.plot import plot_png

        write_file(plot, plot_png(sweep), _PLOT)


def _fight(sweep: "Sweep", jobs: int | None, scheduler: str | None) -> None:
    from command.cli.printing.progress import counting

    if sweep.kept:
        note(f"Resuming: {sweep.kept:,} of {counted(sweep.total, 'battle')} already fought.")
    if sweep.kept == sweep.total:
        return
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that workers end too
    warned = False
    try:
        runs = _engine(sweep, jobs, scheduler)
        with closing(runs), counting(sweep.total, sweep.kept) as advance:
            for run in runs:
                try:
                    sweep.add(run)
                except OSError as error:
                    if not warned:
                        note(f"This sweep cannot be resumed if it is interrupted: {error}")
                    warned = True
                advance()
    except (KeyboardInterrupt, InputError):
        if sweep.kept:
            kept = f"{sweep.kept:,} of {counted(sweep.total, 'battle')} kept"
            note(f"Stopped, with {kept}. Run the same command to go on.")
        raise
    finally:
        signal.signal(signal.SIGTERM, usual)


def _engine(
    sweep: "Sweep", jobs: int | None, scheduler: str | None
) -> "Generator[Run, None, None]":
    if scheduler is not None:
        from command.trials.workers.cluster import fight_on_cluster

        return fight_on_cluster(sweep.waiting(), scheduler, jobs, note)

    from command.cli.headless import compile_with_progress
    from command.trials.workers.local import fight_here

    compile_with_progress()  # once here, and not in every worker
    return fight_here(sweep.waiting(), jobs)
