"""After an unforeseen error, saves what can be saved and writes a report."""

import platform
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from command.base.errors import printable
from command.ui.app import App
from command.ui.screen import Close
from command.ui.storage.folders import data_folder

_PACKAGES = ("command-battle", "numba", "numpy", "tcod", "prompt_toolkit")


def rescue(app: App, error: Exception) -> list[str]:
    """Has every screen save what it can, and writes a report. Returns what to tell the player."""
    report = _report(app, error)
    before, failures = _stored(), []
    for screen in reversed(app.stack):
        try:
            screen.handle(Close(crashed=True))
        except Exception as failure:  # one broken screen must not cost the others their saves
            failures.append(f"Could not save: {failure}")
    saved = [path for path, changed in _stored().items() if before.get(path) != changed]
    lines = [f"Command has stopped on an error of its own: {type(error).__name__}: {error}"]
    lines += [*failures, *(f"Saved: {path}" for path in saved)]
    if saved:
        lines.append("Choose Resume on the title screen to go on from there.")
    path = _write("\n".join([*map(printable, lines), "", report]))
    return lines + ([f"A report to send with the bug: {path}"] if path else report.splitlines())


def _stored() -> dict[Path, int]:
    """When each file in the data folder last changed."""
    stored = {}
    with suppress(OSError):
        for path in sorted(data_folder().glob("*/*")):
            if not path.stem.endswith(".previous"):
                stored[path] = path.stat().st_mtime_ns
    return stored


def _report(app: App, error: Exception) -> str:
    versions = [f"Python {platform.python_version()} on {sys.platform}"]
    for package in _PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            versions.append(f"{package} {metadata.version(package)}")
    screens = " > ".join(type(screen).__name__ for screen in app.stack)
    lines = [
        ", ".join(versions),
        f"Screens, at {app.console.width}x{app.console.height}: {screens}",
        "",
        *"".join(traceback.format_exception(error)).splitlines(),
        "",
        "The last input:",
        *(f"  {event}" for event in app.recent),
    ]
    return "".join(printable(line) + "\n" for line in lines)


def _write(report: str) -> str | None:
    stamp = time.strftime("crash-%Y%m%d-%H%M%S-")
    for folder in (data_folder() / "reports", None):  # None is the temporary folder
        with suppress(OSError):
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(
                "w", encoding="utf-8", prefix=stamp, suffix=".txt", dir=folder, delete=False
            ) as file:
                file.write(report)
            return file.name
    return None
