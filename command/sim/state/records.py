"""The records that a battle is made of. Allocation, saving and hashing all derive from these.

Fields are signed, because numba turns a difference of unsigned numbers into a huge one.

Each of a man's columns names its owner: the one phase that may write it directly. Any other kernel
must call a mechanism, which is a function that declares with `@writes` what it changes. Only
mechanisms write a `shared` column, and no kernel writes a `setup` one.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from command.base.jit import Function

# One row of a record array, as compiled code sees it.
Record = Any
# The owner of each of a man's columns. These are arrays of their own, for speed.
OWNERS = {"pace": "move", "progress": "move", "next_member": "regroup", "listed_group": "setup"}


def record(declaration: str) -> np.dtype[Any]:
    """A dtype from lines of name, type and meaning. The widest go first, so that it packs."""
    fields = [tuple(line.split()[:2]) for line in declaration.strip().splitlines()]
    return np.dtype(sorted(fields, key=lambda field: -np.dtype(field[1]).itemsize), align=True)


def _owned_record(declaration: str) -> np.dtype[Any]:
    """A dtype from lines of name, type, owner and meaning."""
    for line in declaration.strip().splitlines():
        name, _, owner, *_ = line.split()
        OWNERS[name] = owner
    return record(declaration)


def writes(columns: str) -> Callable[[Function], Function]:
    """Declares a mechanism: a function through which any phase may write these columns."""
    if unknown := set(columns.split()) - OWNERS.keys():
        raise ValueError(f"a man has no columns called {sorted(unknown)}")
    return lambda function: function


# What is read at every decision, in one cache line. A row is a person or a mount.
MAN = _owned_record("""
    dice_id         i4  setup          his number for the dice, which does not depend on his row
    cluster         i4  regroup        the cluster that he is in, or -1
    move_plan       i4  shared         the newest move plan that he has taken up
    foe             i4  decide         the enemy within his reach, or -1
    ready           i4  shared         the tick of his next blow or shot
    mount           i4  shared         the row of his mount, or of a stowed mount's rider, or -1
    x               i2  move           the column of his top left tile
    y               i2  move           its row
    aim_x           i2  shared         the column of the tile that he is walking to
    aim_y           i2  shared         its row
    place_x         i2  shared         his place in the ranks, east of his move plan's anchor
    place_y         i2  shared         and south of it
    group           i2  shared         the group that he thinks he is in
    nerve           i2  update_morale  his morale, from 0 to 1,000
    fatigue         i2  tire           from 0 to SPENT
    courage         i2  update_morale  the most nerve that he can have
    alarm           i2  update_morale  nerve lately lost to other men's panic
    burden          i2  press          tenths of nerve lost a second, in a file that is outweighed
    side            i1  shared         his army, or NOBODY for a loose mount
    role            i1  setup          soldier, commander, messenger or beast
    state           i1  update_morale  steady, wavering, routing, or how he left the field
    size            i1  shared         tiles on a side
    facing          i1  decide         the way that he looks
    ordered_facing  i1  decide         the way that he was told to look. The staff choose theirs
    front           i1  decide         the way that his file runs. Any other is his flank
    in_file         i1  decide         whether his file is fighting, or waiting behind another
    rank            i1  decide         how many stand ahead of him in a fighting file
    style           i1  decide         how he is going about his next steps
    stuck           i1  move           ticks for which he has been held up
    bowman          i1  shared         whether he has something to shoot or throw
    hurt            i1  land_wounds    his wounds
    briefed         i1  obey           whether an order may be on its way to him
    dawdle          i1  decide         decisions spent near his place but not in it
""")

# How the fight is going for him.
FIGHTER = _owned_record("""
    shoved_at       i4  move           the tick at which he last moved with his whole file
    crushed_until   i4  move           the tick until which he is packed too tight to fight
    disorder        i2  tire           0 to DISORDERED: cohesion lost
    dismay          i2  update_morale  nerve already lost to news that the army is breaking
    bout            i1  press          seconds fought without a rest; below 0, of rest to come
    intent          i1  move           what he means his file to do in this tick
    jostled         i1  tire           whether he has been pushed past in the last second
    last_front      i1  tire           his front a second ago
    owes            i4  update_morale  nerve to be paid for a move plan that he has just taken up
