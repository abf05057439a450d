import contextlib
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from command.base.errors import InputError
from command.knowledge.facts import Facts
from command.rules.rules import load_rules
from tests.general.field import RULES, enemy, friend, view

OURS = [
    friend("far", "spearman", 400, (300, 200)),
    friend("left wing", "spearman", 300, (100, 200), morale="wavering"),
    friend("few", "spearman", 50, (90, 200)),
    friend("bows", "archer", 300, (90, 220)),
]
FACTS = Facts(RULES)
FACTS.update(
    view(
        OURS,
        [enemy("pikes", "spearman", 500, (450, 200)), enemy("riders", "horseman", 90, (400, 200))],
    )
)


def names(query, facts=FACTS):
    return [node.name for node in facts.ask(query)]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        (
            "horseman COUNTEREDBY INGAME WITH side = 'own', count > 200 SORT < distance",
            ["left wing", "far"],
        ),
        ("knight wields", ["lance", "sword"]),
        ("horse RIDDENBY", ["horseman", "knight", "horse_archer"]),
        ("'Left Wing', few DESCRIBEDBY", ["spearman"]),
        ("own CONTAIN SORT > count LIMIT 1", ["far"]),
        ("own CONTAIN LIMIT 0", []),
        ("* WITH morale = WAVERING", ["left wing"]),
        ("spear, far SORT count", ["far", "spear"]),
        ("weapons CONTAIN WITH range_m >= 0.5", ["bow", "javelin", "short_bow"]),
    ],
)
def test_answers(query, expected):
    assert names(query) == expected


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("horsman RIDES", "column 1: nothing is called 'horsman'. Did you mean 'horseman'?"),
        ("horseman RIDE", "column 10: there is no verb 'RIDE'. Did you mean 'rides'?"),
        ("own CONTAIN WITH cuont > 3", "Did you mean 'count'?"),
        ("own CONTAIN WITH count > many", "count is a number, not text"),
        ("own CONTAIN LIMIT -1", "Give a whole number"),
        ("own CONTAIN WITH", "ends too soon"),
        ("own ; drop", "column 5: ';' does not belong"),
        ("", "ends too soon"),
    ],
)
def test_mistakes_are_explained(query, said):
    with pytest.raises(InputError) as caught:
        names(query)
    assert said in str(caught.value)


WORDS = "own * , CONTAIN WITH SORT LIMIT count side < >= = 3 -2.5 'a' true MEMBER ' \x1b"


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=8).map(" ".join) | st.text(max_size=20))
def test_any_text_gives_distinct_nodes_or_an_input_error(text):
    with contextlib.suppress(InputError):
        found = FACTS.ask(text)
        assert len(found) == len(set(found))


def test_every_documented_example_finds_something():
    page = (Path(__file__).parents[2] / "docs" / "queries.md").read_text(encoding="utf-8")
    examples = re.search(r"```query\n(.*?)```", page, re.DOTALL)[1].splitlines()
    assert len(examples) > 5
    assert [example for example in examples if not names(example)] == []


def test_the_store_follows_the_view():
    facts = Facts(RULES)
    edges = facts.store.edge_count
    facts.update(view(OURS))
    facts.update(view([friend("far", "spearman", 0, (1, 1), morale="gone")]))
    assert names("own CONTAIN", facts) == []
    assert facts.store.edge_count == edges


def test_the_classic_counters_come_out_of_the_tables():
    assert "spearman" in names("horseman COUNTEREDBY")
    assert "horseman" in names("archer COUNTEREDBY")
    assert "archer" in names("peasant COUNTEREDBY")
    assert "horseman" not in names("spearman COUNTEREDBY")


def test_added_troops_counter_by_their_arms_and_not_their_name():
    added = {"zork": {"like": "swordsman", "weapon": "spear"}, "pikeman": {"like": "axeman"}}
    counters = names("horseman COUNTEREDBY", Facts(load_rules({"troops": added})))
    assert "zork" in counters
    assert "pikeman" not in counters
