"""What can be learned of a site before marching on it. Inside your border, people talk."""

from collections.abc import Mapping
from dataclasses import dataclass

from command.base.words import plural
from command.campaign.worldmap.world import Site, Spoils, World

# Each kind of map, from afar and as those who live there tell it.
_GROUNDS = {
    "fields": ("Open country", "Open fields and hedges"),
    "plain": ("Open country", "Flat grass, with no cover"),
    "hills": ("High ground", "Bare hills with long slopes"),
    "forest": ("Wooded country", "Thick woods, short of sight"),
    "river": ("By a river", "A deep river, few crossings"),
    "marsh": ("Low country", "Mud, reeds and open water"),
    "pass": ("High ground", "A narrow way between crags"),
    "village": ("Settled country", "Houses and narrow streets"),
    "castle": ("Walls", "Stone walls and a barred gate"),
}
_RUMOURS = {
    "none": "No word of spoils",
    "stragglers": "Talk of people in hiding",
    "cache": "Talk of arms",
    "stable": "Talk of horses",
}
_DEEP, _CONTESTED = 0.6, 0.2


@dataclass(frozen=True)
class Hint:
    land: str  # whose it is
    ground: str
    enemy: str
    spoils: str
    title: str = ""  # of the battle that seems to be waiting
    task: str = ""


def hint(
    world: World, site: Site, forces: Mapping[str, int] | None = None, scale: float = 1.0
) -> Hint:
    """What the player is told of a site.

    `forces` counts the enemy there by kind, in the plural. `scale` is that of the head count.
    """
    kind = "castle" if site.role == "castle" else world.types.get(site.type) or site.ground
    ground = _GROUNDS.get(kind, _GROUNDS["fields"])[site.inside]
    spoils = describe_spoils(site.spoils, scale) if site.inside else _RUMOURS[site.spoils.kind]
    return Hint(_land(site), ground, _enemy(world, site, forces or {}), spoils)


def describe_spoils(spoils: Spoils, scale: float = 1.0) -> str:
    found = {"stragglers": spoils.people} if spoils.people else spoils.gear
    parts = [f"{max(1, round(count * scale))} {_several(name)}" for name, count in found.items()]
    return ", ".join(parts) or "No spoils but the dead's"


def _several(name: str) -> str:
    return name if name in ("padded", "mail", "plate") else plural(name)


def _land(site: Site) -> str:
    if site.inside:
        return "Inside your border"
    if site.depth >= _DEEP:
        return "Deep in enemy land"
    return "In enemy land" if site.depth >= _CONTESTED else "On the border"


def _enemy(world: World, site: Site, forces: Mapping[str, int]) -> str:
    kinds = sorted(forces, key=lambda kind: -forces[kind])
    if site.inside and kinds:
        total = sum(forces.values())
        return f"About {round(total, 2 - len(str(total))):,}: {', '.join(kinds[:3])}"
    if site.id in world.hosts:
        body = "A field army"
    else:
        body = "A muster" if site.role == "place" else "A garrison"
    return f"{body}, with {kinds[0]}" if kinds else body
