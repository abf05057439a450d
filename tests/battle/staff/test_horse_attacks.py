"""Horse lives on speed: it goes through what it can, and draws off from what stops it."""

from tests.sim.arena import CHARGE, Arena, both_facings
from tests.small import FEARLESS, HARMLESS, facts, group, moments, status, until


def charge(arena, foot, troops="horseman", rules=None, **keys):
    riders = group("riders", troops, 30, arena.at(-70), arena.compass(), depth=2)
    rules = FEARLESS | HARMLESS | (rules or {})
    return arena.start([riders], [foot], (-90, 25), rules=rules, say=[CHARGE], **keys)


@both_facings
def test_horse_that_is_stopped_draws_off_and_comes_again(arena):
    battle = charge(arena, arena.theirs("foot", 320, 8))

    def at_blows():
        return facts(battle, "riders")["fighting"] > 5

    assert until(battle, at_blows, 30) < 30
    assert until(battle, lambda: arena.middle(battle, "riders") < -40, 35) < 65
    assert not at_blows() and status(battle, 0) == "active"
    assert until(battle, at_blows, 60) < 125


def test_elephants_stay_and_fight():
    arena = Arena()
    battle = charge(arena, arena.theirs("foot", 600, 12), "elephant")
    assert until(battle, lambda: facts(battle, "riders")["fighting"] > 5, 60) < 60
    assert min(arena.middle(battle, "riders") for _ in moments(battle, 40, 5)) > -15


def most_beyond(arena, foot):
    """The most riders who are on the far side of the foot at once, in the first charge."""
    battle = charge(arena, foot)
    far_side = arena.ahead(battle, "foot", "red").max()
    return max((arena.ahead(battle, "riders") > far_side + 1).sum() for _ in moments(battle, 20))


@both_facings
def test_horse_does_not_get_through_steady_spears(arena):
    assert most_beyond(arena, arena.theirs("foot", 300, 6)) <= 2


@both_facings
def test_horse_rides_through_loose_foot_and_out_at_the_far_side(arena):
    loose = arena.theirs("foot", 100, 2, troops="peasant", formation="loose")
    assert most_beyond(arena, loose) > 15


def test_horse_comes_again_though_its_lieutenant_is_cut_off():
    arena = Arena()
    battle = charge(arena, arena.theirs("foot", 320, 8))
    assert until(battle, lambda: facts(battle, "riders")["fighting"] > 5, 30) < 30
    # His horse will not leave the spot, as when it is wedged among the enemy.
    leader, w = battle._state.staff.groups[0].leader, battle._state.w
    track = []
    for _ in moments(battle, 90, 0.5):
        w.progress[leader] = -10_000
        track.append(arena.middle(battle, "riders"))
    farthest = track.index(min(track))
    assert track[farthest] < -40
    assert max(track[farthest:]) > -20
