"""Times refusals under a 2 GB cap, and loading at the usual size and at ten times that.

    python -m benchmarks.battle.limits [refusals | growth] [--only WORD]

Times are CPU seconds. A refusal's includes starting Python. Exits 1 on a miss.
"""

import argparse
import gzip
import io
import math
import os
import resource
import struct
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.fuzz import mutate, samples
from command import Battle, InputError
from command.campaign.assignment import assign
from command.campaign.campaign import Campaign
from command.campaign.storage import saves
from command.knowledge.facts import Facts
from command.orders.grammar import parse_order
from command.recording.recorder import record_battle
from command.recording.recording import read_recording
from command.rules.rules import load_rules
from command.scenario.expectation_language.evaluation import parse_claim
from command.scenario.files.loading import load_scenario
from command.terrain.mapfile import load_map
from tests.campaign.assignment.armies import army

STARTUP = time.process_time()
MOST_SECONDS, MEMORY = 3, 2 << 30
MOST_GROWTH = 15  # times as long, for ten times the size

Reader = Callable[[Path], object]


def scenario(
    top: str = "", end: str = "", groups: int = 1, count: int = 10, size: int = 100
) -> str:
    """One side, whose groups stand in a grid."""
    across = math.isqrt(groups - 1) + 1
    places = [
        [size * (2 * n + 1) // (2 * across) for n in divmod(g, across)] for g in range(groups)
    ]
    rest = f'troops = "peasant"\ncount = {count}\ndepth = {math.isqrt(count)}'
    listed = (f'[[side.group]]\nname = "g{g}"\nat = {at}\n{rest}\n' for g, at in enumerate(places))
    ground = "" if "map" in top else f"map = {{ width = {size}, height = {size} }}"
    return f'{top}\n{ground}\n[[side]]\nname = "blue"\n{"".join(listed)}{end}'


def repeated(pattern: str, times: int) -> str:
    return "".join(pattern.replace("@", str(number)) for number in range(times))


def rexpaint(side: int, layers: int = 1, cells: int | None = None) -> bytes:
    layer = struct.pack("<ii", side, side) + struct.pack("<I6x", 46) * (cells or side * side)
    return gzip.compress(struct.pack("<ii", -1, layers) + layer, 1)


def claiming(data: bytes, size: int) -> bytes:
    """A zip whose last member says that it unpacks to that size."""
    at = data.rindex(b"PK\x01\x02") + 24
    return data[:at] + struct.pack("<I", size) + data[at + 4 :]


def _texts() -> Iterator[tuple[str, Reader, Callable[[], Any]]]:
    order, expect = '[[order]]\nsay = "{}"\n', '[[expect]]\nthat = "{}"\n'
    vast = 'map = { generate = "river", width = 8192, height = 8192 }'
    for name, make in {
        "a scenario of 50 MB": lambda: "#" * 50_000_000,
        "190,000 unknown keys": lambda: scenario(repeated("k@=1\n", 190_000)),
        "190,000 unknown rules": lambda: scenario(end="[rules]\n" + repeated("k@=1\n", 190_000)),
        "100,000 kinds of troops": lambda: scenario(
            end="[rules.troops]\n" + repeated("t@={}\n", 100_000)
        ),
        "a list of 900,000 numbers": lambda: scenario(f"seed = [{'1,' * 900_000}]"),
        "a word of 2 MB": lambda: scenario(f"weather.wind = '{'ab' * 990_000}'"),
        "brackets 100,000 deep": lambda: scenario("seed = " + "[" * 100_000),
        "a key 500,000 deep": lambda: scenario("a." * 500_000 + "a = 1"),
        "too many soldiers": lambda: scenario(groups=2, count=1_000_001),
        "2,000,000 soldiers off the map": lambda: scenario(count=2_000_000),
        "20,000 groups": lambda: scenario(groups=20_000),
        "60,000 orders": lambda: scenario(end=order.format("all: hold") * 60_000),
        "too long, on the largest map": lambda: scenario(f"duration = 1e9\n{vast}"),
        "too large a map": lambda: scenario(size=9000),
        "an expectation 900 deep": lambda: scenario(end=expect.format("-" * 900 + "1 > 0")),
        "an order of 1 MB": lambda: scenario(end=order.format("a," * 500_000 + "b: hold")),
        "a behaviour of 600,000 lines": lambda: scenario(
            "behaviours.b = '''" + "x\n" * 600_000 + "'''"
        ),
        "80,000 behaviours": lambda: scenario(repeated("behaviours.b@ = 'x'\n", 80_000)),
    }.items():
        yield name, load_scenario, make
    yield "a map of 100 MB", load_map, lambda: "." * 100_000_000
    yield "a map of 30,000,000 rows", load_map, lambda: ".\n" * 30_000_000
    yield "a map with a last bad glyph", load_map, lambda: ("." * 8192 + "\n") * 8191 + "é" * 8192
    yield "an .xp that claims 6 GB", _load_xp, lambda: rexpaint(8192, 9, cells=1)
    ask = Facts(load_rules()).ask
    yield (
        "a query of 10 MB",
        lambda path: ask(path.read_text()),
        lambda: "* " + "member " * 1_500_000,
    )
    yield "an order of 10 MB", lambda path: parse_order(path.read_text()), lambda: "a," * 5_000_000
    yield (
        "an assignment of 10 MB",
        lambda path: assign(army(), path.read_text()),
        lambda: "a " * 5_000_000,
    )


def _load_xp(path: Path) -> object:
    return load_map(path.replace(path.with_suffix(".xp")))


def _archives(folder: Path) -> Iterator[tuple[str, Reader, Callable[[], Any]]]:
    samples.busy_battle(folder).save(folder / "sound")
    sound = mutate.unzipped((folder / "sound").read_bytes())

    def changed(name: str, content: bytes) -> bytes:
        return mutate.zipped(sound | {name: content}, zipfile.ZIP_DEFLATED)

    def swapped(name: str, old: bytes, new: bytes) -> bytes:
        assert old in sound[name]
        return changed(name, sound[name].replace(old, new, 1))

    def header(shape: tuple[int, ...]) -> bytes:
        stream, fields = io.BytesIO(), {"descr": "<i4", "fortran_order": False, "shape": shape}
        np.lib.format.write_array_header_1_0(stream, fields)
        return stream.getvalue()

    for name, make in {
        "a save of 2,000,000,000 soldiers": lambda: swapped("setup.json", b":40,", b":2000000000,"),
        "a save with a map of 10¹² tiles": lambda: changed("ground.npy", header((10**6, 10**6))),
        "a save with 10¹² empty path fields": lambda: changed("fields.npy", header((10**12, 0, 0))),
        "a ledger of 200 MB": lambda: changed("ledger.json", b" " * 200_000_000),
        "a ledger of 7,000,000 bad tasks": lambda: swapped(
            "ledger.json", b'"tasks":[{', b'"tasks":[' + b"[]," * 3_500_000 + b"{"
        ),
        "a ledger 1,000,000 deep": lambda: changed("ledger.json", b"[" * 1_000_000),
    }.items():
        yield name, Battle.load, make
    for kind, read in (
        ("save", Battle.load),
        ("campaign", saves.load),
        ("recording", read_recording),
    ):
        yield f"a {kind} that claims 4 GB", read, lambda: claiming(mutate.zipped(sound), 2**32 - 2)
        yield f"a {kind} of 4,000,000 members", read, _crowded


def _crowded() -> bytes:
    one = mutate.zipped({"a": b""})
    start, end = one.index(b"PK\x01\x02"), one.index(b"PK\x05\x06")
    directory = one[start:end] * 4_000_000
    return (
        one[:start]
        + directory
        + one[end : end + 12]
        + struct.pack("<IIH", len(directory), start, 0)
    )


def _refuse(name: str, read: Reader, path: Path) -> bool:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (3 * MOST_SECONDS,) * 2)
    try:
        read(path)
        answer = None
    except InputError as error:
        answer = error.cause[:70]
    seconds = STARTUP + time.process_time()
    print(f"| {name} | {seconds:.1f} s | {answer or 'ACCEPTED'} |", flush=True)
    return answer is not None and seconds <= MOST_SECONDS


