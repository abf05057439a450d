"""Any side can be commanded by a level, a script, the player or a user's own object."""

import copy
import itertools
import threading
import warnings

import numpy as np
import pytest

import command
from command import Battle, InputError
from command.battle.controllers import MOST_ORDERS
from command.battle.saves.invariants import check_world
from command.knowledge.view import View
from command.orders.grammar import parse_order
from command.orders.order import Charge, Order
from tests.battle.test_determinism import eventful
from tests.small import status

SCENARIO = """
format = 1
duration = 200
map = {generate = "plain", width = 200, height = 80}
order = [{at = 30, side = "blue", say = "foot: face north"}]

[[side]]
name = "blue"
commander = [20, 40]
group = [{name = "foot", troops = "spearman", count = 40, at = [40, 40]}]

[[side]]
name = "red"
general = "script"
commander = [150, 40]
group = [{name = "levy", troops = "peasant", count = 40, at = [120, 40]}]
"""


class Timetable:
    """Gives the answer that is listed for each time, and keeps the Views that it was shown."""

    def __init__(self, answers=None):
        self.answers, self.views = answers or {}, []

    @property
    def times(self):
        return [view.time for view in self.views]

    def orders(self, view):
        self.views.append(view)
        answer = self.answers.get(view.time, [])
        return answer() if callable(answer) else answer


@pytest.fixture
def begin(tmp_path):
    (path := tmp_path / "field.toml").write_text(SCENARIO)
    return lambda **generals: Battle.from_scenario(path, seed=3, generals=generals)


def said(battle, side):
    orders = battle.outcome()["orders"]
    return [(order["time"], order["say"]) for order in orders if order["side"] == side]


def test_view_is_exported():
    assert command.View is View


def test_a_users_object_and_a_level_each_command_a_side(begin):
    battle = begin(blue=Timetable({0: ["foot: advance east 10"], 4: ["foot: form box"]}), red=5)
    battle.advance(40)
    assert said(battle, "blue") == [(0, "foot: advance east 10"), (4, "foot: form box")]
    assert list(battle.generals()) == ["red"] and battle.setup.sides[1].level == 5
    assert said(battle, "red")


@pytest.mark.parametrize("step", [7, 0.1, 0.7])
def test_it_is_asked_at_the_start_and_every_two_seconds_however_time_is_sliced(step, begin):
    battle = begin(blue=(mine := Timetable()))
    while battle.time < 7:
        battle.advance(0)
        battle.advance(step)
    assert mine.times == [0, 2, 4, 6]


def test_it_is_shown_what_a_player_would_be_and_its_orders_do_what_his_do(begin):
    battle, played = begin(blue=(mine := Timetable({2: ["all: charge"]}))), begin(blue="player")
    played.advance(2)
    seen = played.view("blue")
    played.order("blue", "all: charge")
    played.advance(38)
    battle.advance(40)
    assert mine.views[1] == seen and seen.picture is not None
    assert battle.hash == played.hash


def test_it_may_answer_with_typed_orders_or_any_iterable(begin):
    spoken = begin(blue=Timetable({0: ["all: charge"]}))
    typed = begin(blue=Timetable({0: iter([parse_order("all: charge")])}))
    for battle in (spoken, typed):
        battle.advance(10)
    assert typed.hash == spoken.hash and said(typed, "blue")


def test_a_typed_order_may_be_made_of_lists_and_numpy_numbers(begin):
    spoken, typed = begin(), begin()
    spoken.order("blue", "foot: charge to 50,60")
    typed.order("blue", Order(["foot"], Charge(to=np.array([50, 60]))))
    assert typed.hash == spoken.hash


def test_a_controller_may_hand_over_the_sides_while_it_is_asked(begin):
    def retire():
        battle.hand_over({"blue": 3, "red": 3})
        return []

    battle = begin(blue=Timetable({2: retire}), red=Timetable())
    battle.advance(5)
    assert (battle.time, list(battle.generals())) == (5, ["blue", "red"])


def test_an_order_that_cannot_be_given_is_refused_and_the_rest_are_given(begin):
    battle = begin(blue=Timetable({0: ["nobody: hold", "foot: face south"]}))
    battle.advance(15)
    assert [status(battle, order) for order in (0, 1)] == ["refused", "done"]


def test_an_order_that_is_not_strict_is_recorded_as_refused(begin):
    battle = begin()
    assert status(battle, battle.order("blue", "foot: dance", strict=False)) == "refused"
    with pytest.raises(InputError, match="sentence"):
        battle.order("blue", 5, strict=False)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda: 1 / 0, "it raised ZeroDivisionError"),
        (lambda: (1 / 0 for _ in "a"), "it raised ZeroDivisionError"),
        (None, "it returned None"),
        ("all: hold", "it returned 'all: hold'"),
        ({"all": "hold"}, "it returned {"),
        (["all: hold", 7], "in 7, an order is a sentence"),
        (["all: hold", "all: dance"], "in 'all: dance'"),
        (["\ud800: hold"], "not well formed"),
        ([Order(("levy",), 3)], "not well formed"),
        ([Order(("levy",), Charge(to=(0.5, 3)))], "not well formed"),
        (itertools.repeat("all: hold"), f"more than {MOST_ORDERS:,} orders"),
    ],
)
def test_a_fault_names_the_controller_and_leaves_the_battle_sound(answer, words, begin):
    faulty = Timetable({4: answer})
    battle = begin(blue=Timetable({4: ["all: charge"]}), red=faulty)
    sound = begin(blue=Timetable({4: ["all: charge"]}), red=Timetable())
    sound.advance(4)
    with pytest.raises(InputError, match="red's controller Timetable, at 0?0:04") as caught:
        battle.advance(10)
    assert words in caught.value.cause
    assert (battle.time, battle.hash) == (4, sound.hash)
    check_world(battle._state)

    faulty.answers.clear()
    for each in (battle, sound):
        each.advance(10)
    assert battle.hash == sound.hash


