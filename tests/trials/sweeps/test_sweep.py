import csv
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PIL import Image

from command import Battle
from command.trials.sweeps.figures import rate, spread
from command.trials.sweeps.sweep import Sweep
from command.trials.workers import local
from command.trials.workers.jobs import Job
from command.trials.workers.variants import Parcel, load_variants
from tests.trials.skirmish import write_skirmish

SWEEP = ("sweep", "s.toml", "--seeds", 4, "--set", "red.mob.count=3,30", "--json")


@pytest.fixture(autouse=True)
def skirmish(cli):
    write_skirmish('[[expect]]\nthat = "red.start == 3"')


def rows_of(path):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_runs_are_the_battles_that_run_fights(cli):
    result = cli("sweep", "s.toml", "--seeds", 3, "--seed", 7, "--jobs", 1, "--json")
    assert result.status == 0 and "3 of 3 battles" in result.err
    for seed, run in zip((7, 8, 9), json.loads(result.out)["runs"], strict=True):
        battle = Battle.from_scenario("s.toml", seed)
        battle.advance(40)
        assert run == battle.outcome()


def test_the_summary_the_table_and_the_plot_agree_with_the_runs(cli):
    swept = json.loads(cli(*SWEEP, "--jobs", 1, "--csv", "a.csv", "--plot", "a.png").out)
    runs = swept["runs"]
    order = [(run["seed"], run["set"]["red.mob.count"]) for run in runs]
    assert order == [(seed, count) for seed in range(4) for count in (3, 30)]
    for figures, own in zip(swept["summary"]["variants"], (runs[::2], runs[1::2]), strict=True):
        red = figures["sides"]["red"]
        assert {run["sides"]["red"]["start"] for run in own} == {*figures["set"].values()}
        assert red["killed"]["mean"] == statistics.mean(r["sides"]["red"]["killed"] for r in own)
        assert figures["draws"]["count"] == sum(run["winner"] is None for run in own)
        assert figures["sides"]["blue"]["wins"]["count"] == sum(r["winner"] == "blue" for r in own)
    few, many = (figures["expectations"][0] for figures in swept["summary"]["variants"])
    assert (few["held"]["rate"], many["held"]["rate"], many["failing_seed"]) == (1, 0, 0)
    table = [(row["hash"], int(row["red.killed"])) for row in rows_of("a.csv")]
    assert table == [(run["hash"], run["sides"]["red"]["killed"]) for run in runs]
    assert len(Image.open("a.png").getcolors()) > 8
    assert "holds in 100% (51% to 100%): red.start == 3" in cli(*SWEEP[:-1], "--jobs", 1).out


def test_figures_match_the_textbook():
    assert rate(81, 263)["interval"] == [0.2553, 0.3662]  # Newcombe's example of Wilson's method
    assert [*spread(range(101)).values()] == [0, 10, 50, 90, 100, 50, 29.3]
    assert set(spread([4]).values()) == {4, 0}


def test_two_processes_give_what_one_does(cli):
    assert cli(*SWEEP, "--jobs", 2).out == cli(*SWEEP, "--jobs", 1).out != ""


def test_no_cell_is_a_formula(cli):
    names = """name="=1+1"," @SUM(A1)",-x,"a;=b" """
    assert cli("sweep", "s.toml", "--seeds", 1, "--set", names, "--jobs", 1, "--csv", "a.csv")
    assert [row["name"] for row in rows_of("a.csv")] == ["'=1+1", "' @SUM(A1)", "'-x", "a;=b"]
    assert '"a;=b"' in Path("a.csv").read_text()


@pytest.fixture
def interrupted(cli, monkeypatch):
    """The whole output, after which the same sweep is stopped at its third battle."""
    whole, add = cli(*SWEEP, "--jobs", 1).out, Sweep.add

    def add_three(sweep, run):
        add(sweep, run)
        if sweep.kept == 3:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Sweep, "add", add_three)
        stopped = cli(*SWEEP, "--jobs", 1)
    assert (stopped.status, stopped.out) == (130, "")
    assert "3 of 8 battles kept" in stopped.err
    return whole


def test_a_sweep_goes_on_where_it_stopped(cli, interrupted, journals, monkeypatch):
    fought, perform = [], local.perform
    monkeypatch.setattr(local, "perform", lambda job: fought.append(job.number) or perform(job))
    assert cli(*SWEEP, "--jobs", 1).out == interrupted
    assert fought == [3, 4, 5, 6, 7]
    assert not any(journals.iterdir())


