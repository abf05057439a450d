"""Command: one commander among thousands, whose orders travel as shouts."""

from typing import TYPE_CHECKING, Any

from command.base.errors import InputError

if TYPE_CHECKING:
    from command.battle.battle import Battle
    from command.knowledge.view import View

__all__ = ["Battle", "InputError", "View"]


def __getattr__(name: str) -> Any:
    # These load numba and numpy, which `--help` must not wait for.
    if name == "Battle":
        from command.battle.battle import Battle

        return Battle
    if name == "View":
        from command.knowledge.view import View

        return View
    raise AttributeError(f"module 'command' has no attribute {name!r}")
