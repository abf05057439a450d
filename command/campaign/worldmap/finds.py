"""What lies at a site for whoever takes it."""

import numpy as np

from command.base.errors import InputError, suggest
from command.campaign.worldmap.world import LAST_STAGE, Spoils
from command.rules.rules import Rules


def roll_spoils(stage: int, outpost: bool, random: np.random.Generator, rules: Rules) -> Spoils:
    table = rules.finds
    size = random.uniform(2 / 3, 4 / 3) * (table.outpost_times if outpost else 1)
    arms = table.cache_chance + table.stable_chance
    roll = random.random() * (arms if outpost else 1)
    if roll < table.cache_chance:
        kinds = table.late_cache if stage > LAST_STAGE / 2 else table.early_cache
        picked = random.permutation(kinds).tolist()[:2]
        shares = zip(picked, (0.65, 0.35), strict=False)
        return Spoils("cache", gear={name: round(table.cache * size * s) for name, s in shares})
    if roll < arms:
        return Spoils("stable", gear={table.mount: round(table.stable * size)})
    if roll < arms + table.stragglers_chance:
        return Spoils("stragglers", people=round(table.stragglers * size))
    return Spoils()


def check_finds(rules: Rules) -> None:
    gear = [n for n in (*rules.weapons, *rules.armours, *rules.shields) if n != "none"]
    table = rules.finds
    for key, names, known in (
        ("early_cache", table.early_cache, gear),
        ("late_cache", table.late_cache, gear),
        ("mount", [table.mount], list(rules.mounts)),
    ):
        for name in names:
            if name not in known:
                cause = f"nothing is called {name!r}"
                raise InputError(cause, f"finds.{key}", suggest(name, known))
