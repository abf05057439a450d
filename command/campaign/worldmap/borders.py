"""Borders, which flow by the influence blur from strongholds, taken places and armies."""

from dataclasses import replace

import numpy as np

from command.campaign.worldmap.world import COLUMNS, ENEMY, OWN, ROWS, Borders, Cells, Site, World
from command.rules.rules import Rules
from command.rules.units import WHOLE
from command.terrain.influence import Grid, spread


def grid_of(cells: Cells) -> Grid:
    return np.array(cells, np.int64).reshape(ROWS, COLUMNS)


def cells_of(grid: Grid) -> Cells:
    return tuple(grid.ravel().tolist())


def flow(world: World, passes: int, rules: Rules, around: Site | None = None) -> World:
    """Runs the blur for both sides: everywhere, or only as far as it reaches from one site."""
    before = world.borders
    armies = {OWN: (world.here.id,), ENEMY: world.hosts}
    window = _window(around, passes) if around else (slice(None), slice(None))
    felt = {}
    for side, other, cells in ((OWN, ENEMY, before.own), (ENEMY, OWN, before.enemy)):
        sources, decay = _sources(world, side, rules), grid_of(before.decay)
        for camp in armies[side]:
            sources[world.sites[camp].cell] += (
                rules.borders.own_army if side == OWN else rules.borders.enemy_army
            )
        for camp in armies[other]:
            beside = _window(world.sites[camp], 1)
            decay[beside] = decay[beside] * round(rules.borders.wear_share * WHOLE) // WHOLE
        felt[side] = grid_of(cells)
        flowed = spread(sources, decay, rules.influence.threshold, passes, felt[side])
        felt[side][window] = flowed[window]
    owner = owners(felt[OWN], felt[ENEMY], grid_of(before.owner))
    for site in world.sites:  # a place belongs to whoever holds its gate
        if site.taken or site.role != "place":
            owner[site.cell] = OWN if site.taken else ENEMY
    borders = Borders(before.decay, cells_of(felt[OWN]), cells_of(felt[ENEMY]), cells_of(owner))
    sites = tuple(_surveyed(site, felt[OWN], felt[ENEMY], owner) for site in world.sites)
    return replace(world, borders=borders, sites=sites)


def owners(own: Grid, enemy: Grid, before: Grid) -> Grid:
    """The stronger side owns a cell, and a tie keeps the owner."""
    return np.select([own > enemy, enemy > own], [OWN, ENEMY], before)


def is_enveloped(world: World, site: Site, rules: Rules) -> bool:
    ring = grid_of(world.borders.owner)[_window(site, 1)]
    return bool((ring == OWN).sum() >= rules.borders.enveloped_share * (ring.size - 1))


def _sources(world: World, side: int, rules: Rules) -> Grid:
    sources = np.zeros((ROWS, COLUMNS), np.int64)
    for site in world.sites:
        if side == OWN and site.taken:
            sources[site.cell] = rules.borders.taken
        elif side == ENEMY and not site.taken and site.role != "place":
            sources[site.cell] = getattr(rules.borders, site.role)
    return sources


def _window(site: Site, reach: int) -> tuple[slice, slice]:
    rows, columns = (slice(max(0, at - reach), at + reach + 1) for at in site.cell)
    return rows, columns


def _surveyed(site: Site, own: Grid, enemy: Grid, owner: Grid) -> Site:
    ours, theirs = int(own[site.cell]), int(enemy[site.cell])
    inside = bool(owner[site.cell] == OWN)
    depth = 0.0 if inside else max(0, theirs - ours) / max(1, theirs + ours)
    return replace(site, inside=inside, depth=round(depth, 3))
