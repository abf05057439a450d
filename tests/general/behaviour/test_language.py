import contextlib
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from command.base.errors import InputError
from command.general.behaviour.actions import ACTIONS
from command.general.behaviour.library import load_behaviours
from command.general.behaviour.model import RuleAction
from command.general.behaviour.parser import parse_behaviour
from command.general.behaviour.senses import KINDS, MEASURES, QUALITIES, STATES
from command.orders.conditions import Measure, Nearby, State

PAGE = (Path(__file__).parents[3] / "docs" / "behaviours.md").read_text(encoding="utf-8")


def test_a_behaviour_is_read_whatever_its_case_and_line_ends():
    source = (
        "# Timid.\r\nStay within 30 m of our post\r\n"
        "When we are not tired and weaker enemy archers within 80 metres or losses above 20% "
        "and no friends within 5m: fall back 40 m, form loose  # why not\r\n"
    )
    behaviour = parse_behaviour("timid", source)
    (rule,) = behaviour.rules
    assert (behaviour.about, behaviour.leash, rule.line) == ("Timid.", 30, 3)
    assert [[(test.sense, test.wanted) for test in option] for option in rule.options] == [
        [(State("tired"), False), (Nearby(False, ("weaker", "archers"), 80), True)],
        [(Measure("losses", True, 20), True), (Nearby(True, (), 5), False)],
    ]
    assert rule.deeds == (RuleAction("fall back", 40), RuleAction("form", word="loose"))


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (
            "\n\nwhen enemmy within 3 m: hold",
            "line 3: 'enemmy' is not understood here. Did you mean 'enemy'?",
        ),
        ("when we are tired: holdd", "Did you mean 'hold'?"),
        ("when we are tired", "line 1: the line ends too soon. Next comes one of: :, and, or."),
        ("when we are tired: charge them", "does not say who is meant"),
        ("when no enemy within 9 m: face them", "does not say who is meant"),
        ("otherwise: hold\nwhen we are tired: rally", "line 2: this rule comes after 'otherwise'"),
        ("# nothing", "it has no rules"),
        ("always: act as gaurd", "line 1: there is no behaviour 'gaurd'. Did you mean 'guard'?"),
        ("always: act as mine", "circle: mine -> mine"),
        ("always: hold, act as guard", "must be the only action"),
        ("__import__('os').getcwd()", "is not understood here"),
    ],
)
def test_mistakes_give_the_line_and_a_remedy(source, said):
    with pytest.raises(InputError) as caught:
        load_behaviours({"mine": source})
    assert said in str(caught.value)
    assert caught.value.remedy


def test_every_bad_line_is_reported():
    with pytest.raises(InputError) as caught:
        parse_behaviour("x", "wen\nwhen we are tired: hold\notherwise")
    assert [problem.place for problem in caught.value.problems] == ["line 1", "line 3"]


def test_a_circle_through_a_shipped_behaviour_is_refused():
    with pytest.raises(InputError, match="circle"):
        load_behaviours({"Line_Infantry": "always: act as skirmisher"})


@pytest.mark.parametrize("step", [1, -1])
def test_a_long_chain_is_refused(step):
    chain = {f"b{n}": f"always: act as b{n + 1}" for n in range(30)[::step]}
    with pytest.raises(InputError, match="hand on"):
        load_behaviours(chain | {"b30": "always: hold"})


WORDS = "when we are not no enemy within 5 m : , and or hold them attack act as otherwise \n # é"


@settings(max_examples=200, deadline=None, derandomize=True)
@given(
    st.lists(st.sampled_from(WORDS.split(" ")), max_size=12).map(" ".join) | st.text(max_size=30)
)
def test_any_text_gives_rules_or_an_input_error(text):
    with contextlib.suppress(InputError):
        assert parse_behaviour("x", text).rules


def test_the_manual_has_every_word_and_its_examples_load():
    words = [*STATES, *MEASURES, *QUALITIES, *KINDS, *ACTIONS, *load_behaviours({})]
    assert [word for word in words if f"`{word}" not in PAGE] == []
    examples = re.findall(r"```behaviour\n(.*?)```", PAGE, re.DOTALL)
    assert "e0" in load_behaviours({f"e{n}": text for n, text in enumerate(examples)})
