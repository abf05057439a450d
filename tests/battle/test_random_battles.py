"""Random armies get random orders on random ground, and the invariants hold throughout.

Set COMMAND_RANDOM_BATTLES to fight more of them.
"""

import contextlib
import os
import random

import numpy as np
import pytest

from command import Battle, InputError
from command.base.compass import NAMES
from command.battle.plans.keeping import present_step
from command.battle.saves.invariants import check_world
from command.orders import order as orders
from command.orders.conditions import STATES
from command.rules.rules import load_rules
from command.terrain.generate import KINDS
from tests.small import DEAD, LEFT, SURRENDERED, blue, gear_books, group, red, stands_still, start

SEEDS = range(int(os.environ.get("COMMAND_RANDOM_BATTLES", 12)))
WIDTH, HEIGHT = 180, 150
TROOPS = load_rules().troops
FORMATIONS = ["line", "column", "wedge", "loose", "box"]
CAMPS = [(30, 75), (150, 75), (90, 22), (90, 128)]


def random_side(dice, index):
    x, y = CAMPS[index]
    places = [(x, y - 22), (x, y + 22)] if index < 2 else [(x - 22, y), (x + 22, y)]
    groups = []
    for number, at in enumerate(places[: dice.randint(1, 2)]):
        troops = dice.choice(list(TROOPS))
        count = dice.randint(1, {"none": 70, "horse": 16, "elephant": 5}[TROOPS[troops].mount])
        keys = {"formation": dice.choice(FORMATIONS), "initiative": dice.random() < 0.3}
        groups.append(group(f"g{number}", troops, count, at, dice.choice(NAMES), **keys))
    return blue((x, y), *groups, general=dice.choice(["script", "script", "ai"]), name=f"s{index}")


def random_patches(dice):
    for _ in range(dice.randint(1, 12)):
        left, top = dice.randint(55, 115), dice.randint(45, 95)
        right, bottom = left + dice.randint(0, 10), top + dice.randint(0, 10)
        yield dice.choice('T#~,;=+B_vA"H%159'), left, top, right, bottom


def random_battle(dice):
    sides = [random_side(dice, index) for index in range(dice.choice([1, 2, 2, 2, 3, 4]))]
    weather = {name: dice.random() < 0.2 for name in ("night", "fog", "rain")}
    rules = {f"{name}.enabled": dice.random() < 0.8 for name in ("morale", "relay", "fatigue")}
    return start(
        *sides,
        size=(WIDTH, HEIGHT),
        kind=dice.choice(list(KINDS)),
        ground=list(random_patches(dice)) if dice.random() < 0.3 else (),
        rules=rules | {"melee.hit_chance": dice.choice([0.2, 0.6])},
        weather=weather | ({"wind": dice.choice(NAMES)} if dice.random() < 0.3 else {}),
        seed=dice.randrange(1000),
        duration=240,
    )


def random_movement(dice, other):
    x, y = dice.choice([(dice.randrange(WIDTH), dice.randrange(HEIGHT)), (90, 75), (0, HEIGHT - 1)])
    way = dice.choice(NAMES)
    return dice.choice(
        [
            *["charge"] * 4,
            "hold",
            "withdraw",
            "rally",
            f"advance {way}",
            f"run to {x},{y}",
            f"advance to {x},{y} facing {way} frontage {dice.randint(1, 200)}",
            f"advance in line to {x},{y}",
            f"advance {way} {dice.randint(1, 40)}",
            f"charge to {x},{y}",
            f"withdraw {way} {dice.randint(1, 300)}",
            f"face {way}",
            f"form {dice.choice(FORMATIONS)}",
            f"attack enemy {dice.choice(['g0', 'g1', 'archers'])}",
            dice.choice(["hold fire", "fire at will"]),
            dice.choice(["give ground", "wheel left", f"relieve {other}", "report"]),
        ]
    )


def random_cue(dice, other):
    own = f"we are {dice.choice(STATES)}"
    theirs = f"{dice.choice([other, 'enemy'])} is {dice.choice(['', 'not '])}{dice.choice(STATES)}"
    return dice.choice([own, theirs, f"enemy within {dice.randint(5, 90)} m", f"{own} or {theirs}"])


def random_plan(dice, other):
    """Steps and waits, which may stand as a reaction."""

    def step():
        horn = f"wait for horn {dice.randint(1, 3)}"
        wait = dice.choice(
            [f"wait {dice.randint(1, 20)}", horn, f"wait until {random_cue(dice, other)}"]
        )
        lasting = dice.choice(["skirmish", f"follow {other}", f"support {other}", "follow me"])
        return dice.choice(
            [*[random_movement(dice, other)] * 4, wait, wait, f"{lasting} then {wait}"]
        )

    cues = ["", "", f"on horn {dice.randint(1, 3)} ", f"when {random_cue(dice, other)} then "]
    return dice.choice(cues) + " then ".join(step() for _ in range(dice.randint(1, 4)))


