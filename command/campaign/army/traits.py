"""What a lieutenant's traits do. The amounts are in the rules, under [traits]."""

import numpy as np
from numpy.typing import NDArray

from command.campaign.army.roster import Lieutenant
from command.campaign.story import data
from command.rules.lint import TOP_SKILL
from command.rules.rules import Rules
from command.scenario.veterans import LEVEL

MOST_TRAITS = 3
MASTERY = TOP_SKILL * LEVEL


def trait_names() -> list[str]:
    return list(data("story")["traits"])


def describe(trait: str) -> str:
    """What it does, in a few words."""
    return str(data("story")["traits"][trait])


def has(lieutenant: Lieutenant | None, trait: str) -> bool:
    return lieutenant is not None and trait in lieutenant.traits


def as_led_by(
    people: NDArray[np.void], lieutenant: Lieutenant | None, rules: Rules
) -> NDArray[np.void]:
    """A copy of the people with their lieutenant's traits applied, for one battle only."""
    led, table = people.copy(), rules.traits
    hothead = table.hothead * has(lieutenant, "hothead")
    for name, change, most in (
        ("courage", table.stalwart * has(lieutenant, "stalwart") - hothead, 1000),
        ("melee", table.drillmaster * has(lieutenant, "drillmaster") + hothead, MASTERY),
        ("missile", table.fletcher * has(lieutenant, "fletcher"), MASTERY),
    ):
        led[name] = np.clip(people[name].astype(int) + change, 0, most)
    return led
