"""Horses and elephants: their size, their momentum, and what stops them."""

import numpy as np
import pytest

from command.knowledge.view import Role
from tests.small import (
    EAST,
    FEARLESS,
    HARMLESS,
    ROUTING,
    WEST,
    army,
    blue,
    centre,
    facts,
    group,
    men,
    moments,
    red,
    start,
    until,
)

SHOCK_ONLY = {"melee.hit_chance": 0, "missile.hit_chance": 0}


def loose_mounts(battle):
    figures = battle.true_picture()[1].figures
    return figures[figures["role"] == Role.BEAST]


def charge(foot="spearman", riders="horseman", facing="west", rules=None, ground=(), **foot_keys):
    return start(
        blue((10, 60), group("horse", riders, 40, (30, 60), depth=2)),
        red((295, 5), group("foot", foot, 240, (150, 60), facing, depth=6, **foot_keys)),
        size=(300, 120),
        rules=rules,
        ground=ground,
        say=["horse: charge"],
    )


def impact(battle):
    """Men on foot killed, and horses lost, in the first moments of a charge."""
    assert until(battle, lambda: men(battle, "horse")["x"].max() > 138, 120, 0.5) < 120
    battle.advance(6)
    return army(battle, "red")["killed"], 40 - facts(battle, "horse")["mounted"]


@pytest.mark.parametrize(("troops", "size"), [("peasant", 1), ("horseman", 2), ("elephant", 3)])
def test_mounts_take_up_several_tiles(troops, size):
    battle = start(blue((10, 10), group("men", troops, 12, (40, 40), depth=3)), size=(80, 80))
    assert (facts(battle, "men")["width"], facts(battle, "men")["height"]) == (3 * size, 4 * size)


def test_mounts_turn_gradually():
    def turning(troops):
        battle = start(blue((30, 40), group("men", troops, 1, (40, 40))), size=(80, 80))
        battle.order("blue", "men: face west")
        begun = until(battle, lambda: men(battle, "men")["facing"][0] != EAST, 5, 0.1)
        return until(battle, lambda: men(battle, "men")["facing"][0] == WEST, 20, 0.1) - begun

    assert 0 < turning("horseman") < turning("elephant") < 10


def test_a_charge_gathers_speed_and_arrives_at_the_gallop():
    battle = charge(rules=HARMLESS)
    track = [centre(battle, "horse")[0] for _ in moments(battle, 40)]
    speeds = np.diff(track)
    assert speeds[0] < 6
    assert speeds.max() == pytest.approx(12, rel=0.1)


def test_steady_spears_stop_a_charge_that_rides_other_foot_down():
    rules = FEARLESS | SHOCK_ONLY
    spearmen, spitted = impact(battle := charge(rules=rules))
    assert men(battle, "horse")["x"].max() < 153
    peasants, _ = impact(charge("peasant", rules=rules))
    assert peasants > 2 * spearmen and peasants >= 5
    assert spitted > 0


@pytest.mark.parametrize(
    "keys", [{"facing": "east"}, {"formation": "loose"}], ids=["from behind", "in loose order"]
)
def test_spears_must_face_the_charge_in_close_order(keys):
    rules = FEARLESS | SHOCK_ONLY | {"conduct.turn_to_threats": False}
    assert impact(charge(rules=rules, **keys))[0] > impact(charge(rules=rules))[0] + 2


def test_shaken_spears_do_not_stop_it():
    shaken = SHOCK_ONLY | {"troops.levy": {"like": "spearman", "courage_share": 0.28}}
    assert impact(charge("levy", rules=shaken))[0] > impact(charge(rules=shaken))[0] + 2


def test_mud_takes_the_shock_out_of_a_charge():
    rules = FEARLESS | SHOCK_ONLY
    mired, _ = impact(charge("peasant", rules=rules, ground=[(";", 135, 0, 160, 119)]))
    assert mired < impact(charge("peasant", rules=rules))[0] / 3


def test_a_charge_breaks_loose_foot():
    battle = charge("peasant", formation="loose")
    battle.advance(300)
    assert (battle.outcome()["winner"], battle.outcome()["ending"]) == ("blue", "rout")


