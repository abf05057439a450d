"""The records that a battle is made of. Allocation, saving and hashing all derive from these.

Fields are signed, because numba turns a difference of unsigned numbers into a huge one.
"""

from typing import Any

import numpy as np

# One row of a record array, as compiled code sees it.
Record = Any


def _record(declaration: str) -> np.dtype[Any]:
    """A dtype from lines of name, type and meaning. The widest go first, so that it packs."""
    fields = [tuple(line.split()[:2]) for line in declaration.strip().splitlines()]
    return np.dtype(sorted(fields, key=lambda field: -np.dtype(field[1]).itemsize), align=True)


# What is read at every decision, in one cache line. A row is a person or a mount.
MAN = _record("""
    dice_id         i4  his own number for the dice, which does not depend on his row
    cluster         i4  or -1
    next            i4  the next member of his cluster
    previous        i4  and the one before
    move_plan       i4  the newest that he has taken up
    foe             i4  the enemy within his reach, or -1
    ready           i4  the tick of his next blow or shot
    mount           i4  the row of the beast that he rides, or of a stowed beast's rider
    x               i2  his top left tile
    y               i2
    aim_x           i2  the tile that he is walking to
    aim_y           i2
    place_x         i2  his place, from his move plan's anchor
    place_y         i2
    group           i2  the group that he thinks he is in
    nerve           i2  0 to 1,000
    fatigue         i2  0 to SPENT
    side            i1
    role            i1  soldier, commander, messenger or beast
    state           i1  steady, wavering, routing, or how he left the field
    size            i1  tiles on a side
    facing          i1  the way that he looks
    ordered_facing  i1  the way that he was told to
    front           i1  the way that his file runs. A blow from any other is on his flank
    in_file         i1  whether that file is fighting, or waiting behind one that is
    style           i1  how he is going about his next steps
    stuck           i1  ticks for which he has been held up
    bowman          i1  he has something to shoot or throw
    hurt            i1  his wounds
    briefed         i1  an order may be on its way to him
    dawdle          i1  decisions spent near his place but not in it
""")

# How the fight is going for him.
FIGHTER = _record("""
    shoved_at       i4  the tick at which he last moved with his whole file
    crushed_until   i4  the tick until which he is packed too tight to fight
    disorder        i2  0 to DISORDERED: cohesion lost
    dismay          i2  nerve that he has already lost to news of the army's breaking
    burden          i2  tenths of nerve lost in a second, for being in a file that is outweighed
    bout            i1  seconds at blows without a rest; below 0, seconds of rest to come
    rank            i1  how many stand ahead of him in a fighting file
    intent          i1  what he means his file to do in this tick
    jostled         i1  he has changed tiles with someone since his cohesion last moved
    last_front      i1  his front at that time
    owes            i4  the price of a move plan that he has just taken up
""")

# The rest of him.
KIT = _record("""
    order           i4  the commander's newest order that he has heard
    call            i4  the last call that he obeyed
    blamed          i4  who last hurt him
    corpse_below    i4  the next corpse on his tile, as its row + 1
    fell            i4  the tick at which he left the field
    listed_group    i2  the group that the officers count him in, which he may not have heard yet
    melee           i2  experience
    missile         i2
    courage         i2  the most nerve that he can have
    alarm           i2  nerve lately lost to other men's panic
    arrows          i2
    banked          i2  wounds that land at the end of this tick
    troop           i1  his kind
    breed           i1  for a mount, its kind
    tool            i1  a ladder or a ram
    holds_fire      i1
    next_brief      i1  the slot that his next brief goes in
    shift_x         i1  how far he has moved his place to get out of the arrows
    shift_y         i1
    harm            i1  what last struck him
""")

GEAR = _record("""
    item            i1  an index into its catalogue
    condition       i1  it breaks at 0
""")

# A man's part in an order, waiting for the order to reach him. -1 leaves a thing as it is.
BRIEF = _record("""
    call            i4  that he must hear
    move_plan       i4
    place_x         i2
    place_y         i2
    ordered_facing  i1
    holds_fire      i1
    told            i1  he has heard it
""")

