"""What officers cost in process time: as groups multiply, and in the slowest tick of `bench`.

python -m benchmarks.general.cost [groups|ticks]
"""

import math
import sys
import time
from collections import defaultdict

from command.battle.battle import Battle
from command.battle.benchmarking import watch_phases
from command.battle.warmup import compile_kernels
from command.scenario.files.loading import parse_scenario
from command.trials.benchmark import start_melee

GROUPS = (25, 100, 250)
OFFICERS = ("generals", "lieutenants")
_SECONDS = 120  # long enough to form, close and fight
_TROOPS = ("spearman", "swordsman", "axeman", "horseman", "archer")
_MEN, _PITCH = 12, 12  # to a group, and metres between groups


def many_groups(groups: int, seed: int = 0) -> Battle:
    """Two level 5 generals, each with that many small groups in five lines."""
    files = math.ceil(groups / len(_TROOPS))
    text = f"format = 1\nseed = {seed}\n[map]\nwidth = 400\nheight = {files * _PITCH + 200}\n"
    for side, front, back, facing in (("blue", 160, -1, "east"), ("red", 240, 1, "west")):
        text += f'[[side]]\nname = "{side}"\ngeneral = "ai"\nlevel = 5\n'
        for number in range(groups):
            file, line = divmod(number, len(_TROOPS))
            text += f'[[side.group]]\nname = "g{number}"\ntroops = "{_TROOPS[line]}"\n'
            text += f'count = {_MEN}\ndepth = 3\nfacing = "{facing}"\n'
            text += f"at = [{front + back * line * _PITCH}, {100 + file * _PITCH}]\n"
    return Battle(parse_scenario(text))


def tick_times(battle: Battle, seconds: float) -> tuple[dict[str, list[float]], float]:
    """The seconds that each of OFFICERS took in each tick, and that the whole run took."""
    times: dict[str, list[float]] = defaultdict(list)

    watch_phases(battle, lambda name, took: name in OFFICERS and times[name].append(took))
    started = time.perf_counter()
    battle.advance(seconds)
    return times, time.perf_counter() - started


def print_growth() -> None:
    first: dict[str, float] = {}
    for groups in GROUPS:
        battle = many_groups(groups)
        times, _ = tick_times(battle, _SECONDS)
        costs = {name: sum(times[name]) / battle.time * 1000 for name in OFFICERS}
        first = first or costs
        parts = (f"{n} {ms:.1f} ms a second (x{ms / first[n]:.1f})" for n, ms in costs.items())
        print(f"{groups} groups a side (x{groups / GROUPS[0]:.0f}):", ", ".join(parts), flush=True)


def print_ticks() -> None:
    times, whole = tick_times(start_melee(16_000, seed=1), 60)
    ticks = [sum(each) for each in zip(*times.values(), strict=True)]
    print(f"officers: {sum(ticks) / whole:.1%} of the whole; slowest {max(ticks) * 1000:.1f} ms")


if __name__ == "__main__":
    compile_kernels()
    many_groups(GROUPS[0]).advance(10)  # pays for imports and first uses
    for part in sys.argv[1:] or ("groups", "ticks"):
        {"groups": print_growth, "ticks": print_ticks}[part]()
