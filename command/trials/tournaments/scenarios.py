"""Writes the scenario for one battle of a tournament: two like armies on a generated field."""

import json
import math
import random
from dataclasses import dataclass, field

from command.trials.workers.user_generals import UserClass

SIDES = ("blue", "red")
SCRIPTS = ("charge", "hold")
DURATION = 900
_FOOT = ("spearman", "spearman", "swordsman", "axeman", "peasant")
_RANKS = 8


@dataclass(frozen=True)
class Contender:
    """A level of general ("1" to "5"), a script, a behaviour for every group, or a class."""

    name: str
    share: float = 1.0  # of the other side's men
    without: tuple[str, ...] = ()  # skills and phases taken from a general, to measure their worth
    user_class: UserClass | None = None

    @property
    def level(self) -> int | None:
        return int(self.name) if self.name in ("1", "2", "3", "4", "5") else None

    @property
    def is_scripted(self) -> bool:
        return not self.level and not self.user_class

    def __str__(self) -> str:
        return f"level {self.name}" if self.level else self.name


@dataclass(frozen=True)
class Match:
    contenders: tuple[Contender, Contender]
    ground: str  # a kind of map
    seed: int  # gives the map, the army and the battle
    swapped: bool  # the first contender takes red
    soldiers: int = 2000
    behaviours: dict[str, str] = field(default_factory=dict)

    @property
    def by_side(self) -> dict[str, Contender]:
        return dict(zip(SIDES, self.contenders[:: -1 if self.swapped else 1], strict=True))


def scenario_text(match: Match) -> str:
    scale = max(1.0, math.sqrt(match.soldiers / 2000))
    width, height = round(560 * scale), round(448 * scale)
    lines = ["format = 1", f"seed = {match.seed}", f"duration = {DURATION}"]
    lines += ["[map]", f'generate = "{match.ground}"', f"width = {width}", f"height = {height}"]
    if match.behaviours:
        pairs = match.behaviours.items()
        lines += ["[behaviours]", *(f"{_quoted(key)} = {_quoted(text)}" for key, text in pairs)]
    army = mixed_army(match.seed, match.soldiers)
    for index, (side, contender) in enumerate(match.by_side.items()):
        x, enemy_x = (width // 2 + sign * 150 for sign in ((-1, 1), (1, -1))[index])
        lines += ["[[side]]", f'name = "{side}"']
        lines += [f'general = "{"ai" if contender.level else "script"}"']
        lines += [f"level = {contender.level}"] if contender.level else []
        lines += _groups(army, contender, (x, height // 2), enemy_x > x, round(_RANKS * scale))
        if contender.is_scripted:
            say = f"all: {contender.name if contender.name in SCRIPTS else 'charge'}"
            lines += ["[[order]]", "at = 1", f'side = "{side}"', f'say = "{say}"']
    return "\n".join(lines) + "\n"


def mixed_army(seed: int, soldiers: int) -> list[tuple[str, str, int]]:
    """Name, troops and count of each group: horse, foot and horse in line, then archers."""
    dice = random.Random(seed)
    archers = round(soldiers * dice.uniform(0.12, 0.22))
    horse = round(soldiers * dice.uniform(0.06, 0.12))
    weights = [dice.uniform(1, 1.5) for _ in range(dice.choice((3, 4, 4, 5)))]
    each = (soldiers - archers - horse) / sum(weights)
    line = [(f"foot{i + 1}", dice.choice(_FOOT), round(w * each)) for i, w in enumerate(weights)]
    wings = dice.choice(((0,), (99,), (0, 99), (0, 99)))
    for number, place in enumerate(wings, 1):
        troops = dice.choice(("horseman", "horseman", "knight"))
        line.insert(place, (f"horse{number}", troops, horse // len(wings)))
    return [*line, ("bows", "archer", archers)]


def _groups(
    army: list[tuple[str, str, int]],
    contender: Contender,
    at: tuple[int, int],
    eastward: bool,
    ranks: int,
) -> list[str]:
    counts = [max(1, round(count * contender.share)) for _, _, count in army]
    sizes = [2 if name.startswith("horse") else 1 for name, _, _ in army]
    depths = [min(count, ranks // size) for count, size in zip(counts, sizes, strict=True)]
    widths = [-(-c // d) * s + 4 for c, d, s in zip(counts, depths, sizes, strict=True)]
    edge = at[1] - sum(widths[:-1]) // 2
    lines = []
    for (name, troops, _), count, depth, width in zip(army, counts, depths, widths, strict=True):
        x, y = at[0], edge + width // 2
        edge += width
        if name == "bows":
            x, y = at[0] + (ranks + 10) * (-1 if eastward else 1), at[1]
        lines += ["[[side.group]]", f'name = "{name}"', f'troops = "{troops}"', f"count = {count}"]
        lines += [f"at = [{x}, {y}]", f"depth = {depth}"]
        lines += [f'facing = "{"east" if eastward else "west"}"']
        if contender.is_scripted and contender.name not in SCRIPTS:
            lines += [f"behaviour = {_quoted(contender.name)}", "initiative = true"]
    return lines


def _quoted(text: str) -> str:
    """Text as a TOML string. JSON's are the same, but for one control character."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
