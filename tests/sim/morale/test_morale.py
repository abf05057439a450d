"""Men waver, rout, rally and give up, by what they themselves suffer and hear."""

import numpy as np
import pytest

from tests.small import (
    FEARLESS,
    NO_RELAY,
    ROUTING,
    STEADY,
    WAVERING,
    army,
    blue,
    centre,
    facts,
    group,
    log,
    men,
    moments,
    red,
    rows_of,
    start,
    until,
)

RESERVE = group("reserve", "spearman", 400, (15, 60))  # keeps the battle from ending


def mismatch(commander=(20, 5), rules=None, seed=0, foe_at=(330, 60), foe_facing="west", **keys):
    return start(
        blue(commander, group("men", "peasant", 200, (300, 60)), RESERVE),
        red((395, 5), group("foe", "spearman", 200, foe_at, foe_facing)),
        size=(400, 120),
        rules=rules,
        seed=seed,
        say=["red/foe: charge by horn"],
        **keys,
    )


def broken(battle, name="men"):
    each = facts(battle, name)
    return each["routing"] + each["fled"] + each["surrendered"] > each["alive"] / 2


def breaking_time(**keys):
    battles = [mismatch(seed=seed, **keys) for seed in range(3)]
    return np.mean([until(each, lambda each=each: broken(each), 300) for each in battles])


def test_men_who_are_losing_waver_and_then_run_away_long_before_they_are_all_dead():
    battle = mismatch()
    wavered = until(battle, lambda: facts(battle, "men")["wavering"] > 10, 200, 0.5)
    assert facts(battle, "men")["killed"] > 0
    assert wavered < until(battle, lambda: broken(battle), 200) < 400
    assert facts(battle, "men")["killed"] < 80
    battle.advance(30)
    assert centre(battle, "men")[0] < 275


def test_with_morale_off_nobody_wavers_routs_or_gives_up():
    battle = mismatch(rules=FEARLESS)
    for _ in moments(battle, 200, 4):
        assert set(battle.soldiers()["state"]) <= {0, 5}
    assert facts(battle, "men")["killed"] > 100


def test_an_army_does_not_feel_losses_that_it_neither_sees_nor_hears_of():
    battle = mismatch(weather={"fog": True})
    nerve = battle._state.w.men["nerve"][rows_of(battle, "reserve")].copy()
    assert until(battle, lambda: broken(battle), 200) < 200
    assert np.array_equal(battle._state.w.men["nerve"][rows_of(battle, "reserve")], nerve)


def test_the_commanders_presence_steadies_men():
    assert breaking_time(commander=(285, 60)) > 1.05 * breaking_time()


def test_men_struck_in_the_back_break_sooner():
    fixed = {"conduct.turn_to_threats": False}
    from_behind = breaking_time(rules=fixed, foe_at=(270, 60), foe_facing="east")
    assert from_behind < 0.9 * breaking_time(rules=fixed)


def routed():
    """Peasants who have run from archers, who do not follow."""
    battle = start(
        blue((300, 5), group("men", "peasant", 200, (450, 150)), RESERVE),
        red((510, 150), group("bows", "archer", 100, (500, 150), "west")),
        size=(520, 300),
        rules={"morale.arrow": 1000, "missile.hit_chance": 0.05, "morale.scar_share": 0},
    )
    assert until(battle, lambda: standing(battle) < 10, 200) < 200
    battle.order("red", "bows: hold fire")
    battle.advance(10)
    return battle


def standing(battle):
    return int((men(battle, "men")["state"] < ROUTING).sum())


def test_routers_can_be_rallied_and_then_obey_again():
    left, rallied = routed(), routed()
    x, y = centre(rallied, "men").round().astype(int)
    rallied.order("blue", f"me: move to {x - 40},{y}")
    for _ in zip(moments(left, 50, 10), moments(rallied, 50, 10), strict=True):
        rallied.order("blue", "men: rally")
    assert standing(rallied) > max(80, 2 * standing(left))
    rallied.order("blue", "men: advance to 300,100")
    rallied.advance(120)
    people = men(rallied, "men")
    assert (np.hypot(people["x"] - 300, people["y"] - 100) < 25).sum() > 0.8 * standing(rallied)


