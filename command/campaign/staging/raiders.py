"""Raiders on the march: what they bring to each battle, and what they cost or pay after it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from command.campaign.scale import lengths
from command.campaign.staging.battlefield import ENEMY, OWN, Battlefield, box_middle, point_on
from command.campaign.staging.enemy import DIFFICULTIES
from command.campaign.staging.features import with_place
from command.campaign.story import data
from command.campaign.worldmap import Spoils
from command.knowledge.view import RAIDERS
from command.rules.rules import Rules
from command.scenario.deployment import Field
from command.scenario.raiders.sites import Surveyor
from command.scenario.setup import MOST_RAIDER_SCALE, PlaceSetup, RaiderSetup, Setup


@dataclass(frozen=True)
class Raids:
    """What raiders did in one battle."""

    came: int = 0
    killed: int = 0
    tally: int = 0  # the player's kills, towards drawing the warlord out
    spoils_share: float = 0.0  # of what the winner gathers, which they had first
    baggage_share: float = 0.0  # of the player's spare gear and arrows, which they carried off
    ransom: dict[str, int] = field(default_factory=dict)
    found_cache: bool = False
    story: tuple[str, ...] = ()  # sentences


def activity_at(difficulty: int, stage: int, rules: Rules) -> float:
    """There is none at the opening, or from `stop_stage` on."""
    activity: float = rules.raiders.activity_by_difficulty_times[DIFFICULTIES.index(difficulty)]
    return activity * (0 < stage < rules.raiders.stop_stage)


def with_raiders(setup: Setup, site: Battlefield, difficulty: int, stage: int, tally: int) -> Setup:
    rules = setup.rules
    if not site.places:
        return setup
    # By the army that set out: what is left of it never changes what it meets.
    people = rules.campaign.scale_share * rules.campaign.people
    scale = min(people / max(1, rules.raiders.full_army), MOST_RAIDER_SCALE)
    activity = activity_at(difficulty, stage, rules)
    raiders = RaiderSetup(activity, site.places, scale, (tally,), lengths(rules), stage)
    return replace(setup, raiders=raiders)


def with_places(battlefield: Battlefield, spoils: Spoils, rules: Rules) -> Battlefield:
    """The field with what raiders come for built on it."""
    places, ground = _places(battlefield, spoils, rules), battlefield.ground
    field = Field(ground, rules)
    for group in battlefield.enemy.groups:
        field.place_group(ENEMY, group)
    field.place_commander(ENEMY, battlefield.enemy.commander)
    for place in places:
        ground = with_place(ground, place, field.free(), battlefield.seed)
    return replace(battlefield, ground=ground, places=places)


def _places(battlefield: Battlefield, spoils: Spoils, rules: Rules) -> tuple[PlaceSetup, ...]:
    """They are sited by the player's zone and not his army, so that he can deploy round them."""
    ground, (left, top, right, bottom) = battlefield.ground, battlefield.zone
    middle, enemy = box_middle(battlefield.zone), battlefield.enemy
    anywhere = [(x, y) for x in (left, right) for y in (top, middle[1], bottom)]
    groups = tuple(replace(enemy.groups[0], at=at) for at in anywhere)
    own = replace(enemy, name=OWN, commander=middle, groups=groups)
    surveyor = Surveyor(ground, (own, enemy), rules, battlefield.seed, lengths(rules))
    surveyor.add("baggage", surveyor.open_near((left, middle[1]), own), OWN)
    for feature in battlefield.kind.feature:
        if feature.kind == "camp":
            at = point_on(feature.at, (ground.width, ground.height))
            surveyor.add("camp", surveyor.open_near(at, own), ENEMY)
    surveyor.add_baggage()
    surveyor.add_settlements()
    if spoils.kind in ("cache", "stable"):
        surveyor.add_cache(own, spoils.kind)
    return tuple(surveyor.places)


def raids_in(setup: Setup, outcome: Mapping[str, Any], won: bool) -> Raids:
    if setup.raiders is None:
        return Raids()
    raiders, words = outcome["sides"][RAIDERS], data("story")["raiders"]
    costs: dict[str, float] = defaultdict(float)
    for place in setup.raiders.places:
        now = raiders["places"][place.name]
        # The winner takes back what is left of a place that they still hold.
        if lost := 1 if now["state"] == "held" and not won else now["plundered"]:
            what = "own_baggage" if (place.kind, place.side) == ("baggage", OWN) else place.kind
            costs[what] += lost * getattr(setup.rules.places, f"{what}_share")
    story = [words[what] for what in costs]
    baggage = costs.pop("own_baggage", 0.0)
    spoils = min(1.0, sum(costs.values())) if won else 0.0
    if spoils:
        story.append(words["cost"].format(share=f"{max(spoils, 0.01):.0%}"))
    own, warlord = raiders["against"][OWN], raiders["warlord"]
    ransom = {name: count for name, count in own["ransom"].items() if count}
    if warlord["visits"]:
        end = {"ransomed": "lost", "at large": "escaped"}.get(warlord["state"], warlord["state"])
        story.append(words[f"warlord_{'ransomed' if ransom else end}"])
    return Raids(
        came=raiders["start"],
        killed=raiders["killed"],
        tally=own["tally"],
        spoils_share=spoils,
        baggage_share=baggage,
        ransom=ransom,
        found_cache=any(now["state"] == "found" for now in raiders["places"].values()),
        story=tuple(story),
    )
