"""A pytest plug-in that collects scenario files as tests.

Pytest loads this for every project in the environment. So it stands outside the `command`
package, a name that such a project may use for itself, and imports it only to run a scenario.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

_MOST_BYTES = 2_000_000
_HAS_SIDES = re.compile(rb"\[\[\s*side\s*[\].]|^\s*side\s*=\s*\[", re.MULTILINE)
_HAS_TROOPS = re.compile(rb"\btroops\s*=|\[\[\s*side\s*\.\s*group\s*\]\]")


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("command-battle", "scenarios of command-battle")
    group.addoption(
        "--battle-keep", metavar="FOLDER", help="Leave a recording and a picture of each failure."
    )
    group.addoption(
        "--battle-jobs",
        metavar="N",
        type=int,
        default=1,
        help="Battles at once, for an expectation with seeds (default 1).",
    )


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() == ".toml" and _is_scenario(file_path):
        return ScenarioFile.from_parent(parent, path=file_path)
    return None


def _is_scenario(path: Path) -> bool:
    """Told without parsing, so that a scenario with a slip in it fails and is not passed over."""
    if path.name == "pyproject.toml" or path.name.startswith("."):
        return False
    try:
        with path.open("rb") as file:
            text = file.read(_MOST_BYTES).replace(b"\0", b"")  # which makes UTF-16 plain
    except OSError:
        return False
    return bool(_HAS_SIDES.search(text) and _HAS_TROOPS.search(text))


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield ScenarioTest.from_parent(self, name="scenario")


class ScenarioTest(pytest.Item):
    def runtest(self) -> None:
        from command.base.errors import printable
        from command.cli.testing import try_scenario

        here = self.config.invocation_params.dir
        keep, jobs = self.config.getoption("battle_keep"), self.config.getoption("battle_jobs")
        case, _ = try_scenario(_shortest(self.path), jobs, None if keep is None else here / keep)
        if case.status != "passed":
            pytest.fail("\n".join(map(printable, case.lines)), pytrace=False)

    def reportinfo(self) -> tuple[Any, int, str]:
        return self.path, 0, f"scenario {self.path.name}"


def _shortest(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
