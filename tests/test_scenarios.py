"""Every file under scenarios/ loads, runs, and meets its expectations."""

import pytest

from command.base.shipped import shipped_folder
from command.battle.scenario import load_scenario
from command.cli.summary import verdict

FOLDER = shipped_folder("scenarios")
PATHS = sorted(FOLDER.rglob("*.toml"))


def test_each_has_a_name_of_its_own():
    names = [path.stem for path in PATHS]
    assert "first-blood" in names
    assert len(set(names)) == len(names)


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.relative_to(FOLDER).as_posix())
def test_scenario(path):
    from command.cli.headless import fight

    setup = load_scenario(path)
    battle = fight(setup, until_judged=True)
    results = battle.outcome()["expectations"]
    assert [verdict(result) for result in results if not result["passed"]] == []
    assert len(results) == len(setup.expectations)
    assert results or battle.over
