"""What the subcommands print, and the statuses they exit with."""

import io
import json
import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from command.base.errors import InputError, printable
from command.base.outputs import Output, check_output

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130  # as a shell reports SIGINT
PIPE_CLOSED = 141  # and SIGPIPE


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


def check_outputs(paths: dict[Output, str | None], source: dict[str, str | None]) -> None:
    """Refuses outputs that cannot be written, or that name one file or their source's."""
    _check_apart(source | {output.name: path for output, path in paths.items()})
    for output, path in paths.items():
        if path is not None:
            check_output(path, output)


def _check_apart(files: dict[str, str | None]) -> None:
    seen: dict[str, str] = {}
    for what, path in files.items():
        if path is not None and (other := seen.setdefault(os.path.realpath(path), what)) != what:
            raise InputError(f"{what} would be written over {other}", path, "Name another file.")


def command_line(*arguments: object) -> str:
    """A command of this program's, quoted for pasting into a shell."""
    words = ["command-battle", *map(str, arguments)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
