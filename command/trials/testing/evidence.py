"""What a failed test leaves behind: a recording of its battle, and a picture of the moment."""

from pathlib import Path

from command.base.errors import InputError
from command.battle.battle import Battle
from command.recording.recorder import Recorder
from command.recording.storage.layout import SUFFIX
from command.trials.testing.scenario_test import Examination
from command.ui.snapshot import save_png

_SECONDS_AFTER = 30  # the recording goes on a little, to show what the failure led to


def leave_evidence(examination: Examination, scenario: Path, folder: Path) -> list[Path]:
    """Writes the files for each failing seed. It is fought again, so passing tests pay nothing."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = f"this folder cannot be made ({error.strerror})"
        raise InputError(cause, str(folder), "Name one that you can write to.") from None
    files = []
    for seed, moment in examination.failures().items():
        name = f"{_flat_name(scenario)}-seed-{seed}"
        recording, picture = folder / f"{name}{SUFFIX}", folder / f"{name}.png"
        battle = Battle(examination.variant.parcel.unpack(seed))
        recorder = Recorder(battle)
        battle.advance(moment)
        save_png(battle, picture)
        battle.advance(_SECONDS_AFTER)
        recorder.write(recording)
        files += [recording, picture]
    return files


def _flat_name(scenario: Path) -> str:
    """A file name that includes the folders, since two may each hold a `ford.toml`."""
    path, here = scenario.resolve().with_suffix(""), Path.cwd().resolve()
    return "-".join(path.relative_to(here).parts if path.is_relative_to(here) else path.parts[-2:])
