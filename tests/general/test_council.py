"""The general speaks before the din, looks ahead, and has a character."""

import numpy as np
import pytest

from command import Battle
from command.general.assessment.enemy_tracking import merge_reports
from command.general.characters import CHARACTERS
from command.general.estimates import playout
from command.general.general import General
from command.general.plans import look_ahead
from command.general.plans.domain import DOMAIN
from command.general.plans.planner import Method, Reason, Task, decompose, outlines
from command.knowledge.view import OrderReport, PlanReport
from command.orders.order import Blast, Charge, OnHorn, Order, Wait
from tests.general.field import RULES, enemy, friend, view
from tests.general.test_general import actions, general, line, said
from tests.small import blue, centre, group, red, start, until


def field(level, **keys):
    ours = [group("foot", "spearman", 150, (60, 100)), group("far", "horseman", 30, (60, 330))]
    theirs = red((390, 100), group("foe", "spearman", 120, (250, 100), "west"))
    return start(blue((45, 100), *ours, general="ai", level=level, **keys), theirs, size=(400, 360))


def test_from_level_2_his_first_orders_reach_every_group_at_once():
    def moves_at_once(level):
        battle = field(level)
        battle.advance(6)
        return [order.at_council for order in battle.view("blue").orders if "far" in order.groups]

    assert all(moves_at_once(3)) and len(moves_at_once(3)) > 1
    assert not any(moves_at_once(1))


def test_his_horse_meet_riders_without_a_word_from_him():
    ours = [group("foot", "spearman", 150, (30, 40)), group("far", "horseman", 30, (60, 330))]
    theirs = red((190, 330), group("foe", "horseman", 20, (170, 330), "west"))
    rules = {"staff.messengers": 0, "sound.horn_db": 80}
    army = blue((15, 40), *ours, general="ai", level=3)
    battle = start(army, theirs, size=(400, 360), rules=rules, say=["red/foe: charge"])

    battle.advance(1)
    state = battle._state
    assert until(battle, lambda: state.staff.groups[2].assault is not None, 30) < 30
    assert centre(battle, "far")[0] < centre(battle, "foe", "red")[0] - 20


def test_he_sounds_the_horn_once_for_the_rest_of_the_line_when_the_lines_meet():
    mind, ours, theirs = general(), line(friend, 100), [enemy("x", "spearman", 300, (200, 145))]
    told = mind.council(view(ours, theirs, time=0))
    assert Order(("c",), OnHorn(Charge(), 1)) in told
    standing = tuple(
        PlanReport(0, g.name, (Charge(),), g.at, (g.at,), -1, Wait(horn=1), g.at, True, True)
        for g in ours
    )
    orders = (OrderReport(0, 0, "", "shout", (), (), "answered", None, 0, None),)

    def blasts(time, activity, x):
        struck = friend("a", "spearman", 300, (100, 145), activity=activity)
        foe = enemy("x", "spearman", 300, (x, 145), activity=activity)
        seen = view([struck, *ours[1:]], [foe], time, plans=standing, orders=orders)
        return [order.who for order in mind.think(seen) if order.action == Blast(1)]

    moments = (20, "holding", 160), (40, "fighting", 107), (60, "fighting", 107)
    assert [blasts(*moment) for moment in moments] == [[], [("b", "c")], []]


def test_a_step_that_went_with_an_earlier_one_is_not_sent_again():
    ours = [group("a", "spearman", 100, (60, 60)), group("b", "horseman", 30, (40, 60))]
    theirs = red((190, 60), group("foe", "spearman", 100, (70, 60), "west"))
    army = blue((30, 80), *ours, general="ai", level=3)
    battle = start(army, theirs, size=(220, 160), say=["red/foe: charge by horn"])

    def to_riders():
        return [each.say for each in battle.view("blue").orders if each.groups == ("b",)]

    assert until(battle, lambda: " then attack" in "".join(to_riders()), 60) < 60
    battle.advance(20)
    assert " then attack" in to_riders()[-1]


class Anywhere:
    def holds(self, condition):
        return True

    def knows(self, skill):
        return True


def test_the_planner_offers_rivals_and_only_those():
    def method(name, rival, *parts):
        return Method(name, lambda world: [*parts, Reason(name)], rival=rival)

    domain = {
        "top": (method("a", True, Task("way")), method("never", False), method("b", True)),
        "way": (method("left", True), method("right", True)),
        "plain": (method("first", False), method("second", True)),
    }
    found = [each.reasons for each in outlines(domain, Anywhere(), Task("top"))]
    assert found == [["left", "a"], ["right", "a"], ["b"]]
    assert [each.reasons for each in outlines(domain, Anywhere(), Task("plain"))] == [["first"]]


