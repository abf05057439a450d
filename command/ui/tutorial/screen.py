"""The tutorial: a battle screen that pauses to ask for orders, and scripts the enemy."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from tcod.console import Console

from command.base.errors import InputError
from command.battle.battle import Battle
from command.knowledge.view import OrderReport
from command.ui.dialogs.menu import Item
from command.ui.play.battle_screen import BattleScreen
from command.ui.screen import Close, Event, Home, Onward, Pop, Screen, Transition, Wake
from command.ui.storage.settings import Settings
from command.ui.toolkit.text import Rect
from command.ui.tutorial.beats import Ask, Course, Watch
from command.ui.tutorial.card import CARD_ROWS, Card, Press, draw_card, presses

_CLOSE_VIEW_METRES = 110


class Tutorial(BattleScreen):
    least_log_rows = CARD_ROWS

    def __init__(
        self,
        battle: Battle,
        side: str,
        settings: Settings,
        again: Callable[[], Screen],
        course: Course,
        sequels: Sequence[Onward],
    ) -> None:
        """`sequels` are what it can be skipped to. Its end offers the first of them."""
        super().__init__(battle, side, settings, again)
        self._course, self._beats, self.onward = course, course.beats, sequels[0]
        self._camera_pending = True  # the camera has yet to be moved for this beat
        self.more_items = [
            Item("l", "Skip this lesson", self._skip_lesson),
            *skipping(sequels, settings),
        ]
        self._enter(self._beat_to_resume(self.state.view.orders))

    @property
    def beat(self) -> Ask | Watch | None:
        """The present step of the lesson, or None once the lessons are over."""
        return self._beats[self._index] if self._index < len(self._beats) else None

    def draw_log(self, console: Console, area: Rect) -> None:
        beat, state = self.beat, self.state
        keys = presses(beat, state) if isinstance(beat, Ask) else []
        if state.session.battle.over:
            keys = [Press("enter", "see what really happened")]
        elif not keys and state.session.paused:
            keys = [Press("space", "go on")]
        lessons = self._course.lessons
        lesson, text = (
            (beat.lesson, beat.text) if beat else (len(lessons) - 1, self._course.last_words)
        )
        card = Card(lessons, lesson, self._correction or text, keys)
        draw_card(console, area, card, state.keymap, state.spots)

    def change_command(self) -> None:
        if self.beat is not None:
            raise InputError("no general can learn this for you", remedy="Skip the lessons first.")
        super().change_command()

    def handle(self, event: Event) -> Transition | None:
        transition, before = super().handle(event), self._index
        if not isinstance(event, Close) and not self.state.session.battle.over:
            self._advance_lesson()
        moved_on = self._index != before and (transition is None or isinstance(transition, Wake))
        return Wake(0) if moved_on else transition

    def _advance_lesson(self) -> None:
        beat, state = self.beat, self.state
        if isinstance(beat, Ask):
            fresh = [order for order in state.view.orders if order.number > self._last_order]
            picked = not beat.words and state.composer.chosen == [beat.who]
            if picked or any(self._answers(beat, order) for order in fresh):
                self._enter(self._index + 1)
        elif isinstance(beat, Watch) and not state.busy:
            if beat.close_on is not None and self._camera_pending:
                state.close_in(state.view.groups[beat.close_on].at, _CLOSE_VIEW_METRES)
                self._camera_pending = False
            seen, late = beat.until(state.view), state.view.time - self._since >= beat.seconds
            if late and not seen and beat.otherwise:
                asks = (n for n in range(self._index) if isinstance(self._beats[n], Ask))
                self._enter(max(asks), beat.otherwise)
            elif seen or late:
                self._enter(self._index + 1)

    def _answers(self, ask: Ask, order: OrderReport) -> bool:
        right_men = ask.who < 0 or self.state.view.groups[ask.who].name in order.groups
        right_way = order.via == "messenger" or not ask.by_rider
        return right_men and right_way and any(word in order.say for word in ask.words)

    def _beat_to_resume(self, orders: tuple[OrderReport, ...]) -> int:
        """Returns the beat after the last order that was asked for and given, for a loaded save."""
        place = 0
        for order in orders:
            asks = (
                (index, beat)
                for index, beat in enumerate(self._beats[place:], place)
                if isinstance(beat, Ask) and beat.words
            )
            if (ask := next(asks, None)) and self._answers(ask[1], order):
                place = ask[0] + 1
        return place

    def _enter(self, index: int, correction: str = "") -> None:
        state, session = self.state, self.state.session
        self._index, self._correction, self._since = index, correction, state.view.time
        self._last_order = max((order.number for order in state.view.orders), default=-1)
        self._camera_pending, beat = True, self.beat
        session.paused, session.seeking = isinstance(beat, Ask), False
        session.pauses_itself = state.advises = beat is None
        state.note = None
        if isinstance(beat, Ask):
            state.beacon = beat.mark
            state.camera.zoom(len(state.camera.ladder))
        elif isinstance(beat, Watch):
            state.beacon = None
            session.speed, state.composer.chosen = beat.speed, []
            self._order_enemy(*beat.enemy)
        else:
            session.speed, state.beacon = 4, None
            self._order_enemy(*self._course.enemy)
            _remember(session.settings)

    def _order_enemy(self, *orders: str) -> None:
        for order in orders:
            with suppress(InputError):  # the player may have been too quick for the lesson
                self.state.session.battle.order(self.state.view.sides[-1], order)

    def _skip_lesson(self) -> Transition:
        lesson = self.beat.lesson if self.beat else len(self._course.lessons)
        later = (index for index, beat in enumerate(self._beats) if beat.lesson > lesson)
        self.state.composer.cancel()
        self._enter(next(later, len(self._beats)))
        return Pop()


def skipping(sequels: Sequence[Onward], settings: Settings) -> list[Item]:
    """A menu's ways out of the tutorial."""

    def skip(sequel: Onward) -> Transition:
        _remember(settings)
        return Home(sequel.screen())

    return [Item(each.key, f"Skip to {each.title}", partial(skip, each)) for each in sequels]


def _remember(settings: Settings) -> None:
    settings.tutorial_done = True
    with suppress(InputError):  # it is only offered first once more
        settings.save()
