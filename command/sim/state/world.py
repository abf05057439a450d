"""The World: every array of a battle, in one bundle that the kernels take as `w`."""

from enum import Enum
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from command.base.bundle import Bundle, BundleType
from command.sim.state import records, scratch, tables


class Life(Enum):
    STATE = "saved and hashed"
    DERIVED = "rebuilt from the rules and the state"
    SCRATCH = "meaningless between ticks"


class Member(NamedTuple):
    dtype: Any
    axes: str  # the name of each dimension; see allocate.py
    life: Life = Life.STATE
    used: str = ""  # the field of `now` that counts its rows in use


_DERIVED, _SCRATCH = Life.DERIVED, Life.SCRATCH

MEMBERS = {
    "now": Member(records.NOW, ""),
    "sides": Member(records.SIDE, "sides"),
    # Bodies.
    "men": Member(records.MAN, "bodies"),
    "kits": Member(records.KIT, "bodies"),
    "fighters": Member(records.FIGHTER, "bodies"),
    "gear": Member(records.GEAR, "bodies slots"),
    "briefs": Member(records.BRIEF, "bodies briefs"),
    "pace": Member(np.int32, "bodies"),  # millimetres a tick
    "progress": Member(np.int32, "bodies"),  # millimetres towards his next step
    "next_member": Member(np.int32, "bodies"),  # of his cluster, or -1
    "listed_group": Member(np.int16, "bodies"),  # in the officers' lists; he may not have heard
    "blocks": Member(records.PAIR, "blocks"),  # runs of rows that were enlisted together
    "broken": Member(np.int32, "slots items"),
    # Clusters, and what they know.
    "clusters": Member(records.CLUSTER, "clusters", used="clusters"),
    "lookouts": Member(np.int32, "clusters compass", used="clusters"),  # outermost members
    "cues": Member(records.CUE, "clusters compass", used="clusters"),
    "cries": Member(records.CRY, "clusters ideas", used="clusters"),
    "memories": Member(records.MEMORY, "clusters memories", used="clusters"),
    "answers": Member(np.int32, "clusters answers", used="clusters"),
    "turn_order": Member(records.TURN, "clusters", used="turn_order"),  # the living, by key
    "spare": Member(np.int32, "clusters", used="spare"),
    "fresh": Member(np.int32, "clusters", used="fresh"),  # clusters with orders to hand round
    "buckets": Member(np.int32, "sides bucket_rows bucket_columns"),
    # Things in the air, and orders.
    "shouts": Member(records.SHOUT, "shouts", used="shouts"),
    "heard": Member(records.SHOUT, "shouts", used="heard"),  # by commanders; `origin` is the side
    "arrows": Member(records.ARROW, "arrows", used="arrows"),
    "calls": Member(records.CALL, "growing", used="calls"),
    "addressees": Member(records.ADDRESSEE, "growing", used="addressees"),
    "move_plans": Member(records.MOVE_PLAN, "growing", used="move_plans"),
    "fields": Member(np.int32, "fields page_rows page_columns"),  # see path_fields.py
    "pages": Member(np.int32, "growing page page", used="pages"),
    # The field, tile by tile.
    "tile": Member(np.int8, "rows columns"),
    "elevation": Member(np.int16, "rows columns"),
    "body": Member(np.int32, "rows columns"),  # 0, or see grid.py
    "blood": Member(np.uint8, "rows columns"),
    "loot": Member(np.int32, "rows columns"),  # the top corpse's row + 1
    "work": Member(np.int32, "rows columns"),  # done towards breaking a gate or raising a ladder
    "known_tile": Member(np.uint8, "sides rows columns"),
    "known_blood": Member(np.uint8, "sides rows columns"),
    "height": Member(np.int16, "rows columns", _DERIVED),  # of the surface
    "clearance": Member(np.int8, "rows columns", _DERIVED),  # tiles to the nearest obstacle
    "room": Member(np.int8, "rows columns", _DERIVED),  # the largest body that can stand here
    # The field, coarsely.
    "crowd": Member(np.int8, "cell_rows cell_columns compass"),  # bodies by side; last, in all
    "near": Member(np.int8, "cell_rows cell_columns"),  # a bit for each side in or beside the cell
    "noise": Member(np.int16, "patch_rows patch_columns"),
    "dust": Member(np.int16, "patch_rows patch_columns"),
    # Rules.
    "rules": Member(tables.RULES, "", _DERIVED),
    "weapons": Member(tables.WEAPON_RULE, "rule", _DERIVED),
    "armours": Member(tables.ARMOUR_RULE, "rule", _DERIVED),
    "shields": Member(tables.SHIELD_RULE, "rule", _DERIVED),
    "mounts": Member(tables.MOUNT_RULE, "rule", _DERIVED),
    "ground": Member(tables.GROUND_RULE, "rule", _DERIVED),
    "items": Member(tables.ITEM_RULE, "rule rule", _DERIVED),
    "carry": Member(np.int32, "rule", _DERIVED),
    "falloff": Member(np.int16, "rule rule rule", _DERIVED),  # of noise, by source and offset
    # Lists that one phase hands to the next.
    "share": Member(scratch.SHARE, "", _DERIVED),
    "due": Member(np.int32, "clusters", _SCRATCH),
    "deciders": Member(np.int32, "bodies", _SCRATCH),
    "strays": Member(np.int32, "bodies", _SCRATCH),
    "struck": Member(np.int32, "bodies", _SCRATCH),
    "shovers": Member(np.int32, "bodies", _SCRATCH),  # men who mean to move their files
    "shifts": Member(scratch.SHIFT, "shifts", _SCRATCH),
    "arrivals": Member(np.int32, "growing", _SCRATCH),  # addressees that were just reached
    "idlers": Member(np.int32, "bodies", _SCRATCH),  # deciders who found nothing to decide
    "cut_off": Member(np.int32, "bodies", _SCRATCH),  # routers who give themselves up
    "planned": Member(records.SHOUT, "shouts", _SCRATCH),  # on their way into `shouts`
    "unspoken": Member(records.SHOUT, "", _SCRATCH),  # takes the words that nobody is to say
    "members": Member(np.int32, "bodies", _SCRATCH),  # of one cluster
    "counts": Member(scratch.COUNT, "clusters", _SCRATCH),
    "outermost": Member(np.int32, "clusters compass", _SCRATCH),  # found with a count
    "sifted": Member(np.int32, "pair listed_clusters", _SCRATCH),  # notes beside the directory
    "queue": Member(np.int64, "pair bodies_and_one", _SCRATCH),
    "directory": Member(np.int32, "directory_columns listed_clusters", _SCRATCH),
    "directory_starts": Member(np.int32, "buckets", _SCRATCH),
    "found": Member(np.int32, "listed_clusters", _SCRATCH),  # what a search for clusters found
    "stack": Member(np.int32, "bodies_and_one", _SCRATCH),
    "waiting": Member(np.int8, "bodies", _SCRATCH),
    "present": Member(np.int8, "cell_rows cell_columns", _SCRATCH),
    "sectors": Member(np.int64, "compass sector_columns", _SCRATCH),
    "seen": Member(np.int8, "rows columns", _SCRATCH),
    "tallies": Member(scratch.TALLY, "groups", _SCRATCH),
}


class World(Bundle):
    _numba_type_ = BundleType(
        {name: (np.dtype(m.dtype), len(m.axes.split())) for name, m in MEMBERS.items()}
    )

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

    def state(self) -> dict[str, np.ndarray]:
        """The arrays that make this battle what it is, less their unused rows."""
        return {
            name: self.arrays[name][: self.now[member.used]] if member.used else self.arrays[name]
            for name, member in MEMBERS.items()
            if member.life is Life.STATE
        }
