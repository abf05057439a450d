"""The compile cache, tried on a tiny copy of the package, each start in a process of its own."""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from command.base import jit, kernel_cache

CALLEE = "from command.base.jit import inline\n@inline\ndef number():\n    return {}\n"
CALLER = """\
from command.base.jit import kernel
from command.middle import relayed
@kernel
def answer():
    return relayed()
"""
MIDDLE = """\
from command.base.jit import routine
from command.callee import (
    number,
)
@routine
def relayed():
    return number()
"""
MAIN = "from command.caller import answer; print(answer(), len(answer.stats.cache_hits))"


@pytest.fixture
def package(tmp_path):
    folder = tmp_path / "command"
    shutil.copytree(Path(jit.__file__).parent, folder / "base")
    texts = {"__init__": "", "caller": CALLER, "middle": MIDDLE, "callee": CALLEE.format(1)}
    for name, text in texts.items():
        (folder / f"{name}.py").write_text(text)
    return folder


def run(package, cache, first="", **more):
    """The kernel's answer, and whether it came from the cache."""
    variables = {"COMMAND_CACHE_DIR": str(cache), "TMPDIR": str(package.parent)} | more
    printed = subprocess.check_output(
        [sys.executable, "-B", "-c", first + MAIN], cwd=package.parent, env=os.environ | variables
    )
    answer, hits = map(int, printed.split())
    return answer, hits > 0


def test_the_cache_is_used_until_a_callee_changes_and_survives_damage(package, tmp_path):
    cache = tmp_path / "cache"
    assert run(package, cache) == (1, False)
    assert run(package, cache) == (1, True)
    (package / "callee.py").write_text(CALLEE.format(2))
    assert run(package, cache) == (2, False)
    for path in cache.rglob("*.nb?"):
        path.write_bytes(path.read_bytes()[:20])
    assert run(package, cache) == (2, False)


def test_a_cache_folder_that_cannot_be_written_costs_only_a_compile(package, tmp_path):
    (tmp_path / "file").touch()
    assert run(package, tmp_path / "file" / "cache") == (1, False)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["command", "file"]


def test_the_digest_follows_every_import_that_the_kernels_make():
    root = Path(jit.__file__).parents[2]
    for path in sorted(root.glob("command/sim/**/*.py")):
        imported = set()
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                assert node.level == 0, path
                imported |= {node.module, *(f"{node.module}.{each.name}" for each in node.names)}
            elif isinstance(node, ast.Import):
                imported |= {each.name for each in node.names}
        ours = {name for name in imported if (root / f"{name.replace('.', '/')}.py").is_file()}
        module = ".".join(path.relative_to(root).with_suffix("").parts)
        assert ours <= kernel_cache._imports(module), path


def test_machine_code_in_which_a_bit_has_changed_is_not_run(package, tmp_path):
    (package / "callee.py").write_text(CALLEE.format(0x1234567))
    run(package, tmp_path / "cache")
    for path in (tmp_path / "cache").rglob("*.nbc"):
        path.write_bytes(path.read_bytes().replace(b"gE#\x01", b"fE#\x01"))
    assert run(package, tmp_path / "cache") == (0x1234567, False)


def test_two_processors_share_a_cache_and_neither_runs_the_others_code(package, tmp_path):
    cache = tmp_path / "cache"
    run(package, cache)
    (own,) = cache.rglob("*.nbc")
    assert run(package, cache, NUMBA_CPU_NAME="generic") == (1, False)
    assert run(package, cache) == (1, True)
    (other,) = set(cache.rglob("*.nbc")) - {own}
    other.write_bytes(own.read_bytes())
    assert run(package, cache, NUMBA_CPU_NAME="generic") == (1, False)


def test_without_numbas_private_parts_its_own_cache_serves(package, tmp_path):
    lacking = (
        "from command.base import jit, kernel_cache;"
        "jit.cpu = type('', (), {'CPUTargetOptions': 0});"
        "kernel_cache.compiler = type('', (), {'CompileResult': 0});"
    )
    cache = tmp_path / "cache"
    assert [run(package, cache, lacking) for _ in range(2)] == [(1, False), (1, True)]
    assert list(cache.rglob("*.nbi"))
    (package / "callee.py").write_text(CALLEE.format(2))
    assert run(package, cache, lacking) == (2, False)
