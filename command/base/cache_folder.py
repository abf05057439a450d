"""Where files are kept that can be made again."""

import atexit
import os
import shutil
import tempfile
from functools import cache
from pathlib import Path

import platformdirs


def users_cache() -> Path:
    """It may be missing, or read-only as in a container's image."""
    return Path(
        os.environ.get("COMMAND_CACHE_DIR") or platformdirs.user_cache_dir("command-battle")
    )


@cache
def writable_cache() -> Path:
    """The user's cache folder, or a temporary one where that cannot be written."""
    folder = users_cache()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        folder = Path(tempfile.mkdtemp(prefix="command-battle-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
