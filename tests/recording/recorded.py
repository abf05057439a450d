"""Small recorded battles, each fought once."""

from functools import cache

from command.recording.recorder import Recorder, recorder_of
from tests.small import NO_GALLOPERS, NO_RELAY, blue, group, red, start


def skirmish_start(**keys):
    return start(
        blue(
            (20, 50),
            group("spears", "spearman", 60, (45, 45), depth=3),
            group("bows", "archer", 20, (35, 60), depth=2),
            group("horse", "horseman", 8, (40, 80), depth=1),
            general="player",
        ),
        red((150, 50), group("levy", "peasant", 70, (95, 48), "west", depth=3), general="ai"),
        size=(170, 100),
        duration=240,
        **keys,
    )


@cache
def skirmish():
    """Blue's player routs a levy. Returns the battle, and its soldiers at each tenth second."""
    battle, seen = skirmish_start(), {}
    Recorder(battle)
    battle.order("blue", "spears: charge")
    battle.advance(3.7)
    battle.order("blue", "horse: charge by messenger")
    battle.advance(6.3)
    while not battle.over:
        seen[round(battle.time * 10)] = battle.soldiers(), battle.view("blue")
        battle.advance(10)
    return battle, seen


@cache
def skirmish_recording():
    return recorder_of(skirmish()[0]).recording()


@cache
def deaf_wing():
    """A drill in which one shout reaches the near group and not the far, and a rider then does."""
    army = blue(
        (20, 50),
        group("near", "spearman", 40, (30, 50), depth=4),
        group("far", "spearman", 40, (260, 50), depth=4),
    )
    battle = start(army, size=(300, 100), rules=NO_RELAY | NO_GALLOPERS)
    recorder = Recorder(battle)
    battle.advance(2)
    battle.order("blue", "all: face north")
    battle.advance(60)
    battle.order("blue", "far: face south by messenger")
    battle.advance(70)
    return recorder
