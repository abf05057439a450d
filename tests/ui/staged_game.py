"""The real back ends and loop, showing the staged battle. F5 makes it crash."""

import sys

from command.ui import game
from command.ui.play.battle_screen import BattleScreen
from command.ui.screen import Key
from command.ui.storage.settings import Settings
from tests.ui.staged import StagedBattle


class Fragile(BattleScreen):
    def handle(self, event):
        if event == Key("f5"):
            raise RuntimeError("a staged crash")
        return super().handle(event)

    def draw(self, console):
        super().draw(console)
        if len(sys.argv) > 2:  # a window's text cannot be read back, so it is left in a file
            rows = ("".join(map(chr, row)) for row in console.ch.tolist())
            with open(sys.argv[2], "a", encoding="utf-8") as file:  # noqa: PTH123
                file.write("\n".join(rows) + "\f")


if __name__ == "__main__":
    settings = Settings()
    battle = Fragile(StagedBattle(), "blue", settings, None)
    sys.exit(game.run_screens([battle], sys.argv[1] if sys.argv[1] != "any" else None, settings))
