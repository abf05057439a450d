import json
from contextlib import suppress
from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from command import InputError
from command.battle.judging.expectations import ExpectationWatch, Verdict
from command.scenario.expectation_language.evaluation import judge_claim
from command.scenario.expectation_language.type_check import check_claim
from command.scenario.setup import Expect

SIDES = {"Blue": ["Left Wing", "routing", "2nd", "later", "rear-guard"], "red army": []}
GROUPS = {
    "Left Wing": {"alive": 8, "centre": {"x": 3.5, "y": 1}},
    "routing": {"alive": 2, "centre": None},
    "2nd": {"alive": 1},
}
OUTCOME = {
    "seconds": 12.5,
    "winner": "Blue",
    "ending": None,
    "sides": {"Blue": {"alive": 10, "routing": 4, "groups": GROUPS}, "red army": {"alive": 0}},
    "orders": [{"heard": 0.9, "status": "done"}],
}


@pytest.mark.parametrize(
    ("claim", "holds"),
    [
        ("blue.'left wing'.centre.x == 3.5", True),
        ('sides.BLUE.groups["Left Wing"].alive == blue.left_wing.alive', True),
        ("'red army'.alive < blue.2nd.alive <= 1", True),
        ("0 < blue.alive < 10", False),
        ("blue.routing == 2 * blue.routing.alive", True),
        ("abs(2 - blue.alive) / 4 + 1 * -3 == -1", True),
        ("10 - 3 - 2 == 5", True),
        ("winner == 'blue' AND ending == null and ending != 'rout'", True),
        ("NOT seconds > 12 or orders.0.heard > .95", False),
        ("orders[-1].status == 'done'", True),
        ("orders[1].status != 'done'", False),
        ("blue.later.alive >= 0", False),
        ("blue.routing.centre.x < 5", False),
        ("blue.routing.centre == null", True),
        ("1 / red_army.alive != 1", False),
    ],
)
def test_claims(claim, holds):
    check_claim(claim, SIDES)
    assert judge_claim(claim, OUTCOME)[0] is holds


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        ("blue.alvie > 1", "Did you mean 'alive'"),
        ("1 < blu.alive", "column 5: .*Did you mean 'blue'"),
        ("blue.rear-guard.alive > 1", "in quotes"),
        ("blue.alive", "not a comparison"),
        ("blue.alive = 3", "Compare with =="),
        ("blue.alive >", "ends too soon"),
        ("winner == blue", "Put text in quotes"),
        ("winner == 'bleu'", "Did you mean 'blue'"),
        ("winner > 1", "Only numbers"),
        ("orders.first.heard > 0", "order's number"),
        ("__import__('os').system('true') == 0", "makes no sense"),
        ("-" * 900 + "1 < 0", "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_claims(claim, message):
    with pytest.raises(InputError, match=message):
        check_claim(claim, SIDES)


PIECES = [
    *"()+-*/<.[]'0 ",
    "==",
    "1e999",
    " not ",
    " or ",
    "abs",
    "blue",
    ".alive",
    "orders",
    "null",
]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=8).map("".join))
def test_any_text_is_a_claim_or_an_input_error(text):
    with suppress(InputError):
        check_claim(f"{text} > 0", SIDES)
        assert judge_claim(f"{text} > 0", OUTCOME)[0] in (True, False)


def watched(expect, last_tick=100):
    """The result, and the ticks at which the outcome was needed, saving and loading each tick."""
    watch, looks = ExpectationWatch([expect]), []
    for tick in range(last_tick + 1):
        if tick % 7 == 0:
            saved = json.loads(json.dumps([asdict(verdict) for verdict in watch.state]))
            watch = ExpectationWatch([expect], [Verdict(**verdict) for verdict in saved])
        watch.observe(
            tick, lambda t=tick: looks.append(t) or {"seconds": t / 10}, tick == last_tick
        )
    (result,) = watch.results()
    assert result["found"] == {"seconds": result["time"]}
    return result["passed"], looks


@pytest.mark.parametrize(
    ("expect", "passed", "looks"),
    [
        (Expect("seconds == 10"), True, [100]),
        (Expect("seconds == 2.5", at=2.5), True, [25]),
        (Expect("seconds > 1", at=0), False, [0]),
        (Expect("seconds == 10", at=50), True, [100]),
        (Expect("seconds == 2", by=9), True, [0, 10, 20]),
        (Expect("seconds > 2", by=1.5), False, [0, 10, 15]),
        (Expect("seconds < 2", always=True), False, [0, 10, 20]),
        (Expect("seconds < 2", always=True, by=1), True, [0, 10]),
        (Expect("seconds < 11", always=True), True, list(range(0, 101, 10))),
    ],
)
def test_when_expectations_are_judged(expect, passed, looks):
    assert watched(expect) == (passed, looks)
