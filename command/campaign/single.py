"""Any of the campaign's battles alone, with the sort of army that might have come that far."""

import numpy as np

from command.campaign.army.lieutenants import fill_posts
from command.campaign.army.recruiting import as_people, vary_courage
from command.campaign.army.roster import Roster
from command.campaign.army.traits import MASTERY
from command.campaign.campaign import Campaign
from command.campaign.captains import new_captain
from command.campaign.scale import heads
from command.campaign.staging.battle_types import battle_type
from command.campaign.staging.battlefield import make_battlefield
from command.campaign.staging.deployment import Deployment
from command.campaign.staging.enemy import USUAL_DIFFICULTY, strength
from command.campaign.story import data, tell
from command.campaign.worldmap import CASTLE, LAST_STAGE, OPENING
from command.rules.rules import Rules
from command.scenario.setup import Setup
from command.scenario.veterans import of_kind


def single_battle(
    name: str,
    seed: int = 0,
    difficulty: int = USUAL_DIFFICULTY,
    overrides: dict[str, object] | None = None,
    auto: bool = False,
) -> Setup:
    """The Setup of one battle alone. `name` is a key of `battle_types()`."""
    deployment, words = single_deployment(name, seed, difficulty, overrides)
    return deployment.setup(battle_type(name).title, words, auto)


def single_deployment(
    name: str, seed: int, difficulty: int, overrides: dict[str, object] | None = None
) -> tuple[Deployment, str]:
    """The army on its ground, still to be arranged, and the battle's introduction."""
    kind, campaign = battle_type(name), Campaign.begin(seed, difficulty, overrides)
    rules, usual = campaign.rules, data("armies")["single"]
    stage = {OPENING: 0, CASTLE: LAST_STAGE}.get(name, usual["stage"])
    roster = campaign.roster if stage == 0 else _seasoned_army(stage, seed, rules)
    sites = {site.stage: site.name for site in campaign.world.sites}
    captain, places = new_captain(seed, stage), {"place": sites[stage], "castle": sites[LAST_STAGE]}
    words = tell(kind.introduction, seed, captain=captain.title, **places)
    power = strength(kind, stage, difficulty, usual["depth"], rules)
    return Deployment(make_battlefield(kind, power, captain, seed, rules), roster), words


def _seasoned_army(stage: int, seed: int, rules: Rules) -> Roster:
    """An army as skilled and as brave as if it had won every battle so far."""
    groups = data("armies")["single"]["late" if stage == LAST_STAGE else "middle"]
    parts, table = [], rules.aftermath
    for index, group in enumerate(groups):
        part = as_people(of_kind(group["troops"], heads(group["count"], rules), rules))
        part["group"] = index
        part["melee"] = part["missile"] = 0
        part["missile" if part["arrows"].any() else "melee"] = min(MASTERY, stage * table.lesson)
        parts.append(part)
    people = np.concatenate(parts)
    courage = rules.troops["peasant"].courage_share + stage * table.won_courage / 1000
    people["courage"] = round(1000 * min(courage, table.most_courage_share))
    vary_courage(people, rules, seed, "single")
    roster = Roster(rules, people, tuple(group["name"] for group in groups))
    return fill_posts(roster, seed, "the battle")[0]
