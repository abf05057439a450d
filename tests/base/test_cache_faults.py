"""Awkward installs and caches cost a compile at most. The package is test_jit's tiny one."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.base.test_jit import CALLEE, MAIN, package, run  # noqa: F401

# Root may write anywhere, unless it gives up that power.
AS_A_USER = (
    ["setpriv", "--bounding-set=-dac_override"] if os.name == "posix" and not os.geteuid() else []
)


def start(folder, cache, prefix=()):
    variables = os.environ | {"COMMAND_CACHE_DIR": str(cache)}
    line = [*prefix, sys.executable, "-c", MAIN]
    return subprocess.Popen(line, cwd=folder, env=variables, stdout=subprocess.PIPE)


def answer_of(process):
    printed = process.communicate()[0]
    assert process.returncode == 0
    return int(printed.split()[0])


def test_two_first_starts_at_once_leave_a_cache_that_works(package, tmp_path):  # noqa: F811
    racers = [start(package.parent, tmp_path / "cache") for _ in range(2)]
    assert [answer_of(each) for each in racers] == [1, 1]
    assert run(package, tmp_path / "cache") == (1, True)


@pytest.mark.skipif(os.name != "posix", reason="it sets POSIX permissions")
@pytest.mark.skipif(bool(AS_A_USER) and not shutil.which("setpriv"), reason="root needs setpriv")
def test_a_read_only_cache_is_read_and_outlived_by_an_upgrade(package):  # noqa: F811
    with tempfile.TemporaryDirectory() as name:
        install, cache = Path(name, "install"), Path(name, "cache")
        shutil.copytree(package, install / "command")
        assert run(install / "command", cache) == (1, False)
        for path in (cache, *cache.rglob("*")):
            path.chmod(0o555)
        assert start(install, cache, AS_A_USER).communicate()[0].split() == [b"1", b"1"]
        (install / "command" / "callee.py").write_text(CALLEE.format(2))
        before = sorted(Path(name).rglob("*"))
        for path in (*before, Path(name)):
            path.chmod(0o555)
        assert answer_of(start(install, cache, AS_A_USER)) == 2
        assert sorted(Path(name).rglob("*")) == before
