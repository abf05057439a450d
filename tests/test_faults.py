"""Each scenario in faults/ pins down one kind of mistake, and meets its expectations."""

from pathlib import Path

import pytest

from command.cli.testing import try_scenario

PATHS = sorted((Path(__file__).parent / "faults").glob("*.toml"))


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_fault(path):
    case, _ = try_scenario(path, processes=1, evidence=None)
    assert case.status == "passed", "\n".join(case.lines)
