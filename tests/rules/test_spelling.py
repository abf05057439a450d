"""Gear and troops may be named in any case, and a wrong number is called what it is."""

import pytest

from command import InputError
from command.rules.rules import load_rules


def own(like, weapon, troop, arms):
    return {
        "weapons": {"bill": {"like": like}},
        "troops": {"billman": {"like": troop, "weapon": weapon}},
        "raiders": {"weapon_by_tier": arms},
    }


def test_names_match_in_any_case_and_spacing():
    plain = own("spear", "bill", "horse_archer", ["axe", "short_bow", "bill"])
    loose = own("SPEAR", "Bill", "Horse archer", ["Axe", "short bow", "BILL"])
    assert load_rules(loose).tables == load_rules(plain).tables


def test_of_names_that_differ_only_in_case_the_exact_one_is_meant():
    weapons = {"Spear": {"like": "axe"}, "bill": {"like": "Spear"}}
    rules = load_rules({"weapons": weapons})
    assert rules.tables["weapons"]["bill"] == rules.tables["weapons"]["axe"]
    with pytest.raises(InputError, match="no 'SPEAR' to copy"):
        load_rules({"weapons": weapons | {"hook": {"like": "SPEAR"}}})


@pytest.mark.parametrize(
    ("metres", "cause"), [(150.5, "not a whole number"), (9e3, "out of range")]
)
def test_a_fraction_is_not_called_out_of_range(metres, cause):
    with pytest.raises(InputError, match=cause):
        load_rules({"sight": {"range_m": metres}})