@pytest.mark.parametrize(
    ("generals", "words"),
    [
        ({"green": 3}, "green"),
        ({"red": 0}, "no level 0"),
        ({"red": 6}, "no level 6"),
        ({"red": True}, "cannot command"),
        ({"red": 2.5}, "cannot command"),
        ({"red": "clever"}, "cannot command"),
        ({"red": object()}, "cannot command"),
        ({"red": Timetable}, "Timetable is a class"),
        ({3: "ai"}, "3"),
    ],
)
def test_a_hand_over_with_one_bad_entry_changes_nothing(generals, words, begin):
    battle = begin()
    before = battle.hash, battle.setup
    with pytest.raises(InputError, match=words):
        battle.hand_over({"blue": 4} | generals)
    assert (battle.hash, battle.setup) == before


def test_generals_are_given_by_side(begin):
    with pytest.raises(InputError, match="generals cannot be"):
        begin().hand_over([3, 5])


@pytest.mark.parametrize("copier", [Battle.copy, copy.deepcopy])
def test_a_copy_goes_on_alike_and_apart(copier):
    battle = eventful()
    battle.advance(6.5)
    alike, apart = copier(battle), copier(battle)
    before = battle.hash
    apart.order("blue", "bows: withdraw")
    apart.advance(60)
    assert battle.hash == alike.hash == before
    for each in (battle, alike):
        each.advance(60)
    assert alike.outcome() == battle.outcome() and alike.view("red") == battle.view("red")
    assert apart.hash != battle.hash


def test_a_copy_has_a_controller_of_its_own(begin):
    battle = begin(blue=(mine := Timetable({6: ["all: charge"]})), red=3)
    battle.advance(3)
    twin = battle.copy()
    twin.advance(10)
    assert mine.times == [0, 2] and said(twin, "blue") == [(6, "all: charge")]
    battle.advance(10)
    assert battle.hash == twin.hash


def test_a_controller_that_cannot_be_copied_is_named(begin):
    battle = begin(blue=Timetable({"lock": threading.Lock()}))
    with pytest.raises(InputError, match="blue's controller Timetable.*cannot be copied"):
        battle.copy()


def test_a_save_takes_its_controller_again_and_without_it_the_side_is_a_script(begin, tmp_path):
    answers = {0: ["foot: form box"], 4: ["foot: form line"], 8: ["all: charge"]}
    battle = begin(blue=Timetable(answers), red=4)
    battle.advance(4)
    battle.save(path := tmp_path / "a.save")
    resumed, without = Battle.load(path, generals={"blue": Timetable(answers)}), Battle.load(path)
    for each in (battle, resumed, without):
        each.advance(30)
    assert resumed.hash == battle.hash and len(said(resumed, "blue")) == 3
    assert [side.general for side in without.setup.sides] == ["script", "ai"]
    assert said(without, "blue") == [(0, "foot: form box")]


def test_a_side_changes_hands_in_mid_battle(begin):
    battle, mine = begin(), Timetable({6: ["levy: form box"]})
    battle.advance(4.5)
    battle.hand_over({"red": mine})
    battle.advance(4.5)
    battle.hand_over({"red": 3})
    battle.advance(20)
    assert mine.times == [6, 8] and said(battle, "red")[0] == (6, "levy: form box")
    given = said(battle, "red")
    assert len(given) > 1
    battle.hand_over({"red": "player"})
    battle.advance(30)
    assert said(battle, "red") == given and not battle.generals()
    assert said(battle, "blue") == [(30, "foot: face north")]  # the other side's script goes on


def test_a_hand_over_is_kept_by_a_save(begin, tmp_path):
    battle = begin()
    battle.advance(3.3)
    battle.hand_over({"blue": 2, "red": "ai"})
    battle.save(tmp_path / "a.save")
    loaded = Battle.load(tmp_path / "a.save")
    for each in (battle, loaded):
        each.advance(40)
    assert loaded.hash == battle.hash and list(loaded.generals()) == ["blue", "red"]


def test_the_ais_typed_orders_come_through_a_save_whole_and_with_no_warning(tmp_path):
    battle, path = eventful(general="ai"), tmp_path / "a.save"
    with warnings.catch_warnings(action="error"):
        battle.advance(60)
        battle.save(path)
        loaded = Battle.load(path)
        assert loaded.hash == battle.hash
    given = [record.order for record in battle._state.staff.orders if record.order]
    assert len({type(order.action) for order in given}) > 3
    assert [record.order for record in loaded._state.staff.orders if record.order] == given