""")

# The rest of him.
KIT = _owned_record("""
    order           i4  obey           the commander's newest order that he has heard
    call            i4  obey           the newest call that he has obeyed
    previous        i4  regroup        the member before him in his cluster, or -1
    blamed          i4  shared         the row of whoever last hurt him
    corpse_below    i4  shared         the row + 1 of the next corpse on his tile
    fell            i4  shared         the tick at which he left the field
    melee           i2  strike         experience of hand-to-hand fighting
    missile         i2  shoot          experience of shooting
    arrows          i2  shoot          how many he has left
    banked          i2  land_wounds    wounds that land at the end of this tick
    troop           i1  setup          his kind of troops
    breed           i1  setup          a mount's kind
    tool            i1  setup          a ladder, a ram or neither
    holds_fire      i1  obey           whether he has been told not to shoot
    next_brief      i1  setup          the slot that his next brief goes in
    shift_x         i1  shared         how far east he has moved his place to escape arrows
    shift_y         i1  shared         and how far south
    harm            i1  shared         what last struck him
""")

# What he carries in one slot.
GEAR = record("""
    item            i1  an index into its catalogue
    condition       i1  wear left in it; it breaks at 0
""")

# A man's part in an order, waiting for the order to reach him. -1 leaves a thing as it is.
BRIEF = record("""
    call            i4  the call that he must hear
    move_plan       i4  the move plan that he will take up
    place_x         i2  his place in it, east of the anchor
    place_y         i2  and south of it
    ordered_facing  i1  the way that he is to look
    holds_fire      i1  whether he is to stop shooting, or RALLY
    told            i1  whether he has heard it
""")

# Men who stand near enough to each other to talk.
CLUSTER = record("""
    sum_x           i8  the sum of its members' columns
    sum_y           i8  the sum of their rows
    key             i4  its own number for the dice and for taking turns
    count           i4  its members; 0 once it is spare
    first           i4  the head of its list of members
    bucket_next     i4  the next cluster in its bucket of the index
    newest_call     i4  the newest call that it remembers, or -1
    mark            i4  the cluster that its archers aim at, or -1
    shot_at         i4  when an arrow last fell among them
    rallied         i4  when they last heard the order to rally
    ringed          i4  when it last found itself between threats
    fought_at       i4  when its group was last in a fight, so far as it knows
    armed_at        i4  when its group last had arrows, so far as it knows
    ground          i4  tenths of nerve that its members have lost between them, in the push
    hurried_at      i4  when its group was last under arrows, so far as it knows
    leading_plan    i4  the newest of its members' move plans that spreads by example, or 0
    x               i2  the column of its centre at its last turn
    y               i2  the row of that centre
    left            i2  the west edge of the box round its members
    top             i2  its north edge
    right           i2  its east edge
    bottom          i2  its south edge
    group           i2  its members' group, or -1 if they are mixed
    movers          i2  members who were moving at its last turn
    fighters        i2  members who had a foe in reach then
    engaged         i2  members who stood in a fighting file then
    wavering        i2  members who were wavering then
    routing         i2  members who were running away then
    fight_x         i2  the column of the centre of its fighters
    fight_y         i2  the row of that centre
    nearest_span    i2  metres to its nearest cue
    deaths          i2  members killed since its last turn
    kills           i2  enemies killed since then
    flanked         i2  seconds of attack on its members' sides since then, more for their backs
    trampled        i2  members ridden down or unhorsed since then
    arrows          i2  arrows that have struck its members since then
    dread           i2  nerve lost in a second to an attack on its flank, or a neighbour's
    dismay          i2  nerve that the news of its army's breaking costs a man
    side            i1  its army
    fresh           i1  whether it has an order to hand round
    front           i1  the way that they were told to face
    nearest         i1  the direction of its nearest cue, or -1
    heeded          i1  the direction of the cue to act on: in front, unless another is much nearer
    escape          i1  the way that its routers run
    breed           i1  the kind of their mounts, or -1
    bowmen          i1  whether a member has something to shoot
    attended        i1  whether the commander is near, and in sight
    scattered       i1  whether a member has left his place to get out of the arrows
    content         i1  whether every member has all his nerve
    unbriefed       i1  whether a member may have a part in an order that it already knows
    lagging         i1  whether a member has a move plan older than the leading one
