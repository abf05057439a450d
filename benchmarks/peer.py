"""Times the benchmark interleaved with MAgent2, and prints the ratios.

    pip install ".[peer]"
    python -m benchmarks.peer [--rounds 5] [--json]

Single runs on a shared machine vary twofold, so only ratios from one run mean anything.
"""

import argparse
import json
import os
import statistics
import time

os.environ["OMP_NUM_THREADS"] = "1"  # before MAgent2 loads: Command uses one thread too

import numba  # noqa: E402
import numpy as np  # noqa: E402
from magent2.builtin.config.battle import get_config  # noqa: E402
from magent2.gridworld import GridWorld  # noqa: E402

from command.trials.benchmark import Kind, run_benchmark  # noqa: E402

PER_SIDE, MAP, DEPTH, GAP = 8000, 400, 40, 20
WARM_STEPS, TIMED_STEPS = 30, 100
# MAgent2's move actions are the cells of a disc of radius 2, in row order.
MOVES = [(x, y) for y in range(-2, 3) for x in range(-2, 3) if x * x + y * y <= 4]
AROUND = [(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y]


def choose_actions(
    own: np.ndarray, enemy: np.ndarray, attacks: list[int], rng: np.random.Generator
) -> np.ndarray:
    """Attack a neighbour, or else advance round friends. This is not timed."""
    grid = np.zeros((MAP, MAP), np.int8)
    grid[own[:, 1], own[:, 0]], grid[enemy[:, 1], enemy[:, 0]] = 1, 2
    x, y = own.T
    ahead = 1 if enemy[:, 0].mean() > x.mean() else -1
    actions = np.full(len(own), MOVES.index((ahead, 0)), np.int32)
    blocked = grid[y, x + ahead] != 0
    for dy in rng.permutation([-1, 1]):
        actions[blocked & (grid[y + dy, x + ahead] == 0)] = MOVES.index((ahead, dy))
    for (dx, dy), attack in zip(AROUND, attacks, strict=True):
        actions[grid[y + dy, x + dx] == 2] = attack
    return actions


def time_magent() -> dict[str, float]:
    """Nanoseconds for one agent's step, in a melee of two solid blocks."""
    config = get_config(MAP)
    config.set({"minimap_mode": False})
    world = GridWorld(config)
    world.set_seed(1)
    world.reset()
    sides, top = world.get_handles(), (MAP - PER_SIDE // DEPTH) // 2
    for side, left in zip(sides, ((MAP - GAP) // 2 - DEPTH, (MAP + GAP) // 2), strict=True):
        places = [(left + i % DEPTH, top + i // DEPTH) for i in range(PER_SIDE)]
        world.add_agents(side, method="custom", pos=places)
    first_attack, table = world.get_view2attack(sides[0])
    middle = len(table) // 2
    attacks = [first_attack + table[middle + dy, middle + dx] for dx, dy in AROUND]
    rng, engine, observing, steps = np.random.default_rng(1), 0.0, 0.0, 0
    for step in range(WARM_STEPS + TIMED_STEPS):
        places = [world.get_pos(side) for side in sides]
        actions = [choose_actions(places[k], places[1 - k], attacks, rng) for k in (0, 1)]
        started = time.perf_counter()
        for side in sides if step >= WARM_STEPS else ():
            world.get_observation(side)
        observed = time.perf_counter()
        for side, chosen in zip(sides, actions, strict=True):
            world.set_action(side, chosen)
        world.step()
        world.clear_dead()
        if step >= WARM_STEPS:
            engine += time.perf_counter() - observed
            observing += observed - started
            steps += sum(map(len, places))
    return {"engine": 1e9 * engine / steps, "observations": 1e9 * (engine + observing) / steps}


def time_command(kind: Kind) -> float:
    return float(run_benchmark(kind=kind, by_phase=False)["ns_per_decision"])


@numba.njit
def _least_work(grid: np.ndarray, places: np.ndarray) -> None:
    for man in range(len(places)):
        place, taken = np.uintp(places[man]), 0
        for offset in (0, 1, 2, MAP, MAP + 2, 2 * MAP, 2 * MAP + 1, 2 * MAP + 2):
            taken += grid[place + np.uintp(offset)]
        places[man] = place + np.uintp(taken > 8)


def time_floor() -> float:
    """Nanoseconds to read a man's eight neighbours and write his position."""
    places = np.arange(2 * PER_SIDE, dtype=np.int32)
    places = places // (2 * DEPTH) * MAP + places % (2 * DEPTH)
    grid = np.zeros(MAP * MAP, np.int32)
    grid[places] = 1
    _least_work(grid, places)
    started = time.perf_counter()
    for _ in range(TIMED_STEPS):
        _least_work(grid, places)
    return 1e9 * (time.perf_counter() - started) / (TIMED_STEPS * len(places))


def one_round() -> dict[str, float]:
    peer = time_magent()
    return {
        "magent2_engine": peer["engine"],
        "magent2_with_observations": peer["observations"],
        "command_blocks": time_command("blocks"),
        "command_no_generals": time_command("no generals"),
        "command_everything": time_command("everything"),
        "floor": time_floor(),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Times Command interleaved with MAgent2.")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    rounds = [one_round() for _ in range(arguments.rounds)]
    figures = {
        name: {
            "ns_per_decision": round(statistics.median(each[name] for each in rounds), 1),
            "times_faster": round(
                statistics.median(r["magent2_with_observations"] / r[name] for r in rounds), 2
            ),
        }
        for name in rounds[0]
    }
    if arguments.json:
        print(json.dumps(figures))
        return
    print(f"Medians of {len(rounds)} rounds{'ns a decision':>24}  × MAgent2 with observations")
    for name, row in figures.items():
        print(f"{name.replace('_', ' '):<30}{row['ns_per_decision']:>13,}  {row['times_faster']}")


if __name__ == "__main__":
    main()
