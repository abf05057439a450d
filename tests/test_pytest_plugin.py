"""The plug-in, in a user's own project."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

from tests.trials.skirmish import SKIRMISH, write_skirmish

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
(PLUGIN,) = PROJECT["entry-points"]["pytest11"].values()


def run_pytest(*arguments):
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "-p", PLUGIN, "-v", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True).stdout


def test_scenarios_are_tests(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_skirmish('[[expect]]\nthat = "seed == 1"\nat = 1\nseeds = 2', name="fails.toml")
    write_skirmish('say = "twice"', name="invalid.toml")
    Path("notepad.toml").write_text(SKIRMISH, encoding="utf-16")
    output = run_pytest("--battle-keep", "kept")
    assert "notepad.toml::scenario PASSED" in output and "2 failed, 1 passed" in output
    assert "Replay: command-battle run fails.toml --seed 0" in output
    assert "invalid.toml: line 36" in output
    assert Path("kept/fails-seed-0.png").exists()


def test_an_unrelated_project_is_left_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "pyproject.toml": f"[tool.mine]\nexample = '''{SKIRMISH}'''",
        "broken.toml": "this is not = = TOML",
        "menu.toml": "[[side]]\nname = 'chips'",
        "command.py": "MINE = True",
        "test_mine.py": "import sys, command\n"
        "def test_mine():\n"
        "    assert command.MINE and not {'numba', 'numpy', 'pydantic'} & sys.modules.keys()",
    }
    for name, text in files.items():
        Path(name).write_text(text)
    output = run_pytest()
    assert "collected 1 item" in output and " 1 passed in " in output
