"""Every file under scenarios/ loads, runs, and meets its expectations."""

import pytest

from command.base.shipped import shipped_folder
from command.cli.testing import try_scenario

FOLDER = shipped_folder("scenarios")
PATHS = sorted(FOLDER.rglob("*.toml"))


def test_each_has_a_name_of_its_own():
    names = [path.stem for path in PATHS]
    assert "first-blood" in names
    assert len(set(names)) == len(names)


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.relative_to(FOLDER).as_posix())
def test_scenario(path):
    case, _ = try_scenario(path, processes=1, evidence=None)
    assert case.status == "passed", "\n".join(case.lines)
