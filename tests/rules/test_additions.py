"""Pikemen, javelineers and horse archers: what they are taken for, and how they give way."""

from dataclasses import replace

import numpy as np
import pytest

from command import InputError
from command.campaign.army.upkeep import as_pieces
from command.campaign.assignment import equip_everyone
from command.knowledge.matchup import matchups
from command.orders.names import find_troops
from command.rules.lint import MOST_ENTRIES
from command.rules.released import first_defaults
from command.rules.rules import load_rules
from command.rules.stored import read_rules
from command.scenario.veterans import SIDEARM, WEAPON, item_names, kinds_of, of_kind
from command.trials.workers.settings import Change, apply_changes
from tests.campaign.marches import small
from tests.cli.conftest import cli  # noqa: F401
from tests.trials.skirmish import write_skirmish

TROOPS = {"pikeman": "pikemen", "javelineer": "javelineers", "horse_archer": "horse_archers"}


@pytest.mark.parametrize(("name", "plural"), TROOPS.items())
def test_a_users_troops_of_the_same_name_start_from_the_first_entry(name, plural):
    troops = load_rules({"troops": {name: {"melee_skill": 4}}}).tables["troops"]
    assert troops[name] == troops["peasant"] | {"melee_skill": 4, "plural": plural}


@pytest.mark.parametrize("name", ["pike", "javelin", "short_bow"])
def test_so_does_his_weapon(name):
    weapons = load_rules({"weapons": {name: {"worth": 9}}}).tables["weapons"]
    assert weapons[name] == weapons["none"] | {"worth": 9}


def test_like_its_own_name_changes_the_shipped_one():
    shipped = load_rules().tables["troops"]["horse_archer"]
    changed = {"horse_archer": {"like": "horse_archer", "melee_skill": 4}}
    assert load_rules({"troops": changed}).tables["troops"]["horse_archer"] == shipped | {
        "melee_skill": 4
    }


def test_like_means_the_users_own_once_he_has_one():
    troops = {"pikeman": {"weapon": "axe"}, "guard": {"like": "pikeman"}}
    assert load_rules({"troops": troops}).troops["guard"].weapon == "axe"


def test_a_users_entries_keep_their_indexes():
    names = list(load_rules({"troops": {"a": {}, "pikeman": {}, "b": {}}}).troops)
    assert names == [*first_defaults()["troops"], "a", "pikeman", "b", "javelineer", "horse_archer"]


@pytest.mark.parametrize(
    ("name", "entry", "word"),
    [
        ("Horse-Archer", {}, "horse_archer"),
        ("phalangite", {"plural": "Pike men"}, "pikemen"),
        ("peltast", {"plural": "javelineer"}, "javelineer"),
        ("spearman", {"plural": "pikemen"}, "pikemen"),
    ],
)
def test_a_users_spelling_wins(name, entry, word):
    rules = load_rules({"troops": {name: entry}})
    assert find_troops(word, rules) == find_troops(word, read_rules(rules.tables)) == name


@pytest.mark.parametrize("catalogue", ["troops", "weapons"])
def test_a_catalogue_that_was_just_full_still_loads_and_saves(catalogue):
    own = {f"x{n}": {} for n in range(MOST_ENTRIES - len(first_defaults()[catalogue]))}
    rules = load_rules({catalogue: own})
    assert list(rules.tables[catalogue]) == [*first_defaults()[catalogue], *own]
    assert read_rules(rules.tables).tables == rules.tables
    with pytest.raises(InputError, match="too many"):
        load_rules({catalogue: own | {"one_more": {}}})


@pytest.mark.parametrize(("own", "weapon"), [({}, "pike"), ({"pikeman": {}}, "pitchfork")])
def test_a_setting_changes_whichever_pikeman_the_scenario_has(own, weapon):
    document = {"rules": {"troops": dict(own)}}
    apply_changes(document, (Change("troops.pikeman.melee_skill", "5"),))
    pikeman = load_rules(document["rules"]).troops["pikeman"]
    assert (pikeman.weapon, pikeman.melee_skill) == (weapon, 5)


@pytest.mark.parametrize(
    ("rules", "warned"),
    [
        ("[rules.troops.pikeman]\nmelee_skill = 3", True),
        ("[rules.weapons.pike]\nreach = 2", True),
        ("[rules.weapons.pike]\nlike = 'pike'\nreach = 2", False),
        ("[rules.weapons.pike]\nreach = 2\n[rules.troops.pikeman]\nweapon = 'pike'", False),
    ],
)
def test_check_warns_of_an_entry_that_looks_meant_as_a_change(cli, rules, warned):  # noqa: F811
    group = "[[side.group]]\nname = 'pikes'\ntroops = 'pikeman'\ncount = 1\nat = [2, 2]\n"
    write_skirmish(group + rules)
    result = cli("check", "s.toml")
    assert (result.status, "not of the game's own" in result.err) == (0, warned), result.err


def test_officers_know_them_by_their_gear_and_not_their_names():
    troops = {"archer": {"weapon": "javelin"}, "zork": {"like": "horse_archer"}}
    known = matchups(load_rules({"troops": troops}))
    for thrower in ("javelineer", "archer"):
        assert known.kind(thrower).range == known.volley(thrower, "peasant") == 0
    assert (known.kind("zork").mounted, known.kind("zork").range) == (True, 120)
    assert known.counters("zork", "pikeman") and not known.counters("swordsman", "zork")
    assert known.kind("pikeman").braces and known.counters("pikeman", "horseman")


def test_a_volley_before_contact_counts_for_something():
    known = matchups(load_rules({"troops": {"bare": {"like": "javelineer", "weapon": "sword"}}}))
    assert known.edge("javelineer", "bare") > 1


def test_an_onlooker_tells_them_apart():
    rules = load_rules({"weapons": {"dart": {"like": "javelin", "worth": 2}}})
    people = np.concatenate([of_kind(name, 1, rules) for name in (*TROOPS, "archer", "archer")])
    people["item"][-2:, WEAPON] = [*map(item_names(rules, WEAPON).index, ("dart", "short_bow"))]
    seen = [list(rules.troops)[kind] for kind in kinds_of(people, rules)]
    assert seen == [*TROOPS, "javelineer", "archer"]


def test_a_campaigns_javelins_go_to_the_line_who_keep_a_weapon_to_fight_with():
    roster = small().roster
    spare, _ = as_pieces({"javelin": 40, "bow": 20}, roster.rules)
    roster = equip_everyone(replace(roster, spare=spare, arrows=1000))
    items, names = roster.people["item"], item_names(roster.rules, WEAPON)
    throwers = items[:, WEAPON] == names.index("javelin")
    assert throwers.sum() == 40 and items[throwers, SIDEARM].all()
    assert roster.head_counts()["Archers"] == 20
    assert roster.groups.index("Archers") not in roster.people["group"][throwers]
