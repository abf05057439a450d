"""All that a lieutenant carries from one think to the next. It goes into saves."""

from dataclasses import dataclass, field

from command.base.compass import Point


@dataclass
class LieutenantMemory:
    intent_time: float = -1.0  # of the commander's order that the rest refers to
    left_at: Point | None = None  # where he turned aside from that order, while he is on a detour
    post_facing: int | None = None  # the way the group faced at its post
    doing: str = ""  # his last movement order in a few words, so as not to repeat it
    doing_at: Point | None = None  # where that order led
    doing_time: float = 0.0  # when he gave it
    doing_rank: int = 0  # its rule's place in the behaviour; an earlier rule may cut in
    formation: str = ""  # the last that he called for
    holding_fire: bool = False
    fought_at: Point | None = None  # where he last saw fighting: the fallen lie there
    men_before_fight: int = 0
    busy_until: float = 0.0  # he does not think before then, unless his men are shaken
    post: Point | None = None  # for a skirmish of his own: where it is tied to
    leash: int = 0  # and by how many metres
    legs: int = 0  # scouting trips so far, so that each goes a new way
    used: dict[str, int] = field(default_factory=dict)  # orders given under each behaviour
