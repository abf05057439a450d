"""What the player is told of the enemy before a battle. Every figure in it is counted."""

from collections import Counter

from command.base.words import capital
from command.campaign.staging.battlefield import Battlefield
from command.rules.rules import Rules


def roughly(count: int) -> str:
    return f"{round(count, 2 - len(str(count))):,}"


def scouts_report(site: Battlefield, own: int, rules: Rules) -> str:
    if site.kind.ambushed:
        return ""
    kinds: Counter[str] = Counter()
    for group in site.enemy.groups:
        kinds[rules.troops[group.troops].plural] += group.count
    *most, last = (name for name, _ in kinds.most_common())
    arms = f"{', '.join(most)} and {last}" if most else last
    return f"The scouts make them {roughly(kinds.total())}, to your {own:,}. {capital(arms)}."
