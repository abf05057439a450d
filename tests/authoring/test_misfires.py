from pathlib import Path

import pytest

from tests.authoring.test_unused import warnings
from tests.scenario.test_plans import FIELD, order

LONG = "left wing: wait 5 then charge"
FAR = FIELD.replace('name = "blue"', 'name = "blue"\ncommander = [190, 10]')


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (FIELD + "plan = 'on horn 2 charge'\n" + order("me: sound horn"), "waits for horn 2"),
        (
            FIELD + order("left wing: hold then wait for horn"),
            "order[0].say: this waits for horn 1",
        ),
        (FIELD + "plan = ['advance east', 'hold fire', 'charge']", "plan[0]: a later sentence"),
        (FAR + order(LONG), "158 m from its commander, whose voice carries 75 m"),
        (FIELD + order("late: hold", "at = 59"), "'late' does not arrive until 60 s"),
        (FIELD + "arrives = 900", "line 22: side[1].group[1].arrives: the battle is over"),
        (FIELD + order("all: hold", "when = 'true'\nafter = 900"), "order[0].after"),
    ],
    ids=lambda value: value[-20:],
)
def test_what_will_misfire_gets_a_warning(cli, text, words):
    Path("s.toml").write_text(text)
    (warning,) = warnings(cli)
    assert words in warning


@pytest.mark.parametrize(
    "text",
    [
        FIELD + "plan = 'on horn 2 charge'\n" + order("me: sound horn 2", "when = 'true'"),
        FIELD.replace('"blue"', '"blue"\ngeneral = "player"') + "plan = 'on horn charge'",
        FIELD + "plan = 'wait 5 then act as calm'\n[behaviours]\ncalm = 'otherwise: hold'",
        FIELD + order(LONG) + order("late: hold", "at = 60"),
        FAR + order(f"{LONG} by messenger"),
        FIELD.replace('"late"', '"now and then"') + order("left wing: follow now and then"),
    ],
    ids=lambda value: value[-20:],
)
def test_what_will_work_gets_none(cli, text):
    Path("s.toml").write_text(text)
    assert warnings(cli) == []
