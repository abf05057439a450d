"""Files that meet: who drives whom, what a file that cannot give way suffers, and lulls."""

import numpy as np
import pytest

from tests.sim.arena import BOTH_CHARGE, CHARGE, RED_CHARGES, both_facings, column
from tests.small import (
    FEARLESS,
    HARMLESS,
    army,
    blue,
    facts,
    group,
    men,
    moments,
    red,
    start,
)

PUSH_ONLY = FEARLESS | HARMLESS


def meeting(arena, ranks=8, say=BOTH_CHARGE, rules=PUSH_ONLY, **keys):
    """Blue, so many ranks deep, has just met eight ranks of red on an equal front."""
    ours, theirs = arena.ours("men", 20 * ranks, ranks), arena.theirs("foe", 160, 8)
    battle = arena.start([ours], [theirs], say=say, rules=rules, **keys)
    battle.advance(8)
    return battle


def ground_gained(arena, battle):
    before = arena.middle(battle, "foe", "red")
    battle.advance(45)
    assert facts(battle, "men")["fighting"] > 0
    return arena.middle(battle, "foe", "red") - before


@both_facings
def test_a_deep_block_drives_a_thin_one_and_equals_stay(arena):
    assert ground_gained(arena, meeting(arena, 24)) > 5
    assert abs(ground_gained(arena, meeting(arena, 8))) < 3


@both_facings
@pytest.mark.parametrize("downhill", [1, -1], ids=["from above", "from below"])
def test_equals_are_driven_down_a_slope(arena, downhill):
    levels = np.clip(np.floor(5 - downhill * arena.tiles_ahead() / 8), 0, 9)
    slope = [patch for level in range(1, 10) for patch in arena.draw(str(level), levels == level)]
    assert downhill * ground_gained(arena, meeting(arena, ground=slope)) > 5


@both_facings
def test_a_front_that_is_moving_stays_connected(arena):
    def widest_step(battle):
        ahead, right = arena.measure(men(battle, "men"))
        leaders = [ahead[np.abs(right - file) <= 0.75].max() for file in range(-7, 8)]
        return np.abs(np.diff(leaders)).max()

    battle = meeting(arena, 24)
    before = arena.middle(battle, "men")
    assert max(widest_step(battle) for _ in moments(battle, 45, 3)) < 5
    assert arena.middle(battle, "men") > before + 4


@both_facings
def test_men_who_hold_follow_up_only_a_pace_or_two(arena):
    def front_gained(say):
        battle = meeting(arena, 24, say)
        battle.advance(45)
        return np.percentile(arena.ahead(battle, "men"), 98) + 3

    assert 0 < front_gained([RED_CHARGES]) < 4.5
    assert front_gained(BOTH_CHARGE) > 8


def backed_by(arena, behind):
    """The most of a thin line that is crushed at once, and its dead for each of the enemy's."""
    ours, ground = [arena.ours("men", 480, 24)], ()
    if behind == "enemy":
        ours.append(group("anvil", "spearman", 480, arena.at(25), arena.compass(4), depth=24))
    elif behind:
        ground = arena.draw(behind, np.abs(arena.tiles_ahead() - 14) <= 1.5)
    theirs = [arena.theirs("foe", 160, 8)]
    battle = arena.start(ours, theirs, rules=FEARLESS, say=[CHARGE], ground=ground)
    crushed = max(
        (column(battle, "fighters", "crushed_until", "foe", "red") > battle._state.tick).mean()
        for _ in moments(battle, 60, 5)
    )
    return crushed, army(battle, "red")["killed"] / army(battle)["killed"]


@both_facings
def test_a_file_that_cannot_give_way_is_crushed_and_does_worse(arena):
    crushed_in_the_open, toll_in_the_open = backed_by(arena, None)
    assert crushed_in_the_open < 0.15
    for behind in ("#", "~", "enemy"):
        crushed, toll = backed_by(arena, behind)
        assert crushed > 0.3, behind
        assert toll > 1.2 * toll_in_the_open, behind


@both_facings
def test_matched_files_draw_apart_to_rest_and_close_again(arena):
    def fighting(rules):
        battle = meeting(arena, rules=HARMLESS | rules)
        resting = [column(battle, "fighters", "bout", "men") < 0 for _ in moments(battle, 80)]
        assert facts(battle, "men")["fighting"] > 10
        return np.array(resting)

    resting = fighting({})
    assert not resting[:5].any() and resting.sum(axis=1).max() >= 5
    assert resting.mean(axis=0).max() < 0.5
    assert not fighting({"press.bout_s": 3000}).any()


@both_facings
def test_every_rank_of_a_fighting_group_tires_and_loses_nerve_but_a_reserve_does_not(arena):
    ours = [arena.ours("men", 240, 12), arena.ours("reserve", 80, 4, -70)]
    say = ["men: charge", RED_CHARGES]
    battle = arena.start(ours, [arena.theirs("foe", 240, 12)], rules=HARMLESS, say=say)
    nerve = facts(battle, "men")["nerve"]
    battle.advance(60)
    fatigue = column(battle, "men", "fatigue", "men")
    assert np.percentile(fatigue, 5) > 0.4 * fatigue.max()
    assert 5 < facts(battle, "men")["fatigue"] < 60
    assert 0.3 < facts(battle, "men")["nerve"] < nerve - 0.03
    assert facts(battle, "reserve")["fatigue"] == 0
    assert facts(battle, "reserve")["nerve"] == pytest.approx(nerve, abs=0.03)


@pytest.mark.parametrize(("enemies", "gets_by"), [(2, False), (1, True)])
def test_nobody_steps_between_two_enemies_who_touch_at_a_corner(enemies, gets_by):
    """A wall runs across the field from corner to corner, but for the two tiles where they are."""
    pickets = [group(f"at {x}", "spearman", 1, (x, 59 - x)) for x in (29, 30)[:enemies]]
    battle = start(
        blue((15, 15), group("man", "spearman", 1, (22, 22), "northwest")),
        red((58, 58), *pickets),
        size=(60, 60),
        ground=[("#", x, 59 - x, x, 59 - x) for x in range(60) if x not in (29, 30)],
        rules=PUSH_ONLY | {"press.push_mps": 0, "conduct.leash_m": 0},
        say=["man: withdraw to 40,40"],
    )
    battle.advance(40)
    x, y = men(battle, "man")[["x", "y"]][0].item()
    assert x + y > 55
    assert (x + y > 59) == gets_by