def random_order(dice, view):
    names = [report.name for report in view.groups]
    name, other = dice.choice(names), dice.choice(names)
    movement, plan = random_movement(dice, other), random_plan(dice, other)
    words = dice.choice(
        [
            *[f"{name}: {movement}", f"all: {movement}"] * 3,
            *[f"{name}: {plan}"] * 4,
            f"all: {plan}",
            f"{name}: split half as n{len(names)} then {movement}",
            f"{name}: {dice.choice(['cancel plan', f'follow {other}'])}",
            f"{name}: split {dice.choice(['1', 'half', '100%', 'archers'])} as n{len(names)}",
            f"{name}: send {dice.choice(['3', 'half', '100%'])} to {other}",
            f"{name}, {other}: merge as {dice.choice([name, 'merged'])}",
            f"{name}: act as {dice.choice(['skirmisher', 'scout', 'scavenger', 'flanker'])}",
            f"me: move to {dice.randrange(WIDTH)},{dice.randrange(HEIGHT)}",
            f"me: follow {name}",
            *[f"me: sound horn {dice.randint(1, 3)}"] * 2,
        ]
    )
    return words + dice.choice(["", "", "", " by messenger", " by messenger", " by horn"])


def give_an_order(dice, battle):
    side, before = dice.choice(battle.setup.sides).name, battle.hash
    try:
        battle.order(side, random_order(dice, battle.view(side, picture=dice.random() < 0.2)))
    except InputError:
        assert battle.hash == before


def check_people(before, after):
    """The gone stay gone, nobody changes sides, and nobody goes back to an older order."""
    gone = np.isin(before["state"], (LEFT, SURRENDERED, DEAD))
    fields = ["x", "y", "state"]
    assert np.array_equal(before[gone][fields], after[gone][fields])
    assert np.array_equal(before["side"], after["side"])
    assert (after["order"] >= before["order"]).all()


@pytest.mark.parametrize("words", ["split half as other", "split 100% as other"])
def test_a_general_holds_his_council_while_a_group_is_being_made(words):
    battle = start(
        blue((20, 50), group("foot", "spearman", 60, (40, 50)), general="ai"),
        red((130, 50), group("mob", "peasant", 50, (110, 50), "west")),
        size=(150, 100),
        say=[f"foot: {words} by messenger"],
    )
    battle.advance(40)
    assert battle.outcome()["sides"]["blue"]["groups"]["other"]["start"] >= 30


@pytest.mark.parametrize("seed", SEEDS)
def test_the_invariants_hold(seed, tmp_path):
    dice = random.Random(seed)
    fight_at_random(dice, random_battle(dice), tmp_path)


def fight_at_random(dice, battle, tmp_path):
    books, saved_at = gear_books(battle), dice.uniform(0, 200)
    while not battle.over:
        people = battle.soldiers()
        for _ in range(dice.randint(0, 2)):
            give_an_order(dice, battle)
        battle.advance(seconds := dice.choice([0.1, 1.3, 4, 12]))
        if seconds >= 4 or battle.over:  # it costs more than the short steps, which vary the tick
            check_world(battle._state)
        check_people(people, battle.soldiers())
        assert gear_books(battle) == books
        if battle.time > saved_at:
            battle.save(tmp_path / "a.save")
            twin, saved_at = Battle.load(tmp_path / "a.save"), float("inf")
            for each in (battle, twin):
                each.advance(10)
            assert twin.hash == battle.hash

    outcome = battle.outcome()
    assert outcome["ending"]
    for setup in battle.setup.sides:
        assert outcome["sides"][setup.name]["start"] == sum(each.count for each in setup.groups)
    for order in outcome["orders"]:
        assert order["status"] != "active" and 0 <= order["heard"] <= 1
        assert bool(order["reason"]) == (order["status"] in ("refused", "lost"))


def random_drill(seed):
    """One army, marched about at random for a minute."""
    dice = random.Random(f"drill {seed}")
    side = random_side(dice, 0) | {"general": "script"}
    for each in side["group"]:
        each["initiative"] = False
    kind = dice.choice([kind for kind in KINDS if kind != "castle"])
    battle = start(side, size=(WIDTH, HEIGHT), kind=kind, seed=seed)
    for _ in range(8):
        words = random_order(dice, battle.view("s0", picture=False))
        if "act as" not in words:
            with contextlib.suppress(InputError):
                battle.order("s0", words)
        battle.advance(8)
    return battle


@pytest.mark.parametrize("seed", [*SEEDS, 435])  # there, a plan comes just after its horn
def test_whatever_they_were_told_men_come_to_rest_and_their_orders_end(seed):
    battle = settled(random_drill(seed))
    assert stands_still(battle)
    check_nothing_waits_unreported(battle)


def settled(battle):
    while battle.time < 900 and not stands_still(battle, 30):
        battle.advance(30)
    battle.advance(60)
    return battle


def check_nothing_waits_unreported(battle):
    """An order is still active only if it stands or waits, and its commander knows that it does."""
    state, view = battle._state, battle.view("s0", picture=False)
    believed = {(plan.order, plan.group): plan for plan in view.plans}
    for number, record in enumerate(state.staff.orders):
        assert record.tasks or record.status != "active" or record.order.action.kind == "follow"
        for task in (state.staff.tasks[each] for each in record.tasks):
            if task.status != "active":
                continue
            step = present_step(task) if task.plan else task.action
            assert isinstance(step, orders.Wait | orders.Follow | orders.Skirmish), record.say
            if isinstance(step, orders.Wait):
                assert not step.seconds
                assert believed[number, state.staff.groups[task.group].name].waiting == step
