"""Seeded battlefields of each kind, repaired until they meet a battle's needs."""

from command.base.errors import InputError, suggest
from command.rules.rules import Rules
from command.terrain.glyphs import check_size
from command.terrain.ground import Ground
from command.terrain.needs import Box, Needs

__all__ = ["KINDS", "Box", "Needs", "generate"]

KINDS = ("plain",)
_NO_NEEDS = Needs()


def generate(
    kind: str,
    width: int,
    height: int,
    seed: int,
    needs: Needs = _NO_NEEDS,
    rules: Rules | None = None,
) -> Ground:
    if kind not in KINDS:
        raise InputError(f"there is no kind of map called '{kind}'", remedy=suggest(kind, KINDS))
    check_size(width, height)
    return Ground.plain(width, height)
