"""The recordings of battles that were played, in the user's data folder."""

import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from command.base.errors import InputError
from command.recording.storage.layout import SUFFIX
from command.ui.storage.folders import data_folder, file_stem, newest_first, unused_path

if TYPE_CHECKING:
    from command.battle.battle import Battle

AUTOMATIC = "auto-"  # begins the name of each recording that may be pruned
MOST_KEPT, MOST_BYTES = 40, 200_000_000

_written: "WeakKeyDictionary[Battle, tuple[Path, float]]" = WeakKeyDictionary()


def recordings_folder() -> Path:
    return data_folder() / "recordings"


def list_recordings() -> list[Path]:
    return newest_first(recordings_folder(), SUFFIX)


def start_recording(battle: "Battle") -> None:
    """Sets a recorder to watch the battle, unless one does or there is no room to record."""
    from command.recording.recorder import Recorder, recorder_of

    if recorder_of(battle) is None:
        with suppress(InputError, OSError):
            Recorder(battle)


def keep_recording(battle: "Battle") -> Path | None:
    """Writes a recorded battle's one file, if there is anything new. A full disk stops nothing."""
    from command.recording.recorder import recorder_of

    recorder = recorder_of(battle)
    if recorder is None or not recorder.recorded_seconds:
        return None
    path, written_at = _written.get(battle, (None, None))
    if path is None or written_at != battle.time:
        try:
            recordings_folder().mkdir(parents=True, exist_ok=True)
            stem = f"{AUTOMATIC}{file_stem(battle.setup.name)}-{time.strftime('%Y%m%d-%H%M%S')}"
            path = path or unused_path(recordings_folder(), stem, SUFFIX)
            recorder.write(path)
        except (InputError, OSError):
            return None
        _written[battle] = path, battle.time
        _prune()
    return path


def _prune() -> None:
    """Deletes the oldest automatic recordings. The newest and any renamed ones always stay."""
    total = 0
    automatic = [path for path in list_recordings() if path.name.startswith(AUTOMATIC)]
    for newer, path in enumerate(automatic):
        with suppress(OSError):
            total += path.stat().st_size
            if newer and (newer >= MOST_KEPT or total > MOST_BYTES):
                path.unlink()
