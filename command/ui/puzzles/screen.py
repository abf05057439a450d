"""A puzzle's battle: the usual screen, which ticks it off when the player has won it himself."""

from collections.abc import Callable
from functools import partial

from command.battle.battle import Battle
from command.battle.observing.observer import Observer
from command.ui.play.battle_screen import BattleScreen
from command.ui.puzzles.progress import next_puzzle, note_win
from command.ui.screen import Event, Onward, Screen, Transition
from command.ui.storage.settings import Settings
from command.ui.toolkit import theme


class PuzzleBattle(BattleScreen):
    def __init__(
        self,
        battle: Battle,
        side: str,
        settings: Settings,
        again: Callable[[], Screen],
        name: str,
        open_puzzle: Callable[[str], Screen],
    ) -> None:
        super().__init__(battle, side, settings, again)
        self._name, self._open_puzzle, self._judged = name, open_puzzle, False

    def handle(self, event: Event) -> Transition | None:
        self._judge()  # before a key can lead to the end screen
        transition = super().handle(event)
        self._judge()
        return transition

    def change_command(self) -> None:
        super().change_command()
        self.state.note = "With a general's help, a win will not tick this puzzle off.", theme.WARN

    def _judge(self) -> None:
        battle, settings = self.state.session.battle, self.state.session.settings
        if self._judged or not battle.over:
            return
        self._judged, observer = True, Observer(battle)
        if observer.result[0] == observer.player and not observer.was_delegated:
            note_win(settings, self._name)
            if following := next_puzzle(settings, self._name):
                self.onward = Onward("the next puzzle", partial(self._open_puzzle, following))
