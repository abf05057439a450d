"""Which puzzles there are, and which of them the player has won."""

from collections.abc import Sequence
from contextlib import suppress

from command.base.errors import InputError
from command.base.shipped import shipped_folder
from command.ui.storage.settings import Settings

PUZZLES = "puzzles"  # their folder among the scenarios


def puzzle_names() -> list[str]:
    """In the order in which they are offered. No file is read."""
    return sorted(path.stem for path in (shipped_folder("scenarios") / PUZZLES).glob("*.toml"))


def tally(names: Sequence[str], settings: Settings) -> str:
    """Such as "2 of 6"; or nothing, until one has been won."""
    won = sum(name in settings.puzzles_won for name in names)
    return f"{won} of {len(names)}" if won else ""


def next_puzzle(settings: Settings, after: str = "") -> str | None:
    """The first that has not been won, going round from one."""
    left = [name for name in puzzle_names() if name not in settings.puzzles_won]
    return min(left, key=lambda name: (name <= after, name), default=None)


def note_win(settings: Settings, name: str) -> None:
    if name not in settings.puzzles_won:
        settings.puzzles_won.append(name)
        with suppress(InputError):  # it is ticked off until he quits
            settings.save()
