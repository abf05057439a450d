"""What sets the levels apart, and what keeps a battle tidy and brings it to an end."""

import pytest
from pydantic import TypeAdapter

from command.general.estimates.land import crossing_near
from command.general.general import General, GeneralMemory
from command.knowledge.view import Aim
from command.orders.order import ActAs, Advance, Attack, Charge, Hold, Plan, Skirmish
from command.terrain.ground import Tile
from tests.general.field import RULES, enemy, friend, view
from tests.general.test_general import actions, general, land, line, said


def phase_after(level, seconds, **state):
    mind = general(level)
    for time in range(0, seconds + 1, 4):
        mind.think(view(line(friend, 100), line(enemy, 290, **state), time, voice=300))
    return mind.memory.phase


@pytest.mark.parametrize(("activity", "first"), [("charging", 2), ("marching", 4), ("holding", 5)])
def test_each_kind_of_waiting_begins_at_its_level(activity, first):
    phases = [phase_after(level, 24, activity=activity) for level in (first - 1, first)]
    assert phases == ["engage", "defend"]


@pytest.mark.parametrize("activity", ["holding", "marching", "charging"])
def test_an_enemy_who_never_arrives_is_attacked_in_the_end(activity):
    assert phase_after(5, 320, activity=activity) == "engage"


