"""Twin battles that differ only where nobody has looked go alike, until somebody does."""

import numpy as np
import pytest

from command import Battle
from tests.small import (
    FEARLESS,
    HARMLESS,
    NO_GALLOPERS,
    blue,
    centre,
    group,
    men,
    moments,
    red,
    staff,
    start,
    status,
    until,
)

NEAR_SIGHTED = {"sight.range_m": 80, "sight.survey_m": 60}
IDLE = red((490, 150), group("foe", "spearman", 10, (480, 150), "west"))


def river(*fords):
    return [("~", 300, 0, 307, 159), *((".", 300, y, 307, y + 15) for y in fords)]


def marchers(ground, say):
    army = blue((20, 80), group("foot", "spearman", 60, (40, 80), depth=6))
    return start(army, IDLE, size=(500, 160), ground=ground, rules=NEAR_SIGHTED, say=[say])


@pytest.mark.parametrize(
    ("say", "who"),
    [
        ("foot: run to 400,80", lambda battle: men(battle, "foot")),
        ("me: move to 400,80", lambda battle: staff(battle)[:1]),
    ],
)
def test_nobody_makes_for_a_ford_that_he_has_not_seen(say, who):
    north, south = (marchers(river(y), say) for y in (10, 135))
    for _ in zip(moments(north, 200), moments(south, 200), strict=True):
        one, other = who(north), who(south)
        if not np.array_equal(one[["x", "y"]], other[["x", "y"]]):
            break
    assert 300 - 80 - 30 < one["x"].mean() < 300
    for battle in (north, south):
        assert until(battle, lambda b=battle: status(b, 0) != "active", 600) < 800
        assert status(battle, 0) == "done"
        assert abs(who(battle)["x"].mean() - 400) < 5


def test_a_way_that_turns_out_to_be_barred_is_given_up_only_then(tmp_path):
    battle = marchers(river(), "foot: run to 400,80")
    until(battle, lambda: centre(battle, "foot")[0] > 240, 200)
    assert status(battle, 0) == "active"
    battle.save(tmp_path / "a.save")
    twin = Battle.load(tmp_path / "a.save")
    for each in (battle, twin):
        until(each, lambda b=each: status(b, 0) != "active", 600)
    assert battle.outcome()["orders"][0]["reason"] == "foot can find no way to 400,80"
    assert twin.hash == battle.hash


def test_an_attack_is_not_done_because_its_target_broke_out_of_sight():
    def attack(panic):
        ours = blue((300, 40), group("foot", "spearman", 60, (40, 40)))
        foe = group("foe", "peasant", 40, (330, 40), "west")
        theirs = red((790, 40), foe, group("rest", "spearman", 400, (760, 40), "west"))
        battle = start(ours, theirs, size=(800, 80), rules={"sight.range_m": 80})
        order = battle.order("blue", "foot: attack enemy foe by messenger")
        until(battle, lambda: battle.outcome()["orders"][order]["heard"] > 0, 120)
        battle.order("red", "foe: run to 600,40 by messenger")
        if panic:
            w, rows = battle._state.w, battle._state.listed_in(1)
            w.men["courage"][rows] = w.men["nerve"][rows] = w.clusters["content"] = 0
        battle.advance(20)
        return (men(battle, "foe", "red")["state"] == 2).mean(), status(battle, order)

    assert attack(panic=False) == (0, "active")
    assert attack(panic=True) == (1, "active")


def test_an_attack_is_done_when_its_lieutenant_sees_the_enemy_run():
    ours = blue((20, 40), group("foot", "spearman", 200, (40, 40)))
    foe = group("foe", "peasant", 40, (90, 40), "west")
    theirs = red((790, 40), foe, group("rest", "spearman", 400, (760, 40), "west"))
    battle = start(ours, theirs, size=(800, 80), say=["foot: attack enemy foe"])
    until(battle, lambda: status(battle, 0) != "active", 300)
    assert status(battle, 0) == "done"
    assert (men(battle, "foe", "red")["state"] == 2).mean() > 0.5


def heard_of(name):
    chain = [group(f"post {n}", "spearman", 40, (40 + 30 * n, 40)) for n in range(5)]
    theirs = red((490, 40), group(name, "archer", 80, (215, 40), "west"))
    rules = {"sight.range_m": 70} | HARMLESS | FEARLESS | NO_GALLOPERS
    return start(blue((20, 40), *chain), theirs, size=(500, 80), rules=rules)


def test_hearsay_does_not_give_away_a_name():
    one, other = heard_of("the king's own"), heard_of("decoys")
    for _ in zip(moments(one, 30), moments(other, 30), strict=True):
        assert one.view("blue") == other.view("blue")
    (enemy,) = one.view("blue").enemies
    assert (enemy.name, enemy.source) == ("reported archers", "shout")
    one.order("blue", "me: move to 170,20")
    until(one, lambda: one.view("blue").enemies[0].source == "seen", 60)
    assert [enemy.name for enemy in one.view("blue").enemies] == ["the king's own"]
    assert status(one, one.order("blue", "post 4: attack enemy reported archers")) == "active"


def test_a_count_holds_while_part_of_an_enemy_is_hidden_and_survives_a_save(tmp_path):
    theirs = red((290, 40), group("foe", "spearman", 400, (100, 40), "west", depth=40))
    ours = blue((60, 40), group("foot", "spearman", 20, (20, 40)))
    battle = start(ours, theirs, size=(300, 80), rules={"sight.range_m": 80})
    battle.advance(2)
    whole = battle.view("blue").enemies[0]
    battle.order("blue", "me: move to 8,40")
    battle.advance(15)
    part = battle.view("blue").enemies[0]
    assert whole.count == 400
    assert part.source == "seen" and part.count >= 300
    battle.save(tmp_path / "a.save")
    assert Battle.load(tmp_path / "a.save").view("blue").enemies == (part,)
