"""The records that phases work with and hand on, which are no part of a battle's state."""

from command.sim.state.records import record

# What one thread works on: half-open runs of sides, and of the blocks of rows that are theirs.
SHARE = record("""
    first_side      i4
    end_side        i4
    first_block     i4
    end_block       i4
""")

# A cluster's members, counted. Those that are not explained are as in CLUSTER.
COUNT = record("""
    oldest_plan     i4  the oldest of their move plans
    newest_plan     i4  and the newest
    bowmen          i2  how many have something to shoot
    group           i2
    movers          i2
    fighters        i2
    engaged         i2
    wavering        i2
    routing         i2
    fight_x         i2
    fight_y         i2
    left            i2
    top             i2
    right           i2
    bottom          i2
    holds           i1  whether it was made in this tick, and nobody has come or gone since
""")

# One body's part in a move of several.
SHIFT = record("""
    row             i4  the body
    x               i2  the column that it goes to
    y               i2  the row that it goes to
""")

# What one observer sees of one group, or the truth about it. Most fields count men.
TALLY = record("""
    sum_x           i8  the sum of their columns
    sum_y           i8  the sum of their rows
    fatigue         i8  the sum of their fatigue
    count           i4  men in all
    wavering        i4  men who are wavering
    routing         i4  men who are running away
    fighting        i4  men with a foe in reach
    shooting        i4  men who are shooting
    moving          i4  men who are moving
    charging        i4  men under an order to charge
    withdrawing     i4  men under an order to withdraw
    in_place        i4  men who stand in their places
    arrows          i4  the sum of their arrows
    left            i4  the west edge of the box round them
    top             i4  its north edge
    right           i4  its east edge
    bottom          i4  its south edge
    facing_x        i4  their facings, summed as vectors: the part east
    facing_y        i4  and south
    troop           i4  the kind of most of them
    troop_lead      i4  by how many that kind leads the vote
    nearest         i4  the row of the one nearest to the observer
    nearest_span    i4  the metres to him
""")
