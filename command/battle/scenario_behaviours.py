"""Reads the behaviours that a scenario brings with it."""

from pathlib import Path

from command.battle.scenario_reader import Reader


def read_behaviours(
    reader: Reader, given: str | dict[str, str], folder: Path
) -> tuple[dict[str, str], list[str] | None]:
    """Their sources, and every name that groups may use (None if that cannot be told)."""
    from command.base.textfile import read_text

    sources = given if isinstance(given, dict) else {}
    if isinstance(given, str):
        with reader.checking("behaviours"):
            sources = {path.stem: read_text(path) for path in sorted((folder / given).glob("*.*"))}
    return sources, None
