"""The player's options, kept in the user's config folder."""

import json
import os
import unicodedata
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

import platformdirs

from command.base.atomic import replacing
from command.base.errors import InputError, suggest
from command.base.textfile import read_text
from command.ui.keymap import ACTIONS, Keymap, can_bind

_FORMAT = 1
_MOST_BYTES = 100_000
_KEPT = "Mend it or delete it. Until then it is left as it is, and changes last until you quit."
CHOICES: dict[str, tuple[str | int, ...]] = {
    "colours": ("auto", "truecolour", "256", "16", "none"),
    "font_scale": (0, 1, 2, 3, 4),
}


@dataclass
class Settings:
    pause_on_contact: bool = False
    pause_on_report: bool = False
    pause_on_rout: bool = False
    pause_on_danger: bool = True
    less_motion: bool = False
    colour_blind: bool = False
    ascii_only: bool = False
    colours: str = "auto"
    font_scale: int = 0  # 0 suits it to the display
    tutorial_done: bool = False
    puzzles_won: list[str] = field(default_factory=list)  # by the names of their scenarios
    keys: Keymap = field(default_factory=Keymap)

    def __post_init__(self) -> None:
        self.problems: list[InputError] = []  # with the file, for the game to show
        self._as_stored: dict[str, Any] = {}

    def read(self) -> None:
        """Takes the options from the file. Any that is missing or unusable stays as it is."""
        try:
            for name, value in _read_file().items():
                self._take(name, value)
        except InputError as error:
            self.problems.append(error)
        self._as_stored = self._plain()

    def pauses_on(self, kind: str) -> bool:
        return bool(getattr(self, f"pause_on_{kind}", False))

    def cycle(self, name: str) -> None:
        choices = CHOICES.get(name, (False, True))
        setattr(self, name, choices[(choices.index(getattr(self, name)) + 1) % len(choices)])

    def save(self) -> None:
        """Writes what has changed into the file as it now is, and so loses no edit by hand."""
        path, plain = settings_path(), self._plain()
        changed = {name: new for name, new in plain.items() if self._as_stored.get(name) != new}
        stored = {"format": _FORMAT} | plain | _read_file() | changed
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(f"{json.dumps(stored, indent=2)}\n".encode())
        except OSError as error:
            cause = f"the options cannot be written ({error.strerror})"
            raise InputError(cause, str(path), "The change lasts until you quit.") from None
        self._as_stored = plain

    def _plain(self) -> dict[str, Any]:
        options = {option.name: getattr(self, option.name) for option in fields(self)}
        return options | {"puzzles_won": self.puzzles_won[:], "keys": self.keys.changes}

    def _take(self, name: str, value: Any) -> None:
        usual = self._plain()
        if name not in usual:
            self._pass_over(f"there is no option {name!r:.60}", suggest(name, usual))
        elif name == "puzzles_won":
            names = value if isinstance(value, list) else []
            self.puzzles_won = [each for each in names if isinstance(each, str)]
            if self.puzzles_won != value:
                self._pass_over("puzzles_won is not a list of names", 'Give ["puzzle-1"], say.')
        elif name == "keys":
            self._take_keys(value)
        else:
            choices = CHOICES.get(name, (False, True))
            if value in choices and isinstance(value, bool) == isinstance(usual[name], bool):
                setattr(self, name, choices[choices.index(value)])
            else:
                remedy = f"Choose from: {', '.join(map(json.dumps, choices))}."
                self._pass_over(f"{name} cannot be {json.dumps(value):.60}", remedy)

    def _take_keys(self, keys: Any) -> None:
        if not isinstance(keys, dict):
            self._pass_over("keys is not a table", 'Give {"rally": "y"}, say.')
            return
        self.keys = Keymap(keys)
        for action, key in keys.items():
            if action not in ACTIONS:
                self._pass_over(f"keys has no action {action!r:.60}", suggest(action, ACTIONS))
            elif not (isinstance(key, str) and can_bind(key)):
                self._pass_over(f"keys.{action} cannot be {key!r:.60}", "Set it in Options.")

    def _pass_over(self, cause: str, remedy: str) -> None:
        self.problems.append(InputError(cause, str(settings_path()), remedy))


def settings_path() -> Path:
    return platformdirs.user_config_path("command-battle", appauthor=False) / "settings.json"


def load_settings() -> Settings:
    settings = Settings()
    settings.read()
    return settings


def _read_file() -> dict[str, Any]:
    """The options in it. Raises InputError if it cannot be read at all."""
    path = settings_path()
    text = read_text(path, _MOST_BYTES) if os.path.exists(path) else ""  # noqa: PTH110
    try:
        stored = json.loads(unicodedata.normalize("NFC", text)) if text.strip() else {}
    except json.JSONDecodeError as error:
        raise _misspelt(error).at(str(path)) from None
    except (ValueError, RecursionError):
        stored = None
    if not isinstance(stored, dict):
        raise InputError("it does not hold options in braces", str(path), _KEPT)
    if isinstance(found := stored.pop("format", None), int) and found > _FORMAT:
        cause = f"this game reads options in format {_FORMAT}, not {found!r:.20}"
        raise InputError(cause, str(path), "Upgrade the game. The file is left as it is.")
    return stored


def _misspelt(error: json.JSONDecodeError) -> InputError:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if before.endswith(",") and after.startswith(("}", "]")):
        line = before.count("\n") + 1
        return InputError("JSON allows no comma after the last item", f"line {line}", _KEPT)
    cause = f"this is not JSON ({error.msg.removesuffix(' at')})"
    return InputError(cause, f"line {error.lineno}, column {error.colno}", _KEPT)
