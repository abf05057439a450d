"""One of the campaign's battles fought alone, from its council on."""

from functools import partial

from command.campaign.single import single_deployment
from command.campaign.staging.battle_types import BattleType
from command.ui.council.lone_battle import LoneBattle
from command.ui.launch import Launcher


def single_battle(launcher: Launcher, kind: BattleType, seed: int, difficulty: int) -> LoneBattle:
    council, introduction = single_deployment(kind.name, seed, difficulty)
    setup, subtitle = partial(council.setup, kind.title, introduction), f"difficulty {difficulty}"
    return LoneBattle(council, setup, launcher.settings, launcher.screen_for, subtitle)
