import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "command", "--help"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert "check" in result.stdout
    assert "typer" in result.stderr
    assert not re.search(r"\| +(numba|numpy|tcod)$", result.stderr, re.MULTILINE)


def test_version(cli):
    assert re.fullmatch(r"command-battle \d+\.\d+\.\d+\n", cli("--version").out)


def test_bad_arguments_exit_with_2(cli):
    assert cli("run", "x", "--seed", "many").status == 2
    assert "seed: -1 is out of range" in cli("run", "x", "--seed", "-1").err
    assert "no such file or shipped scenario" in cli("run", "x" * 5000).err


def test_a_closed_pipe_is_quiet():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "command.cli", "--version"]
    result = subprocess.run(command, cwd=ROOT, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (result.returncode, result.stderr) == (141, b"")


def test_an_interrupt_is_quiet(cli, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("command.trials.workers.variants.load_variant", interrupt)
    result = cli("run", "first-blood")
    assert (result.status, result.err) == (130, "")
