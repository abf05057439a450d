import pytest

from command.general.assessment.conditions.named import CONDITIONS
from command.general.phases import LEVELS, doctrine
from command.general.plans.domain import DOMAIN

OTHER_SKILLS = {
    "forecast",
    "counters",
    "timing",
    "control map",
    "patience",
    "outwait",
    "stand firm",
    "save breath",
    "deep ranks",
    "council",
    "horn signals",
    "standing reactions",
    "plans",
    "look ahead",
    "second thoughts",
    "receive a charge",
    "overlap",
    "look out",
}


def terms(condition):
    return {term.removeprefix("not ") for term in condition.split(" and ") if term}


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_names_only_what_exists_and_can_reach_every_phase(level):
    known = doctrine(level)
    reachable = {name for phase in known.phases.values() for name in phase.next}
    assert reachable | set(known.always) == set(known.phases)
    for phase in known.phases.values():
        assert phase.task is None or phase.task in DOMAIN
        for condition in (phase.enter, *phase.exit, *(stage.when for stage in phase.stages)):
            assert terms(condition) <= set(CONDITIONS)


def test_each_level_adds_to_the_one_below():
    for level in LEVELS[1:]:
        assert doctrine(level).skills > doctrine(level - 1).skills
        assert set(doctrine(level).phases) >= set(doctrine(level - 1).phases)
    assert doctrine(3).phases["engage"].task == doctrine(1).phases["engage"].task
    assert doctrine(3).phases["engage"].stages != doctrine(1).phases["engage"].stages


def test_every_method_is_learned_and_every_condition_is_used():
    methods = [method for choices in DOMAIN.values() for method in choices]
    assert {m.name for m in methods if not m.basic} == doctrine(5, "wily").skills - OTHER_SKILLS
    for method in methods:
        assert all(terms(text) <= set(CONDITIONS) for text in (method.when, *method.needs))


def test_victory_is_checked_from_every_phase():
    def holds(condition):
        return condition == "enemy_beaten"

    for name in set(doctrine(5).phases) - {"victory", "white flag"}:
        assert doctrine(5).transition(name, holds)[0].name == "victory"
