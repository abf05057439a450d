"""The validation's measures can fail, and its page says what was measured."""

import pytest

from benchmarks import validation
from benchmarks.figures import formations, history, report
from benchmarks.figures.staging import group, on_field, side, stage
from benchmarks.figures.study import Study, bounded, wins


def thousand(formation, depth):
    men = group("spears", "spearman", 1000, (80, 80), "east", depth) | {"formation": formation}
    return on_field(stage(0, (160, 160), side("blue", (4, 4), men)))


def test_only_a_closed_hollow_square_is_a_box():
    box = thousand("box", 4)
    assert formations.is_box(box)
    assert not formations.is_box(box[box["x"] < box["x"].max() - 4])
    assert not formations.is_box(thousand("line", 10))
    assert not formations.is_box(thousand("line", 32))


def test_a_box_that_faces_one_way_does_not_face_outwards():
    box = thousand("box", 4)
    assert formations.share_facing_out(box) > 0.95
    box["facing"] = 2
    assert formations.share_facing_out(box) < 0.5


def test_one_bad_run_is_a_miss():
    row = bounded("Time", "seconds", 1, 5, "{:.0f} s")
    assert row.judge([{"seconds": 1}, {"seconds": 5}]) == ("1–5 s", True)
    assert row.judge([{"seconds": 2}, {"seconds": 6}]) == ("2–6 s", False)
    assert row.judge([{"seconds": 2}, {"seconds": None}]) == ("never, in 1 of 2 runs", False)


def test_a_miss_and_a_shortened_study_show_in_the_table():
    def trial(run):
        return "blue" if run % 2 else None

    study = Study("coin", "Tossed.", trial, 100, [wins("Blue wins", "blue", 0.7)])
    results = {"coin": validation.measure(study, share=0.1)}
    page = report.tables({"Luck": [study]}, results)
    assert "| Blue wins | at least 70% | 50% | 10 of 100 | **MISS** |" in page


def test_the_page_matches_the_recorded_results():
    written = report.PAGE.read_text("utf-8").partition(report.MARKER)[2]
    assert written.strip() == report.tables(validation.SECTIONS, report.read_results()).strip()


@pytest.mark.parametrize("battle", history.BATTLES, ids=lambda battle: battle[0])
def test_a_control_changes_the_battle_but_not_the_numbers(battle):
    name, *_, change = battle
    shipped, control = history.Draft.of(name), history.Draft.of(name)
    change(control)
    assert control != shipped
    assert len(on_field(control.start(0))) == len(on_field(shipped.start(0)))


@pytest.mark.parametrize(
    "name", ["paces", "corridor", "sound", "earshot", "noise", "outpost", "views", "box", "rear"]
)
def test_a_quick_study_is_met(name):
    rows = validation.measure(validation.STUDIES[name], share=0.01)["rows"]
    assert {what: measured for what, (measured, met) in rows.items() if not met} == {}
