"""News changes in the telling, and can be false."""

import numpy as np

from command.sim.state.codes import FALLEN, LIVES
from tests.small import NO_GALLOPERS, army, blue, group, log, moments, red, start, until

FOE_AT, FOES = (510, 150), 400


def retold(seed, rules=None):
    """What each of a chain of pickets in fog believes of an enemy that only the first can see."""
    pickets = [group(f"p{n}", "spearman", 16, (460 - 50 * n, 150)) for n in range(9)]
    battle = start(
        blue((5, 5), *pickets),
        red((595, 5), group("foe", "axeman", FOES, FOE_AT, "west", depth=20)),
        size=(600, 300),
        weather={"fog": True},
        rules=NO_GALLOPERS | (rules or {}),
        seed=seed,
    )
    battle.advance(19)
    w, clusters = battle._state.w, battle.soldiers()["cluster"][: 9 * 16 : 16]
    assert (w.clusters["nearest"][clusters[:7]] >= 0).all()
    return w.cues[clusters, w.clusters["nearest"][clusters]][[0, 2, 6]]


def distortion(rules=None):
    """Mean growth and mean blur, after a few retellings and after many."""
    cues = np.array([retold(seed, rules) for seed in range(6)])
    first = cues[:, :1]
    blur = np.hypot(cues["x"] - first["x"], cues["y"] - first["y"])
    return (cues["count"] / first["count"]).mean(axis=0)[1:], blur.mean(axis=0)[1:]


def test_numbers_grow_and_places_blur_with_each_retelling():
    (grown, more_grown), (blurred, more_blurred) = distortion()
    assert 1 < grown < more_grown < 3
    assert blurred + 1 < more_blurred < 60
    exact = distortion({"rumour.growth_share": 0, "rumour.blur_share": 0})
    assert exact[0].max() < 1.05 and exact[1].max() < more_blurred


def test_frightened_men_garble_more():
    growth, blur = distortion()
    scared = {"morale.waver_below": 1000, "morale.rally_above": 1000, "morale.recover": 0}
    fearful_growth, fearful_blur = distortion(scared)
    assert fearful_growth[1] > 1.15 * growth[1]
    assert fearful_blur[1] > 1.5 * blur[1]


def believers(battle):
    """The share of the main body who hold that the commander is dead."""
    w, clusters = battle._state.w, battle.soldiers()["cluster"][:600]
    born = w.cries["born"][clusters]
    fresh = battle._state.tick - born[:, FALLEN] <= w.rules["rumour"]["belief"]
    return ((born[:, FALLEN] > born[:, LIVES]) & fresh).mean()


def false_alarm(dead_chance=1):
    """A few timid men bolt past a steady line, far from the commander."""
    return start(
        blue(
            (20, 100),
            group("line", "spearman", 600, (200, 100), depth=5),
            group("timid", "levy", 20, (190, 20)),
        ),
        red((695, 5), group("foe", "peasant", 9, (250, 20))),
        size=(700, 200),
        rules={
            "troops.levy": {"like": "peasant", "courage_share": 0},
            "rumour.dead_chance": dead_chance,
            "morale.rally": 0,
            "morale.panic": 0,
        },
    )


def test_panic_can_start_a_false_rumour_of_the_commanders_death():
    battle, control = false_alarm(), false_alarm(dead_chance=0)
    assert until(battle, lambda: believers(battle) > 0.9, 30) < 30
    assert all(believers(control) == 0 for _ in moments(control, 30))
    assert army(battle)["commander"] == "alive"


def test_his_showing_himself_ends_the_rumour():
    shown, absent = false_alarm(), false_alarm()
    for battle in (shown, absent):
        battle.advance(15)
        battle._state.w.rules["rumour"]["dead_chance"] = 0  # or the routers would start it afresh
    shown.order("blue", "me: move to 190,130")
    for battle in (shown, absent):
        battle.advance(35)
    assert believers(shown) == 0
    assert believers(absent) > 0.9
    assert "He lives" in log(shown)
