"""Tells whether two copies of the game fight a battle alike."""

import hashlib
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
_FIGHTING_LAYERS = "base rules terrain orders knowledge sim general scenario battle"
_SOURCES = (".py", ".lark", ".behaviour", ".toml")


@cache
def release_digest(package: Path = _PACKAGE) -> str:
    """A hash of all that decides a battle, but for the rule tables, which travel with it."""
    digest = hashlib.sha256()
    for layer in _FIGHTING_LAYERS.split():
        for path in sorted((package / layer).rglob("*"), key=Path.as_posix):
            if path.suffix in _SOURCES and path.parent.name != "tables":
                digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]
