"""The mutants take too long to run here, but must keep up with the source."""

import pytest

from benchmarks.mutants import MUTANTS, ROOT


@pytest.mark.parametrize("name", MUTANTS)
def test_a_mutant_finds_its_one_line(name):
    path, old, _ = MUTANTS[name]
    assert (ROOT / "command" / path).read_text(encoding="utf-8").count(old) == 1
