import pytest

from command.general.estimates.forecast import Forecaster
from command.general.estimates.unit import enemy_unit, own_unit
from command.rules.rules import load_rules
from command.terrain.ground import Ground, Tile
from tests.general.field import RULES, enemy, friend

FORECASTER = Forecaster(RULES)


def odds(ours=None, theirs=None, ground=None, forecaster=FORECASTER):
    base = {"name": "x", "troops": "spearman", "count": 200}
    attacker = own_unit(
        friend(**base | {"at": (100, 200), "time": 0} | (ours or {})), forecaster.matchups, 0
    )
    defender = enemy_unit(
        enemy(**base | {"at": (150, 200), "time": 0} | (theirs or {})), forecaster.matchups, 0
    )
    return forecaster.odds([attacker], [defender], ground or Ground.plain(300, 300))


def test_an_even_fight_is_not_favourable():
    assert odds() == pytest.approx(1)
    assert odds() < FORECASTER.favourable


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({"count": 340}, {}),
        ({"troops": "swordsman"}, {"troops": "peasant"}),
        ({}, {"morale": "wavering"}),
        ({"at": (190, 200)}, {"activity": "fighting"}),
        ({"troops": "horseman", "count": 100}, {"troops": "archer"}),
    ],
)
def test_advantages_make_an_attack_favourable(ours, theirs):
    assert odds(ours, theirs) >= FORECASTER.favourable


def test_weariness_slopes_mud_and_spears_tell_against_it():
    hill, bog = Ground.plain(300, 300), Ground.plain(300, 300)
    hill.elevation[:, 140:] = 50
    bog.tiles[:, :120] = Tile.MUD
    horse = {"troops": "horseman", "count": 100}
    assert max(odds({"fatigue": 70}), odds(ground=hill), odds(ground=bog), odds(horse)) < 1


def test_it_reads_the_rules_of_the_battle():
    rules = load_rules(
        {"troops": {"peasant": {"armour": "plate", "weapon": "sword", "melee_skill": 5}}}
    )
    assert (
        odds({"troops": "peasant"}) < 1 < odds({"troops": "peasant"}, forecaster=Forecaster(rules))
    )


def test_rules_full_of_zeros_give_finite_odds():
    harmless = {"weapons": {"spear": {"hit_times": 0, "interval_s": 0}}, "march": {"walk_mps": 0}}
    assert 0 < odds(forecaster=Forecaster(load_rules(harmless))) <= 20


def test_an_even_attack_on_standing_men_fails_more_often_than_not():
    assert FORECASTER.chance(0) == 0
    assert 0.2 < FORECASTER.chance(odds()) < 0.5 < FORECASTER.chance(odds({"count": 340})) < 0.9
