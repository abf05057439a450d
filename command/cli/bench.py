"""`bench`: times a melee."""

import json
import time
from typing import Annotated, Any

import typer

from command.base.words import counted
from command.cli.options import flag
from command.cli.printing.output import say


def bench_command(
    soldiers: Annotated[int, typer.Option(help="How many, on both sides together.")] = 16_000,
    threads: Annotated[int, typer.Option(min=1, max=64, help="The most that it may use.")] = 1,
    as_json: Annotated[bool, flag("--json", "Print the figures as JSON.")] = False,
) -> None:
    """Time a melee with every system on."""
    from command.cli.headless import compile_with_progress
    from command.trials.benchmark import check_size, run_benchmark

    check_size(soldiers)
    started = time.perf_counter()
    compile_with_progress()
    compile_seconds = round(time.perf_counter() - started, 2)
    figures = run_benchmark(soldiers, threads=threads) | {"compile_seconds": compile_seconds}
    say(*([json.dumps(figures)] if as_json else _lines(figures)))


def _lines(figures: dict[str, Any]) -> list[str]:
    total, memory = figures["ns_per_decision"], figures["peak_memory_mb"]
    phases = sorted(figures["phases_ns_per_decision"].items(), key=lambda phase: -phase[1])
    width = max(len(name) for name, _ in phases)
    return [
        f"{figures['soldiers']:,} soldiers for {figures['game_seconds']:g} game seconds: "
        f"{figures['share_fighting']:.1%} at blows, {figures['killed']:,} killed",
        f"  {figures['game_seconds_per_second']:,} game seconds a second, on "
        + counted(figures["threads"], "thread"),
        f"  {total} ns a decision",
        f"  {'unknown' if memory is None else f'{memory:g} MB'} peak memory",
        f"  {figures['compile_seconds']} s compiling or loading, not counted above",
        "",
        f"{'Phase':<{width + 3}}ns a decision",
        *(f"  {name:<{width}} {ns:>6.1f}  {'#' * round(60 * ns / total)}" for name, ns in phases),
    ]