""")

# A cluster's place in the order of turns.
TURN = record("""
    key             i4  the cluster's key, by which turns are sorted
    cluster         i4  its row
""")

# An enemy that a cluster knows of in one direction.
CUE = record("""
    seen            i4  the tick at which he was seen
    told            i4  when this cluster last shouted of him
    count           i4  how many are with him; 1 for a lone rider
    threat_seen     i4  when a body of enemies was last close by in this direction
    threat_told     i4  when this cluster last shouted of that
    x               i2  the column in which he was seen
    y               i2  the row
    threat_x        i2  the column in which that body was
    threat_y        i2  the row
    group           i2  his group, or -1
    troop           i1  his kind of troops
    breed           i1  his kind of mount, or -1
    hops            i1  retellings; 0 if it saw him itself
    routing         i1  whether he is running away
    engaged         i1  whether he is fighting someone
""")

# The last that a cluster heard of one kind of cry.
CRY = record("""
    born            i4  when it was first raised
    heard           i4  when this cluster last heard or raised it
    told            i4  when this cluster last repeated it
    origin          i4  the key of the cluster that raised it
    x               i2  the column in which it was raised
    y               i2  the row
    voices          i2  how many were running away in the cluster that raised it
""")

# An order that a cluster remembers.
MEMORY = record("""
    call            i4  the call, or -1
    times           i2  how often it has been heard again
""")

# One utterance, from when it is decided on until its ripple has faded.
SHOUT = record("""
    start           i4  the tick at which it is uttered
    speaker         i4  the row of the man who utters it
    subject         i4  what it is about: a call, an addressee or a group
    born            i4  when the idea began
    origin          i4  the key of the cluster with which it began, or -1
    count           i4  how many men it tells of; in an answer, the group's number on its side
    x               i2  the column in which it is uttered
    y               i2  the row
    loud            i2  its volume, in half decibels
    carries         i2  the metres that it carries in the noise round the speaker
    place_x         i2  the column of the place that it tells of
    place_y         i2  the row
    idea            i1  what kind of shout it is
    side            i1  the speaker's army
    horn            i1  whether it is a horn call
    hops            i1  retellings
    tries           i1  for an order, how many more times it may be repeated
    troop           i1  for a sighting, the enemy's kind of troops
    breed           i1  his kind of mount, or -1
    bearing         i1  the direction in which he threatens, or -1
    routing         i1  whether he is running away
    engaged         i1  whether he is fighting someone
""")

# An order as it travels.
CALL = record("""
    born            i4  the tick at which it was given
    told            i4  when it was last repeated
    order           i4  the number of the commander's order, or -1 for a lieutenant's own
    first           i4  its first addressee
    count           i4  how many addressees follow on from there
    heard           i4  men who have taken up their parts
    long            i1  whether it is too long to be passed on
""")

# One of the groups that a call is meant for.
ADDRESSEE = record("""
    call            i4  the call
    hearer          i4  the row of the first of the group to hear it
    group           i2  the group
    reached         i1  whether anyone in it has heard
