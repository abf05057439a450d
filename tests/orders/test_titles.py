import pytest

from command.orders.titles import title, with_names, with_titles


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("rearguard1", "Rearguard I"),
        ("raiders 7", "Raiders VII"),
        ("peasants iii", "Peasants III"),
        ("left_wing", "Left wing"),
        ("hill 112", "Hill 112"),
        ("the King's own", "The King's own"),
        ("civil guard", "Civil guard"),
        ("300", "300"),
        ("_", "_"),
    ],
)
def test_a_title(name, shown):
    assert title(name) == shown


def test_only_whole_names_are_respelt_and_they_can_be_spelt_back():
    names = "left 2", "North", "(a+) b 3"
    order = "left 2, (a+) b 3: advance north, then wheel left 20"
    shown = "left II, (a+) b III: advance north, then wheel left 20"
    assert with_titles(order, names) == shown and with_names(shown, names) == order


def test_a_true_name_beats_another_groups_title():
    assert with_names("left II: hold", ("left 2", "left II")) == "left II: hold"
