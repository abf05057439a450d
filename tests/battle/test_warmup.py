"""Compiling ahead of a battle, where the compiler is switched off or its starter is gone."""

import os
import subprocess
import sys

from command.battle import warmup


def game(*words):
    line, off = [sys.executable, "-m", "command", *words], {"NUMBA_DISABLE_JIT": "1"}
    return subprocess.run(line, env=os.environ | off, capture_output=True, text=True)


def test_with_the_compiler_off_files_are_checked_and_a_battle_is_refused_by_name():
    assert game("check", "first-blood").returncode == 0
    refused = game("run", "puzzle-1")
    assert refused.returncode == 2 and refused.stderr.startswith("NUMBA_DISABLE_JIT: ")


def test_the_second_compiler_ends_when_its_starter_does(tmp_path):
    line = [sys.executable, "-m", warmup.__name__, warmup._AS_HELPER]
    empty = os.environ | {"COMMAND_CACHE_DIR": str(tmp_path)}
    # Its pipe is closed at once, as it is when the game is killed.
    subprocess.run(line, env=empty, input=b"", check=True)
    assert len(list(tmp_path.rglob("*.nbc"))) < 5
