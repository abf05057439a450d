"""Keeps each outcome of a sweep as it comes, so that an interrupted one can go on."""

import hashlib
import json
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from command.base.cache_folder import writable_cache
from command.base.release import release_digest
from command.trials.workers.variants import Variant

FORMAT = 1
_KEPT_SECONDS = 30 * 24 * 3600


class Journal:
    """A file for each variant, named after all that decides its battles: none can be stale.

    A line is a checksum and an outcome. One that is cut short or damaged is fought again.
    """

    def __init__(self, variants: Sequence[Variant]) -> None:
        self._folder = journal_folder()
        self._paths = [self._folder / _file_name(variant) for variant in variants]

    def read(self, variant: int) -> Iterator[dict[str, Any]]:
        with suppress(OSError), self._paths[variant].open("rb") as file:
            for line in file:
                checksum, _, text = line.rstrip().partition(b" ")
                if text and checksum == _checksum(text):
                    yield json.loads(text)

    def add(self, variant: int, outcome: dict[str, Any]) -> None:
        """Appends an outcome. Raises OSError if it cannot."""
        text = json.dumps(outcome).encode()
        self._folder.mkdir(parents=True, exist_ok=True)
        with self._paths[variant].open("ab", buffering=0) as file:
            # The newline comes first, to end any line that was cut short.
            file.write(b"\n%b %b" % (_checksum(text), text))

    def discard(self) -> None:
        """Deletes this sweep's files, and those of sweeps that were given up long ago."""
        with suppress(OSError):
            for path in self._paths:
                path.unlink(missing_ok=True)
            for path in self._folder.glob("*.journal"):
                if time.time() - path.stat().st_mtime > _KEPT_SECONDS:
                    path.unlink()


def journal_folder() -> Path:
    return writable_cache() / "sweeps"


def _file_name(variant: Variant) -> str:
    key = f"{FORMAT} {release_digest()} {variant.parcel.digest} {variant.first_seed}"
    return f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.journal"


def _checksum(text: bytes) -> bytes:
    return b"%08x" % zlib.crc32(text)
