"""The records that a battle is made of. Allocation, saving and hashing all derive from these.

Fields are signed, because numba turns a difference of unsigned numbers into a huge one.
"""

from typing import Any

import numpy as np

# One row of a record array, as compiled code sees it.
Record = Any


def _record(**fields: str) -> np.dtype[Any]:
    """A dtype from groups of names by type, widest first so that it packs without holes."""
    widest_first = sorted(fields.items(), key=lambda item: -np.dtype(item[0]).itemsize)
    return np.dtype(
        [(name, kind) for kind, names in widest_first for name in names.split()], align=True
    )


# What is read at every decision, in one cache line. A row is a person or a mount.
#   dice_id: his own number for the dice, which does not depend on his row
#   next, previous: the other members of his cluster
#   place: his offset from his plan's anchor.  ordered_facing: the way that he faces there
#   aim: the tile that he is walking to.  ready: the tick of his next blow or shot
#   hurt: his wounds.  mount: the row of the beast that he rides, or of a stowed beast's rider
#   minded: where his cluster's nearest enemy was when he became wedged in the press
#   briefed: an order may be on its way to him.  stuck, dawdle: see ranks.py
MAN = _record(
    i4="dice_id cluster next previous move_plan foe ready mount",
    i2="x y aim_x aim_y place_x place_y group nerve fatigue",
    i1="side role state size facing ordered_facing style stuck bowman hurt briefed dawdle minded",
)

# The rest of him.
#   roll: the group that the officers count him in, which he may not have heard yet
#   order, call: the commander's newest order that he has heard, and the last call that he obeyed
#   banked: wounds that land at the end of this tick.  below: the next corpse on his tile
#   shift: how far he has moved his place to get out of the arrows
#   harm: what last struck him
#   breed: for a mount, its kind.  alarm: nerve lately lost to other men's panic
KIT = _record(
    i4="order call blamed corpse_below fell",
    i2="listed_group melee missile courage alarm arrows banked",
    i1="troop breed tool holds_fire next_brief shift_x shift_y harm",
)
GEAR = _record(i1="item condition")

# A man's part in an order, waiting for the order to reach him. -1 leaves a thing as it is.
BRIEF = _record(i4="call move_plan", i2="place_x place_y", i1="ordered_facing holds_fire told")

# A communication group.
#   key: its own number for the dice and for taking turns.  x, y: its centre at its last turn
#   group: its members' group, or -1 if they are mixed.  front: the way they were told to face
#   nearest: the direction of its nearest cue, or -1.  mark: the cluster that its archers aim at
#   unbriefed: a member may have a part in an order that it already knows
#   content: every member has all his nerve
#   ringed: when it last found itself between threats
#   deaths to arrows: what has befallen it since its last turn
CLUSTER = _record(
    i8="sum_x sum_y",
    i4="key count first bucket_next newest_call mark shot_at rallied ringed",
    i2="x y left top right bottom group movers fighters wavering routing fight_x fight_y "
    "nearest_span deaths kills flanked trampled arrows",
    i1="side fresh front boxed nearest breed bowmen attended scattered content unbriefed",
)
TURN = _record(i4="key cluster")

# An enemy that a cluster knows of in one direction. hops is 0 if it saw him itself.
CUE = _record(
    i4="seen told count threat_seen threat_told",
    i2="x y threat_x threat_y group",
    i1="troop breed hops routing engaged",
)
CRY = _record(i4="born heard told origin", i2="x y voices")
MEMORY = _record(i4="call", i2="times")

# One utterance, from when it is decided on until its ripple has faded.
#   subject: a call, an addressee or a group
#   place, born, origin: where, when and with whom it began
SHOUT = _record(
    i4="start speaker subject born origin count",
    i2="x y loud carries place_x place_y",
    i1="idea side horn hops tries troop breed bearing routing engaged",
)

# An order as it travels, and each group that it names.
CALL = _record(i4="born told order first count heard")
ADDRESSEE = _record(i4="call hearer", i2="group", i1="reached")

# A movement that men carry out by dead reckoning: each keeps his place from a moving anchor.
#   x, y: the anchor in millimetres.  way: the end of its present leg.  seek: how far a charge looks
#   wanted: a man needs the path field that was left for later
#   direct: it no longer follows the path field
#   follow: a row to keep beside instead.  halt, owed: ticks to wait for the men behind, at a gap
MOVE_PLAN = _record(
    i4="x y field follow halt owed count",
    i2="tile_x tile_y goal_x goal_y way_x way_y pace seek frontage open_run",
    i1="stance moving heading direct fixed boxed size ladders wanted",
)

ARROW = _record(i4="shooter loosed lands dice_id", i2="from_x from_y x y", i1="weapon")
PAIR = _record(i4="first second")
SIDE = _record(i4="commander fell", i1="home")

# What one observer sees of one group, or the truth about it.
TALLY = _record(
    i8="sum_x sum_y fatigue",
    i4="count wavering routing fighting shooting moving charging withdrawing in_place "
    "arrows left top right bottom facing_x facing_y troop troop_lead nearest nearest_span",
)

# The clock, the weather, and how much of each list is in use.
NOW = _record(
    i8="seed salt loosed",
    i4="tick width height people sides clusters turn_order spare due deciders idlers strays fresh "
    "shouts heard calls addressees arrivals move_plans arrows impacts struck corpses groups "
    "breaches sight ambient bow_times",
    i1="wind rugged wet wanted",
)
