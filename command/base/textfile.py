"""Reading the text files people write, whichever editor saved them."""

import codecs
import os
from pathlib import Path

from command.base.errors import InputError

MOST_BYTES = 80_000_000

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SAVE_AS_UTF8 = "Save it as UTF-8 text."
_read: set[tuple[int, ...]] = set()


def read_text(path: str | os.PathLike[str], most_bytes: int = MOST_BYTES) -> str:
    """A file's text, with no byte-order mark and with every line ending in a plain newline."""
    data = read_bytes(path, most_bytes)
    try:
        return decode_text(data)
    except InputError as error:
        raise error.at(os.fspath(path)) from None


def read_bytes(path: str | os.PathLike[str], most_bytes: int = MOST_BYTES) -> bytes:
    place = os.fspath(path)
    try:
        if Path(path).is_dir():
            raise IsADirectoryError
        with Path(path).open("rb") as file:
            data = file.read(most_bytes + 1)
            _read.add(_identity(os.fstat(file.fileno())))
    except (FileNotFoundError, NotADirectoryError):
        raise InputError("there is no such file", place, "Check the path.") from None
    except IsADirectoryError:
        raise InputError("this is a folder", place, "Name a file inside it.") from None
    except (OSError, ValueError) as error:
        cause = f"it cannot be read ({getattr(error, 'strerror', None) or error})"
        raise InputError(cause, place, "Check its name and its permissions.") from None
    if len(data) > most_bytes:
        raise InputError("the file is too large", place, f"Keep it to {most_bytes:,} bytes.")
    return data


def was_read(path: Path) -> bool:
    """Whether this process has read the file as it now is, under any name."""
    return _identity(path.stat()) in _read


def _identity(status: os.stat_result) -> tuple[int, ...]:
    return status.st_dev, status.st_ino, status.st_mtime_ns, status.st_size


def check_unicode(text: str, place: str = "") -> None:
    """Refuses an argument with bytes that are not UTF-8, since no save could hold it."""
    try:
        text.encode()
    except UnicodeEncodeError as error:
        cause = f"character {error.start + 1} is not UTF-8"
        raise InputError(cause, place, "Type it again, in a UTF-8 locale.") from None


def decode_text(data: bytes) -> str:
    encoding = _encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if not encoding.startswith("utf-8"):
            raise InputError(f"its {encoding.upper()} is damaged", remedy=_SAVE_AS_UTF8) from None
        if b"\0" not in data:
            line = error.object.count(b"\n", 0, error.start) + 1
            cause = (
                f"byte 0x{error.object[error.start]:02X} is not UTF-8; "
                "the file may be in a legacy encoding such as Windows-1252"
            )
            raise InputError(cause, f"line {line}", _SAVE_AS_UTF8) from None
        text = "\0"
    if "\0" in text:
        raise InputError("this is not a text file", remedy=_SAVE_AS_UTF8)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 with no mark shows itself by the zero half of each ASCII character.
    start = data[:8]
    if len(start) >= 2 and not any(start[1::2]) and all(start[::2]):
        return "utf-16-le"
    if len(start) >= 2 and not any(start[::2]) and all(start[1::2]):
        return "utf-16-be"
    return "utf-8"
