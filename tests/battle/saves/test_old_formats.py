"""Files as released versions wrote them. Add to saves/ for a new format; never change one."""

from pathlib import Path

import pytest

from command import Battle
from command.battle.saves.invariants import check_world

KEPT = Path(__file__).parent / "samples"


@pytest.mark.parametrize("path", sorted(KEPT.glob("*.toml")), ids=lambda path: path.name)
def test_an_old_scenario_runs(path):
    battle = Battle.from_scenario(path)
    battle.advance(400)
    assert battle.outcome()["expectations"][0]["passed"]


def test_a_save_of_format_1_opens_whole_and_plays_to_its_end():
    battle = Battle.load(KEPT / "format-1.save")
    outcome, view = battle.outcome(), battle.view("blue")
    assert battle.time == 28.5
    assert [group.name for group in view.groups] == ["foot", "bows", "guard"]
    assert view.groups[0].troops == "militia"
    assert view.messengers_out == 1
    assert outcome["sides"]["blue"]["groups"]["guard"]["start"] == 10
    assert outcome["sides"]["red"]["groups"]["riders"]["start"] == 16
    battle.advance(400)
    check_world(battle._state)
    assert battle.over
