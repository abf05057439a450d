"""Loads the campaign's rules, and scales head counts and lengths by them."""

from collections.abc import Mapping
from typing import Any

from command.base.errors import InputError
from command.campaign.story import data
from command.rules.rules import Rules, load_rules

LEAST_SCALE = 0.05
PEOPLE = (1000, 12_000)  # the fewest and the most that the fields are laid out for


def campaign_rules(overrides: Mapping[str, Any] | None = None) -> Rules:
    """The shipped rules and the campaign's own kinds of troops, with overrides."""
    tables = dict(overrides or {})
    if isinstance(troops := tables.get("troops", {}), Mapping):
        own = data("armies")["troops"]
        tables["troops"] = own | {
            name: own.get(name, {}) | entry if isinstance(entry, dict) else entry
            for name, entry in troops.items()
        }
    rules = load_rules(tables)
    if rules.campaign.scale_share < LEAST_SCALE:
        remedy = f"Give a number from {LEAST_SCALE} to 1."
        raise InputError("that is too small an army", "campaign.scale_share", remedy)
    if not PEOPLE[0] <= rules.campaign.people <= PEOPLE[1]:
        remedy = f"Give a number from {PEOPLE[0]:,} to {PEOPLE[1]:,}."
        raise InputError("the fields are not laid out for that many", "campaign.people", remedy)
    check_enemy(rules)
    return rules


def check_enemy(rules: Rules) -> None:
    for key, value in rules.tables["enemy"].items():
        if value == []:
            raise InputError("the list is empty", f"enemy.{key}", "Give at least one number.")


def heads(count: float, rules: Rules) -> int:
    """A full-size count of people or things, at the campaign's scale. Some never become none."""
    return max(1, round(count * rules.campaign.scale_share)) if count else 0


def lengths(rules: Rules) -> float:
    """What distances and times are multiplied by."""
    return round(float(rules.campaign.scale_share ** (1 / 3)), 3)