# Men who stand near enough to each other to talk.
CLUSTER = _record("""
    sum_x           i8  of its members' positions
    sum_y           i8
    key             i4  its own number for the dice and for taking turns
    count           i4
    first           i4  the head of its list of members
    bucket_next     i4  the next cluster in its bucket of the index
    newest_call     i4
    mark            i4  the cluster that its archers aim at
    shot_at         i4  when an arrow last fell among them
    rallied         i4  when they last heard the order to rally
    ringed          i4  when it last found itself between threats
    fought_at       i4  when its group was last in a fight, so far as it knows
    armed_at        i4  when its group last had arrows, so far as it knows
    ground          i4  tenths of nerve that its members have lost between them, in the push
    hurried_at      i4  when its group was last under arrows, so far as it knows
    leading_plan    i4  the newest of its members' move plans that spreads by example, or 0
    x               i2  its centre at its last turn
    y               i2
    left            i2  the box round its members
    top             i2
    right           i2
    bottom          i2
    group           i2  its members' group, or -1 if they are mixed
    movers          i2  members who were moving at its last turn
    fighters        i2  who had a foe in reach
    engaged         i2  who stood in a fighting file
    wavering        i2
    routing         i2
    fight_x         i2  the centre of its fighters
    fight_y         i2
    nearest_span    i2  metres to its nearest cue
    deaths          i2  since its last turn, as are the next four
    kills           i2
    flanked         i2  seconds of attack on its members' sides, more on their backs
    trampled        i2
    arrows          i2
    dread           i2  nerve lost in a second to an attack on its flank, or a neighbour's
    dismay          i2  nerve that the news of its army's breaking costs a man
    side            i1
    fresh           i1  it has an order to hand round
    front           i1  the way that they were told to face
    nearest         i1  the direction of its nearest cue, or -1
    heeded          i1  and of the cue to act on: one to the front, unless another is much nearer
    escape          i1  the way that its routers run
    breed           i1  of their mounts, or -1
    bowmen          i1  a member has something to shoot
    attended        i1  the commander is near, and in sight
    scattered       i1  a member has left his place to get out of the arrows
    content         i1  every member has all his nerve
    unbriefed       i1  a member may have a part in an order that it already knows
    lagging         i1  a member has a move plan older than the leading one
""")

TURN = _record("""
    key             i4
    cluster         i4
""")

# An enemy that a cluster knows of in one direction.
CUE = _record("""
    seen            i4  when
    told            i4  when it last shouted of him
    count           i4
    threat_seen     i4  when a body of enemies was last close by in this direction
    threat_told     i4
    x               i2
    y               i2
    threat_x        i2
    threat_y        i2
    group           i2
    troop           i1
    breed           i1
    hops            i1  retellings; 0 if it saw him itself
    routing         i1
    engaged         i1  he is at blows with someone
""")

# The last that a cluster heard of one kind of cry.
CRY = _record("""
    born            i4  when it was first raised
    heard           i4
    told            i4  when this cluster last repeated it
    origin          i4  the key of the cluster that raised it
    x               i2
    y               i2
    voices          i2
""")

MEMORY = _record("""
    call            i4
    times           i2  that it has been heard
""")

# One utterance, from when it is decided on until its ripple has faded.
SHOUT = _record("""
    start           i4  the tick at which it is uttered
    speaker         i4
    subject         i4  a call, an addressee or a group
    born            i4  when the idea began
    origin          i4  and with whom
    count           i4
    x               i2  where it is uttered
    y               i2
    loud            i2  half decibels
    carries         i2  metres
    place_x         i2  the place that it tells of
    place_y         i2
    idea            i1
    side            i1
    horn            i1
    hops            i1  retellings
    tries           i1  left, for an order
    troop           i1  the rest are as in a cue
    breed           i1
    bearing         i1  of a threat, or -1
    routing         i1
    engaged         i1
""")

# An order as it travels.
CALL = _record("""
    born            i4
    told            i4  when it was last repeated
    order           i4  the commander's, or -1 for a lieutenant's own
    first           i4  its run of addressees
    count           i4
    heard           i4  men who have taken up their parts
""")

