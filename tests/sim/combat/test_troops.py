"""What pikes, javelins and a bow on horseback let men do."""

import numpy as np
import pytest

from tests.sim.arena import BOTH_CHARGE, CHARGE, both_facings, column
from tests.small import FEARLESS, HARMLESS, centre, facts, group, until


@both_facings
def test_pikes_bring_a_rank_more_to_bear_than_spears(arena):
    def fighting(troops):
        ours, theirs = arena.ours("men", 160, 8, troops=troops), arena.theirs("foe", 160, 8)
        battle = arena.start([ours], [theirs], rules=FEARLESS | HARMLESS, say=BOTH_CHARGE)
        battle.advance(12)
        return facts(battle, "men")["fighting"]

    assert fighting("pikeman") > 1.2 * fighting("spearman") > 0


@both_facings
@pytest.mark.parametrize(("troops", "closes"), [("javelineer", True), ("archer", False)])
def test_javelins_are_thrown_on_the_way_in_where_archers_halt(arena, troops, closes):
    ours, theirs = arena.ours("men", 80, 4, -60, troops=troops), arena.theirs("foe", 80, 4)
    battle = arena.start([ours], [theirs], (-80, 20), rules=FEARLESS, say=[CHARGE])
    arrows = facts(battle, "men")["arrows"]
    # At a walk all the way, it would take 42 s.
    assert (until(battle, lambda: facts(battle, "men")["fighting"], 42) <= 42) == closes
    assert arrows - facts(battle, "men")["arrows"] > 80
    assert column(battle, "men", "hurt", "foe", "red").any()


@both_facings
@pytest.mark.parametrize(("troops", "shoots"), [("horse_archer", True), ("archer", False)])
def test_only_mounted_archers_shoot_on_the_move(arena, troops, shoots):
    bows = group("men", troops, 30, arena.at(-40, -50), arena.compass(2), depth=3)
    say = [f"men: advance {arena.compass(2)} 120"]
    battle = arena.start([bows], [arena.theirs("foe", 200, 4)], (-50, -60), say=say)
    battle.advance(5)
    arrows, place = facts(battle, "men")["arrows"], centre(battle, "men")
    battle.advance(20)
    assert np.hypot(*(centre(battle, "men") - place)) > 25
    assert (arrows - facts(battle, "men")["arrows"] > 30) == shoots
