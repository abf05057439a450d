"""Makes a world, and moves the army across it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

import numpy as np

from command.base.errors import InputError
from command.campaign.worldmap.borders import cells_of, flow, is_enveloped
from command.campaign.worldmap.country import HILLS, MOUNTAINS, Country, crossed_by, make_country
from command.campaign.worldmap.finds import check_finds, roll_spoils
from command.campaign.worldmap.names import place_names
from command.campaign.worldmap.network import Network, make_network
from command.campaign.worldmap.world import (
    CASTLE,
    COLUMNS,
    LAST_STAGE,
    OPENING,
    ROWS,
    Borders,
    Site,
    Spoils,
    World,
)
from command.rules.rules import Rules
from command.terrain.influence import decay_rates

_SUITED_WEIGHT = 4  # how much likelier a type is where the land suits it
_HOST_LEADS = (2, 4)  # stages ahead of the army at which the enemy's field armies gather


def make_world(seed: int, types: Mapping[str, str], rules: Rules) -> World:
    """A new map. `types` gives each battle's kind of map, so that fords tend to lie on rivers."""
    if len(types) < LAST_STAGE + 1:  # seven fought, and three to choose from
        raise InputError(f"{len(types)} types of battle are too few", remedy="Give at least ten.")
    check_finds(rules)
    random = _random(seed, "sites")
    country, network = make_country(seed, rules), make_network(random)
    decay = decay_rates(
        hills=country.higher_than(HILLS),
        barriers=country.higher_than(MOUNTAINS) | crossed_by(country.rivers),
        roads=crossed_by([network.points[list(road)] for road in network.roads]),
        rules=rules,
    )
    empty = (0,) * (ROWS * COLUMNS)
    sites = _make_sites(country, network, random, rules)
    borders = Borders(cells_of(decay), empty, empty, empty)
    world = World(seed, sites, tuple(network.roads), dict(types), borders)
    return flow(_move_enemy_armies(world), rules.borders.opening_passes, rules)


def choices(world: World) -> list[Site]:
    """Where the next battle may be: the opening alone, two or three, the castle alone, or none."""
    if not world.route:
        return [world.here]
    return [world.sites[way[-1]] for way in world.here.ways]


def way_to(world: World, site: Site) -> list[Site]:
    """The sites from where the army stands to one of its choices, both included."""
    way = next((way for way in world.here.ways if way[-1] == site.id), ())
    return [world.here, *(world.sites[passed] for passed in way)]


def march(world: World, site: Site | int, won: bool, rules: Rules) -> World:
    """The world after the battle at one of its choices."""
    index = site if isinstance(site, int) else site.id
    offered = choices(world)
    if index not in [choice.id for choice in offered]:
        names = " or ".join(choice.name for choice in offered)
        raise InputError("no road leads there from here", remedy=names and f"March on {names}.")
    world = replace(world, route=(*world.route, index))
    if won:
        world = _take(world, index, rules)
    world = flow(_move_enemy_armies(world), rules.borders.march_passes, rules)
    return _deal_types(_surrender_outposts(world, rules))


def _random(seed: int, purpose: str, stage: int = 0) -> np.random.Generator:
    return np.random.default_rng([seed % 2**64, stage, *purpose.encode()])


def _make_sites(
    country: Country, network: Network, random: np.random.Generator, rules: Rules
) -> tuple[Site, ...]:
    roles = [_role(stage, random, rules) for stage in network.stages]
    grounds = [country.ground_at(x, y) for x, y in network.points.tolist()]
    kinds = [r if r in ("fort", "castle") else g for r, g in zip(roles, grounds, strict=True)]
    sites = []
    for index, name in enumerate(place_names(kinds, random)):
        stage, role, (x, y) = network.stages[index], roles[index], network.points[index].tolist()
        spoils = Spoils()
        if stage and stage < LAST_STAGE:
            spoils = roll_spoils(stage, role == "outpost", random, rules)
        fixed = OPENING if stage == 0 else CASTLE if stage == LAST_STAGE else ""
        ways = network.ways[index]
        sites.append(
            Site(index, name, (x, y), stage, role, grounds[index], spoils, fixed, ways=ways)
        )
    return tuple(sites)


def _role(
    stage: int | None, random: np.random.Generator, rules: Rules
) -> Literal["place", "outpost", "fort", "castle"]:
    if stage is None:
        return "fort"
    if stage == LAST_STAGE:
        return "castle"
    return "outpost" if stage and random.random() < rules.borders.outpost_chance else "place"


def _with_site(world: World, site: Site) -> World:
    return replace(world, sites=(*world.sites[: site.id], site, *world.sites[site.id + 1 :]))


def _take(world: World, index: int, rules: Rules) -> World:
    site = replace(world.sites[index], taken=True, enveloped=0)
    return flow(_with_site(world, site), rules.borders.taken_passes, rules, around=site)


def _move_enemy_armies(world: World) -> World:
    """Moves them back before the player's. The nearer waits at a place that he may go next."""
    stage, hosts = len(world.route), []
    random = _random(world.seed, "hosts", stage)
    for lead in _HOST_LEADS:
        wanted = min(stage + lead - _HOST_LEADS[0], LAST_STAGE) if stage else lead
        sites = [site.id for site in world.sites if site.stage == wanted and not site.taken]
        if sites:
            hosts.append(sites[random.integers(len(sites))])
    return replace(world, hosts=tuple(hosts))


def _surrender_outposts(world: World, rules: Rules) -> World:
    """Takes the outposts that have long been surrounded, of those that the army has passed."""
    gave_up = []
    for site in world.sites:
        if site.role != "outpost" or site.taken:
            continue
        marches = site.enveloped + 1 if is_enveloped(world, site, rules) else 0
        world = _with_site(world, replace(world.sites[site.id], enveloped=marches))
        if marches >= rules.borders.enveloped_marches and (site.stage or 0) < len(world.route):
            gave_up.append(site.id)
    for index in gave_up:
        world = _take(world, index, rules)
    return replace(world, gave_up=tuple(gave_up))


def _deal_types(world: World) -> World:
    """Gives each next site a different type, from those that have not been fought."""
    fought = [world.sites[index].type for index in world.route]
    left = [name for name in world.types if name not in fought]
    random = _random(world.seed, "types", len(world.route))
    for site in choices(world):
        if not site.type:
            suited = [world.types[name] == site.ground for name in left]
            weights = np.where(suited, _SUITED_WEIGHT, 1)
            dealt = left.pop(random.choice(len(left), p=weights / weights.sum()))
            world = _with_site(world, replace(site, type=dealt))
    return world
