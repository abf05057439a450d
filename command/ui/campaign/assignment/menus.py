"""The menus beside the assignment screen: lieutenants' posts, and standing rules."""

from collections.abc import Callable
from functools import partial

from command.base.words import capital
from command.campaign.army.roster import Lieutenant, Roster
from command.campaign.army.traits import describe
from command.campaign.campaign import Campaign
from command.ui.dialogs.menu import Item, Menu
from command.ui.screen import Pop, Push, Screen, Transition

Change = Callable[[Roster, tuple[str, ...]], None]  # to this roster and these standing rules
_NO_RULES = (
    "A standing rule is an assignment that is made again after every battle. Make one, and press "
    "k to keep it."
)


def lieutenants_menu(campaign: Campaign, change: Change, under: Screen) -> Menu:
    def post(name: str, group: str | None) -> Transition:
        change(campaign.roster.post(name, group), campaign.standing)
        return Pop()

    def posts(officer: Lieutenant) -> Transition:
        roster, about, items = campaign.roster, _about(officer), []
        for number, (group, count) in enumerate(roster.head_counts().items(), 1):
            key, label = str(number) * (number < 10), f"{capital(group)}, {count:,}"
            leader = now.name if (now := roster.lieutenant_of(group)) else "no leader"
            items.append(Item(key, label, partial(post, officer.name, group), about, leader))
        items.append(Item("0", "No post", partial(post, officer.name, None), about))
        return Push(Menu(f"Post {officer.name} to", lambda: items, under))

    def item(each: Lieutenant) -> Item:
        label = f"{each.name:<20}{', '.join(each.traits)}"
        return Item("", label, partial(posts, each), _about(each), capital(each.group or "no post"))

    def officers() -> list[Item]:
        nobody = Item("", "None is left", Pop, "New ones will rise from the ranks on the march.")
        return [*map(item, campaign.roster.lieutenants)] or [nobody]

    return Menu("Lieutenants", officers, under)


def rules_menu(campaign: Campaign, change: Change, under: Screen) -> Menu:
    def drop(index: int) -> str:
        change(campaign.roster, campaign.standing[:index] + campaign.standing[index + 1 :])
        return "Dropped. Undo brings it back."

    def rules() -> list[Item]:
        return [
            Item("", rule, partial(drop, index), f'"{rule}". Press Enter to drop it.')
            for index, rule in enumerate(campaign.standing)
        ] or [Item("", "None yet", Pop, _NO_RULES)]

    return Menu("Standing rules, in the order they are applied", rules, under)


def _about(officer: Lieutenant) -> str:
    traits = [f"{trait.capitalize()}: {describe(trait)}." for trait in officer.traits]
    return " ".join([*traits, *officer.history[:1], *officer.history[1:][-4:]])
