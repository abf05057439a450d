"""The player's options, kept in the user's config folder."""

import json
from dataclasses import asdict, dataclass, fields
from pathlib import Path

import platformdirs

_FORMAT = 1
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
    ascii_only: bool = False
    colours: str = "auto"
    font_scale: int = 0  # 0 suits it to the display

    def pauses_on(self, kind: str) -> bool:
        return bool(getattr(self, f"pause_on_{kind}", False))

    def cycle(self, name: str) -> None:
        choices = CHOICES.get(name, (False, True))
        setattr(self, name, choices[(choices.index(getattr(self, name)) + 1) % len(choices)])

    def save(self) -> None:
        path = settings_path()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps({"format": _FORMAT, **asdict(self)}, indent=2) + "\n", "utf-8")


def settings_path() -> Path:
    return platformdirs.user_config_path("command-battle", appauthor=False) / "settings.json"


def load_settings() -> Settings:
    """Whatever is missing or unusable keeps its default: options never stop the game starting."""
    settings = Settings()
    try:
        stored = dict(json.loads(settings_path().read_text("utf-8")))
    except (OSError, ValueError, TypeError):
        return settings
    for field in fields(settings):
        value = stored.get(field.name)
        if type(value) is field.type and value in CHOICES.get(field.name, (False, True)):
            setattr(settings, field.name, value)
    return settings