ADDRESSEE = _record("""
    call            i4
    hearer          i4  the first of the group to hear it
    group           i2
    reached         i1
""")

# A movement that men carry out by dead reckoning: each keeps his place in a moving frame.
MOVE_PLAN = _record("""
    x               i4  the frame's anchor, in millimetres
    y               i4
    field           i4  its path field, or -1, or LATER
    follow          i4  a row to keep beside instead, or -1
    halt            i4  ticks to wait for the men behind
    owed            i4  ticks that it will wait, once clear of a gap
    count           i4  men
    turn            i4  how far clockwise the frame still lies from its last bearing; see FULL_TURN
    turn_rate       i4  in a tick
    tile_x          i2  the anchor's tile
    tile_y          i2
    goal_x          i2
    goal_y          i2
    way_x           i2  the end of its present leg
    way_y           i2
    course_x        i2  the direction of that leg, as a vector of length UNIT
    course_y        i2
    pivot_x         i2  the point that the frame turns about, from the anchor
    pivot_y         i2
    pace            i2
    price           i4  the nerve that it costs a man, for good, to take it up
    frontage        i2
    front_rank      i2  metres from the anchor to the front rank
    range           i2  for men who shoot, the metres from the enemy at which they halt
    open_run        i2  tiles since the last gap
    leaves          i4  ticks for which men make for their places even with the enemy upon them
    group           i2
    stance          i1
    moving          i1
    heading         i1  the compass point nearest to its course, or -1 before it starts
    direct          i1  it no longer follows the path field
    fixed           i1  the facing was ordered, and holds against a distant enemy
    keeps_front     i1  men on foot face as ordered whichever way they walk, and whatever they hear
    spreads         i1  men who have not heard it take it up from their neighbours
    relieves        i1  men pass through friends who are fighting
    size            i1  of its usual body
    ladders         i1
    wanted          i1  a man needs the path field that was left for later
""")

ARROW = _record("""
    shooter         i4
    loosed          i4  the tick
    lands           i4
    dice_id         i4
    from_x          i2
    from_y          i2
    x               i2  where it will land
    y               i2
    weapon          i1
""")

PAIR = _record("""
    first           i4
    second          i4
""")

# One body's part in a move of several.
SHIFT = _record("""
    row             i4
    x               i2  where it goes
    y               i2
""")

SIDE = _record("""
    commander       i4  his row
    fell            i4  when he did
    home            i1  the way that its routers run
""")

# What one observer sees of one group, or the truth about it. Most fields count men.
TALLY = _record("""
    sum_x           i8
    sum_y           i8
    fatigue         i8  summed
    count           i4
    wavering        i4
    routing         i4
    fighting        i4
    shooting        i4
    moving          i4
    charging        i4
    withdrawing     i4
    in_place        i4
    arrows          i4  summed
    left            i4  the box round them
    top             i4
    right           i4
    bottom          i4
    facing_x        i4  their facings, summed as vectors
    facing_y        i4
    troop           i4  the kind of most of them
    troop_lead      i4  by how many it leads the vote
    nearest         i4  the row of the one nearest to the observer
    nearest_span    i4
""")

# The clock and the weather. A field that is named after a list counts its rows in use.
NOW = _record("""
    seed            i8
    salt            i8  for this tick's dice
    loosed          i8  arrows, in all
    tick            i4
    width           i4
    height          i4
    people          i4  soldiers of the armies, who have the first rows
    sides           i4
    clusters        i4
    turn_order      i4
    spare           i4
    due             i4
    deciders        i4
    idlers          i4
    strays          i4
    fresh           i4
    shouts          i4
    heard           i4
    calls           i4
    addressees      i4
    arrivals        i4
    move_plans      i4
    arrows          i4
    shovers         i4
    struck          i4
    corpses         i4
    groups          i4
    breaches        i4  gates broken and ladders raised
    sight           i4  metres, in this weather
    ambient         i4  noise, in half decibels
    bow_times       i4  of a bow's range, in this weather
    wind            i1  the way that it blows, or -1
    rugged          i1  the ground is more than flat grass
    wet             i1
    wanted          i1  a move plan wants its path field
""")
