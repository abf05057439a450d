"""The measures of a fight can fail, and its layouts are the same on every facing."""

import numpy as np
import pytest

from benchmarks import validation
from benchmarks.figures.fight import fairness, measures, tactics
from benchmarks.figures.fight.experiment import gain, rate
from benchmarks.figures.fight.watching import BLUE, RED, standing
from benchmarks.figures.frame import AHEAD, FACINGS, LEFT, RIGHT, Body, Frame, engage
from benchmarks.figures.overrides import overriding, rules_of
from benchmarks.figures.study import Row, Study, Unavailable
from command.base.errors import InputError


def block(ahead, right=0, ranks=4, files=20):
    return np.indices((ranks, files)).reshape(2, -1).T + np.array([ahead, right], float)


def test_the_line_of_contact_follows_the_fronts_and_not_one_man():
    blue, red = block(-4), block(1)
    assert measures.line_of_contact(blue, red) == 0
    assert measures.line_of_contact(blue + (6, 0), red + (6, 0)) == 6
    blue[0] = 30, 0
    assert measures.line_of_contact(blue, red) == 0
    assert measures.line_of_contact(blue, block(1, 50)) is None


@pytest.mark.parametrize("astray", [(0, 2), (5, 0)])
def test_men_who_drift_or_are_strung_out_have_left_their_files(astray):
    before, after = block(0), block(50, 3)
    assert measures.share_in_files(before, after) == 1
    after[::4] += astray
    assert measures.share_in_files(before, after) == 0.75


def test_only_a_line_that_has_closed_up_is_pressed():
    assert measures.share_pressed(block(-4), block(0)) == 0.5
    assert measures.share_pressed(block(-9), block(0)) == 0


def test_a_wing_has_wheeled_only_if_it_is_on_the_flank_and_faces_it():
    def wheeled(wing, turn):
        return measures.count_wheeled(wing, np.full(len(wing), turn), block(1, ranks=10), 0)

    beside = block(2, 20, files=4)
    assert wheeled(beside, LEFT) == len(beside)
    assert wheeled(beside, AHEAD) == wheeled(beside, RIGHT) == 0
    assert wheeled(beside - (6, 0), LEFT) == wheeled(beside + (0, 10), LEFT) == 0


def test_a_draw_is_no_win_and_a_control_that_does_as_well_is_no_gain():
    won, drawn = {"won": True, "undecided": False}, {"won": False, "undecided": True}
    runs = [{"plan": each, "none": each} for each in (won, drawn)]
    assert rate("", "won", "plan", None, least=0.6).judge(runs) == ("50% (50% undecided)", False)
    assert not gain("", "won", "plan", "none", 20).judge(runs)[1]


def test_facings_are_pooled_from_other_studies_results():
    study = validation.STUDIES["fight-facings"]
    result = {"runs": 20, "tally": {"straight": [8, 10], "diagonal": [7, 10]}}
    rows = validation.pool(study, dict.fromkeys(study.pools, result))["rows"]
    assert list(rows.values()) == [("80.0% straight, 70.0% diagonal", False)]
    assert set(study.pools) <= set(validation.STUDIES)
    with pytest.raises(Unavailable):
        validation.pool(study, {})


@pytest.mark.parametrize("seed", range(FACINGS))
def test_the_pass_and_its_armies_measure_the_same_on_every_facing(seed):
    battle = tactics.few_against_many(seed, "pass")
    blue, red = standing(battle, BLUE), standing(battle, RED)
    assert measures.gap(blue, red) == pytest.approx(40, abs=2.5)
    assert np.ptp(blue, axis=0) == pytest.approx((19, 19), abs=1.5)
    ahead, _ = Frame.of(battle).grid()
    floor = battle.setup.ground.passable() & (np.abs(ahead + 10) < 14.5)
    assert floor.sum() / 29 == pytest.approx(20, abs=1)


def test_only_the_exact_mirror_is_one():
    def is_mirror(variant):
        men = fairness.mirrored(0, variant).soldiers()
        west, east = (men[men["side"] == side][["x", "y"]].tolist() for side in (0, 1))
        return {(199 - x, y) for x, y in west} == set(east)

    assert is_mirror("exact")
    assert not is_mirror("off centre")


def test_overrides_lie_under_a_battles_own_rules():
    def morale(own):
        bodies = [Body("line", 20, 2, -5)], [Body("line", 20, 2, 5)]
        return engage(0, *bodies, 60, own).setup.rules.morale.enabled

    with overriding(rules_of(["morale.enabled=false"])):
        assert not morale({})
        assert morale({"morale": {"enabled": True}})
    assert morale({})
    with pytest.raises(InputError):
        rules_of(["morale.enabeld=false"])


def test_a_study_can_start_at_a_later_seed():
    study = Study("seeds", "", int, 2, [Row("Seeds", "", lambda seeds: (str(seeds), True))])
    assert validation.measure(study, first=16)["rows"] == {"Seeds": ("[16, 17]", True)}