def shot_at(exposed_share):
    """Horse stand under arrows, out of the way of some foot."""
    return start(
        blue(
            (10, 60),
            group("horse", "horseman", 30, (190, 60)),
            group("foot", "spearman", 30, (40, 60)),
        ),
        red((295, 5), group("bows", "archer", 150, (260, 60), "west")),
        size=(300, 120),
        rules=FEARLESS
        | {"mounts.horse.exposed_share": exposed_share, "weapons.bow.arrows": 6}
        | {"missile.reactions": False, "weapons.bow.range_m": 100},
    )


def test_a_rider_whose_horse_is_killed_goes_on_on_foot():
    battle = shot_at(1)
    assert until(battle, lambda: facts(battle, "horse")["mounted"] < 28, 70) < 70
    horse = facts(battle, "horse")
    assert horse["alive"] > horse["mounted"]
    assert len(loose_mounts(battle)) == 0


def test_a_dead_mans_horse_wanders_and_can_be_caught_and_ridden():
    battle = shot_at(0)
    battle.advance(60)
    battle.order("blue", "horse: advance to 100,10 by messenger")
    battle.advance(60)
    loose = len(loose_mounts(battle))
    assert 2 < loose <= facts(battle, "horse")["killed"]
    before = loose_mounts(battle)[["x", "y"]]
    battle.advance(30)
    assert not np.array_equal(loose_mounts(battle)[["x", "y"]], before)

    battle.order("blue", "foot: advance to 190,60")
    battle.advance(180)
    caught = facts(battle, "foot")["mounted"]
    assert caught > 0
    assert len(loose_mounts(battle)) == loose - caught
    order = battle.order("blue", "foot: advance to 100,60 by messenger")
    battle.advance(150)
    assert battle.outcome()["orders"][order]["status"] == "done"


@pytest.mark.parametrize(("foe", "feared"), [("elephant", True), ("knight", False)])
def test_horses_will_not_close_with_elephants(foe, feared):
    battle = start(
        blue((10, 60), group("horse", "horseman", 30, (30, 60))),
        red((295, 5), group("beasts", foe, 10, (150, 60), "west", depth=1)),
        size=(300, 120),
        rules=HARMLESS,
        say=["horse: charge"],
    )
    fighting = max(facts(battle, "horse")["fighting"] for _ in moments(battle, 90))
    assert (fighting < 4) == feared
    assert (facts(battle, "horse")["routing"] + facts(battle, "horse")["fled"] > 15) == feared


def test_elephants_go_through_spears_that_stop_horse():
    rules = FEARLESS | SHOCK_ONLY
    assert impact(charge(riders="elephant", rules=rules))[0] > 2 * impact(charge(rules=rules))[0]


@pytest.mark.parametrize("panic_chance", [1, 0])
def test_a_maddened_elephant_tramples_its_own_side(panic_chance):
    battle = start(
        blue(
            (10, 5),
            group("beasts", "elephant", 10, (150, 60), depth=1),
            group("foot", "peasant", 600, (100, 60), depth=6),
        ),
        red((295, 5), group("bows", "archer", 60, (200, 60), "west")),
        size=(300, 120),
        rules={
            "mounts.elephant": {"panic_chance": panic_chance, "health": 100, "exposed_share": 1},
            "weapons.bow.range_m": 60,
            "morale.arrow": 0,
        },
    )
    battle.advance(60)
    maddened = (men(battle, "beasts")["state"] == ROUTING).sum() + facts(battle, "beasts")["fled"]
    assert (maddened > 5) == (facts(battle, "foot")["killed"] > 3) == bool(panic_chance)


def test_loose_mounts_do_not_plug_a_bridge_for_good():
    battle = start(
        blue((10, 30), group("horse", "horseman", 24, (30, 30))),
        red((110, 30), group("horse", "horseman", 24, (90, 30), "west")),
        size=(120, 60),
        ground=[("~", 50, 0, 69, 59), ("=", 50, 28, 69, 31)],
        rules=FEARLESS | {"mounts.horse.exposed_share": 0, "melee.hit_chance": 0.5},
        say=["horse: charge", "red/horse: charge"],
    )
    assert until(battle, lambda: len(loose_mounts(battle)), 600, 5) < 600
    battle.advance(900)
    assert battle.outcome()["ending"] == "annihilation"
