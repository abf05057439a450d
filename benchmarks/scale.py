"""How the cost of a soldier grows with the battle, and how slow the slowest ticks are.

    python -m benchmarks.scale [--rounds 3] [--sizes 16000,160000] [--plot docs/images/scale.png]

Sizes take turns, each in a process of its own so that its memory is its own.
"""

import argparse
import math
import multiprocessing
import statistics
import time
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
TARGETS = {160_000: 1.3, 1_000_000: 2.5}


def apart(work: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments, **options).result()


def measure(soldiers: int) -> dict[str, Any]:
    return apart(run_benchmark, soldiers, by_phase=False)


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
    arguments = parser.parse_args()
    sizes = sorted({USUAL, *map(int, arguments.sizes.split(","))})
    apart(report_ticks)
    runs: dict[int, list[dict[str, Any]]] = {size: [] for size in sizes}
    for _ in range(arguments.rounds):
        for size in sizes:
            runs[size].append(measure(size))
            if size > USUAL:  # one short run would be a poor yardstick for the long ones
                runs[USUAL].append(measure(USUAL))

    def median(size: int, figure: str) -> float:
        return float(statistics.median(run[figure] for run in runs[size]))

    ratios = {n: median(n, "ns_per_decision") / median(USUAL, "ns_per_decision") for n in sizes}
    print(
        "| Soldiers | At blows | ns a decision | Against 16,000 | Game seconds a second | Memory |"
    )
    for size in sizes:
        print(
            f"| {size:,} | {median(size, 'share_fighting'):.1%} "
            f"| {median(size, 'ns_per_decision'):.0f} | {ratios[size]:.2f} "
            f"| {median(size, 'game_seconds_per_second'):.1f} "
            f"| {median(size, 'peak_memory_mb'):,.0f} MB |"
        )
    if arguments.plot:
        plot(ratios, arguments.plot)


if __name__ == "__main__":
    main()