@pytest.mark.skipif(os.name != "posix", reason="it sends SIGKILL")
def test_a_sweep_that_is_killed_leaves_its_journal_and_no_worker(cli, journals):
    script = (
        "import pathlib, command.cli, command.trials.sweeps.journal as journal\n"
        f"journal.journal_folder = lambda: pathlib.Path({str(journals)!r})\n"
        "command.cli.main(['sweep', 's.toml', '--seeds', '5000', '--jobs', '2'])"
    )
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])}
    sweep = subprocess.Popen(
        [sys.executable, "-c", script], env=environment, stderr=subprocess.PIPE
    )
    while sweep.poll() is None and sum(p.read_text().count("\n") for p in journals.iterdir()) < 4:
        time.sleep(0.05)
    sweep.kill()
    sweep.communicate(timeout=60)  # a worker that lived on would hold the pipe open
    resumed = cli("sweep", "s.toml", "--seeds", 6, "--jobs", 1, "--json")
    assert "Resuming" in resumed.err
    assert resumed.out == cli("sweep", "s.toml", "--seeds", 6, "--jobs", 1, "--json").out


def test_damaged_lines_are_fought_again(cli, interrupted, journals):
    longer, shorter = sorted(journals.iterdir(), key=lambda path: -path.read_text().count("\n"))
    longer.write_bytes(longer.read_bytes()[:-20])
    shorter.write_bytes(shorter.read_bytes().replace(b'"start": 30', b'"start": 31'))
    resumed = cli(*SWEEP, "--jobs", 1)
    assert resumed.out == interrupted and "Resuming: 1 of 8" in resumed.err


def test_a_changed_map_or_a_restart_takes_nothing_old(cli, interrupted):
    Path("field.txt").write_text("........\n" * 6)
    assert "Resuming" not in cli(*SWEEP, "--jobs", 1).err
    write_skirmish('[[expect]]\nthat = "red.start == 3"')
    assert "Resuming" not in cli(*SWEEP, "--jobs", 1, "--restart").err


def test_a_sweep_finishes_when_its_journal_cannot_be_written(cli, journals):
    journals.rmdir()
    journals.touch()
    result = cli(*SWEEP, "--jobs", 1)
    assert result.status == 0 and result.err.count("cannot be resumed") == 1


def test_one_failed_run_is_reported_and_the_rest_go_on(cli, monkeypatch):
    unpack = Parcel.unpack
    monkeypatch.setattr(Parcel, "unpack", lambda p, seed: 1 / 0 if seed == 2 else unpack(p, seed))
    result = cli(*SWEEP, "--jobs", 1, "--csv", "a.csv", "--plot", "a.png")
    swept = json.loads(result.out)
    assert result.status == 1
    assert [run["seed"] for run in swept["runs"]] == [0, 0, 1, 1, 3, 3]
    assert [failure["seed"] for failure in swept["summary"]["failures"]] == [2, 2]
    assert "seed 2: ZeroDivisionError" in result.err
    assert "command-battle run s.toml --seed 2 --set red.mob.count=30\n" in result.err
    assert [row["seed"] for row in rows_of("a.csv") if row["error"]] == ["2", "2"]


def test_a_battle_that_kills_its_process_is_the_only_one_lost():
    class Deadly:
        def unpack(self, seed):
            os._exit(1)

    (variant,) = load_variants("s.toml", [])
    jobs = [Job(n, Deadly() if n == 1 else variant.parcel, n) for n in range(3)]
    runs = sorted(local.fight_here(jobs, 2), key=lambda run: run.number)
    assert [run.error for run in runs] == ["", local.DIED, ""]


@pytest.mark.parametrize(
    "options",
    [
        ("--seeds", 0),
        ("--seeds", 10**9),
        ("--seeds", 2, "--seed", 2**63 - 1),
        ("--seeds", 1, "--csv", "gone/a.csv"),
        ("--seeds", 1, "--plot", "a.svg"),
        ("--seeds", 1, "--scheduler", ""),
    ],
    ids=str,
)
def test_bad_options_are_refused_before_any_battle(cli, options):
    result = cli("sweep", "s.toml", *options)
    assert (result.status, result.out) == (2, "")
    assert "1 of 1" not in result.err
