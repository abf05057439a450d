"""A sweep's summary, put in words and columns."""

from collections.abc import Iterator, Sequence

from command.base.words import clock, counted
from command.cli.printing.output import command_line
from command.trials.sweeps.figures import Figures
from command.trials.sweeps.sweep import Sweep

_MOST_FAILURES_SHOWN = 10


def report(sweep: Sweep, summary: Figures) -> Iterator[str]:
    first, last = sweep.seeds[0], sweep.seeds[-1]
    seeds = f"seed {first}" if first == last else f"seeds {first} to {last}"
    yield f"{summary['name']}: {counted(sweep.total, 'battle')}, {seeds}"
    for variant, figures in zip(sweep.variants, summary["variants"], strict=True):
        yield ""
        if variant.changes:
            yield variant.label
        if failed := len(sweep.seeds) - figures["battles"]:
            yield f"  {counted(failed, 'battle')} could not be fought"
        if figures["battles"]:
            yield from (f"  {line}" for line in _of_variant(figures, variant.armies))
    yield ""
    yield "In brackets: a rate's 95% interval, or the middle 80% round a median."


def _of_variant(figures: Figures, armies: int) -> Iterator[str]:
    rows = [("", "wins", "killed", "killed, fled or taken")]
    for index, (name, side) in enumerate(figures["sides"].items()):
        wins = _rate(side["wins"]) if index < armies else ""
        rows.append((name, wins, _spread(side["killed"]), _spread(side["lost"])))
    if armies > 1:
        rows.append(("draw", _rate(figures["draws"]), "", ""))
    yield from _columns(rows)
    low, median, high = (clock(figures["seconds"][key]) for key in ("p10", "median", "p90"))
    endings = ", ".join(f"{ending} {count:,}" for ending, count in figures["endings"].items())
    yield f"lasts {median} ({low} to {high}); ends by {endings}"
    for each in figures["expectations"]:
        missed = "" if each["failing_seed"] is None else f"; not in seed {each['failing_seed']}"
        yield f"holds in {_rate(each['held']).strip()}: {' '.join(each['that'].split())}{missed}"


def _rate(rate: Figures) -> str:
    low, high = rate["interval"]
    return f"{percent(rate['rate']):>4} ({percent(low)} to {percent(high)})"


def percent(share: float) -> str:
    """Formats a share, never rounding it to 0% or 100%."""
    text = f"{share:.0%}"
    return f"{share * 100:.4g}%" if text in ("0%", "100%") else text


def _spread(spread: Figures) -> str:
    return f"{spread['median']:,.0f} ({spread['p10']:,.0f} to {spread['p90']:,.0f})"


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "   ".join(map(str.ljust, row, widths)).rstrip()


def failures(sweep: Sweep, scenario: str) -> Iterator[str]:
    failed = [row for row in sweep.rows() if not row.outcome]
    for row in failed[:_MOST_FAILURES_SHOWN]:
        options = [word for change in row.variant.changes for word in ("--set", change)]
        options += ["--auto"] * row.variant.parcel.auto
        yield f"FAILED  seed {row.seed}: {row.error}"
        yield f"  Replay: {command_line('run', scenario, '--seed', row.seed, *options)}"
    if (more := len(failed) - _MOST_FAILURES_SHOWN) > 0:
        yield f"and {counted(more, 'more failure')}; --json and --csv list them"
