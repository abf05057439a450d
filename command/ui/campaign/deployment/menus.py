"""The menus by which a group is briefed before a battle. Each item is an order's words."""

from collections.abc import Callable
from functools import partial
from itertools import product

from command.ui.dialogs.menu import Item, Menu
from command.ui.screen import Screen, Transition

_BEHAVIOURS = {
    "auto": "The lieutenant chooses by what his people carry.",
    "line infantry": "Keeps its place in the line, helps its neighbours and takes an open flank.",
    "skirmisher": "Shoots from a distance, and gives way before anyone who comes close.",
    "flanker": "Goes for backs, flanks and unguarded archers.",
    "guard": "Keeps one place, and is never drawn away.",
    "reserve": "Stays fresh behind the line until friends are in trouble.",
    "ambusher": "Waits unseen in the nearest wood, and falls on whoever passes.",
    "scout": "Looks for the enemy, keeps him in sight, and does not fight.",
    "scavenger": "Keeps out of the fighting, and looks for better arms.",
}
_DEEDS = ("charge", "advance east", "hold", "withdraw")
_ABOUT = {
    "": "You shout it as the battle begins. A group beyond your voice may not hear.",
    "on horn ": "They will do it when you sound a plain blast, which carries far.",
}

Brief = Callable[[str], Transition]


def behaviour_menu(group: str, brief: Brief, under: Screen) -> Menu:
    items = [
        Item(str(number), name.capitalize(), partial(brief, f"act as {name}"), about)
        for number, (name, about) in enumerate(_BEHAVIOURS.items(), 1)
    ]
    return Menu(f"{group}: act as", lambda: items, under)


def order_menu(group: str, brief: Brief, under: Screen) -> Menu:
    items = []
    for number, (when, deed) in enumerate(product(_ABOUT, _DEEDS), 1):
        label = f"{'On the horn' if when else 'At once'}, {deed}"
        items.append(Item(str(number), label, partial(brief, when + deed), _ABOUT[when]))
    return Menu(f"{group}: orders", lambda: items, under)
