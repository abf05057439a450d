"""Makes an empty World of the right size, and grows its lists."""

import math
from dataclasses import dataclass

import numpy as np

from command.base.bundle import blank_arrays
from command.base.lanes import LANES
from command.rules.rules import Rules
from command.sim.state import codes
from command.sim.state.tables import rule_arrays
from command.sim.state.world import MEMBERS, World

NOISE_REACH = 18  # patches; the loudest melee has faded into the quiet by then
SIGHT_BANDS = 40  # of 32 m, in which a cluster counts what it sees
_FIRST_ROWS = 64


@dataclass(frozen=True)
class Extent:
    width: int
    height: int
    sides: int
    bodies: int
    blocks: int
    groups: int


def allocate(extent: Extent, rules: Rules) -> World:
    w = World()
    from_rules = rule_arrays(rules) | {"falloff": _falloff(rules)}
    lengths = _lengths(extent) | {"items": from_rules["items"].shape[1]}
    wanted = {
        name: ([lengths[axis] for axis in member.axes.split()], member.dtype)
        for name, member in MEMBERS.items()
        if name not in from_rules
    }
    for name, array in (from_rules | blank_arrays(wanted)).items():
        setattr(w, name, array)
    w.share["end_side"], w.share["end_block"] = extent.sides, extent.blocks
    return w


def grow(w: World, name: str, rows: int) -> None:
    """Makes room for at least that many rows."""
    old = w.arrays[name]
    if len(old) >= rows:
        return
    rows += len(old) * is_growing(name)
    setattr(w, name, np.zeros((rows, *old.shape[1:]), old.dtype))
    w.arrays[name][: len(old)] = old


def is_growing(name: str) -> bool:
    """Whether an array is a list with no limit, which is given room to spare."""
    return MEMBERS[name].axes.startswith("growing")


def append(w: World, name: str, **fields: int) -> int:
    """Adds a row to a growing list, and returns its index."""
    index = int(w.now[name])
    grow(w, name, index + 1)
    w.now[name] = index + 1
    row = w.arrays[name][index]
    for field, value in fields.items():
        row[field] = value
    return index


def _lengths(extent: Extent) -> dict[str, int]:
    lengths = {
        "sides": extent.sides,
        "bodies": extent.bodies,
        "bodies_and_one": extent.bodies + 1,
        "blocks": extent.blocks,
        "groups": extent.groups,
        # Enough for every man of a small battle to be alone, and for a large one to scatter.
        "clusters": min(2 * extent.bodies, 4096 + extent.bodies // 8),
        "shouts": 4096 + extent.bodies // 4,
        "arrows": 2 * extent.bodies,
        "growing": _FIRST_ROWS,
        "fields": 0,
        "rows": extent.height,
        "columns": extent.width,
        "page": codes.PAGE,
        "pair": 2,
        "directory_columns": codes.DIRECTORY_COLUMNS,
        "compass": 8,
        "sector_columns": 6 + SIGHT_BANDS,
        "shifts": codes.SHIFTS,
        "slots": codes.SLOTS,
        "briefs": codes.BRIEFS,
        "ideas": codes.IDEAS,
        "memories": codes.MEMORIES,
        "answers": codes.ANSWERS,
    }
    coarse = {"cell": codes.CELL_BITS, "patch": codes.PATCH_BITS, "bucket": codes.BUCKET_BITS}
    for grid, bits in (coarse | {"page": codes.PAGE_BITS}).items():
        lengths[f"{grid}_rows"] = ((extent.height - 1) >> bits) + 1
        lengths[f"{grid}_columns"] = ((extent.width - 1) >> bits) + 1
    lengths["buckets"] = extent.sides * lengths["bucket_rows"] * lengths["bucket_columns"] + 1
    lengths["listed_clusters"] = lengths["clusters"] + LANES
    return lengths


def _falloff(rules: Rules) -> np.ndarray:
    """Half decibels that marching and melee have lost, in the patches round them."""
    offsets = range(-NOISE_REACH, NOISE_REACH + 1)
    metres = [[math.hypot(x, y) * (1 << codes.PATCH_BITS) for x in offsets] for y in offsets]
    ratios = [
        np.divide(metres, max(1, m))
        for m in (rules.sound.march_radius_m, rules.sound.melee_radius_m)
    ]
    return np.rint(40 * np.log10(np.maximum(1, ratios))).astype(np.int16)