""")

# A movement that men carry out by dead reckoning: each keeps his place in a moving frame.
MOVE_PLAN = record("""
    x               i4  the frame's anchor, in millimetres east
    y               i4  and south
    field           i4  its path field, or -1, or LATER
    follow          i4  a row to keep beside instead, or -1
    halt            i4  ticks to wait for the men behind
    owed            i4  ticks that it will wait, once clear of a gap
    count           i4  how many men it was laid out for
    turn            i4  how far clockwise the frame still lies from its last bearing; see FULL_TURN
    turn_rate       i4  how far it turns in a tick
    tile_x          i2  the column of the anchor's tile
    tile_y          i2  its row
    goal_x          i2  the column in which the anchor will stop
    goal_y          i2  the row
    way_x           i2  the column in which its present leg ends
    way_y           i2  the row
    course_x        i2  the direction of that leg, as a vector of length UNIT: its part east
    course_y        i2  and south
    pivot_x         i2  the point that the frame turns about, east of the anchor
    pivot_y         i2  and south of it
    pace            i2  the anchor's speed, in millimetres a tick
    price           i4  the nerve that it costs a man, for good, to take it up
    frontage        i2  the formation's width, in metres
    front_rank      i2  metres from the anchor to the front rank
    range           i2  for men who shoot, the metres from the enemy at which they halt
    open_run        i2  tiles since the last gap
    leaves          i4  ticks for which men make for their places even with the enemy upon them
    group           i2  the group that it is for
    stance          i1  what it asks of its men: to hold, march, charge, withdraw or yield
    moving          i1  whether the anchor is still under way
    heading         i1  the compass point nearest to its course, or -1 before it starts
    direct          i1  whether it has stopped following the path field
    fixed           i1  whether the facing was ordered, and so holds against a distant enemy
    keeps_front     i1  whether men on foot face as ordered, however they walk and whatever is heard
    spreads         i1  whether men who have not heard it take it up from their neighbours
    relieves        i1  whether men pass through friends who are fighting
    size            i1  tiles on a side of its usual body
    ladders         i1  whether its men have ladders
    wanted          i1  whether a man needs the path field that was left for later
""")

ARROW = record("""
    shooter         i4  his row
    loosed          i4  the tick at which it was shot
    lands           i4  the tick at which it lands
    dice_id         i4  its number for the dice
    from_x          i2  the column from which it was shot
    from_y          i2  the row
    x               i2  the column in which it will land
    y               i2  the row
    weapon          i1  what shot it, as an index into the catalogue
""")

# A run of rows.
PAIR = record("""
    first           i4  the first row
    second          i4  the row after the last
""")

SIDE = record("""
    commander       i4  the row of its commander
    fell            i4  the tick at which he died
    home            i1  the way that its routers run
""")

# The clock, the weather, and how many rows of each list are in use.
NOW = record("""
    seed            i8  the battle's seed
    salt            i8  the seed of this tick's dice
    loosed          i8  arrows shot in the whole battle
    tick            i4  tenths of a second since the start
    width           i4  the map's width, in metres
    height          i4  its height
    people          i4  soldiers of the armies, who have the first rows
    sides           i4  armies
    clusters        i4  rows of `clusters` that have ever been used
    turn_order      i4  clusters that take turns
    spare           i4  empty clusters, to be used again
    due             i4  clusters whose turn it is
    deciders        i4  men whose turn it is
    idlers          i4  those of them who had nothing to decide
    cut_off         i4  routers who are giving themselves up
    strays          i4  men who have stepped out of their clusters' range
    fresh           i4  clusters with an order to hand round
    shouts          i4  shouts that are waiting or in the air
    planned         i4  shouts that were decided on in this phase
    heard           i4  shouts that commanders have heard
    calls           i4  calls so far
    addressees      i4  addressees so far
    arrivals        i4  addressees that were reached in this tick
    move_plans      i4  move plans so far
    pages           i4  pages of path fields that have ever been used
    arrows          i4  arrows in the air
    shovers         i4  men who mean to move their files
    struck          i4  bodies with wounds banked
    corpses         i4  men who have died or surrendered
    groups          i4  groups so far
    breaches        i4  gates broken, opened or shut, and ladders raised
    sight           i4  how far men see in this weather, in metres
    ambient         i4  the weather's noise, in half decibels
    bow_times       i4  thousandths of a bow's range that this weather leaves
    wind            i1  the way that it blows, or -1
    rugged          i1  whether the ground is more than flat grass
    wet             i1  whether it is too wet for dust
    wanted          i1  whether a move plan wants its path field
""")
