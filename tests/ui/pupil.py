"""A newcomer who presses whichever key the tutorial's card lights up."""

from command.battle.battle import Battle
from command.ui.launch import TUTORIAL, setup_for
from command.ui.screen import Tick
from command.ui.tutorial.beats import Ask
from command.ui.tutorial.card import presses
from tests.ui.staged import Player


class Pupil(Player):
    def __init__(self, size=(80, 24), battle=None):
        super().__init__(size=size)
        self.tutorial = self.launcher.screen_for(battle or Battle(setup_for(TUTORIAL)))
        self.state = self.tutorial.state
        self.battle = self.state.session.battle
        self.app.stack.append(self.tutorial)
        self.app.draw()
        self.waited = 0.0

    def step(self):
        """Goes through one of the tutorial's beats."""
        beat = self.tutorial.beat
        for _ in range(2000):
            if isinstance(beat, Ask):
                lit = next(press for press in presses(beat, self.state) if not press.done)
                self.click(f" {lit.key}  {lit.label}")
            else:
                self.app.send(Tick(0.05))
                self.waited += 0.05
            if self.tutorial.beat is not beat or self.battle.over:
                self.app.draw()
                return
        raise AssertionError(f"stuck at {beat}")

    def reach(self, words):
        for _ in range(40):
            if self.tutorial.beat is None or words in self.tutorial.beat.text:
                return
            self.step()
        raise AssertionError(f"never reached {words}")
