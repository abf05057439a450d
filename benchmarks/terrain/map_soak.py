"""Generates many maps of each kind, and checks that each meets the needs it was given.

    python -m benchmarks.terrain.map_soak [--seeds 1000] [--width 512] [--height 384]

The check shares no code with the generator's repairs. Exits 1 if any map fails.
"""

import argparse
import random
import sys
import time

import numpy as np
import tcod.path
from numpy.lib.stride_tricks import sliding_window_view

from command.terrain.generate import KINDS, Needs, generate
from command.terrain.ground import Ground, Tile

BODY = 4  # metres on a side


def random_needs(width: int, height: int, seed: int) -> Needs:
    """Armies west and east, with a detachment and two objectives that may fall anywhere."""
    dice = random.Random(seed)

    def place(least: float, most: float) -> tuple[int, int]:
        return int(width * dice.uniform(least, most)), dice.randrange(height)

    camps = [place(0.05, 0.35), place(0.65, 0.95), place(0, 0.999)]
    boxes = []
    for x, y in camps:
        across, down = dice.randint(0, width // 20), dice.randint(0, height // 5)
        boxes.append((max(0, x - across), max(0, y - down), x + across, y + down))
    return Needs(tuple(boxes), (*camps, place(0.4, 0.6), place(0, 0.999)))


def reachable(ground: Ground, start: tuple[int, int]) -> np.ndarray:
    """Every tile that a square body can come to cover, from wherever it covers `start`."""
    fits = ground.passable() | (ground.tiles == Tile.GATE)
    for axis in (0, 1):
        fits = np.logical_and.reduce(np.moveaxis(sliding_window_view(fits, BODY, axis), -1, 0))
    x, y = start
    covering = np.s_[max(0, y - BODY + 1) : y + 1, max(0, x - BODY + 1) : x + 1]
    steps = tcod.path.maxarray(fits.shape)
    steps[covering][fits[covering]] = 0
    tcod.path.dijkstra2d(steps, fits.astype(np.int8), 1, 0, out=steps)
    covered = np.zeros(ground.tiles.shape, bool)
    for dy, dx in np.ndindex(BODY, BODY):
        covered[dy : dy + fits.shape[0], dx : dx + fits.shape[1]] |= steps < fits.size
    return covered


def faults(ground: Ground, needs: Needs) -> list[str]:
    passable, reached = ground.passable(), reachable(ground, needs.linked[0])
    blocked = [
        f"box {left, top, right, bottom} is blocked"
        for left, top, right, bottom in needs.clear
        if not passable[top : bottom + 1, left : right + 1].all()
    ]
    return blocked + [f"{x, y} is cut off" for x, y in needs.linked if not reached[y, x]]


def soak(kind: str, width: int, height: int, seeds: int) -> int:
    failed, seconds = 0, []
    for seed in range(seeds):
        needs = random_needs(width, height, seed)
        began = time.process_time()
        ground = generate(kind, width, height, seed, needs)
        seconds.append(time.process_time() - began)
        if found := faults(ground, needs):
            failed += 1
            print(f"{kind}, seed {seed}: {'; '.join(found)}")
    median, worst = np.median(seconds) * 1000, max(seconds) * 1000
    print(
        f"{kind:8} {seeds - failed}/{seeds} playable, median {median:.0f} ms, worst {worst:.0f} ms"
    )
    return failed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=1000)
    parser.add_argument("--width", type=int, default=512)
    parser.add_argument("--height", type=int, default=384)
    options = parser.parse_args()
    failed = sum(soak(kind, options.width, options.height, options.seeds) for kind in KINDS)
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main()