def refusals(folder: Path, only: str) -> bool:
    missed = []
    for name, read, make in (*_texts(), *_archives(folder)):
        if only in name:
            content = make()
            (folder / "bad").write_bytes(content.encode() if isinstance(content, str) else content)
            del content
            if (child := os.fork()) == 0:
                refused = False
                try:
                    refused = _refuse(name, read, folder / "bad")
                finally:
                    os._exit(not refused)
            missed += [name] * bool(os.waitpid(child, 0)[1])
    print(f"Missed: {', '.join(missed) or 'none'}.")
    return not missed


def _loads() -> Iterator[tuple[str, int, Callable[[Path, int], object], Reader]]:
    """What grows, its usual size, how to write a file of some size, and how to read it."""

    def host(men: int) -> str:
        return scenario(groups=16, count=men // 16, size=round(3.5 * math.sqrt(men)))

    def battle(path: Path, men: int) -> Battle:
        path.write_text(host(men))
        return Battle.from_scenario(path)

    def drawn(path: Path, tiles: int) -> None:
        path.write_text(("..12T~,=" * (math.isqrt(tiles) // 8) + "\n") * math.isqrt(tiles))

    def marching(path: Path, people: int) -> None:
        saves.save(Campaign.begin(1, 3, {"campaign": {"people": people}}), path)

    def listing(entry: str) -> Callable[[Path, int], object]:
        return lambda path, n: path.write_text(scenario(end=repeated(entry, n)))

    def grouped(path: Path, groups: int) -> None:
        path.write_text(scenario(groups=groups, size=500))

    def read_xp(path: Path) -> object:
        return load_map(path.with_suffix(".xp"))

    yield "soldiers in a scenario", 16_000, battle, Battle.from_scenario
    yield "groups", 25, grouped, Battle.from_scenario
    yield "orders", 1000, listing('[[order]]\nsay = "G0: split 1 as n@"\n'), load_scenario
    yield "expectations", 100, listing('[[expect]]\nthat = "blue.g0.alive < @"\n'), load_scenario
    yield "tiles in a text map", 200_000, drawn, load_map
    yield (
        "tiles in an .xp",
        200_000,
        lambda p, n: p.with_suffix(".xp").write_bytes(rexpaint(math.isqrt(n))),
        read_xp,
    )
    yield "soldiers in a save", 16_000, lambda p, n: battle(p, n).save(p), Battle.load
    yield (
        "soldiers in a recording",
        16_000,
        lambda p, n: record_battle(battle(p, n).setup, p, 3),
        read_recording,
    )
    yield "people in a campaign", 1200, marching, saves.load


def _seconds(read: Reader, path: Path) -> float:
    times = []
    for _ in range(2):
        parse_order.cache_clear(), parse_claim.cache_clear()
        started = time.process_time()
        read(path)
        times.append(time.process_time() - started)
    return min(times)


def growth(folder: Path, only: str) -> bool:
    ratios = []
    for name, usual, write, read in _loads():
        if only in name:
            times = []
            for size in (usual, 10 * usual):
                write(path := folder / f"{name} {size}", size)
                times.append(_seconds(read, path))
            ratios.append(times[1] / times[0])
            shown = " | ".join(f"{1000 * seconds:,.0f} ms" for seconds in times)
            print(f"| {usual:,} {name} | {shown} | {ratios[-1]:.1f} |", flush=True)
    return max(ratios, default=0) <= MOST_GROWTH


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("part", nargs="?", choices=["refusals", "growth"])
    parser.add_argument("--only", default="")
    options = parser.parse_args()
    parts = [part for part in (refusals, growth) if options.part in (None, part.__name__)]
    with tempfile.TemporaryDirectory() as folder:
        met = [part(Path(folder), options.only) for part in parts]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
