"""What is done by shouting alone stops when nobody passes anything on."""

import pytest

from command import Battle
from command.base.shipped import shipped_folder
from command.scenario.files.loading import parse_scenario
from tests.small import FEARLESS, army, blue, group, red, start, until

# Each drill, and part of an expectation that must fail without relays.
DRILLS = {
    "voice-sighting": "blue.rear.alerted == 1",
    "voice-orders": "orders[0].heard == 1",
    "voice-surrounded": "blue.host.surrounded >=",
    "voice-facing": "blue.centre.facing == 'west'",
    "voice-box": "orders[0].heard == 1",
    "voice-box-unordered": "blue.spears.formation == 'box'",
    "voice-marching-box": "blue.spears.width <",
    "voice-panic": "blue.centre.routing >",
}


def failures(name, rules):
    text = (shipped_folder("scenarios") / "drills" / f"{name}.toml").read_text(encoding="utf-8")
    battle = Battle(parse_scenario(f"{text}\n{rules}"))
    battle.advance(battle.setup.duration)
    return [each["that"] for each in battle.outcome()["expectations"] if not each["passed"]]


@pytest.mark.parametrize("name", DRILLS)
def test_a_drill_passes_with_relays_and_fails_without(name):
    assert failures(name, "") == []
    assert any(DRILLS[name] in that for that in failures(name, "[rules.relay]\nenabled = false"))


def endurance(formation, rules, seed):
    """How long 400 men last against as many who come at them from all sides."""
    ring = {"north": (75, 120), "east": (30, 75), "south": (75, 30), "west": (120, 75)}
    battle = start(
        blue((2, 2), group("men", "spearman", 400, (75, 75), formation=formation)),
        red((148, 148), *(group(way, "spearman", 100, at, way) for way, at in ring.items())),
        size=(150, 150),
        rules=rules,
        seed=seed,
        say=["red/all: charge by horn"],
    )

    def beaten():
        ours = army(battle)
        return ours["killed"] + ours["routing"] + ours["fled"] + ours["surrendered"] > 200

    return min(until(battle, beaten, 400, 5), 400)


@pytest.mark.parametrize("rules", [{}, FEARLESS], ids=["with morale", "without"])
def test_a_surrounded_box_outlasts_a_line_that_may_not_turn(rules):
    rigid = rules | {"conduct.turn_to_threats": False, "conduct.box_unordered": False}
    box = sum(endurance("box", rules, seed) for seed in range(3))
    line = sum(endurance("line", rigid, seed) for seed in range(3))
    assert box > 1.3 * line
