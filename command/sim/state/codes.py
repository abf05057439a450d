"""The small numbers that the state is written in. Saves hold them: add, never renumber."""

# A body's state. The first three are on the field.
STEADY, WAVERING, ROUTING, LEFT, SURRENDERED, DEAD = range(6)
STOWED = 6  # a mount under its rider, or a galloper who has not been sent

# What a body is.
SOLDIER, COMMANDER, MESSENGER, BEAST = range(4)
NOBODY = 4  # the side of a loose mount

# What a move plan asks of its men.
HOLD, MARCH, CHARGE, WITHDRAW, YIELD = range(5)
LATER = -2  # for a move plan's path field: there is none yet, but there may have to be

# How a man is going about his next steps.
SETTLED, DRESSING, THREADING, CLOSING, ENGAGED, FLEEING, FETCHING, RIDING, PURSUING = range(9)

# What his file is doing.
FREE, FIGHTING, WAITING = range(3)

# What he means his file to do. Only ground that is given costs nerve; a step back does not.
STAND, PRESS, GIVE_GROUND, STEP_BACK, RELIEVE = range(5)

# What is shouted. Those after SIGHTING are cries, which say no more than where they began.
ORDER, ANSWER, SIGHTING, SURROUNDED, PANIC, HELP, CHEER, FALLEN, LIVES = range(9)
IDEAS = 9

# What last struck a man.
UNHARMED, BLOW, FLANK_BLOW, ARROW_HIT, TRAMPLED, IMPALED = range(6)

# Where gear is carried.
WEAPON, SIDEARM, ARMOUR, SHIELD = range(4)
SLOTS = 4
SOUND_CONDITION = 10
NO_TOOL, LADDER, RAM = range(3)


NEVER = -1_000_000  # a tick long ago
FAR = 1 << 30
WHOLE = 1000  # a chance, share or factor of one
STRIDE = 1000  # progress that crosses one tile; paces are millimetres a tick
DIAGONAL = 1414
LEVEL = 100  # experience in a level of skill
SPENT = 30_000  # the most fatigue
DISORDERED = 1000  # the most cohesion that can be lost
UNIT = 4096  # the length of a direction as a vector
FULL_TURN = 1 << 24
THICK_DUST = 4000

LAST_RANK = 100  # of a file. It ends any ring of men who each follow the next
NOTICE = 3  # tiles within which a man sees an enemy for himself
DECIDE_TICKS = 5  # between one man's decisions
TURN_TICKS = 10  # between one cluster's turns
NEWS_TICKS = 80  # for which word from a neighbouring cluster is taken to hold

# Coarse grids, as powers of two.
CELL_BITS = 2  # crowds
PATCH_BITS = 3  # noise and dust
BUCKET_BITS = 5  # the index of clusters
PAGE_BITS = 5  # path fields
PAGE = 1 << PAGE_BITS

BRIEFS = 6  # orders that can be on their way to one man
MEMORIES = 48  # orders that a cluster keeps in mind
ANSWERS = 16
SHIFTS = 256  # bodies that can move as one
DIRECTORY_COLUMNS = 10
