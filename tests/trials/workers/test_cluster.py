"""Sweeps on a real scheduler and real workers, which these tests start on loopback."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from command.trials.sweeps.sweep import Sweep
from command.trials.workers import cluster as engine
from tests.trials.skirmish import write_skirmish

distributed = pytest.importorskip("distributed")

SWEEP = ("sweep", "s.toml", "--seeds", 8, "--set", "morale.enabled=true,false", "--json")
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    contact = folder / "scheduler.json"
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])}

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK, "--scheduler-file", contact]
        return subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL)

    scheduler = start("scheduler", "--port", "0")
    worker = ("worker", "--no-nanny", "--nthreads", "2", "--local-directory", folder)
    workers = [start(*worker), start(*worker)]
    try:
        deadline = time.monotonic() + 120
        while not contact.exists() and time.monotonic() < deadline:
            time.sleep(0.1)
        with distributed.Client(scheduler_file=str(contact), set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        yield SimpleNamespace(address=address, scheduler=scheduler, workers=workers)
    finally:
        for process in (scheduler, *workers):
            process.kill()
            process.wait()


def kill_after_a_battle(process, monkeypatch):
    add = Sweep.add
    monkeypatch.setattr(Sweep, "add", lambda sweep, run: (process.kill(), add(sweep, run)))


def test_the_life_of_a_cluster(cli, cluster, monkeypatch):
    """In one test, because each step uses up some of the cluster."""
    write_skirmish()
    expected = cli(*SWEEP, "--jobs", 1).out
    assert len(json.loads(expected)["runs"]) == 16
    remote = (*SWEEP, "--scheduler", cluster.address)

    with monkeypatch.context() as patch:
        patch.setattr(engine, "release_digest", lambda: "another")
        refused = cli(*remote)
    assert refused.status == 2 and "another release" in refused.err

    # The files are gone before any job is sent, and a worker dies with jobs in hand.
    with monkeypatch.context() as patch:
        waiting, here = Sweep.waiting, Path.cwd()
        patch.setattr(Sweep, "waiting", lambda sweep: (empty(here), waiting(sweep))[1])
        kill_after_a_battle(cluster.workers[0], patch)
        survived = cli(*remote)
    assert (survived.status, survived.out) == (0, expected)
    assert cluster.workers[0].wait(10) < 0

    write_skirmish()
    with monkeypatch.context() as patch:
        patch.setattr(engine, "CONNECT_SECONDS", 3)
        kill_after_a_battle(cluster.scheduler, patch)
        stopped = cli(*remote)
    assert stopped.status == 2 and "the scheduler stopped answering" in stopped.err
    resumed = cli(*SWEEP, "--jobs", 1)
    assert resumed.out == expected and "Resuming" in resumed.err


def empty(folder):
    shutil.rmtree(folder / "minds")
    for path in folder.iterdir():
        path.unlink()


def test_an_address_where_nobody_answers(cli, monkeypatch):
    write_skirmish()
    monkeypatch.setattr(engine, "CONNECT_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        result = cli(*SWEEP, "--scheduler", f"127.0.0.1:{silent.getsockname()[1]}")
    assert result.status == 2 and "no scheduler answers there" in result.err


def test_without_the_extra(cli, monkeypatch):
    write_skirmish()
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = cli(*SWEEP, "--scheduler", "unused")
    assert result.status == 2 and "pip install 'dask[distributed]'" in result.err