def chances(monkeypatch, ours, theirs, mind=None):
    """What he makes of each plan that he weighs, by its methods."""
    found, real = {}, look_ahead.chance_of

    def noted(s, outline):
        name = ", ".join(method.name for method in outline.methods if not method.basic)
        found[name] = real(s, outline)
        return found[name]

    monkeypatch.setattr(look_ahead, "chance_of", noted)
    mind = mind or general(4)
    mind.think(view(ours, theirs, voice=300))
    return found, mind


def test_he_takes_the_plan_that_plays_out_best(monkeypatch):
    ours = [*line(friend, 100), friend("horse", "horseman", 80, (100, 100))]
    theirs = [*line(enemy, 290, count=250), enemy("bows", "archer", 150, (310, 200))]
    found, mind = chances(monkeypatch, ours, theirs)
    assert len(set(found.values())) > 1
    assert f"plan: {max(found, key=found.get)};" in said(mind)


@pytest.mark.parametrize(("lead", "plan"), [(0.02, "hammer and anvil"), (0.2, "frontal assault")])
def test_he_leaves_his_usual_plan_only_for_one_that_is_clearly_better(monkeypatch, lead, plan):
    def chance(s, outline):
        return 0.5 + lead * any(method.name == "frontal assault" for method in outline.methods)

    monkeypatch.setattr(look_ahead, "chance_of", chance)
    ours = [*line(friend, 100), friend("horse", "horseman", 80, (100, 100))]
    theirs = [*line(enemy, 290, count=250), enemy("bows", "archer", 150, (310, 200))]
    mind = general(4)
    mind.think(view(ours, theirs, voice=300))
    assert mind.memory.plan.name == plan


def test_the_model_favours_more_men_and_better_men():
    def best(troops, count):
        s = general(4)._situation(view(line(friend, 100, troops, count), line(enemy, 290)))
        merge_reports(s)
        return look_ahead.chance_of(s, decompose(DOMAIN, s, Task("assault", s.army)))

    assert best("spearman", 290) < best("spearman", 450)
    assert best("spearman", 290) < best("swordsman", 290)


def test_he_stands_off_from_an_enemy_who_has_come_on_once_but_not_for_ever():
    def plan_at(time, came, without=()):
        mind = general(without=("outwait", "patience", *without))
        mind.memory.coming_time = 5.0 if came else mind.memory.coming_time
        mind.think(view(line(friend, 100), line(enemy, 290), time, voice=300))
        return mind.memory.plan.name

    assert plan_at(200, True) == "stand off"
    others = plan_at(200, False), plan_at(400, True), plan_at(200, True, ("look ahead",))
    assert set(others) == {"frontal assault"}


def test_the_model_gives_neither_side_an_edge():
    bodies = np.zeros(2, playout.BODY)
    for key, value in {"half_width": 20, "half_depth": 3, "men": 240, "worth": 240}.items():
        bodies[key] = value
    bodies["nerve"], bodies["speed"], bodies["side"], bodies["ahead"] = 1, 1.5, (0, 1), (-2, 2)
    model = playout.Field(bodies, np.ones((2, 2)), np.zeros((2, 2)))
    assert abs(playout.margin(model, playout.numbers_from(RULES.tables["playout"]))) < 0.15


def test_characters_can_be_told_apart():
    ours = [*line(friend, 100), friend("levy", "peasant", 200, (100, 300))]
    seen = view(ours, line(enemy, 280, count=250, activity="marching"), voice=300)
    rash, cautious = (General(RULES, {}, 4, 0, character=each) for each in ("rash", "cautious"))
    assert actions(rash.think(seen))["b"].to[0] > 150 > actions(cautious.think(seen))["b"].to[0]
    assert "in reserve" not in said(rash)


@pytest.mark.parametrize("character", CHARACTERS)
def test_a_character_comes_from_the_scenario_and_survives_a_save(character, tmp_path):
    battle = field(5, character=character)
    battle.advance(40)
    battle.save(tmp_path / "a.save")
    twin = Battle.load(tmp_path / "a.save")
    for each in (battle, twin):
        each.advance(40)
    assert twin.generals()["blue"].memory.character == character and twin.hash == battle.hash
