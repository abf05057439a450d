"""How the cost of a soldier grows with the battle, and how slow the slowest ticks are.

    python -m benchmarks.scale [--rounds 3] [--sizes 16000,160000] [--plot docs/images/scale.png]
        [--kind blocks] [--threaded 160000,1000000]

Sizes take turns, each in a process of its own so that its memory is its own.
"""

import argparse
import math
import multiprocessing
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from command import Battle
from command.battle.warmup import compile_kernels
from command.trials.benchmark import run_benchmark, start_melee

USUAL = 16_000
SIZES = "4000,16000,50000,160000,400000,1000000"
TARGETS = {4000: 1.25, 160_000: 1.27, 1_000_000: 1.25}


def apart(work: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments, **options).result()


def measure(soldiers: int, kind: str, threads: int = 1) -> dict[str, Any]:
    return apart(run_benchmark, soldiers, kind=kind, by_phase=False, threads=threads)


def tick_times(battle: Battle, seconds: int) -> list[float]:
    """Milliseconds for each tick, officers and path fields included."""
    times = []
    while len(times) < 10 * seconds and not battle.over:
        started = time.perf_counter()
        battle.advance(0.1)
        times.append(1e3 * (time.perf_counter() - started))
    return times


def report_ticks() -> None:
    compile_kernels()
    times = [ms for seed in range(1, 6) for ms in tick_times(start_melee(USUAL, seed), 240)]
    median, rare = np.percentile(times, [50, 99.9])
    print(
        f"{len(times):,} ticks at {USUAL:,}: median {median:.2f} ms, "
        f"slowest in a thousand {rare:.1f} ms, slowest {max(times):.1f} ms"
    )


def plot(ratios: dict[int, float], path: Path) -> None:
    image = Image.new("RGB", (720, 360), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(14)
    low, high, top = (
        math.log(min(ratios)),
        math.log(max(ratios)),
        math.ceil(max(3, *ratios.values())),
    )

    def point(soldiers: int, ratio: float) -> tuple[float, float]:
        return 70 + 600 * (math.log(soldiers) - low) / (high - low), 310 - 260 * ratio / top

    pen.text(
        (20, 14), f"Cost of a soldier, against his cost in a battle of {USUAL:,}", "black", font
    )
    for ratio in range(top + 1):
        pen.line([point(min(ratios), ratio), point(max(ratios), ratio)], "#dddddd")
        pen.text((40, point(USUAL, ratio)[1]), f"{ratio}x", "black", font, "rm")
    pen.line([point(*pair) for pair in ratios.items()], "#1f5fbf", 3)
    for soldiers, ratio in ratios.items():
        x, y = point(soldiers, ratio)
        pen.ellipse((x - 4, y - 4, x + 4, y + 4), "#1f5fbf")
        pen.text((x, 330), f"{soldiers:,}", "black", font, "mm")
        if soldiers in TARGETS:
            limit = point(soldiers, TARGETS[soldiers])[1]
            pen.line((x - 14, limit, x + 14, limit), "#c03020", 2)
            pen.text((x - 18, limit), "target", "#c03020", font, "rb")
    image.save(path)


def main() -> None:
    parser = argparse.ArgumentParser(description="Times the benchmark at several sizes.")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--sizes", default=SIZES)
    parser.add_argument("--plot", type=Path)
    parser.add_argument("--kind", choices=("everything", "blocks"), default="everything")
    parser.add_argument("--threaded", default="", help="sizes to time on two threads too")
    parser.add_argument("--ticks", action="store_true", help="time single ticks too")
    arguments = parser.parse_args()
    sizes = sorted({USUAL, *map(int, arguments.sizes.split(","))})
    threaded = {int(size) for size in arguments.threaded.split(",") if size}
    if arguments.ticks:
        apart(report_ticks)
    runs: dict[tuple[int, int], list[dict[str, Any]]] = defaultdict(list)
    for _ in range(arguments.rounds):
        for size in sizes:
            for threads in (1, 2) if size in threaded else (1,):
                runs[size, threads].append(measure(size, arguments.kind, threads))
            if size != USUAL:  # one short run would be a poor yardstick for the rest
                runs[USUAL, 1].append(measure(USUAL, arguments.kind))

    def median(figure: str, size: int, threads: int = 1) -> float:
        return float(statistics.median(run[figure] for run in runs[size, threads]))

    usual = median("ns_per_decision", USUAL)
    ratios = {size: median("ns_per_decision", size) / usual for size in sizes}
    print("| Soldiers | Threads | ns a decision | Against 16,000 | Game s a second | Memory |")
    for key in sorted(runs):
        print(
            f"| {key[0]:,} | {key[1]} | {median('ns_per_decision', *key):.0f} "
            f"| {median('ns_per_decision', *key) / usual:.2f} "
            f"| {median('game_seconds_per_second', *key):.1f} "
            f"| {median('peak_memory_mb', *key):,.0f} MiB |"
        )
    if arguments.plot:
        plot(ratios, arguments.plot)


if __name__ == "__main__":
    main()