def test_shouts_that_place_the_enemy_ever_nearer_tell_him_of_an_advance():
    mind, hearsay = general(4), {"facing": None, "morale": None, "activity": None}
    for time in range(0, 24, 4):
        mind.think(view(line(friend, 100), line(enemy, 400 - time * 3 // 2, **hearsay), time))
    assert mind.memory.phase == "defend"


def test_level_1_attacks_piecemeal_and_level_2_in_line():
    seen = view(line(friend, 100), line(enemy, 250, count=250), voice=300)
    first, second, third = actions(general(1).think(seen)).values()
    assert first.run and second.run and third == Hold()
    places = [action.to for action in actions(general(2).think(seen)).values()]
    assert len(places) == 3 and len({x for x, _ in places}) == 1


def test_the_line_is_not_ordered_again_on_its_way_in():
    mind = general(2)
    mind.think(view(line(friend, 100), line(enemy, 300, count=250), voice=300))
    for errand in mind.memory.errands.values():
        errand.heard = True
    ours, theirs = line(friend, 130, activity="marching"), line(enemy, 240, count=250)
    assert not actions(mind.think(view(ours, theirs, 50, voice=300)))
    assert "enemy moved" in said(mind)


def test_foot_charge_straight_ahead_and_do_not_converge():
    theirs = [enemy("host", "spearman", 900, (125, 200))]
    given = actions(general(3).think(view(line(friend, 100), theirs, voice=300)))
    assert given == {n: Charge(to=(125, y)) for n, y in zip("abc", (145, 200, 255), strict=True)}


def test_he_stands_aslant_only_to_face_an_enemy_who_does():
    def facings(facing):
        theirs = [enemy("x", "spearman", 500, (220, 330), facing=facing)]
        given = actions(general(3).think(view(line(friend, 100), theirs, voice=300)))
        return {action.facing for action in given.values()}

    assert (facings(6), facings(7)) == ({2}, {3})


def test_a_glimpse_of_his_own_men_does_not_make_him_think_them_few():
    mind = general(4)
    mind.think(view(line(friend, 100), time=0))
    mind.think(view(line(friend, 100, count=40, start=300, exact=False), time=8))
    assert mind.memory.strengths == {"a": 300, "b": 300, "c": 300}


def grind(level, spare):
    """What a group behind a fight is told to do, in order, over its first half minute."""
    mind, given = general(level), []
    ours = [friend("line", "spearman", 400, (200, 200), activity="fighting"), spare]
    theirs = [enemy("x", "spearman", 400, (207, 200), activity="fighting")]
    for time in (30, 42, 54):
        orders = mind.think(view(ours, theirs, time, at=(185, 200), voice=300))
        given += [order.action for order in orders if order.who == (spare.name,)]
    return given


def test_riders_with_no_room_go_round_to_the_flank_from_level_3():
    horse = friend("horse", "horseman", 60, (160, 190))
    assert grind(2, horse)[0] == Attack("x")
    *way, attack, _ = grind(3, horse)[0].steps
    assert attack == Attack("x")
    assert way[-1].to[1] < 165 and 200 < way[-1].to[0] < 220


def test_a_group_that_is_nearly_at_blows_is_not_sent_round():
    given = grind(3, friend("horse", "horseman", 60, (198, 165)))
    assert given and not any(isinstance(action, Plan | Advance) for action in given)


def test_a_group_that_fights_an_unseen_enemy_is_not_sent_against_another():
    ours = [friend("a", "spearman", 300, (200, 200), activity="fighting")]
    ours.append(friend("b", "spearman", 300, (200, 320), activity="fighting"))
    theirs = [enemy("x", "spearman", 300, (207, 200), activity="fighting")]
    assert set(actions(general(3).think(view(ours, theirs, at=(185, 200), voice=300)))) == {"a"}


def test_horse_archers_in_bowshot_are_told_to_skirmish():
    given = grind(2, friend("bows", "horse_archer", 60, (170, 260)))
    assert given[0] == Skirmish()


def test_the_guard_of_a_crossing_is_released_when_the_fight_is_elsewhere():
    river = land((Tile.WATER, 150, 0, 165, 400), (Tile.BRIDGE, 150, 228, 165, 234))
    mind, known = general(), {"ground": river, "voice": 300}
    orders = mind.think(view(line(friend, 100), line(enemy, 300, activity="charging"), **known))
    (guard,) = (order.who[0] for order in orders if order.action == ActAs("guard"))
    ours = [friend(guard, "spearman", 300, (140, 231))]
    ours += [g for g in line(friend, 100, activity="fighting") if g.name != guard]
    theirs = [enemy("x", "axeman", 300, (107, ours[1].at[1]), activity="fighting")]
    for time in range(34, 90, 4):
        orders += mind.think(view(ours, theirs, time, **known))
    assert mind.memory.behaviours[guard] == "auto"
    assert actions(orders)[guard] != Advance(to=(140, 231))


@pytest.mark.parametrize(
    "stored",
    [
        {"phase": "engage", "needs": [], "cue": "nearing"},
        {"phase": "engage", "needs": ["not bewitched"], "cue": "now"},
        {"phase": "parley", "needs": [], "cue": "now"},
    ],
)
def test_a_saved_plan_in_words_that_he_does_not_know_is_made_afresh(stored):
    steps = [{"group": "a", "verb": "fight", "cue": stored["cue"]}]
    plan = {"name": "old", "time": 1, "needs": stored["needs"], "steps": steps, "groups": ["a"]}
    memory = TypeAdapter(GeneralMemory).validate_python({"phase": stored["phase"], "plan": plan})
    mind = General(RULES, {}, 3, 0, memory)
    assert actions(mind.think(view(line(friend, 100), line(enemy, 250, count=100), voice=300)))
    assert mind.memory.plan.time == 30


def test_between_reviews_he_needs_a_view_only_for_an_order_that_waits():
    mind, far = general(3), {"at": (500, 20), "horn": 0}
    mind.think(view(line(friend, 100), line(enemy, 250), messengers=0, **far))
    assert mind.has_business(32)
    mind.think(view(line(friend, 100), line(enemy, 250), 32, **far))
    assert not mind.has_business(34) and mind.has_business(36)


def test_a_shouted_number_that_will_not_fit_the_group_he_sees_is_cut_down():
    mind, crowd = general(), enemy("e", "horseman", 900, (300, 200), bounds=(295, 195, 305, 205))
    mind.think(view([friend("h", "horseman", 40, (100, 200))], [crowd]))
    assert mind.memory.sightings["e"].count == 40


@pytest.mark.parametrize(
    ("aims", "their_wing", "gives_up"),
    [
        ((), "steady", True),
        ((), "routing", False),
        ((Aim("hold", "Hold", (100, 200), 20),), "steady", False),
    ],
)
def test_he_gives_up_a_broken_army_only_with_nothing_to_hope_for(aims, their_wing, gives_up):
    mind = general(3)
    ours = [
        friend("a", "spearman", 200, (100, 200), activity="fighting"),
        friend("b", "spearman", 700, (40, 200), morale="routing"),
    ]
    theirs = [
        enemy("x", "spearman", 600, (107, 200), activity="fighting"),
        enemy("y", "spearman", 300, (150, 260), morale=their_wing),
    ]
    for time in range(30, 72, 6):
        mind.think(view(ours, theirs, time, aims=aims))
    assert mind.given_up == gives_up


@pytest.mark.parametrize(
    ("seconds", "foes", "gives_up"), [(140, 700, False), (340, 700, True), (340, 450, False)]
)
def test_a_long_fight_against_a_stronger_enemy_wears_him_down(seconds, foes, gives_up):
    mind = general(3)
    ours = [
        friend("a", "spearman", 500, (100, 200), activity="fighting"),
        friend("b", "spearman", 400, (40, 200), morale="routing"),
    ]
    theirs = [enemy("x", "spearman", foes, (107, 200), activity="fighting")]
    for time in range(6, seconds, 6):
        mind.think(view(ours, theirs, time))
    assert mind.given_up == gives_up


def queue_at_a_bridge(mind, at, times, activity="marching"):
    """The last order to the second group in the queue, while one plan after another is dropped."""
    ways = (Tile.BRIDGE, 150, 198, 165, 204), (Tile.FORD, 150, 320, 165, 336)
    known = {"ground": land((Tile.WATER, 150, 0, 165, 400), *ways), "voice": 300}
    ours = [
        friend("a", "spearman", 400, (150, 201), activity="fighting"),
        friend("b", "spearman", 300, at, activity=activity),
    ]
    theirs, given = [enemy("x", "spearman", 600, (170, 201), activity="fighting")], {}
    for time in times:
        mind.memory.plan = None
        given |= actions(mind.think(view(ours, theirs, time, **known)))
    return given["b"]


def test_a_group_sent_to_another_crossing_goes_on_though_the_plan_is_dropped():
    mind = general(3)
    mouth = queue_at_a_bridge(mind, (115, 201), range(30, 60, 6)).to
    assert mouth[0] < 150 and 320 <= mouth[1] < 336
    assert queue_at_a_bridge(mind, mouth, range(60, 90, 6)).to[0] > 165


def test_a_group_that_cannot_get_away_to_another_crossing_is_sent_back_in():
    assert queue_at_a_bridge(general(3), (115, 201), range(30, 130, 6), "holding") == Attack("x")


def test_a_group_whose_cue_never_comes_is_sent_in_all_the_same():
    mind, given = general(1), {}
    ours = [*line(friend, 100, count=600), friend("few", "spearman", 40, (200, 60))]
    theirs = [enemy("x", "spearman", 40, (207, 60)), *line(enemy, 300)]
    mind.think(view(ours, theirs, 0, voice=300))
    ours[-1] = friend("few", "spearman", 40, (200, 60), activity="fighting")
    for time in range(12, 110, 12):
        given |= actions(mind.think(view(ours, theirs, time, voice=300)))
    assert all(isinstance(given[name], Attack) for name in "bc")


def test_the_mouth_of_a_brook_is_not_taken_for_a_crossing():
    river = (Tile.WATER, 150, 0, 165, 400), (Tile.FORD, 150, 300, 165, 316)
    x, y = crossing_near(land(*river, (Tile.FORD, 60, 200, 150, 203)), (150, 190), 200)
    assert 150 <= x < 165 and 300 <= y < 316
