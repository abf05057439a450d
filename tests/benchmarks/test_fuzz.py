"""A short, seeded run of each fuzzer: mutated input is used or refused, and nothing else."""

from itertools import islice

import pytest

from benchmarks.fuzz.search import Search, kind_of_fault
from benchmarks.fuzz.targets import TARGETS, Queries

INPUTS = {
    "rules": 24,
    "scenarios": 60,
    "behaviours": 60,
    "saves": 50,
    "campaigns": 20,
    "recordings": 30,
}


@pytest.mark.parametrize("name", TARGETS)
def test_mutated_input_is_used_or_refused(name, tmp_path):
    search = Search(TARGETS[name](tmp_path), seed=1)
    accepted = [search.attempt(data) for data in islice(search.inputs(), INPUTS.get(name, 300))]
    assert any(accepted) and not all(accepted)


def test_a_fuzzer_finds_a_fault_that_is_there(tmp_path):
    class Careless(Queries):
        def run(self, data):
            data.decode("ascii")

    search = Search(Careless(tmp_path), seed=1)
    with pytest.raises(UnicodeDecodeError) as caught:
        all(map(search.attempt, islice(search.inputs(), 300)))
    assert kind_of_fault(caught.value) == "UnicodeDecodeError-test_fuzz-run"
