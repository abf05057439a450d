"""The work of giving an order does not grow with the orders given just before it."""

import cProfile

import pytest

from tests.small import blue, group, start


def calls_to_give(count, sentences):
    battle = start(blue((30, 50), group("foot", "spearman", 20, (40, 50))), size=(100, 100))
    with cProfile.Profile() as profile:
        for number in range(count):
            battle.order("blue", sentences[number % len(sentences)])
        battle.advance(3)
        battle.view("blue", picture=False)
    return sum(entry.callcount for entry in profile.getstats())


@pytest.mark.parametrize(
    "sentences",
    [
        ["all: hold"],
        ["foot: on horn 2 charge"],
        ["foot: wait for horn 1 then charge", "me: sound horn 1"],
        ["foot: when attacked then form box", "foot: cancel plan"],
    ],
    ids=lambda sentences: sentences[0],
)
def test_ten_times_the_orders_make_about_ten_times_the_calls(sentences):
    calls_to_give(4, sentences)  # the parser is built, and the kernels are loaded
    assert calls_to_give(800, sentences) < 12 * calls_to_give(80, sentences)
