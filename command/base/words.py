"""Times, counts and names, put into English."""


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60:02}:{int(seconds) % 60:02}"


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def plural(noun: str) -> str:
    if noun.endswith("s"):
        return noun
    return f"{noun[:-2]}ves" if noun.endswith("fe") else f"{noun}s"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def as_unicode(name: str) -> str:
    """A file's name as text that can be stored. Each byte that was not UTF-8 becomes "?"."""
    return name.encode(errors="replace").decode()
