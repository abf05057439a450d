from pathlib import Path

import pytest

from command.base.shipped import shipped_folder
from tests.trials.skirmish import SKIRMISH, write_skirmish


def warnings(cli, path="s.toml"):
    result = cli("check", path)
    assert result.status == 0, result.err
    return result.err.splitlines()


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("[rules.troops.archer]\nmelee_skill = 1", "line 36: rules.troops.archer: no group has"),
        ("[rules.weapons.pike]\nlike = 'spear'", "line 36: rules.weapons.pike: no troops have"),
        ("[rules.mounts.camel]\nlike = 'horse'", "rules.mounts.camel: no troops have"),
        ("[rules.ground.mud]", "rules.ground.mud: the map has no such ground"),
        ("[rules.mapmaking]", "this map is not generated"),
        ("[rules.warlord]", "this scenario has no raiders"),
        ("[rules.aftermath]", "only the campaign"),
        ("[[order]]\nat = 41\nside = 'red'\nsay = 'all: hold'", "line 37: order[1].at"),
    ],
)
def test_what_has_no_effect_gets_a_warning(cli, more, words):
    write_skirmish(more)
    (warning,) = warnings(cli)
    assert warning.startswith("warning: s.toml: ") and words in warning


def test_what_is_used_gets_none(cli):
    write_skirmish("[rules.weapons.spear]\nreach = 1\n[rules.ground.forest]\n[rules.ground.ladder]")
    assert warnings(cli) == []


def test_commanders_and_raiders_use_rules_too(cli):
    write_skirmish("[rules.troops.knight]\n[rules.weapons.axe]\n[rules.warlord]\n[raiders]")
    assert warnings(cli) == []


def test_a_rule_is_used_by_what_copies_it_afterwards(cli):
    change, copy = "[rules.troops.peasant]\nmelee_skill = 1\n", "[rules.troops.militiaman]"
    write_skirmish(change)
    assert len(warnings(cli)) == 1
    Path("s.toml").write_text(SKIRMISH.replace(copy, change + copy))
    assert warnings(cli) == []


def test_behaviours_are_used_by_groups_orders_and_each_other(cli):
    write_skirmish("[[order]]\nside = 'red'\nsay = 'mob: act as told'")
    minds = {"eager": "act as heir", "heir": "hold", "told": "hold", "idle": "act as lost"}
    for name, deed in (minds | {"lost": "hold"}).items():
        Path(f"minds/{name}.behaviour").write_text(f"otherwise: {deed}")
    assert [line.split("'")[1] for line in warnings(cli)] == ["idle", "lost"]


def test_a_file_of_rules_is_warned_of_gear_that_nobody_has(cli):
    Path("r.toml").write_text("[troops.pikeman]\nweapon = 'pike'\n[weapons.pike]\n[weapons.club]")
    (warning,) = warnings(cli, "r.toml")
    assert "line 4: weapons.club" in warning


def test_the_shipped_drills_waste_nothing(cli):
    assert warnings(cli, shipped_folder("scenarios") / "drills") == []
