"""The balance, the story, the orders and errors: short, whole and true."""

from dataclasses import replace

import pytest

from command import Battle
from command.knowledge.view import Event, OrderReport
from command.ui.play.panels.balance import LOST, SHAKEN, STEADY, verdict
from command.ui.play.panels.log import story
from tests.small import blue, group, red, start
from tests.ui.fought import MOMENTS, arrange, field, panel, signs, standard, watching
from tests.ui.staged import Player


def bars(player):
    """With no help from colour."""
    rows = panel(player).splitlines()[1:3]
    return [tuple(row.count(glyph) for glyph in (STEADY, SHAKEN, LOST)) for row in rows]


def test_the_bars_tell_steady_shaken_and_lost_by_pattern_alone(player):
    (left, centre, riders), (pikes, *others) = player.state.view.groups, player.state.view.enemies
    assert bars(player) == [(15, 0, 0), (11, 0, 0)] and "~1,300" in panel(player)
    broken = replace(pikes, morale="routing")
    groups = left, replace(centre, morale="wavering"), riders
    arrange(player, groups=groups, enemies=(broken, *others), routed=(broken,))
    assert bars(player) == [(5, 10, 0), (4, 0, 7)]
    arrange(player, enemies=tuple(others))  # they have run out of sight and mind
    assert bars(player)[1] == (4, 0, 7)


def test_the_verdict_waits_for_a_fight_and_then_follows_it(player):
    view = player.state.view
    assert verdict(view) is None
    view = replace(view, standards=(standard("centre", (100, 120), engaged=True),))
    assert verdict(view)[0] == "It hangs in the balance"
    assert "losing" in verdict(replace(view, signs=(signs("blue", "centre", breaking=True),)))[0]
    assert "winning" in verdict(replace(view, signs=(signs("red", "pikes", breaking=True),)))[0]


@pytest.mark.parametrize("moment", MOMENTS[1:3])
def test_leaving_and_resuming_changes_nothing_that_he_knows(moment, tmp_path):
    player = watching(*moment, (120, 40))
    player.press("space > > >")
    player.wait(2)
    player.press("space")
    player.battle.save(tmp_path / "a.save")
    resumed = Player(Battle.load(tmp_path / "a.save"))
    assert panel(resumed) == panel(player) and "~" in panel(player).splitlines()[2]


def told(player, most, *events):
    view = replace(player.state.view, time=100.0, events=tuple(Event(*each) for each in events))
    return [event.text for event in story(view, most)]


def test_the_story_keeps_what_matters_and_only_the_latest_of_each_group(player):
    events = [
        (70, "report", "Left: wavering"),
        (75, "note", "Enemy pikes: about to break"),
        (80, "rout", "Left: running!"),
        (85, "report", "A rider from riders: enemy in sight"),
        (88, "order", "centre: hold"),
        (90, "answer", "Centre: answered"),
    ]
    assert told(player, 2, *events) == ["Enemy pikes: about to break", "Left: running!"]
    assert told(player, 2, *events, (99, "order", "all: hold")) == ["Left: running!", "all: hold"]


def test_the_same_news_of_several_groups_is_one_line(player):
    events = [(90 + n, "contact", f"{name}: at blows") for n, name in enumerate(("Left", "Riders"))]
    assert told(player, 3, *events) == ["Left, Riders: at blows"]


def test_an_order_says_who_never_heard_it(player):
    groups = "left", "centre", "riders"
    order = OrderReport(
        0, 0, "all: hold", "shout", groups, groups[1:], "superseded", None, 40, None
    )
    arrange(player, orders=(replace(order, unheard=("left",)),))
    assert "only 2 of 3 heard" in player.text and "Left never heard it" in player.text


def oddly_named(size=(80, 24)):
    ours = (
        group(name, "spearman", 20, (40, 20 + 30 * n))
        for n, name in enumerate(("rearguard1", "peasants III"))
    )
    theirs = red((190, 40), group("raiders 7", "peasant", 20, (100, 40), "west"))
    return Player(start(blue((20, 40), *ours), theirs, size=(200, 80)), size)


def test_names_read_as_a_person_would_write_them_and_can_be_typed_so():
    player = oddly_named((120, 40))
    assert all(name in field(player) for name in ("Rearguard I", "Peasants III", "Raiders VII"))
    player.type(":Rearguard I, peasants iii: attack enemy Raiders VII")
    player.press("enter space")
    player.wait(4)
    assert player.battle.outcome()["orders"][0]["say"].startswith(
        "rearguard1, peasants iii: attack"
    )
    assert "Rearguard I, peasants III: attack enemy raiders VII" in player.text
    assert not any(name in player.text for name in ("earguard1", "iii", "aiders 7"))


@pytest.mark.parametrize(
    ("typed", "last"),
    [
        ("all: wait for qqq", "'weaker'"),
        ("all: act as qqq", "skirmisher"),
        ("all: qqq", "'withdraw'"),
    ],
)
def test_a_list_in_an_error_is_whole_and_has_nothing_twice(typed, last):
    player = oddly_named()
    player.type(f":{typed}")
    player.press("enter")
    error = player.state.note[0]
    listed = error.rpartition(": " if "Choose" in error else "Expected ")[2].split(", ")
    assert len(error) > 80 and last in error and len(listed) == len(set(listed))
    assert error.replace(" ", "") in "".join(player.text.split())
