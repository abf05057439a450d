"""Cohesion is lost by running, bad going and pursuit, and comes back when men stand."""

from tests.sim.arena import RED_CHARGES, Arena, both_facings
from tests.small import army, facts, moments, until


def marched(arena, verb, ground=()):
    say = [f"men: {verb} {arena.compass()} 130"]
    battle = arena.start(
        [arena.ours("men", 80, 4, -60)], commander=(-75, 0), say=say, ground=ground
    )
    battle.advance(40)
    return battle


def cohesion(battle):
    return facts(battle, "men")["cohesion"]


@both_facings
def test_running_costs_cohesion_and_breath_and_walking_does_not(arena):
    walked, ran = marched(arena, "advance"), marched(arena, "run")
    assert cohesion(walked) > 0.99
    assert cohesion(ran) < 0.98
    assert facts(ran, "men")["fatigue"] > 5 * facts(walked, "men")["fatigue"] > 0


@both_facings
def test_mud_costs_cohesion_and_standing_gives_it_back(arena):
    battle = marched(arena, "advance", [(";", 0, 0, arena.side - 1, arena.side - 1)])
    assert cohesion(battle) < 0.88
    battle.order("blue", "men: hold by horn")
    battle.advance(30)
    assert cohesion(battle) > 0.97


def test_expectations_can_ask_for_cohesion_fatigue_and_nerve():
    claims = ["blue.men.cohesion < 0.98", "blue.men.fatigue > 5", "blue.men.nerve > 0.5"]
    expect = [{"at": 30, "that": that} for that in [*claims, "blue.men.nerve > 1"]]
    arena = Arena()
    battle = arena.start([arena.ours("men", 80, 4, -40)], say=["men: run east"], expect=expect)
    battle.advance(31)
    assert [each["passed"] for each in battle.outcome()["expectations"]] == [True] * 3 + [False]


def after_a_rout(arena, order):
    """The least cohesion that the winners have. A far group keeps the battle from ending."""
    theirs = [arena.theirs("foe", 160, 8, troops="peasant"), arena.theirs("far", 400, 20, 70, 60)]
    say = [f"men: {order}", "red/foe: charge"]
    battle = arena.start([arena.ours("men", 160, 8)], theirs, say=say)
    assert until(battle, lambda: facts(battle, "foe", "red")["routing"] > 80, 200, 3) < 200
    return min(cohesion(battle) for _ in moments(battle, 30, 3))


def test_pursuit_costs_cohesion_and_letting_them_go_does_not():
    assert after_a_rout(Arena(), "charge") < after_a_rout(Arena(), "hold") - 0.1


def test_routers_on_open_ground_lose_all_cohesion_and_run_but_do_not_give_up():
    arena = Arena()
    ours = [arena.ours("men", 200, 8, troops="peasant")]
    battle = arena.start(ours, [arena.theirs("foe", 300, 8)], say=[RED_CHARGES])
    assert until(battle, lambda: army(battle)["routing"] > 150, 200, 3) < 200
    battle.advance(3)
    assert cohesion(battle) < 0.3
    battle.advance(20)
    assert arena.middle(battle, "men") < -25
    battle.advance(40)
    assert army(battle)["surrendered"] < 6
