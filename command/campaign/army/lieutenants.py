"""Promotes lieutenants, posts them to groups, and records their battles and traits."""

from collections.abc import Collection
from dataclasses import replace

from command.campaign.army.roster import Lieutenant, Roster
from command.campaign.army.traits import MOST_TRAITS, describe, trait_names
from command.campaign.story import data, pick, tell
from command.rules.rules import Rules

_LED = "Led "


def promote(
    taken: Collection[str], seed: int, occasion: str, rules: Rules, first_name: str | None = None
) -> Lieutenant:
    """Someone new from the ranks, with a name that is not taken and one trait."""
    names, whose = data("story")["names"], (seed, occasion, len(taken))
    used = {word for name in taken for word in name.split()}
    firsts = [name for name in rules.staff.names if name not in used] or ["Young"]
    first = first_name or pick(firsts, *whose, "first")
    bynames = [name for name in names["byname"] if name not in used] or names["byname"]
    name = f"{first} {pick(bynames, *whose, 'byname')}"
    name += f" {len(taken) + 1}" if name in taken else ""
    past = tell(pick(names["past"], *whose, "past"), seed)
    return Lieutenant(name, (pick(trait_names(), *whose, "trait"),), (past, occasion))


def fill_posts(roster: Roster, seed: int, place: str) -> tuple[Roster, list[str]]:
    """Gives every group a lieutenant: one who has no post, or else one from its ranks."""
    news = []
    for group in roster.groups:
        if roster.lieutenant_of(group):
            continue
        chosen = next((each for each in roster.lieutenants if each.group is None), None)
        if chosen is None:
            taken = [each.name for each in roster.lieutenants]
            chosen = promote(taken, seed, f"Chosen by {group} before {place}.", roster.rules)
            roster = replace(roster, lieutenants=(*roster.lieutenants, chosen))
        roster = roster.post(chosen.name, group)
        news.append(f"{chosen.name} takes charge of {group}.")
    return roster, news


def after_leading(
    lieutenant: Lieutenant, place: str, losses: float, ran: float, seed: int, rules: Rules
) -> tuple[Lieutenant, str | None]:
    """The lieutenant with a battle added to his history, and news of any new trait."""
    fate = "and they ran" if ran > 0.5 else "and they stood"
    if losses >= 0.01:
        fate += f"; {losses:.0%} were lost"
    history = (*lieutenant.history, f"{_LED}{lieutenant.group} at {place}, {fate}.")
    battles = sum(line.startswith(_LED) for line in history)
    lieutenant = replace(lieutenant, history=history)
    if battles % max(1, rules.traits.battles_a_trait) or len(lieutenant.traits) >= MOST_TRAITS:
        return lieutenant, None
    lacking = [trait for trait in trait_names() if trait not in lieutenant.traits]
    trait = pick(lacking, seed, lieutenant.name, battles)
    news = f"{lieutenant.name} has a new trait, {trait}: {describe(trait)}."
    return replace(lieutenant, traits=(*lieutenant.traits, trait)), news
