"""The one way that a file is written: whole, or not at all."""

import errno
import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

_OPEN_FILES = ("/dev/std", "/dev/fd/", "/proc/")  # whatever these lead to, the shell holds it


@contextmanager
def replacing(path: Path, mode: int | None = None) -> Iterator[IO[bytes]]:
    """Writes beside the file and then renames, so that a failure leaves any old one whole.

    A link is followed, and the old file's permissions are kept. A pipe or device is just written.
    """
    if str(path).startswith(_OPEN_FILES) or (path.exists() and not path.is_file()):
        with path.open("ab") as stream:
            yield stream
        return
    path = Path(os.path.realpath(path))
    if path.exists():
        if not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        mode = stat.S_IMODE(path.stat().st_mode)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".saving-") as folder:
        partial = Path(folder) / "partial"
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            with suppress(PermissionError):  # a memory stick has no permissions to set
                partial.chmod(mode)
        partial.replace(path)
