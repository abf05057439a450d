"""What the mouse does on the battle screen."""

from command.base.compass import Point
from command.orders.names import fold
from command.orders.order import ME, Advance, Attack, Order
from command.ui.play.controls import keys
from command.ui.play.look import enemy_in, own_group_in
from command.ui.play.ordering.steps import Place
from command.ui.play.play_state import PlayState
from command.ui.screen import Button, Mouse
from command.ui.toolkit.gestures import ZOOMS


class MouseHand:
    """With a group chosen, a click orders it and a drag lays its line. Otherwise a drag pans."""

    def __init__(self, desk: PlayState) -> None:
        self._desk = desk
        self._held: tuple[Button | None, Point] | None = None  # the button, and where it went down
        self._dragged = False

    def handle(self, event: Mouse) -> str | None:
        """Returns the key that a click on a button stands for."""
        desk = self._desk
        over_field = desk.camera.lens.area.holds(event.cell)
        desk.pointer = event.cell if over_field else None
        if event.action == "press":
            return self._press(event, over_field)
        if event.action == "move":
            self._move(event.cell)
        elif event.action == "release":
            self._release(event.cell)
        elif over_field:
            desk.following = False
            about = desk.camera.lens.tile_under(event.cell)
            desk.camera.zoom(ZOOMS[event.action], about)
        return None

    def _press(self, event: Mouse, over_field: bool) -> str | None:
        desk, self._held, self._dragged = self._desk, None, False
        key = desk.spots.key_at(event.cell)
        if key and not (over_field and isinstance(desk.composer.step, Place)):
            desk.adding |= event.button == "right" and key.startswith("group")
            return key
        if desk.minimap is not None and desk.minimap.area.holds(event.cell):
            desk.show(desk.minimap.tile_under(event.cell))
        elif over_field and not desk.prompt.open:
            self._held = event.button, event.cell
        return None

    def _move(self, cell: Point) -> None:
        desk, composer = self._desk, self._desk.composer
        if self._held is not None:
            button, start = self._held
            # A hand that slips a column while clicking has not dragged.
            if self._dragged or abs(cell[0] - start[0]) + 2 * abs(cell[1] - start[1]) > 2:
                self._drag(button, start, cell)
        if isinstance(composer.step, Place) and (desk.pointer or self._held):
            composer.cursor = desk.camera.lens.tile_under(cell)

    def _drag(self, button: Button | None, start: Point, cell: Point) -> None:
        desk, composer = self._desk, self._desk.composer
        if not self._dragged and button != "middle":
            if composer.step is None and composer.chosen:
                keys.press(desk, "a")
            if composer.lays_lines:
                composer.anchor = desk.camera.lens.tile_under(start)
        self._dragged = True
        if composer.anchor is None:
            desk.following = desk.following and desk.camera.widest
            desk.camera.pan(start[0] - cell[0], start[1] - cell[1])
            self._held = button, cell

    def _release(self, cell: Point) -> None:
        if self._held is None:
            return
        self._move(cell)
        desk, composer, button = self._desk, self._desk.composer, self._held[0]
        self._held = None
        if button == "middle" or (self._dragged and composer.anchor is None):
            return
        if isinstance(composer.step, Place):
            orders = composer.pending(desk.view)
        elif composer.step is not None:
            composer.cancel()
            return
        elif (index := self.group_at(cell)) is not None and (
            button == "left" or not composer.chosen
        ):
            keys.press(desk, f"group {index}")
            return
        elif composer.chosen:
            orders = [self.order_at(cell)]
        elif button == "right":
            orders = [Order((ME,), Advance(desk.camera.lens.tile_under(cell)))]
        else:
            return
        desk.give(orders)
        composer.chosen = []  # so that a stray click afterwards does no harm

    def group_at(self, cell: Point) -> int | None:
        return own_group_in(self._desk.view, self._desk.camera.lens.tiles_under(cell))

    def order_at(self, cell: Point) -> Order:
        """What a click would order: to attack an enemy there, or else to go there."""
        desk, lens = self._desk, self._desk.camera.lens
        enemy = enemy_in(desk.view, lens.tiles_under(cell))
        action = Attack(fold(enemy.name)) if enemy else Advance(lens.tile_under(cell))
        return desk.composer.order(action, desk.view)
