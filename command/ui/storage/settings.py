"""The player's options, kept in the user's config folder."""

import json
from dataclasses import dataclass, field, fields
from pathlib import Path

import platformdirs

from command.base.errors import InputError
from command.base.textfile import read_text
from command.ui.keymap import Keymap

_FORMAT = 1
_MOST_BYTES = 100_000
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

    def pauses_on(self, kind: str) -> bool:
        return bool(getattr(self, f"pause_on_{kind}", False))

    def cycle(self, name: str) -> None:
        choices = CHOICES.get(name, (False, True))
        setattr(self, name, choices[(choices.index(getattr(self, name)) + 1) % len(choices)])

    def save(self) -> None:
        """Writes a draft and moves it over the old file, so that a full disk loses nothing."""
        path = settings_path().resolve()
        draft = path.with_suffix(".new")
        stored = {"format": _FORMAT, **vars(self), "keys": self.keys.changes}
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_text(json.dumps(stored, indent=2) + "\n", "utf-8")
            draft.replace(path)
        except OSError as error:
            cause = f"the options cannot be written ({error.strerror})"
            raise InputError(cause, str(path), "The change lasts until you quit.") from None


def settings_path() -> Path:
    return platformdirs.user_config_path("command-battle", appauthor=False) / "settings.json"


def load_settings() -> Settings:
    """Reads the options. Any that is missing or unusable keeps its default, and is no error."""
    settings = Settings()
    try:
        stored = dict(json.loads(read_text(settings_path(), _MOST_BYTES)))
    except (ValueError, TypeError, RecursionError):
        return settings
    for option in fields(settings):
        value = stored.get(option.name)
        if type(value) is option.type and value in CHOICES.get(option.name, (False, True)):
            setattr(settings, option.name, value)
    if isinstance(won := stored.get("puzzles_won"), list):
        settings.puzzles_won = [name for name in won if isinstance(name, str)]
    if isinstance(stored.get("keys"), dict):
        settings.keys = Keymap(stored["keys"])
    return settings
