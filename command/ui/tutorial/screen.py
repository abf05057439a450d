"""The battle screen with a coach, who stops the clock, asks for an order, and leads the enemy."""

from collections.abc import Callable
from contextlib import suppress

from tcod.console import Console

from command.base.errors import InputError
from command.battle.battle import Battle
from command.knowledge.view import OrderReport
from command.ui.dialogs.menu import Item
from command.ui.play.battle_screen import BattleScreen
from command.ui.screen import Close, Event, Home, Pop, Screen, Transition, Wake
from command.ui.storage.settings import Settings
from command.ui.toolkit.text import Rect
from command.ui.tutorial.card import CARD_ROWS, Press, draw_card, presses
from command.ui.tutorial.lessons import (
    BEATS,
    ENEMYS_LAST_ORDER,
    LAST_WORDS,
    LESSONS,
    Ask,
    Watch,
)

_CLOSE_VIEW_METRES = 110


class Tutorial(BattleScreen):
    least_log_rows = CARD_ROWS

    def __init__(
        self,
        battle: Battle,
        side: str,
        settings: Settings,
        again: Callable[[], Screen],
        onward: Callable[[], Screen],
    ) -> None:
        """`onward` makes the screen that skipping leads to."""
        super().__init__(battle, side, settings, again)
        self._onward = onward
        self._directing = True  # the camera has yet to be moved for this beat
        self.more_items = [
            Item("l", "Skip this lesson", self._skip_lesson),
            Item("f", "Skip to the first battle", self._skip_all, "8,000 against 8,000."),
        ]
        self._enter(self._place_in(self.desk.view.orders))

    @property
    def beat(self) -> Ask | Watch | None:
        """None once the lessons are over."""
        return BEATS[self._index] if self._index < len(BEATS) else None

    def draw_log(self, console: Console, area: Rect) -> None:
        beat, desk = self.beat, self.desk
        keys = presses(beat, desk) if isinstance(beat, Ask) else []
        if desk.session.battle.over:
            keys = [Press("enter", "see what really happened")]
        elif not keys and desk.session.paused:
            keys = [Press("space", "go on")]
        lesson, text = (beat.lesson, beat.text) if beat else (len(LESSONS) - 1, LAST_WORDS)
        draw_card(console, area, desk, lesson, self._correction or text, keys)

    def handle(self, event: Event) -> Transition | None:
        transition, before = super().handle(event), self._index
        if not isinstance(event, Close) and not self.desk.session.battle.over:
            self._coach()
        moved_on = self._index != before and (transition is None or isinstance(transition, Wake))
        return Wake(0) if moved_on else transition

    def _coach(self) -> None:
        beat, desk = self.beat, self.desk
        if isinstance(beat, Ask):
            fresh = [order for order in desk.view.orders if order.number > self._last_order]
            picked = not beat.words and desk.composer.chosen == [beat.who]
            if picked or any(self._answers(beat, order) for order in fresh):
                self._enter(self._index + 1)
        elif isinstance(beat, Watch) and not desk.busy:
            if beat.close_on is not None and self._directing:
                desk.close_in(desk.view.groups[beat.close_on].at, _CLOSE_VIEW_METRES)
                self._directing = False
            seen, late = beat.until(desk.view), desk.view.time - self._since >= beat.seconds
            if late and not seen and beat.otherwise:
                asks = (n for n in range(self._index) if isinstance(BEATS[n], Ask))
                self._enter(max(asks), beat.otherwise)
            elif seen or late:
                self._enter(self._index + 1)

    def _answers(self, ask: Ask, order: OrderReport) -> bool:
        right_men = ask.who < 0 or self.desk.view.groups[ask.who].name in order.groups
        right_way = order.via == "messenger" or not ask.by_rider
        return right_men and right_way and any(word in order.say for word in ask.words)

    def _place_in(self, orders: tuple[OrderReport, ...]) -> int:
        """A saved tutorial goes on after the last order that it asked for and was given."""
        place = 0
        for order in orders:
            asks = (
                (index, beat)
                for index, beat in enumerate(BEATS[place:], place)
                if isinstance(beat, Ask) and beat.words
            )
            if (ask := next(asks, None)) and self._answers(ask[1], order):
                place = ask[0] + 1
        return place

    def _enter(self, index: int, correction: str = "") -> None:
        desk, session = self.desk, self.desk.session
        self._index, self._correction, self._since = index, correction, desk.view.time
        self._last_order = max((order.number for order in desk.view.orders), default=-1)
        self._directing, beat = True, self.beat
        session.paused, session.seeking = isinstance(beat, Ask), False
        session.pauses_itself = desk.advises = beat is None
        desk.note = None
        if isinstance(beat, Ask):
            desk.beacon = beat.mark
            desk.camera.zoom(len(desk.camera.ladder))
        elif isinstance(beat, Watch):
            desk.beacon = None
            session.speed, desk.composer.chosen = beat.speed, []
            self._lead_the_enemy(*beat.enemy)
        else:
            session.speed, desk.beacon = 4, None
            self._lead_the_enemy(ENEMYS_LAST_ORDER)
            self._remember()

    def _lead_the_enemy(self, *orders: str) -> None:
        for order in orders:
            with suppress(InputError):  # the player may have been too quick for the lesson
                self.desk.session.battle.order(self.desk.view.sides[-1], order)

    def _skip_lesson(self) -> Transition:
        lesson = self.beat.lesson if self.beat else len(LESSONS)
        later = (index for index, beat in enumerate(BEATS) if beat.lesson > lesson)
        self.desk.composer.cancel()
        self._enter(next(later, len(BEATS)))
        return Pop()

    def _skip_all(self) -> Transition:
        self._remember()
        return Home(self._onward())

    def _remember(self) -> None:
        settings = self.desk.session.settings
        settings.tutorial_done = True
        with suppress(InputError):  # it is only offered first once more
            settings.save()
