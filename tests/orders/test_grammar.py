from contextlib import suppress

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from command import InputError
from command.orders import conditions as c
from command.orders import order as o
from command.orders.checks import check_order
from command.orders.completion import complete
from command.orders.grammar import parse_order
from command.orders.names import check_group_name, find_troops, fold
from command.orders.scanner import SYNONYMS, keywords
from command.orders.sentence import sentence
from command.rules.rules import load_rules

ACTIONS = {
    "advance": o.Advance(),
    "advance to 300,192 facing north frontage 80": o.Advance((300, 192), facing=0, frontage=80),
    "Advance  to (300, 192), frontage 80 m": o.Advance((300, 192), frontage=80),
    "advance east 50": o.Advance(direction=2, metres=50),
    "march 50m North East": o.Advance(direction=1, metres=50),
    "run to 1.0,2.4": o.Advance((1, 2), run=True),
    "move SW 20 facing ne": o.Advance(direction=5, metres=20, facing=1),
    "halt": o.Hold(),
    "charge!": o.Charge(),
    "charge east": o.Charge(direction=2),
    "charge to 3,4": o.Charge(to=(3, 4)),
    "attack 3, 4": o.Charge(to=(3, 4)),
    "attack enemy archers": o.Attack("archers"),
    "attack 2 Left": o.Attack("2 left"),
    "attack north": o.Attack("north"),
    "face north-east": o.Face(1),
    "form a BOX": o.Form("box"),
    "withdraw": o.Withdraw(),
    "withdraw west 50": o.Withdraw(direction=6, metres=50),
    "withdraw to 5,6": o.Withdraw(to=(5, 6)),
    "give ground": o.GiveGround(),
    "wheel right": o.Wheel(90),
    "wheel Left": o.Wheel(-90),
    "wheel right 45": o.Wheel(45),
    "wheel left 180 degrees": o.Wheel(-180),
    "relieve Old Guard": o.Relieve("old guard"),
    "relieve ground": o.Relieve("ground"),
    "skirmish": o.Skirmish(),
    "stay": o.Hold(),
    "attack wheel": o.Attack("wheel"),
    "split skirmish as right": o.Split(o.Portion(troops="skirmish"), "right"),
    "send 3 to give ground": o.Transfer(o.Portion(count=3), "give ground"),
    "on horn wheel left 30": o.OnHorn(o.Wheel(-30)),
    "on horn relieve right": o.OnHorn(o.Relieve("right")),
    "rally": o.Rally(),
    "hold fire": o.Shoot(False),
    "fire at will": o.Shoot(True),
    "report": o.Report(),
    "split 1,000 men as guard": o.Split(o.Portion(count=1000), "guard"),
    "split 30% as Garde Écossaise": o.Split(o.Portion(percent=30), "garde écossaise"),
    "split half of the archers as horse": o.Split(o.Portion(None, 50, "archers"), "horse"),
    "split archers as north": o.Split(o.Portion(troops="archers"), "north"),
    "split 100 archers as 左翼": o.Split(o.Portion(100, None, "archers"), "左翼"),
    "send 300 to guard": o.Transfer(o.Portion(count=300), "guard"),
    "act as skirmisher": o.ActAs("skirmisher"),
    "on horn charge": o.OnHorn(o.Charge()),
    "on horn, hold fire": o.OnHorn(o.Shoot(False)),
}


@pytest.mark.parametrize("words", ACTIONS)
def test_each_form(words):
    assert parse_order(f" Left  Wing : {words} ") == o.Order(("left wing",), ACTIONS[words])
    by_rider = parse_order(f"left: {words.rstrip('!')} BY rider")
    assert by_rider == o.Order(("left",), ACTIONS[words], "messenger")


