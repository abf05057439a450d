"""The tutorial's council: the usual screen, with a card that leads through one plan."""

from collections.abc import Callable, Sequence

from tcod.console import Console

from command.base.errors import InputError
from command.battle.battle import Battle
from command.orders.order import Advance, steps_of
from command.scenario.council import ScenarioCouncil
from command.ui.council.lone_battle import LoneBattle
from command.ui.council.screen import CouncilScreen
from command.ui.council.state import CouncilState
from command.ui.play.ordering.steps import Choice
from command.ui.play.planning.drafts import main_line
from command.ui.screen import Onward, Screen, Transition
from command.ui.storage.settings import Settings
from command.ui.toolkit.text import Rect
from command.ui.tutorial.card import CARD_ROWS, Card, Press, draw_card
from command.ui.tutorial.plan_lessons import LESSONS, OPENING, READY, RIDERS, STEPS
from command.ui.tutorial.screen import skipping

_ASTRAY = "That is another plan, and there will be time for it. For now, clear it and begin again."


class TutorialHost(LoneBattle):
    def __init__(
        self,
        council: ScenarioCouncil,
        settings: Settings,
        open_battle: Callable[[Battle, Callable[[], Screen]], Screen],
        sequels: Sequence[Onward],
    ) -> None:
        super().__init__(council, council.setup, settings, open_battle)
        self.more_items = skipping(sequels, settings)

    def screen(self) -> Screen:
        return TutorialCouncil(self)


class TutorialCouncil(CouncilScreen):
    def draw_body(self, console: Console, area: Rect) -> None:
        super().draw_body(console, area._replace(height=area.height - CARD_ROWS))
        below = Rect(area.x, area.bottom - CARD_ROWS, area.width, CARD_ROWS)
        draw_card(console, below, card_for(self.state), self.host.settings.keys, self.spots)

    def press(self, key: str) -> Transition | bool:
        state = self.state
        begins = key == "enter" and not (state.editor or state.offers or state.prompt.open)
        if begins and _steps_done(state) != len(STEPS):
            raise InputError("the riders' plan is not ready", remedy="Press the lit key.")
        return super().press(key)


def card_for(state: CouncilState) -> Card:
    """It goes by the plan as it stands, so that clicks, typing and undoing all count."""
    done, editor = _steps_done(state), state.editor
    if state.offers or state.prompt.open:
        way_in = [Press("esc", "not that")]
    elif editor and state.placer.chosen == RIDERS:
        way_in = []
    else:
        picked = state.placer.chosen == RIDERS
        way_in = [Press("esc", "not that")] * bool(editor and editor.asking)
        way_in += [
            Press(str(RIDERS + 1), "pick the riders", picked),
            Press("p", "plan", fixed=True),
        ]
    question = editor.step if editor else None
    back_out = [Press("esc", "not that")] * bool(editor and editor.asking and not way_in)
    if done is None:
        return Card(LESSONS, 0, _ASTRAY, [*way_in, *back_out, Press("x", "clear it")])
    if done == len(STEPS):
        busy = state.offers or state.prompt.open or (editor and editor.asking)
        keys = [Press("enter", "finish the plan", not editor), Press("enter", "take command")]
        return Card(
            LESSONS, len(LESSONS) - 1, READY, [Press("esc", "not that")] * bool(busy) + keys
        )
    if done == 0 and way_in:
        return Card(LESSONS, 0, OPENING, way_in)
    step = STEPS[done]
    opened = not way_in and isinstance(question, Choice) and question.title == step.opens
    opener, *choices = step.keys
    keys = [Press(*opener, opened), *(Press(*each, fixed=True) for each in choices)]
    return Card(LESSONS, step.lesson, step.text, [*way_in, *back_out * (not opened), *keys])


def _steps_done(state: CouncilState) -> int | None:
    """How many of the steps asked for are in the riders' plan. None if it has gone another way."""
    told = state.council.orders_of(state.council.groups[RIDERS].name)
    line, done = main_line(told), 0
    for step in () if line is None else steps_of(told[line]):
        if done < len(STEPS) and STEPS[done].fits(step):
            done += 1
        elif not (isinstance(step, Advance) and done and STEPS[done - 1].fits(step)):
            return None  # though a march may go by any number of waypoints
    return done