def test_routers_who_reach_the_edge_leave_the_field():
    battle = start(
        blue((150, 5), group("men", "peasant", 200, (30, 60))),
        red((195, 5), group("foe", "swordsman", 200, (50, 60), "west")),
        size=(200, 120),
        say=["red/foe: charge by horn"],
    )
    battle.advance(400)
    assert army(battle)["fled"] > 80
    assert army(battle)["surrendered"] < 20


@pytest.mark.parametrize("cut_off", [True, False])
def test_men_give_up_only_if_they_are_cut_off(cut_off):
    battle = start(
        blue((5, 5), group("men", "peasant", 200, (60, 60), depth=5)),
        red((195, 5), group("foe", "swordsman", 300, (95, 60), "west", depth=7)),
        size=(200, 120),
        ground=[("~", 40, 30, 80, 90), (".", 55, 40, 80, 80)] if cut_off else [],
        say=["red/foe: charge by horn"],
    )
    battle.advance(400)
    assert battle.outcome()["winner"] == "red"
    if cut_off:
        assert army(battle)["surrendered"] == army(battle)["alive"] > 10
        assert battle.outcome()["ending"] == "surrender"
    else:
        assert army(battle)["surrendered"] < 6


def brittle_line(rules=None):
    """A long line of timid men, struck at its north end."""
    return start(
        blue((5, 395), group("men", "levy", 1500, (150, 170), depth=5)),
        red((295, 5), group("foe", "swordsman", 200, (175, 35), "west")),
        size=(300, 400),
        rules={"troops.levy": {"like": "peasant", "courage_share": 0.45}} | (rules or {}),
        say=["red/foe: charge to 140,35 by messenger"],
    )


def test_an_army_breaks_from_one_place_outwards():
    battle = brittle_line()
    places = men(battle, "men")["y"]
    ran = np.full(1500, np.inf)
    for time in moments(battle, 150):
        ran = np.minimum(ran, np.where(battle.soldiers()["state"][:1500] == ROUTING, time, np.inf))
    bands = [np.median(ran[(places >= top) & (places < top + 40)]) for top in (20, 80, 140)]
    assert bands[0] < bands[1] < bands[2] < np.inf


def test_panic_shakes_men_who_only_hear_it():
    def shaken_far_off(rules):
        battle = brittle_line(rules)
        far = men(battle, "men")["y"] > 120
        states = (battle.soldiers()["state"][:1500][far] for _ in moments(battle, 120, 5))
        return max(np.isin(each, (WAVERING, ROUTING)).sum() for each in states)

    assert shaken_far_off({}) > 1.5 * shaken_far_off(NO_RELAY)


def test_wavering_men_recover_when_the_danger_has_gone():
    battle = start(
        blue((5, 5), group("men", "peasant", 200, (100, 60))),
        red((295, 5), group("bows", "archer", 100, (170, 60), "west")),
        size=(300, 120),
        rules={"morale.rout_below": 0, "morale.arrow": 1000, "morale.scar_share": 0},
    )
    assert until(battle, lambda: facts(battle, "men")["wavering"] > 50, 200) < 200
    battle.order("red", "bows: hold fire by messenger")
    battle.advance(200)
    assert (men(battle, "men")["state"] == STEADY).mean() > 0.8


@pytest.mark.parametrize("seed", range(3))
def test_an_enemy_in_front_alone_never_raises_the_cry_that_they_are_surrounded(seed):
    battle = start(
        blue((40, 100), group("men", "spearman", 800, (70, 100), depth=8)),
        red((130, 100), group("foe", "spearman", 800, (100, 100), "west", depth=8)),
        size=(200, 200),
        seed=seed,
        say=["all: charge by horn"] * (seed > 0) + ["red/all: charge by horn"],
    )
    for _ in moments(battle, 150, 2):
        if army(battle)["routing"] or army(battle, "red")["routing"]:
            break
        assert facts(battle, "men")["surrounded"] == facts(battle, "foe", "red")["surrounded"] == 0
    assert army(battle)["killed"] > 5
    assert "all round us" not in log(battle)
