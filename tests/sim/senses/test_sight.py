"""What soldiers and commanders can see, and what hides an enemy from them."""

import pytest

from tests.small import (
    FEARLESS,
    HARMLESS,
    NO_RELAY,
    NORTH,
    SOUTH,
    WEST,
    blue,
    facing_share,
    facts,
    group,
    men,
    red,
    start,
    until,
)


def lookout(metres, *others, troops="spearman", **keys):
    battle = start(
        blue((20, 38), group("watch", troops, 25, (20, 30), depth=5), *others),
        red((695, 2), group("foe", "spearman", 100, (20 + metres, 30), "west", depth=5)),
        size=(700, 60),
        rules=NO_RELAY,
        **keys,
    )
    battle.advance(3)
    return battle


def soldiers_see(battle):
    return facts(battle, "watch")["alerted"] > 0


def commander_sees(battle):
    return bool(battle.view("blue", picture=False).enemies)


def pictured(battle):
    figures = battle.view("blue").picture.figures
    return bool(((figures["side"] == 1) & (figures["role"] == 0)).any())


def seen_by(battle):
    return {soldiers_see(battle), commander_sees(battle), pictured(battle)}


def test_formed_troops_are_made_out_at_about_300_metres():
    assert seen_by(lookout(270)) == {True}
    assert seen_by(lookout(340)) == {False}


def test_a_hill_shows_them_from_farther():
    assert seen_by(lookout(380, ground=[("9", 0, 0, 23, 59)])) == {True}


@pytest.mark.parametrize(("weather", "metres"), [("night", 120), ("fog", 120), ("rain", 260)])
def test_weather_shortens_sight(weather, metres):
    assert seen_by(lookout(metres, weather={weather: True})) == {False}
    assert seen_by(lookout(30, weather={weather: True})) == {True}
    assert lookout(30, weather={weather: True}).view("blue").sight < metres


@pytest.mark.parametrize(
    "screen",
    [("T", 50, 0, 99, 59), ("3", 60, 0, 70, 59), ("#", 60, 0, 60, 59), ("B", 60, 0, 66, 59)],
    ids=["forest", "crest", "wall", "houses"],
)
def test_ground_hides_an_ambush(screen):
    assert seen_by(lookout(100, ground=[screen])) == {False}


def test_water_hides_nothing():
    assert seen_by(lookout(100, ground=[("~", 50, 0, 99, 59)])) == {True}


def test_men_deep_in_a_wood_are_hidden_and_men_at_its_edge_are_not():
    assert seen_by(lookout(100, ground=[("T", 80, 0, 160, 59)])) == {False}
    assert seen_by(lookout(100, ground=[("T", 116, 0, 160, 59)])) == {True}


def test_bodies_blind_a_man_on_foot_but_not_a_rider():
    crowd = group("crowd", "peasant", 1200, (60, 30), depth=20)
    on_foot = lookout(100, crowd)
    assert not soldiers_see(on_foot)
    assert commander_sees(on_foot)
    assert soldiers_see(lookout(100, crowd, troops="horseman"))


def test_a_rider_does_not_see_over_a_whole_army():
    crowd = group("crowd", "peasant", 8400, (110, 30), depth=140)
    assert not commander_sees(lookout(200, crowd))


@pytest.mark.parametrize(
    ("keys", "dusty"),
    [({}, True), ({"rules": {"dust.enabled": False}}, False), ({"weather": {"rain": True}}, False)],
)
def test_marching_raises_dust_that_shortens_sight(keys, dusty):
    side = blue((10, 30), group("men", "peasant", 1800, (60, 30), depth=45))
    battle = start(side, size=(400, 60), **keys)
    clear = battle.view("blue").picture.visible.sum()
    battle.order("blue", "all: advance east by horn")
    battle.advance(25)
    picture = battle.view("blue").picture
    assert picture.dust.any() == dusty
    assert (picture.visible.sum() < 0.9 * clear) == dusty


def test_a_man_turns_to_the_enemy_on_his_own_side_of_the_cluster():
    battle = start(
        blue((5, 50), group("men", "spearman", 144, (50, 50), depth=12)),
        red(
            (195, 5),
            group("north", "spearman", 24, (50, 38), "south", depth=2),
            group("south", "spearman", 24, (50, 62), "north", depth=2),
        ),
        size=(200, 100),
        rules=FEARLESS | HARMLESS | {"conduct.box_unordered": False},
    )
    battle.advance(8)
    people = men(battle, "men")
    assert facing_share(people[people["y"] <= 46], NORTH) >= 0.8
    assert facing_share(people[people["y"] >= 53], SOUTH) >= 0.8


def test_a_thousand_attacked_from_behind_face_about_within_15_seconds():
    battle = start(
        blue((150, 60), group("men", "spearman", 1000, (100, 60))),
        red((60, 60), group("foe", "swordsman", 300, (75, 60), depth=5)),
        size=(200, 120),
        say=["red/all: charge"],
    )
    battle.advance(15)
    people, foes = men(battle, "men"), men(battle, "foe", "red")
    squared = (people["x"][:, None] - foes["x"]) ** 2 + (people["y"][:, None] - foes["y"]) ** 2
    near = people[squared.min(axis=1) <= 100]
    assert len(near) > 200
    assert facing_share(near, WEST) >= 0.8


def test_an_enemy_who_goes_out_of_sight_is_forgotten():
    battle = start(
        blue((5, 30), group("watch", "spearman", 25, (20, 30))),
        red((130, 30), group("foe", "horseman", 20, (60, 30))),
        size=(300, 60),
        weather={"fog": True},
    )
    battle.advance(2)
    assert soldiers_see(battle)
    battle.order("red", "all: advance east by horn")
    assert 10 < until(battle, lambda: not soldiers_see(battle), 120) <= 120
