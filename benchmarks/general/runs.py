"""Plays many trials at once, and keeps each result, so that a run that was stopped can go on."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path

from joblib import Parallel, delayed

from benchmarks.general.soak import Record, Trial, play

ROOT = Path(__file__).parents[2]
_SOURCES = "base rules terrain orders knowledge sim general scenario battle trials/tournaments"


class Runs:
    """Results that were kept under other code or rules are played again."""

    def __init__(self, jobs: int, keep: Path | None) -> None:
        self._jobs, self._keep, self._code = jobs, keep, _digest()
        self._known: dict[str, Record] = {}
        lines = keep.read_text(encoding="utf-8").splitlines() if keep and keep.exists() else []
        for entry in (json.loads(line) for line in lines if line.endswith("}}}")):
            if entry["code"] == self._code:
                self._known[entry["trial"]] = Record(**entry["record"])

    def play(self, trials: list[Trial]) -> list[Record]:
        new = [trial for trial in trials if repr(trial) not in self._known]
        records = Parallel(self._jobs, return_as="generator")(map(delayed(_play), new))
        for trial, record in zip(new, records, strict=True):
            self._known[repr(trial)] = record
            if self._keep:
                entry = {"code": self._code, "trial": repr(trial), "record": asdict(record)}
                with self._keep.open("a", encoding="utf-8") as file:
                    file.write(json.dumps(entry) + "\n")
        return [self._known[repr(trial)] for trial in trials]


def _play(trial: Trial) -> Record:
    try:
        return play(trial)
    except Exception as error:
        error.add_note(f"in {trial}")
        raise


def _digest() -> str:
    paths = [path for name in _SOURCES.split() for path in (ROOT / "command" / name).rglob("*")]
    paths += [Path(__file__).with_name(name) for name in ("soak.py", "tricks.py")]
    texts = (p.read_bytes() for p in sorted(paths) if p.suffix in (".py", ".toml", ".behaviour"))
    return hashlib.sha256(b"".join(texts)).hexdigest()[:16]
