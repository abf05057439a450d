"""The same seed and orders give the same battle, whatever else is done with it."""

import itertools
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from command import Battle
from tests.small import blue, group, red, start

SECONDS = 90
SCRIPT = [
    (0, "foot: advance to 150,60"),
    (0, "horse: on horn charge"),
    (3, "foot: split 30 as guard"),
    (6, "guard: charge to 160,20 by messenger"),
    (9, "me: move to 130,100"),
    (20, "me: sound horn"),
    (25, "ladders: charge to 200,110 by messenger"),
    (50, "all: charge by horn"),
]
GROUND = [
    ("~", 95, 0, 104, 119),
    ("=", 95, 55, 104, 62),
    (",", 95, 10, 104, 25),
    ("T", 120, 0, 140, 30),
    ("#", 20, 95, 90, 95),
    ("#", 20, 95, 20, 119),
    ("#", 90, 95, 90, 119),
]


def eventful(seed=1, general="script"):
    """Every system at once: paths, riders, horns, arrows, horse, ladders and an AI enemy."""
    return start(
        blue(
            (60, 60),
            group("foot", "spearman", 120, (80, 60)),
            group("bows", "archer", 40, (70, 40), initiative=True),
            group("horse", "knight", 12, (75, 18)),
            group("ladders", "ladderman", 15, (70, 105)),
            general=general,
        ),
        red(
            (170, 60),
            group("foot", "peasant", 200, (135, 60), "west"),
            group("bows", "archer", 30, (150, 80), "west"),
            group("beasts", "elephant", 3, (150, 40), "west"),
            general="ai",
        ),
        size=(220, 120),
        ground=GROUND,
        seed=seed,
        rules={"general.beaten_share": 0},  # he never gives up, so the whole script is played
        weather={"wind": "east"},
        order=[{"at": at, "side": "blue", "say": say} for at, say in SCRIPT],
        expect=[{"by": 90, "that": "red.killed > 0"}, {"always": True, "that": "blue.alive > 0"}],
        objective=[{"side": "blue", "kind": "take", "at": (150, 60), "seconds": 200}],
    )


def finished(battle):
    battle.advance(SECONDS - battle.time)
    return battle.outcome()


@pytest.fixture(scope="module")
def plain_run():
    outcome = finished(eventful())
    assert outcome["seconds"] == SECONDS and outcome["sides"]["red"]["killed"] > 5
    return outcome


def test_the_seed_and_the_orders_matter(plain_run):
    assert finished(eventful()) == plain_run
    assert finished(eventful(seed=2))["sides"] != plain_run["sides"]
    ordered = eventful()
    ordered.order("blue", "bows: hold fire")
    assert finished(ordered)["sides"] != plain_run["sides"]


def test_slicing_time_differently_changes_nothing(plain_run):
    battle, slices = eventful(), itertools.cycle([0.1, 0, 0.7, 0.3, 2.9, 0.1 + 0.2])
    while battle.time < SECONDS - 3:
        battle.advance(next(slices))
    assert finished(battle) == plain_run


def test_looking_at_a_battle_changes_nothing(plain_run, tmp_path):
    battle, dice = eventful(), random.Random(0)
    looks = [
        lambda: battle.view("blue"),
        lambda: battle.view("red"),
        lambda: battle.view("blue", picture=False),
        battle.outcome,
        battle.soldiers,
        battle.true_picture,
    ]
    while battle.time < SECONDS - 1:
        battle.advance(dice.choice([0.1, 0.4, 0.5]))
        dice.choice(looks)()
    battle.save(tmp_path / "a.save")
    assert finished(battle) == plain_run


def test_battles_in_one_process_do_not_disturb_each_other(plain_run):
    battle, other = eventful(), eventful(seed=5)
    for _ in range(SECONDS):
        battle.advance(1)
        other.advance(1.1)
    assert battle.outcome() == plain_run


@pytest.mark.parametrize("general", ["script", "ai"])
def test_a_battle_saved_and_loaded_again_and_again_goes_on_as_it_would_have(general, tmp_path):
    battle, twin, path = eventful(general=general), eventful(general=general), tmp_path / "a.save"
    # With shouts in the air, a split half heard, riders out, a horn sounding, and in the melee.
    for moment in (0, 0.1, 0.2, 3.1, 3.9, 6.5, 20.1, 31.3, 50.1, 66.6, 81, SECONDS):
        for each in (battle, twin):
            each.advance(moment - each.time)
        battle.save(path)
        battle = Battle.load(path)
        assert battle.outcome() == twin.outcome(), moment
        assert all(battle.view(side) == twin.view(side) for side in ("blue", "red")), moment


def test_another_process_fights_the_same_battle_and_can_finish_a_saved_one(plain_run, tmp_path):
    battle = eventful()
    battle.advance(41.7)
    battle.save(tmp_path / "a.save")
    program = (
        "import sys; from tests.battle.test_determinism import *;"
        "print(finished(eventful())['hash'], finished(Battle.load(sys.argv[1]))['hash'])"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", program, tmp_path / "a.save"],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": "12345"},
        text=True,
    )
    assert printed.split() == [plain_run["hash"]] * 2
