import json
import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from command import Battle
from command.scenario.setup import Expect
from command.trials.testing.scenario_test import Finding
from command.trials.workers.variants import Parcel
from tests.trials.skirmish import write_skirmish


def expect(that, **keys):
    lines = [f"{key} = {json.dumps(value)}" for key, value in {"that": that, **keys}.items()]
    return "\n".join(["[[expect]]", *lines, ""])


@pytest.mark.parametrize(("rate", "status"), [(0.6, 0), (0.61, 1)])
def test_a_rate_is_a_share_of_seeds(cli, rate, status):
    write_skirmish(expect("seed < 3", at=0, seeds=5, rate=rate))
    result = cli("test", "s.toml", "--jobs", 1)
    assert result.status == status and "held in 3 of 5 seeds" in result.out


def test_a_rate_is_met_exactly():
    assert Finding(Expect("", seeds=100, rate=0.07), held=7).passed
    assert not Finding(Expect("", seeds=100), held=99).passed


def test_each_expectation_has_its_own_seeds(cli):
    write_skirmish(expect("seed == 0") + expect("seed < 2", seeds=2) + expect("seed < 4", seeds=4))
    assert cli("test", "s.toml", "--jobs", 1).status == 0


def test_the_command_given_replays_the_failure(cli):
    write_skirmish(expect("seed != 2", seeds=4), name="my own.toml")
    result = cli("test", "my own.toml", "--jobs", 1)
    assert result.status == 1 and "Seed 2: seed was 2" in result.out
    command = result.out.split("Replay: command-battle ")[1].splitlines()[0]
    replayed = cli(*shlex.split(command))
    assert replayed.status == 1 and "in this seed; test asks for 100% of 4" in replayed.out
    assert cli("run", "my own.toml").status == 0


def test_an_outcome_judges_its_own_battle_and_survives_a_save(cli):
    write_skirmish(expect("seed == 1", at=0, seeds=4, rate=0.25))
    Battle.from_scenario("s.toml").save("a.save")
    (result,) = Battle.load("a.save").outcome()["expectations"]
    assert (result["passed"], result["seeds"], result["rate"]) == (False, 4, 0.25)


def test_a_rate_needs_seeds(cli):
    write_skirmish(expect("seed == 1", rate=0.5))
    assert "expect[0].rate: a rate is a share of some seeds" in cli("check", "s.toml").err


def test_a_seed_that_cannot_be_fought_fails_the_test(cli, monkeypatch):
    write_skirmish(expect("seed >= 0", at=0, seeds=3, rate=0.5))
    unpack = Parcel.unpack
    monkeypatch.setattr(Parcel, "unpack", lambda p, seed: 1 / 0 if seed == 1 else unpack(p, seed))
    result = cli("test", "s.toml", "--jobs", 1)
    assert result.status == 1 and "seed 1 could not be fought" in result.out


def test_junit_holds_every_file_and_no_markup(cli):
    write_skirmish(expect("seed == 0", at=0), name="a.toml")
    write_skirmish(expect("orders[0].say == '<b>&]]>\x1b\uffff'", at=1), name="b.toml")
    write_skirmish("colour = 1", name="c.toml")
    assert cli("test", "a.toml", "b.toml", "c.toml", "d\x07", "--junit", "r.xml").status == 2
    suite = ElementTree.parse("r.xml").find("testsuite")
    assert [suite.get(count) for count in ("tests", "failures", "errors")] == ["4", "1", "2"]
    cases = {case.get("name"): [child.tag for child in case] for case in suite}
    assert cases == {"a.toml": [], "b.toml": ["failure"], "c.toml": ["error"], r"d\x07": ["error"]}
    assert r"<b>&]]>\x1b\uffff" in suite.find("testcase/failure").text


def test_only_a_failure_leaves_a_recording_and_a_picture(cli):
    write_skirmish(expect("seed == 0", at=0), name="a.toml")
    write_skirmish(expect("seed != 1", at=12, seeds=2), name="b.toml")
    result = cli("test", ".", "--jobs", 1, "--keep", "out/failures", "--junit", "r.xml")
    picture, recording = sorted(Path("out/failures").iterdir())
    assert picture.name == "b-seed-1.png" and Image.open(picture).width > 100
    assert cli("replay", recording, "--verify").status == 0
    assert f"Kept: {recording}" in result.out
    assert f"[[ATTACHMENT|{picture}]]" in Path("r.xml").read_text()
