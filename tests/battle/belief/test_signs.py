"""What a commander reads from standards, and from the bearing of men in sight."""

import pytest

from command.sim.state.codes import DISORDERED, THICK_DUST
from tests.battle.belief.test_reports import terrify
from tests.small import (
    FEARLESS,
    HARMLESS,
    NO_GALLOPERS,
    NO_RELAY,
    blue,
    centre,
    group,
    log,
    moments,
    red,
    start,
    until,
)

FAR_OFF = red((590, 40), group("foe", "spearman", 900, (570, 40), "west", depth=20))


def marching(ground=(), dust=False):
    army = blue((20, 40), group("foot", "spearman", 100, (150, 40)))
    rules = NO_GALLOPERS | NO_RELAY | {"dust.settle_share": 0}
    battle = start(army, FAR_OFF, size=(600, 80), ground=ground, rules=rules)
    battle._state.w.dust[:, 5:12] = THICK_DUST * dust
    battle.order("blue", "all: advance east by horn")
    battle.advance(20)
    return battle


def test_a_standard_shows_through_dust_that_hides_its_men():
    battle = marching(dust=True)
    view = battle.view("blue")
    (standard,) = view.standards
    assert view.groups[0].time == 0 and not (view.picture.figures["group"] == 0).any()
    assert (standard.group, standard.state, standard.time) == ("foot", "upright", 20)
    assert standard.at == pytest.approx(centre(battle, "foot"), abs=8) and standard.at[0] > 160
    terrify(battle, battle._state.members_of(0))
    battle.advance(3)
    assert battle.view("blue").standards[0].state == "down"
    assert "Foot: the standard is down!" in log(battle)


def test_a_wood_hides_it():
    assert marching(ground=[("T", 50, 0, 110, 79)]).view("blue").standards == ()


def test_one_that_has_gone_beyond_sight_is_left_where_it_was_last_seen():
    battle = marching()
    battle.advance(200)
    (standard,) = battle.view("blue").standards
    assert standard.at[0] <= 320 < 350 < centre(battle, "foot")[0]
    assert standard.time < battle.time - 20


def test_the_enemy_out_of_sight_gives_no_signs():
    assert [(each.side, each.group) for each in marching().view("blue").signs] == [("blue", "foot")]


def push(ours, theirs, rules=FEARLESS | HARMLESS):
    own = blue((30, 10), group("foot", "spearman", 20 * ours, (90, 50), depth=ours))
    foe = red((190, 10), group("foe", "spearman", 20 * theirs, (115, 50), "west", depth=theirs))
    say = ["all: charge by horn", "red/all: charge by horn", "me: hold"]
    return start(own, foe, size=(220, 100), rules=rules, say=say)


@pytest.mark.parametrize(
    ("ours", "theirs", "way", "words"), [(20, 5, 1, "gaining"), (5, 20, -1, "giving")]
)
def test_a_standard_tells_who_is_gaining_ground(ours, theirs, way, words):
    battle = push(ours, theirs)
    battle.advance(25)
    before, gained = centre(battle, "foot")[0], battle.view("blue").standards[0].gained
    battle.advance(30)
    (standard,) = battle.view("blue").standards
    assert standard.engaged and standard.gaining == way
    assert standard.gained - gained == pytest.approx(centre(battle, "foot")[0] - before, abs=3)
    assert f"Foot: {words} ground" in log(battle)


def test_matched_lines_gain_nothing_and_are_seen_to_rest():
    battle, lulls = push(8, 8, HARMLESS), []
    for _ in moments(battle, 70, 2):
        lulls.append(battle.view("blue", picture=False).signs[0].lull)
    assert abs(battle.view("blue").standards[0].gained) <= 4
    assert 0 < sum(lulls) < len(lulls) / 2


def test_there_is_warning_of_a_rout():
    battle = push(5, 20, {})

    def view():
        return battle.view("blue", picture=False)

    whole = view().signs[0].nerve
    warned = until(battle, lambda: view().signs[0].breaking, 200)
    assert view().signs[0].nerve < whole - 20 and "Foot: about to break" in log(battle)
    assert 2 <= until(battle, lambda: view().groups[0].morale == "routing", 90) - warned <= 60


def test_a_blow_on_the_flank_is_seen_where_it_falls():
    own = blue((60, 10), group("foot", "spearman", 200, (100, 50), depth=12))
    foes = (
        group("front", "spearman", 200, (115, 50), "west", depth=12),
        group("side", "spearman", 150, (100, 85), "north", depth=10),
    )
    battle = start(own, red((130, 75), *foes), size=(220, 120), say=["red/all: charge by horn"])
    assert until(battle, lambda: battle.view("blue").signs[0].flanked_at, 60) < 60
    assert battle.view("blue").signs[0].flanked_at[1] > 50
    assert "Foot: taken in the flank" in log(battle)


def test_disorder_shows_until_the_ranks_are_dressed():
    battle = start(blue((20, 40), group("foot", "spearman", 100, (50, 40))), size=(100, 80))
    battle._state.w.fighters["disorder"][:100] = DISORDERED
    states = [battle.view("blue").signs[0].disordered for _ in moments(battle, 30, 2)]
    assert states[0] and not states[-1]
