"""Writes scenario text for the experiments, starts it, and reads positions from it."""

import json
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks.figures.overrides import with_overrides
from command import Battle
from command.scenario.files.loading import parse_scenario
from command.scenario.setup import Setup

Table = dict[str, Any]
Men = NDArray[np.void]
Point = tuple[int, int]

ROUTING, DEAD = 2, 5
NO_MORALE = {"morale": {"enabled": False}}
_STEPS = np.array([(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)])


def group(name: str, troops: str, count: int, at: Point, facing: str, depth: int) -> Table:
    return {
        "name": name,
        "troops": troops,
        "count": count,
        "at": at,
        "facing": facing,
        "depth": depth,
    }


def side(name: str, commander: Point, *groups: Table) -> Table:
    return {"name": name, "general": "script", "commander": commander, "group": groups}


def stage(
    seed: int,
    ground: Point | NDArray[np.str_] | Path,
    *sides: Table,
    rules: Table | None = None,
    duration: int = 900,
) -> Battle:
    """`ground` is the size of a plain, a grid of glyphs, or a map file."""
    document = {"duration": duration, "rules": rules or {}, "side": sides}
    if isinstance(ground, tuple):
        return start(document | {"map": {"width": ground[0], "height": ground[1]}}, seed)
    if isinstance(ground, Path):
        return start(document | {"map": {"file": ground.name}}, seed, ground.parent)
    return start_on(document, seed, "\n".join(map("".join, ground)))


def set_up(document: Table, seed: int, folder: Path | None = None) -> Setup:
    document = document | {"rules": with_overrides(document.get("rules", {}))}
    text = "".join(f"{key} = {_toml(value)}\n" for key, value in document.items())
    return parse_scenario(text, folder, seed)


def start(document: Table, seed: int, folder: Path | None = None) -> Battle:
    return Battle(set_up(document, seed, folder))


def start_on(document: Table, seed: int, drawing: str) -> Battle:
    """Starts a scenario on the text map `drawing`, in place of its own."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "drawn.txt").write_text(drawing, "ascii")
        ground = document.get("map", {}) | {"file": "drawn.txt"}
        return start(document | {"map": ground}, seed, Path(folder))


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {_toml(item)}' for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value)


def grass(width: int, height: int) -> NDArray[np.str_]:
    return np.full((height, width), ".")


def moments(battle: Battle, seconds: float, step: float = 1.0) -> Iterator[float]:
    """Runs on in steps, and yields the seconds gone after each."""
    began = battle.time
    while not battle.over and battle.time - began < seconds - step / 2:
        battle.advance(step)
        yield round(battle.time - began, 1)


def time_until(
    battle: Battle, holds: Callable[[], Any], seconds: float, step: float = 1.0
) -> float | None:
    return next((gone for gone in moments(battle, seconds, step) if holds()), None)


def fight_out(battle: Battle) -> Table:
    battle.advance(battle.setup.duration)
    return battle.outcome()


def on_field(battle: Battle, side: int | None = None, groups: Sequence[int] = ()) -> Men:
    """The living soldiers who are on the field, without commanders and their staff."""
    men = battle.soldiers()
    chosen = (men["state"] <= ROUTING) & (men["group"] >= 0)
    if side is not None:
        chosen &= men["side"] == side
    if groups:
        chosen &= np.isin(men["group"], groups)
    return men[chosen]


def places(men: Men) -> NDArray[np.float64]:
    return np.stack([men["x"], men["y"]], axis=1).astype(float)


def faces(men: Men, offsets: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Whether each man faces the compass point nearest to his offset, or one next to it."""
    ahead = _STEPS[men["facing"]]
    lengths = np.hypot(*ahead.T) * np.hypot(*offsets.T)
    return (ahead * offsets).sum(axis=1) >= lengths * np.cos(np.radians(67.5))
