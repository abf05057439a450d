"""The sentences of plans, the spellings that people type, and names that look like keywords."""

import pytest

from command import InputError
from command.general.behaviour import senses
from command.orders import conditions as c
from command.orders import order as o
from command.orders.completion import complete
from command.orders.grammar import parse_order, restated
from command.orders.sentence import sentence


def test_a_plan_and_its_reactions_are_typed():
    assert parse_order("a: advance to 3,4 then wait for horn 2 then charge south").action == o.Plan(
        (o.Advance((3, 4)), o.Wait(horn=2), o.Charge(direction=4))
    )
    wavering, near = c.Test(c.GroupIs("b", "wavering")), c.Test(c.Nearby(False, (), 40), False)
    assert parse_order("a: when b is wavering and no enemy within 40 m then relieve b").action == (
        o.When(((wavering, near),), o.Relieve("b"))
    )
    assert parse_order("me: sound horn 3") == o.Order(("me",), o.Blast(3), "horn")


SPELLINGS = {
    "a: turn north": "a: face north",
    "a: turn left 45": "a: wheel left 45",
    "a: fall back 30": "a: withdraw 30",
    "a: Cease Fire!": "a: hold fire",
    "a: shoot enemy X": "a: attack enemy x",
    "a: form a square": "a: form box",
    "Everyone: follow me": "all: follow me",
    "a: support centre by rider": "a: support centre by messenger",
    "a: if attacked form square": "a: when we are attacked then form box",
    "a: if the centre is not steady, then charge them": "a: when centre is not steady then charge",
    "a: when enemy is routing: charge": "a: when enemy is routing then charge",
    "a: hold when enemy riders are within 40m": "a: when enemy riders within 40 m then hold",
    "a: advance to [120, 80] via 200,40": "a: advance to 200,40 then advance to 120,80",
    "a: go via 1,2, wait 2 min, and then charge on my signal": (
        "a: advance to 1,2 then wait 120 then wait for horn then charge"
    ),
    "a: relieve b on horn 3": "a: on horn 3 relieve b",
    "all: advance east 50 in line": "all: advance in line east 50",
    "'left wing', «b»: relieve “now then” then hold": 'left wing, b: relieve "now then" then hold',
    "king's men: split 3 as 'tis": "king's men: split 3 as \"'tis\"",
    "a: split 10 as guard then charge": "a: split 10 as guard then charge",
    "a: cancel": "a: cancel plan",
}


@pytest.mark.parametrize("typed", SPELLINGS)
def test_what_people_type(typed):
    order = parse_order(typed)
    assert sentence(order) == SPELLINGS[typed]
    assert parse_order(sentence(order)) == order


@pytest.mark.parametrize(
    "name",
    ["now then boys", "everyone", "'guard'", "them", "on horn", "all is lost", "a or b", "then"],
)
def test_a_known_name_beats_any_keyword(name):
    known = frozenset({name, "x"})
    assert parse_order(f"{name}: hold", known).who == (name,)
    assert parse_order(f"x: attack {name}", known).action == o.Attack(name)
    assert parse_order(f"x: relieve {name} then hold", known).action.steps[0] == o.Relieve(name)
    order = parse_order(f"x: when {name} is routing then hold", known)
    assert order.action.condition[0][0].sense == c.GroupIs(name, "routing")
    assert parse_order(sentence(order)) == order


def test_a_sentence_stored_before_there_were_plans_keeps_its_meaning():
    assert restated("a: Split 10 as guard") == "a: Split 10 as guard"
    for stored, name in (("guard then charge", "guard then charge"), ("'guard'", "'guard'")):
        assert parse_order(restated(f"a: split 10 as {stored}")).action.name == name
    assert parse_order(restated("everyone: hold")).who == ("everyone",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: hold then", "ends too soon"),
        ("a: hold then chrage", "Did you mean 'charge'"),
        ("a: split 3 as b then chrage", "Did you mean 'charge'"),
        ("a: wait", "a number of seconds"),
        ("a: wait 0", "from 1 to"),
        ("a: on horn 4 hold", "from 1 to 3"),
        ("a: when b is wobbly then hold", "'wobbly' makes no sense"),
        ("a: follow a", "follow itself"),
        ("all: follow a", "whole army"),
        ("me: follow me", "itself"),
        ("a: follow b then hold", "no end"),
        ("a: when " + " or ".join(["tired"] * 13) + " then hold", "too long"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        parse_order(text)


def test_completion_follows_a_plan():
    assert complete("a: hold th", ["a", "b"]) == ["then"]
    assert "b is" in complete("a: hold then wait until ", ["a", "b"])
    assert complete("a: when b is wa", ["a", "b"]) == ["wavering"]


def test_every_word_of_a_condition_has_a_meaning():
    assert set(c.STATES) == set(senses.STATES) == set(senses.STATES_OF)
    for words in ("MEASURES", "QUALITIES", "KINDS"):
        assert set(getattr(c, words)) == set(getattr(senses, words))
