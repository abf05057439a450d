"""Damages a save one field at a time, and plays on from each that loads, with bounds checks on.

    python -m benchmarks.battle.damage [--only PATTERN] [--tries N] [--seed N]

The fields are every one of every array and JSON member, and so every rule. Each case must be
refused with an InputError or run without a fault or a hang. Exits 1 if one does not.
"""

import argparse
import json
import os
import random
import signal
import sys
import tempfile
import traceback
from collections import Counter
from collections.abc import Iterator
from fnmatch import fnmatch
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

if __name__ == "__main__":
    os.environ["NUMBA_BOUNDSCHECK"] = "1"

import numpy as np

from benchmarks.fuzz import mutate
from benchmarks.fuzz.search import kind_of_fault
from benchmarks.fuzz.targets import Saves, extremes
from command import InputError
from command.battle.warmup import compile_kernels

HANG_SECONDS = 5
# Of the catalogues, those that the sample battle uses.
_ENTRIES = ("militia", "archer", "spear", "bow", "padded", "shield", "horse", "grass", "wall")

# The moment of the battle, the member, the field or JSON path, and the new value.
Case = tuple[int, str, Any, Any]


def cases(saves: list[mutate.Members], dice: random.Random, tries: int) -> Iterator[Case]:
    """Each field gets `tries` of its values, each at a moment when it is in use."""
    fields: dict[tuple[str, str], list[Case]] = {}
    for moment, members in enumerate(saves):
        for name, content in members.items():
            found = _of_array(content) if name.endswith(".npy") else _of_json(name, content)
            for kind, where, values in found:
                fields.setdefault((name, kind), []).extend((moment, name, where, v) for v in values)
    for choices in fields.values():
        by_value = {repr(case[3]): case for case in dice.sample(choices, len(choices))}
        yield from list(by_value.values())[:tries]


def _of_array(content: bytes) -> Iterator[tuple[str, Any, list[Any]]]:
    array = mutate.array_of(content)
    for field in (array.dtype.names or [""]) if array.size else ():
        column = array[field] if field else array
        ends = np.iinfo(column.dtype)
        values = {ends.min, ends.max, max(ends.min, -1), 0, 1, min(ends.max, int(column.max()) + 1)}
        yield field, field, [(v, share) for v in (*sorted(values), "swap") for share in (0, 1)]


def _of_json(name: str, content: bytes) -> Iterator[tuple[str, Any, list[Any]]]:
    for path, holder in mutate.slots_of(json.loads(content)):
        old = holder[path[-1]]
        if name == "rules.json":
            if len(path) == 2 or (len(path) == 3 and path[1] in _ENTRIES):
                yield mutate.kind_of_slot(path), path, extremes(path[-1], old)
        elif isinstance(old, list | dict):
            shorter = old[1:] if isinstance(old, list) else dict(list(old.items())[1:])
            yield mutate.kind_of_slot(path), path, [type(old)(), shorter, None]
        else:
            odd = (
                ["", "x", None] if isinstance(old, str) else [-1, 0, 1, 99, 2**31 - 1, 2**63, None]
            )
            yield mutate.kind_of_slot(path), path, odd


def damaged(members: mutate.Members, name: str, where: Any, value: Any) -> bytes:
    if name.endswith(".json"):
        holder = document = json.loads(members[name])
        for key in where[:-1]:
            holder = holder[key]
        holder[where[-1]] = value
        return mutate.zipped(members | {name: json.dumps(document).encode()})
    array = mutate.array_of(members[name])
    column, (new, everywhere) = array[where] if where else array, value
    dice = np.random.default_rng(column.size)
    chosen = dice.random(column.size) < (1 if everywhere else 0.1)
    chosen[dice.integers(column.size)] = True
    column.flat[chosen] = dice.permutation(column.flat[chosen]) if new == "swap" else new
    return mutate.zipped(members | {name: mutate.bytes_of(array)})


def label(case: Case) -> str:
    _, name, where, _ = case
    return f"{Path(name).stem}.{where if isinstance(where, str) else mutate.kind_of_slot(where)}"


def attempt(target: Saves, saves: list[mutate.Members], case: Case) -> str:
    try:
        target.run(damaged(saves[case[0]], *case[1:]))
    except InputError:
        return "refused"
    return "played"


def _work(target: Saves, saves: list[mutate.Members], todo: list[Case], out: Connection) -> None:
    for case in todo:
        signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)  # which ends this process
        try:
            out.send(attempt(target, saves, case))
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            out.send(f"{kind_of_fault(error)}: {frame.line}: {error}"[:200])


def results(target: Saves, saves: list[mutate.Members], todo: list[Case]) -> Iterator[str]:
    done = 0
    while done < len(todo):
        answers, out = get_context("fork").Pipe(duplex=False)
        worker = get_context("fork").Process(target=_work, args=(target, saves, todo[done:], out))
        worker.start()
        out.close()
        try:
            while done < len(todo):
                yield answers.recv()
                done += 1
        except EOFError:
            yield "it hung or crashed"
            done += 1
        worker.join()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--only", nargs="+", default=["*"], help="such as 'men.*' or 'rules.*'")
    parser.add_argument("--tries", type=int, default=14, help="values for each field")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    compile_kernels()
    tally = Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        target = Saves(Path(folder))
        saves = [mutate.unzipped(data) for data in target.fresh()]
        for members in saves:  # or else every case would be refused, and prove nothing
            target.run(mutate.zipped(members))
        every = cases(saves, random.Random(options.seed), options.tries)
        todo = [case for case in every if any(fnmatch(label(case), p) for p in options.only)]
        for case, result in zip(todo, results(target, saves, todo), strict=True):
            tally[result if result in ("refused", "played") else "faults"] += 1
            if result not in ("refused", "played"):
                print(f"{label(case)} = {str(case[3])[:30]}: {result}", flush=True)
    print(f"{len(set(map(label, todo))):,} fields, {len(todo):,} cases: {dict(tally)}")
    sys.exit(tally["faults"] > 0)


if __name__ == "__main__":
    main()
