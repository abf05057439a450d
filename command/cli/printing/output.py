"""What the subcommands print, and the statuses they exit with."""

import io
import json
import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from command.base.errors import InputError, printable

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130  # as a shell reports SIGINT
PIPE_CLOSED = 141  # and SIGPIPE

_AUTHORED = (".toml", ".behaviour", ".map", ".xp", ".asc", ".py")
_ELSEWHERE = "Name a file in a folder that exists, and that you can write to."


def prepare_streams() -> None:
    """Has characters that the terminal's encoding lacks printed as escapes, and not raise."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def say(*lines: str) -> None:
    try:
        print(*map(printable, lines), sep="\n", flush=True)
    except OSError as error:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(PIPE_CLOSED)
        cause = f"cannot write ({error.strerror})"
        raise InputError(cause, "standard output", "Send it somewhere else.") from None


def say_json(value: object) -> None:
    say(*json.dumps(value, indent=2).split("\n"))


def complain(error: InputError) -> None:
    print(error, file=sys.stderr, flush=True)


def show_status(text: str) -> None:
    """Writes a line on a terminal that the next one replaces. Empty text clears it."""
    if sys.stderr.isatty():
        width = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1
        print(printable(text)[:width].ljust(width), end="\r", file=sys.stderr, flush=True)


@contextmanager
def status_line() -> Iterator[None]:
    """Clears what `show_status` wrote, however the block ends."""
    try:
        yield
    finally:
        show_status("")


def note(*lines: str) -> None:
    """Prints on standard error, since standard output may be kept for JSON."""
    print(*map(printable, lines), sep="\n", file=sys.stderr, flush=True)


def check_writable(path: str | None, what: str) -> None:
    """Refuses a path that cannot be written. Call it before the work, so that nobody waits."""
    if path is None:
        return
    exists = os.path.exists(path)  # noqa: PTH110
    in_folder = os.path.isdir(Path(path).parent)  # noqa: PTH112 (pathlib raises for long names)
    allowed = in_folder and os.access(path if exists else Path(path).parent, os.W_OK)
    if os.path.isdir(path or ".") or not allowed:  # noqa: PTH112
        raise InputError(f"{what} cannot be written there", path, _ELSEWHERE)
    if exists and Path(path).suffix.lower() in _AUTHORED:
        cause = f"{what} would be written over a scenario or one of its files"
        raise InputError(cause, path, "Name another file.")


def check_apart(files: dict[str, str | None]) -> None:
    """Refuses two paths, by what each is for, that name the same file."""
    seen: dict[str, str] = {}
    for what, path in files.items():
        if path is not None and (other := seen.setdefault(os.path.realpath(path), what)) != what:
            raise InputError(f"{what} would be written over {other}", path, "Name another file.")


def write_file(path: str, data: bytes, what: str) -> None:
    try:
        Path(path).write_bytes(data)
    except OSError as error:
        cause = f"{what} cannot be written ({error.strerror})"
        raise InputError(cause, path, _ELSEWHERE) from None


def command_line(*arguments: object) -> str:
    """A command of this program's, quoted for pasting into a shell."""
    words = ["command-battle", *map(str, arguments)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