def test_lists_and_horns():
    assert parse_order("hold, 2-b: merge as by") == o.Order(("hold", "2-b"), o.Merge("by"))
    assert parse_order("me: sound horn") == o.Order(("me",), o.Blast(), "horn")
    assert parse_order("ALL: blast") == o.Order(("all",), o.Blast(), "horn")
    assert parse_order("all: advance east by horn").via == "horn"
    assert parse_order("wheel: give ground by horn") == o.Order(("wheel",), o.GiveGround(), "horn")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("spears: advnce", "column 9: .*Did you mean 'advance'"),
        ("a: face nroth", "column 9: .*Did you mean 'north'"),
        ("a: form boxx", "Did you mean 'box'"),
        ("a: split 3 as b by mesenger", "Did you mean 'messenger'"),
        ("a: advance to", "ends too soon. Expected a place"),
        ("a: advance 300,192", "column 12"),
        ("advance", "no colon"),
        (": hold", "Expected a group's name"),
        ("a, A: hold", "named twice"),
        ("a, all: hold", "cannot be in a list"),
        ("a: split 3 as Me", "column 15: .*cannot name a group"),
        ("a: split 0 as b", "out of range"),
        ("a: split 101% as b", "out of range"),
        ("a: split 3 as a", "being split"),
        ("a: send 3 to a", "to itself"),
        ("a, b: split 3 as c", "only one group"),
        ("a: merge as c", "two groups"),
        ("a: wheel", "Expected 'left' or 'right'"),
        ("a: wheel left 0", "from 1 to 180"),
        ("a: wheel left 181", "from 1 to 180"),
        ("a: wheel left by horn", "no call"),
        ("a, b: relieve B", "relieve itself"),
        ("a: on horn relieve a", "relieve itself"),
        ("all: relieve a", "whole army"),
        ("a: relieve all", "cannot name a group"),
        ("me: charge", "cannot do that himself"),
        ("me: hold by messenger", "himself"),
        ("a: advance by horn", "no call"),
        ("a: advance east 5 by horn", "no call"),
        ("a: charge east by horn", "no call"),
        ("a: blast by shout", "only a horn"),
        ("a: advance " + "9" * 400, "too large"),
        ("a\x1b[31m: hold", "cannot contain"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        parse_order(text)


def allowed(check, value):
    with suppress(InputError):
        check(value)
        return True
    return False


words = st.sampled_from([*keywords(), *SYNONYMS, "north", "3", "30%", "3,4", "é", '"', "all", "!"])
phrases = st.lists(words | st.text(max_size=3), min_size=1, max_size=3).map(" ".join)
names = phrases.map(fold).filter(lambda name: allowed(check_group_name, name))
directions, amounts = st.integers(0, 7), st.integers(1, 5000)
points = st.tuples(st.integers(-9, 5000), amounts)
arrival = {"facing": st.none() | directions, "frontage": st.none() | amounts, "run": st.booleans()}
heading = {"direction": st.none() | directions, "metres": st.none() | amounts}
portions = (
    st.builds(o.Portion, count=amounts, troops=st.none() | names)
    | st.builds(o.Portion, percent=st.integers(1, 100), troops=st.none() | names)
    | st.builds(o.Portion, troops=names)
)
manoeuvres = st.one_of(
    st.builds(o.Advance, to=points, **arrival),
    st.builds(o.Advance, **heading, **arrival),
    st.builds(o.Withdraw, to=points) | st.builds(o.Withdraw, **heading),
    st.builds(o.Charge, to=points) | st.builds(o.Charge, direction=st.none() | directions),
    st.builds(o.Attack, names),
    st.builds(o.Face, directions),
    *map(st.builds, (o.Form, o.Hold, o.Rally, o.Shoot)),
)
senses = st.one_of(
    st.builds(c.State, st.sampled_from(c.STATES + c.INTENTS)),
    st.builds(c.GroupIs, names, st.sampled_from(c.STATES)),
    st.builds(c.Nearby, st.booleans(), st.sampled_from([(), ("busy", "foot")]), amounts),
)
options = st.lists(st.builds(c.Test, senses, st.booleans()), min_size=1, max_size=2).map(tuple)
conditions = st.lists(options, min_size=1, max_size=2).map(tuple)
horns = st.sampled_from(o.HORNS)
waits = (
    st.builds(o.Wait, amounts) | st.builds(o.Wait, horn=horns) | st.builds(o.Wait, until=conditions)
)
steps = manoeuvres | waits | st.builds(o.Follow, names, st.booleans()) | st.builds(o.Relieve, names)
plans = steps | st.builds(o.Plan, st.lists(steps, min_size=2, max_size=4).map(tuple))
actions = st.one_of(
    plans,
    st.builds(o.OnHorn, plans, horns) | st.builds(o.When, conditions, plans),
    manoeuvres,
    st.builds(o.OnHorn, manoeuvres),
    st.builds(o.Split, portions, names) | st.builds(o.Transfer, portions, names),
    st.builds(o.Merge, names) | st.builds(o.ActAs, names),
    st.sampled_from([o.Report(), o.Blast()]),
)
who = st.sampled_from([("all",), ("me",)]) | st.lists(names, min_size=1, max_size=2).map(tuple)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.builds(o.Order, who, actions, st.sampled_from(["shout", "messenger", "horn"])))
def test_sentences_read_back(order):
    assume(allowed(check_order, order))
    assert parse_order(sentence(order)) == order


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(phrases, max_size=3).map(" ".join))
def test_any_text_is_an_order_or_an_input_error(text):
    assert isinstance(complete(f"a: {text}", ["a"]), list)
    with suppress(InputError):
        order = parse_order(f"a: {text}")
        assert parse_order(sentence(order)) == order


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ["left wing", "guard", "all", "me"]),
        ("LE", ["left wing"]),
        ("left w", ["wing"]),
        ("guard, ", ["left wing"]),
        ("guard:a", ["act", "advance", "attack"]),
        ("guard: form ", ["line", "column", "wedge", "loose", "box"]),
        ("guard: attack enemy h", ["horse"]),
        ("guard: attack horse by ", ["messenger", "shout"]),
        ("guard: hold by h", ["horn"]),
        ("guard: split 30 ", ["as", "archers"]),
        ("guard: send 30 to ", ["left wing"]),
        ("guard: act as s", ["skirmisher"]),
        ("me: c", []),
        ("guard: dance ", []),
    ],
)
def test_completion(text, expected):
    assert (
        complete(text, ["left wing", "guard"], ["horse"], ["archers"], ["skirmisher"]) == expected
    )


def test_troops_are_found_by_any_spelling():
    rules = load_rules({"troops": {"man_at_arms": {"plural": "men-at-arms"}}})
    assert find_troops(" SpearMen ", rules) == "spearman"
    assert find_troops("ａｒｃｈｅｒｓ", rules) == "archer"
    assert find_troops("Men at Arms", rules) == "man_at_arms"
    with pytest.raises(InputError, match="Did you mean 'archer'"):
        find_troops("archr", rules)


@pytest.mark.parametrize("troops", ["%", "% men", "per cent", "percent"])
def test_troops_that_would_turn_a_count_into_a_share_are_quoted(troops):
    order = parse_order(f'foot: split 300 "{troops}" as guard')
    assert parse_order(sentence(order)) == order


@pytest.mark.parametrize("spaces", [2, 3, 15_000])
def test_a_run_of_spaces_does_not_move_the_end_of_a_name(spaces):
    gap = " " * spaces
    for words in ("a: relieve b{}then charge", "a: attack b{}; then hold", "a: follow old{}guard"):
        spaced, plain = (sentence(parse_order(words.format(each))) for each in (gap, " "))
        assert spaced.split() == plain.split()
