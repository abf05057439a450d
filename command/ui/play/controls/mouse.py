"""What the mouse does on the battle screen."""

from command.base.compass import Point
from command.orders.names import fold
from command.orders.order import ME, Advance, Attack, Order
from command.ui.play.controls import keys
from command.ui.play.look import enemy_in, own_group_in
from command.ui.play.ordering.steps import Place
from command.ui.play.play_state import PlayState
from command.ui.screen import Button, Mouse
from command.ui.toolkit.gestures import ZOOMS, is_drag


class MouseControls:
    """Turns clicks into orders, and drags into a line for the chosen groups or else a pan."""

    def __init__(self, state: PlayState) -> None:
        self._state = state
        self._held: tuple[Button | None, Point] | None = None  # the button, and where it went down
        self._dragged = False

    def handle(self, event: Mouse) -> str | None:
        """Returns the key that a click on a button stands for."""
        state = self._state
        over_field = state.camera.lens.area.holds(event.cell)
        state.pointer = event.cell if over_field else None
        if event.action == "press":
            return self._press(event, over_field)
        if event.action == "move":
            self._move(event.cell)
        elif event.action == "release":
            self._release(event.cell)
        elif over_field:
            state.following = False
            about = state.camera.lens.tile_under(event.cell)
            state.camera.zoom(ZOOMS[event.action], about)
        return None

    def _press(self, event: Mouse, over_field: bool) -> str | None:
        state, self._held, self._dragged = self._state, None, False
        key = state.spots.key_at(event.cell)
        aiming = isinstance(state.composer.step, Place) or (state.editor and key and "group" in key)
        if key and not (over_field and aiming):
            state.adding |= event.button == "right" and key.startswith("group")
            return key
        if state.minimap is not None and state.minimap.area.holds(event.cell):
            state.show(state.minimap.tile_under(event.cell))
        elif over_field and not state.prompt.open:
            if state.editor and event.button == "right":
                return "backspace"
            self._held = event.button, event.cell
            if state.editor:
                state.editor.grab(event.cell)
        return None

    def _move(self, cell: Point) -> None:
        state, composer = self._state, self._state.composer
        if state.editor and state.pointer:
            state.editor.point(cell)
        if self._held is not None and not (state.editor and state.editor.held):
            button, start = self._held
            if self._dragged or is_drag(start, cell):
                self._drag(button, start, cell)
        if isinstance(composer.step, Place) and (state.pointer or self._held):
            composer.cursor = state.camera.lens.tile_under(cell)

    def _drag(self, button: Button | None, start: Point, cell: Point) -> None:
        state, composer = self._state, self._state.composer
        if not self._dragged and button != "middle":
            if composer.step is None and composer.chosen and not state.editor:
                keys.press(state, "a")
            if composer.lays_lines:
                composer.anchor = state.camera.lens.tile_under(start)
        self._dragged = True
        if composer.anchor is None:
            state.following = state.following and state.camera.widest
            state.camera.pan(start[0] - cell[0], start[1] - cell[1])
            self._held = button, cell

    def _release(self, cell: Point) -> None:
        if self._held is None:
            return
        if not (self._state.editor and self._state.editor.held):  # a click on one moves nothing
            self._move(cell)
        state, composer, button = self._state, self._state.composer, self._held[0]
        self._held = None
        if button == "middle" or (self._dragged and composer.anchor is None):
            return
        if state.editor:
            state.editor.click(cell)
            return
        if isinstance(composer.step, Place):
            orders = composer.pending(state.view)
        elif composer.step is not None:
            composer.cancel()
            return
        elif (index := self.group_at(cell)) is not None and (
            button == "left" or not composer.chosen
        ):
            keys.press(state, f"group {index}")
            return
        elif composer.chosen:
            orders = [self.order_at(cell)]
        elif button == "right":
            orders = [Order((ME,), Advance(state.camera.lens.tile_under(cell)))]
        else:
            return
        state.give(orders)
        composer.chosen = []  # so that a stray click afterwards does no harm

    def group_at(self, cell: Point) -> int | None:
        return own_group_in(self._state.view, self._state.camera.lens.tiles_under(cell))

    def order_at(self, cell: Point) -> Order:
        """What a click would order: to attack an enemy there, or else to go there."""
        state, lens = self._state, self._state.camera.lens
        enemy = enemy_in(state.view, lens.tiles_under(cell))
        action = Attack(fold(enemy.name)) if enemy else Advance(lens.tile_under(cell))
        return state.composer.order(action, state.view)
