"""Overriding and extending the rule tables."""

import pytest

from command import InputError
from command.battle.saves.invariants import check_world
from command.rules.lint import check_value
from command.rules.rules import load_rules
from command.rules.units import unit_of
from tests.small import FEARLESS, army, blue, facts, group, red, start


def leaves(table, path=()):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from leaves(value, (*path, key))
        else:
            yield (*path, key), value


def test_the_shipped_rules_pass_their_own_checks():
    for path, value in leaves(load_rules().tables):
        assert check_value(path[-1], value, value) == value, path


def test_an_override_changes_one_key_of_one_battle():
    shipped = dict(leaves(load_rules().tables))
    changed = dict(leaves(load_rules({"troops": {"archer": {"melee_skill": 5}}}).tables))
    assert changed == shipped | {("troops", "archer", "melee_skill"): 5} != shipped
    assert dict(leaves(load_rules().tables)) == shipped


def test_a_new_entry_copies_the_one_that_it_is_like():
    rules = load_rules({"troops": {"pikeman": {"like": "spearman", "shield": "none"}}})
    pikeman = rules.troops["pikeman"]
    assert (pikeman.weapon, pikeman.shield, pikeman.plural) == ("spear", "none", "pikemen")
    assert rules.troops["spearman"].shield == "shield"


@pytest.mark.parametrize(
    ("overrides", "words"),
    [
        ({"moral": {"enabled": False}}, "moral.*morale"),
        ({"morale": {"enable": False}}, "morale.enable.*enabled"),
        ({"morale": False}, "morale.*table"),
        ({"morale": {"enabled": 0}}, "morale.enabled.*true or false"),
        ({"march": {"walk_mps": "fast"}}, "march.walk_mps.*not a number"),
        ({"march": {"walk_mps": True}}, "not a number"),
        ({"march": {"walk_mps": -1}}, "out of range"),
        ({"march": {"walk_mps": float("nan")}}, "out of range"),
        ({"melee": {"hit_chance": 1.5}}, "0 to 1"),
        ({"staff": {"messengers": 2.5}}, "whole"),
        ({"staff": {"names": [1]}}, "staff.names"),
        ({"cluster": {"seed_m": 5000}}, "seed_m.*out of range"),
        ({"mounts": {"horse": {"size": 4}}}, "2 to 3"),
        ({"troops": {"a": {"like": "spearmen"}}}, "troops.a.like.*spearman"),
        ({"troops": {"a": {"weapon": "swrod"}}}, "troops.a.weapon.*sword"),
        ({"troops": {"a": {"glyph": "ab"}}}, "troops.a.glyph"),
        ({"troops": {"a": 3}}, "troops.a"),
        ({"weapons": {f"w{n}": {} for n in range(130)}}, "too many"),
    ],
)
def test_a_bad_rule_is_refused_with_its_key(overrides, words):
    with pytest.raises(InputError, match=words):
        load_rules(overrides)


def test_problems_are_reported_together():
    with pytest.raises(InputError) as caught:
        load_rules({"morale": {"enabled": 3, "x": 1}, "y": {}})
    assert [each.place for each in caught.value.problems] == ["morale.enabled", "morale.x", "y"]


def test_new_troops_with_new_gear_and_a_new_mount_fight_without_any_code():
    rules = {
        "weapons.sling": {"like": "bow", "range_m": 60, "arrows": 50},
        "armours.scale": {"like": "mail", "stop_chance": 0.6},
        "mounts.camel": {"like": "horse", "size": 3, "trot_mps": 5},
        "troops.raider": {"like": "archer", "weapon": "sling", "armour": "scale", "mount": "camel"},
    }
    battle = start(
        blue((10, 50), group("men", "raiders", 20, (30, 50), depth=2)),
        red((295, 5), group("foe", "peasant", 100, (200, 50), "west")),
        size=(300, 100),
        rules=rules | FEARLESS,
    )
    raiders = facts(battle, "men")
    assert (raiders["arrows"], raiders["mounted"], raiders["width"]) == (1000, 20, 6)
    battle.order("blue", "men: attack enemy peasants")
    battle.advance(90)
    assert 130 < facts(battle, "men")["centre"]["x"] < 185
    battle.advance(90)
    assert army(battle, "red")["killed"] > 5 and army(battle)["killed"] == 0
    assert battle.view("red").enemies[0].troops == "raider"


def numbers():
    """Each number in the tables; of a catalogue, those of the entries that the skirmish uses."""
    used = {"spear", "bow", "padded", "shield", "horse", "spearman", "grass", "forest"}
    for path, value in leaves(load_rules().tables):
        numeric = isinstance(value, int | float) and not isinstance(value, bool)
        if numeric and (len(path) == 2 or path[1] in used):
            yield path


def skirmish(rules):
    battle = start(
        blue(
            (4, 20),
            group("foot", "spearman", 20, (20, 20)),
            group("horse", "horseman", 3, (12, 8)),
        ),
        red((56, 20), group("bows", "archer", 24, (30, 20), "west"), general="ai"),
        size=(60, 40),
        ground=[("T", 0, 30, 59, 39), ("#", 17, 5, 17, 9)],
        rules=rules,
        say=["all: charge", "foot: report by messenger"][: 1 + ("staff.messengers" not in rules)],
    )
    battle.advance(12)
    battle.view("blue")
    return battle


def is_allowed(path, value):
    for key in reversed(path):
        value = {key: value}
    try:
        load_rules(value)
    except InputError:
        return False
    return True


@pytest.mark.parametrize("limit", ["least", "most"])
@pytest.mark.parametrize("table", [name for name in load_rules().tables if name != "mapmaking"])
def test_a_table_with_every_number_at_its_limit_gives_a_sound_battle(table, limit):
    extremes = {path: getattr(unit_of(path[-1]), limit) for path in numbers() if path[0] == table}
    rules = {".".join(path): value for path, value in extremes.items() if is_allowed(path, value)}
    check_world(skirmish(rules)._state)
