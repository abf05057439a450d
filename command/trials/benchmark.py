"""The benchmark: two mixed armies in melee on generated ground, with every system on."""

import gc
import sys
import time
from typing import Any, Literal

from command.base.errors import InputError
from command.battle.battle import Battle
from command.battle.benchmarking import echo_along_the_front, living_and_fighting, time_phases
from command.battle.warmup import compile_kernels
from command.scenario.files.loading import parse_scenario

# "blocks" is MAgent2's own battle: two solid blocks on a plain, under a script.
Kind = Literal["everything", "no generals", "blocks"]

FORMAT = 1
FEWEST_SOLDIERS, MOST_SOLDIERS = 400, 1_000_000
_SOLDIERS_A_METRE = 64  # of front, counting both sides
_HORSE_RANKS = 10
_BLOCK_DEPTH = 40
_APPROACH_SECONDS, _MEASURED_SECONDS = 15, 60


def run_benchmark(
    soldiers: int = 16_000,
    seed: int = 1,
    kind: Kind = "everything",
    by_phase: bool = True,
    threads: int = 1,
) -> dict[str, Any]:
    compile_kernels()
    battle = start_melee(soldiers, seed, kind, threads)
    wall = living = fighting = 0.0
    began = battle.time
    while battle.time < began + _MEASURED_SECONDS and not battle.over:
        started = time.perf_counter()
        battle.advance(1)
        wall += time.perf_counter() - started
        alive, engaged = living_and_fighting(battle)
        living, fighting = living + alive, fighting + engaged
    memory, outcome = peak_memory_mb(), battle.outcome()
    seconds, sides = battle.time - began, outcome["sides"].values()
    per_decision = 1e9 / (2 * living)
    del battle
    gc.collect()  # or the second battle would be held beside the first
    # A second run of the same battle, so that the stopwatches do not slow the first.
    phases = time_phases(start_melee(soldiers, seed, kind, threads), seconds) if by_phase else {}
    return {
        "format": FORMAT,
        "soldiers": soldiers,
        "mean_living": round(living / seconds),
        "share_fighting": round(fighting / living, 4),
        "killed": sum(side["killed"] for side in sides),
        "game_seconds": seconds,
        "wall_seconds": round(wall, 4),
        "game_seconds_per_second": round(seconds / wall, 1),
        "ns_per_decision": round(wall * per_decision, 1),
        "phases_ns_per_decision": {name: round(s * per_decision, 1) for name, s in phases.items()},
        "peak_memory_mb": memory,
        "threads": threads,
        "hash": outcome["hash"],
    }


def check_size(soldiers: int) -> None:
    if not FEWEST_SOLDIERS <= soldiers <= MOST_SOLDIERS:
        remedy = f"Give {FEWEST_SOLDIERS:,} to {MOST_SOLDIERS:,}."
        raise InputError(f"{soldiers:,} soldiers is out of range", "--soldiers", remedy)


def start_melee(soldiers: int, seed: int, kind: Kind = "everything", threads: int = 1) -> Battle:
    """The benchmark's battle, at the moment when its lines have met."""
    check_size(soldiers)
    battle = Battle(
        parse_scenario(_blocks(soldiers) if kind == "blocks" else _mixed(soldiers, kind), seed=seed)
    )
    battle.threads = threads
    for side in battle.setup.sides:
        battle.order(side.name, "all: charge by horn")
        echo_along_the_front(battle, battle.setup.sides.index(side))
    battle.advance(_APPROACH_SECONDS)
    return battle


def peak_memory_mb() -> float | None:
    """None on Windows, which does not offer it this way."""
    if sys.platform == "win32":
        return None
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 2**20, 1)


def _blocks(soldiers: int) -> str:
    height = soldiers // (2 * _BLOCK_DEPTH) + 200
    text = f'format = 1\n[map]\ngenerate = "plain"\nwidth = 400\nheight = {height}\n'
    for name, facing, x in (("blue", "east", 170), ("red", "west", 230)):
        text += (
            f'[[side]]\nname = "{name}"\ngeneral = "script"\n[[side.group]]\nname = "foot"\n'
            f'troops = "spearman"\ncount = {soldiers // 2}\nfacing = "{facing}"\n'
            f"depth = {_BLOCK_DEPTH}\nat = [{x}, {height // 2}]\n"
        )
    return text


def _mixed(soldiers: int, kind: Kind) -> str:
    """The front grows with the armies, so the share of men who are fighting stays the same."""
    frontage = max(8, soldiers // _SOLDIERS_A_METRE)
    general = "ai" if kind == "everything" else "script"
    width, height = 384, frontage * 4 // 3 + 64
    text = f'format = 1\n[map]\ngenerate = "hills"\nwidth = {width}\nheight = {height}\nseed = 2\n'
    for name, facing, back, men in (
        ("blue", "east", -1, soldiers // 2),
        ("red", "west", 1, soldiers - soldiers // 2),
    ):
        text += f'[[side]]\nname = "{name}"\ngeneral = "{general}"\n'
        text += f"commander = [{width // 2 + back * 70}, {height // 2}]\n"
        for group, troops, count, depth, behind, across in _army(men, frontage):
            text += (
                f'[[side.group]]\nname = "{group}"\ntroops = "{troops}"\ncount = {count}\n'
                f'facing = "{facing}"\ndepth = {depth}\ninitiative = true\n'
                f"at = [{width // 2 + back * behind}, {height // 2 + across}]\n"
            )
    return text


def _army(men: int, frontage: int) -> list[tuple[str, str, int, int, int, int]]:
    """Name, troops, count, depth, metres behind the middle of the field, and metres across it."""
    third = frontage // 3
    horse, archers = men // 40, men // 8
    foot = (men - 2 * horse - archers) // 3
    depth = -(-(foot + 2) // third)
    line = (("left", "peasant", -third), ("centre", "spearman", 0), ("right", "swordsman", third))
    spare = men - 2 * horse - archers - 3 * foot
    groups = [
        (name, troops, foot + (0 if across else spare), depth, 12 + depth // 2, across)
        for name, troops, across in line
    ]
    groups.append(("archers", "archer", archers, -(-archers // frontage), 22 + depth, 0))
    for name, hand in (("outriders", -1), ("lancers", 1)):
        across = hand * (frontage // 2 + horse // _HORSE_RANKS + 6)
        groups.append((name, "horseman", horse, min(horse, _HORSE_RANKS), 40, across))
    return groups
