"""Starting, continuing and loading a campaign, and fighting any of its battles alone."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path

from command.base.words import capital
from command.campaign.campaign import Campaign
from command.campaign.staging.battle_types import BattleType, battle_types
from command.campaign.staging.enemy import USUAL_DIFFICULTY
from command.campaign.storage import saves
from command.campaign.storage.slots import list_slots
from command.ui.campaign.flow import CampaignFlow
from command.ui.campaign.single_battle import single_battle
from command.ui.dialogs.menu import Item, Menu
from command.ui.launch import Launcher
from command.ui.screen import Push, Screen

_SEEDS = 1_000_000
_DIFFICULTIES = (
    ("Fair weather", "The lord is short of men, and his captains are slow."),
    ("A lean year", "Fewer enemies. There is room for some mistakes."),
    ("A hard winter", "As it is meant to be. Most marches end short of the castle."),
    ("Famine", "More enemies, better armed and better led."),
    ("No quarter", "His best generals, with all the men they ask for."),
)


def main_menu(launcher: Launcher, title: Screen) -> Menu:
    def flow(difficulty: int) -> Screen:
        return CampaignFlow(begin(difficulty), launcher).screen()

    def items() -> list[Item]:
        slots = list_slots()
        about = "8,000 farmers, ten battles and no help. Arm them from the dead."
        new = Item("n", "New campaign", partial(_difficulty_menu, "a road", flow, title), about)
        about = "Any of the campaign's battles, with an army that is ready for it."
        alone = Item("b", "One battle alone", lambda: Push(_battles(launcher, title)), about)
        if not slots:
            return [new, alone]
        last = Item("c", "Continue", partial(resume, launcher, slots[0]), _about(slots[0]))
        load = Item("l", "Load", lambda: Push(_slots(launcher, title)), "Any saved campaign.")
        return [last, new, load, alone]

    return Menu("Campaign", items, title)


def begin(difficulty: int) -> Campaign:
    return Campaign.begin(secrets.randbelow(_SEEDS), difficulty)


def _difficulty_menu(what: str, first_screen: Callable[[int], Screen], title: Screen) -> Push:
    def start(difficulty: int) -> Push:
        return Push(first_screen(difficulty))

    items = [
        Item(str(level), name, partial(start, level), about, "usual" * (level == USUAL_DIFFICULTY))
        for level, (name, about) in enumerate(_DIFFICULTIES, 1)
    ]
    return Push(Menu(f"How hard {what}?", lambda: items, title, row=USUAL_DIFFICULTY - 1))


def _slots(launcher: Launcher, title: Screen) -> Menu:
    paths = sorted(list_slots(previous=True), key=lambda path: path.stem.endswith(".previous"))
    names = {path: path.stem.replace(".previous", ", as it was before") for path in paths}
    items = [Item("", names[path], partial(resume, launcher, path), _about(path)) for path in paths]
    return Menu("Load a campaign", lambda: items, title)


def _about(path: Path) -> str:
    return f"{capital(saves.about(path))}."


def resume(launcher: Launcher, path: Path) -> Push:
    campaign, battle = saves.load(path)
    flow = CampaignFlow(campaign, launcher)
    return Push(flow.fight(battle) if battle else flow.screen())


def _battles(launcher: Launcher, title: Screen) -> Menu:
    def screen(kind: BattleType, difficulty: int) -> Screen:
        return single_battle(launcher, kind, secrets.randbelow(_SEEDS), difficulty).screen()

    def fight(kind: BattleType) -> Push:
        return _difficulty_menu("a battle", partial(screen, kind), title)

    items = [
        Item("", kind.title, partial(fight, kind), kind.task, kind.map)
        for kind in battle_types().values()
    ]
    return Menu("One battle alone", lambda: items, title)
