"""Generals that the command line names: a level of the AI, or a user's class in a Python file."""

import hashlib
import importlib.util
import sys
import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import cast

from command.base.errors import InputError, suggest
from command.base.textfile import read_bytes
from command.knowledge.controller import Controller
from command.scenario.setup import LEVELS

_FORM = "Name a file and a class in it, as in mine.py:Cautious."


@dataclass(frozen=True)
class UserClass:
    """Where a class is. Each process imports it for itself, and each battle has a new object."""

    path: Path
    name: str
    digest: str  # of the file, so that a sweep is not resumed after it has been edited

    @classmethod
    def named(cls, text: str) -> "UserClass":
        """From `FILE.py:CLASS`. It is tried at once, so that a fault is reported once."""
        file, _, name = (part.strip() for part in text.rpartition(":"))
        if not file or not name.isidentifier():
            raise InputError("this does not name a class", text, _FORM)
        path = Path(file).expanduser()
        found = cls(path.absolute(), name, hashlib.sha256(read_bytes(path)).hexdigest())
        found.make()
        return found

    def make(self) -> Controller:
        try:
            with _aside():
                module = _imported(self.path, self.digest)
                kind = getattr(module, self.name, None)
                made = kind() if callable(kind) else None
        except (Exception, SystemExit) as error:
            raise self._fault(error) from error
        if made is None:
            classes = [name for name, each in vars(module).items() if hasattr(each, "orders")]
            remedy = suggest(self.name, classes) or _FORM
            raise InputError(f"it has no class {self.name}", self.path.name, remedy)
        if not callable(getattr(made, "orders", None)):
            raise InputError(f"{self.name} has no method orders(view)", self.path.name, "Add one.")
        orders = made.orders
        # Named as his is, since errors name a controller by its class.
        return cast(Controller, type(self.name, (), {"orders": staticmethod(_aside()(orders))})())

    def _fault(self, error: BaseException) -> InputError:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(self.path)]
        place = f"{self.path.name}: line {lines[-1]}" if lines else self.path.name
        return InputError(f"{type(error).__name__}: {error}", place)


Named = tuple[tuple[str, int | UserClass], ...]  # by side


def is_class(text: str) -> bool:
    return ".py:" in text.casefold() or text.casefold().endswith(".py")


def read_generals(options: Iterable[str], sides: Sequence[str]) -> Named:
    """From `--general SIDE=WHO` options."""
    known = {side.casefold(): side for side in sides}
    named: dict[str, int | UserClass] = {}
    for option in options:
        place = f"--general {option}"
        written, equals, who = (part.strip() for part in option.partition("="))
        if not equals:
            raise InputError("it names no side", place, f"Write {sides[0]}={option}.")
        if (side := known.get(written.casefold())) is None:
            raise InputError(f"there is no side {written!r}", place, suggest(written, sides))
        if side in named:
            raise InputError(f"{side} has a general already", place, "Give each side one.")
        if who.isdecimal() and who not in map(str, LEVELS):
            raise InputError(f"there is no level {who}", place, f"Give 1 to {LEVELS[-1]}.")
        named[side] = int(who) if who.isdecimal() else UserClass.named(who)
    return tuple(named.items())


def appointed(named: Named) -> dict[str, int | Controller]:
    """As `Battle` takes its generals."""
    return {side: who.make() if isinstance(who, UserClass) else who for side, who in named}


@contextmanager
def _aside() -> Iterator[None]:
    """What a user's code prints goes to standard error, clear of the results."""
    with redirect_stdout(sys.stderr):
        yield


@cache
def _imported(path: Path, digest: str) -> ModuleType:
    name = f"_general_{digest[:16]}"
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # for the modules beside it
    spec = importlib.util.spec_from_loader(name, loader := SourceFileLoader(name, str(path)))
    assert spec
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module
