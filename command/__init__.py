"""Command: one commander among thousands, whose orders travel as shouts."""

from typing import TYPE_CHECKING, Any

from command.base.errors import InputError

if TYPE_CHECKING:
    from command.battle.battle import Battle

__all__ = ["Battle", "InputError"]


def __getattr__(name: str) -> Any:
    # Battle loads numba, which `--help` must not wait for.
    if name == "Battle":
        from command.battle.battle import Battle

        return Battle
    raise AttributeError(f"module 'command' has no attribute {name!r}")
