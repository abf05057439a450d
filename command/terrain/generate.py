"""Seeded battlefields of each kind, repaired until they meet a battle's needs."""

from functools import cache

from command.base.errors import InputError, suggest
from command.rules.rules import Rules, load_rules
from command.terrain.glyphs import check_size
from command.terrain.ground import Ground
from command.terrain.making.kinds import RECIPES
from command.terrain.making.land import Land
from command.terrain.making.repair import repair
from command.terrain.needs import Box, Needs

__all__ = ["KINDS", "SMALLEST_SIDE", "Box", "Needs", "generate"]

KINDS = ("plain", *RECIPES)
SMALLEST_SIDE = 48  # of every kind but plain: a castle needs that much

_NO_NEEDS = Needs()
_shipped_rules = cache(load_rules)


def generate(
    kind: str,
    width: int,
    height: int,
    seed: int,
    needs: Needs = _NO_NEEDS,
    rules: Rules | None = None,
) -> Ground:
    """A battlefield made from the kind, size and seed. `needs` changes only what is in the way."""
    name = kind.strip().casefold()
    if name not in KINDS:
        raise InputError(f"there is no kind of map called '{kind}'", remedy=suggest(name, KINDS))
    check_size(width, height)
    least = 1 if name == "plain" else SMALLEST_SIDE
    if min(width, height) < least:
        cause = f"{width} × {height} m is too small for a '{name}' map"
        raise InputError(cause, remedy=f"Make each side at least {least} m.")
    if name == "plain":
        return Ground.plain(width, height)
    land = Land(width, height, [seed % 2**64, *name.encode()], rules or _shipped_rules())
    RECIPES[name](land)
    repair(land, needs)
    return land.finished()
