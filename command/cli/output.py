"""What the subcommands print, and the statuses they exit with."""

import io
import os
import sys

from command.base.errors import InputError, printable

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130  # as a shell reports SIGINT
PIPE_CLOSED = 141  # and SIGPIPE


def prepare_streams() -> None:
    """A name that the terminal's encoding lacks is spelled out, and is no error."""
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


def complain(error: InputError) -> None:
    print(error, file=sys.stderr, flush=True)


def show_status(text: str) -> None:
    """A line on a terminal that the next one replaces. Empty text clears it."""
    if sys.stderr.isatty():
        width = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1
        print(printable(text)[:width].ljust(width), end="\r", file=sys.stderr, flush=True)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
