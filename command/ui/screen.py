"""What a screen is: it draws itself, and answers each event with what should happen next."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, Protocol, runtime_checkable

from tcod.console import Console

from command.base.compass import Point

Button = Literal["left", "middle", "right"]


@dataclass(frozen=True)
class Key:
    """A typed character, or a name such as `enter`, `esc`, `space`, `shift+up` or `ctrl+u`."""

    name: str


@dataclass(frozen=True)
class Mouse:
    action: Literal["move", "press", "release", "wheel up", "wheel down"]
    cell: Point
    button: Button | None = None


@dataclass(frozen=True)
class Tick:
    """Time passing. One is sent before every frame."""

    seconds: float  # of wall time since the last
    frame: float = 0.05  # the least time between two frames that is worth it on this display


@dataclass(frozen=True)
class Resize:
    """The display has changed size, or has lost its picture."""


@dataclass(frozen=True)
class Close:
    """The game is ending at once. Every screen on the stack is told."""

    crashed: bool = field(default=False, compare=False)


Event = Key | Mouse | Tick | Resize | Close


class Screen(Protocol):
    def draw(self, console: Console) -> None: ...

    def handle(self, event: Event) -> "Transition | None": ...


@runtime_checkable
class Keeper(Protocol):
    """A screen with play that could be lost. It is asked at each Tick, even under another."""

    def keep_progress(self) -> None: ...


@dataclass(frozen=True)
class Push:
    screen: Screen


@dataclass(frozen=True)
class Pop:
    pass


@dataclass(frozen=True)
class Replace:
    screen: Screen
    closes: int = 1  # screens from the top of the stack: 2 for a menu and what it is over


@dataclass(frozen=True)
class Home:
    """Back to the first screen, and from there perhaps on to another."""

    then: Screen | None = None


@dataclass(frozen=True)
class Quit:
    pass


@dataclass(frozen=True)
class Wake:
    """Answers a Tick: send another within this time. A screen that does not ask is left idle."""

    seconds: float
    redraw: bool = True


Transition = Push | Pop | Replace | Home | Quit | Wake


@dataclass(frozen=True)
class Onward:
    """A battle that another leads on to."""

    title: str  # as it follows "on to"
    screen: Callable[[], Screen]
    key: str = ""  # in a menu


def typed_key(char: str) -> Key:
    return Key("space" if char == " " else char)
