"""What the mouse does at the council: a drag deploys, and a click adds to a plan."""

from command.base.compass import Point, direction_of
from command.scenario.deployment import group_box
from command.terrain.needs import overlaps
from command.ui.council.state import CouncilState
from command.ui.screen import Mouse
from command.ui.toolkit.gestures import ZOOMS, is_drag
from command.ui.toolkit.text import Hotspots


class CouncilMouse:
    def __init__(self, state: CouncilState, spots: Hotspots) -> None:
        self._state, self._spots = state, spots
        self.pointer: Point | None = None  # the cell that it is over, if that is on the field
        self.grip: Point | None = None  # from the mouse to the middle of whoever is being dragged
        self._pressed: Point | None = None  # the cell where its button went down
        self._dragged = False

    def handle(self, mouse: Mouse) -> str | None:
        """Returns the key that a click on a button stands for."""
        state, key = self._state, self._spots.key_at(mouse.cell)
        self.pointer = mouse.cell if state.camera.lens.area.holds(mouse.cell) else None
        if mouse.action in ZOOMS:
            state.camera.zoom(ZOOMS[mouse.action], state.camera.lens.tile_under(mouse.cell))
        elif state.prompt.open or state.offers:
            if state.offers:
                state.offers.light(key if key and key.startswith("option") else None)
            return key if mouse.action == "press" else None
        elif mouse.action == "press":
            self._pressed, self.grip, self._dragged = None, None, False
            return key if key or self.pointer is None else self._press(mouse)
        elif mouse.action == "move":
            self._move(mouse.cell)
        else:
            self._release(mouse)
        return None

    def _press(self, mouse: Mouse) -> str | None:
        state, placer, editor = self._state, self._state.placer, self._state.editor
        x, y = state.camera.lens.tile_under(mouse.cell)
        if mouse.button == "right":
            if placer.group and not editor:
                placer.change(facing=direction_of(x - placer.at[0], y - placer.at[1]))
            return "backspace" if editor else None
        self._pressed = mouse.cell
        if mouse.button == "middle" or (editor and (editor.step or editor.grab(mouse.cell))):
            return None
        if (under := self._who_at(mouse.cell)) is not None and state.swapping:
            self._pressed = None
            return f"group {under}"
        if under is not None:
            state.pick(under)
            self.grip = placer.at[0] - x, placer.at[1] - y
        elif (owner := self._whose_stop(mouse.cell)) is not None and not editor:
            state.pick(owner)
            state.edit().grab(mouse.cell)
        return None

    def _move(self, cell: Point) -> None:
        state, start = self._state, self._pressed
        if state.editor and self.pointer and (self._dragged or cell != start):
            state.editor.point(cell)
        if start is None or (cell == start and not self._dragged):
            return
        if state.editor and state.editor.held:
            self._dragged = True
        elif self.grip:
            x, y = state.camera.lens.tile_under(cell)
            self._dragged = True
            state.placer.change(at=(x + self.grip[0], y + self.grip[1]))
        elif self._dragged or is_drag(start, cell):
            state.camera.pan(start[0] - cell[0], start[1] - cell[1])
            self._pressed, self._dragged = cell, True

    def _release(self, mouse: Mouse) -> None:
        state, placer = self._state, self._state.placer
        moved = self._dragged and not (state.editor and state.editor.held)
        clicked = self._pressed and not (moved or self.grip or mouse.button == "middle")
        self._pressed, self.grip, self._dragged, placer.wanted = None, None, False, {}
        if clicked and placer.group:
            state.edit().click(mouse.cell)
        elif clicked and placer.chosen is not None:
            placer.change(at=state.camera.lens.tile_under(mouse.cell))

    def _who_at(self, cell: Point) -> int | None:
        council, lens = self._state.council, self._state.camera.lens
        if cell == lens.on_screen(council.commander):
            return self._state.placer.commander
        boxes, under = (group_box(g, council.rules) for g in council.groups), lens.tiles_under(cell)
        return next((index for index, box in enumerate(boxes) if overlaps(box, under)), None)

    def _whose_stop(self, cell: Point) -> int | None:
        """The group, of those whose plans stand out, that has a step which ends in a cell."""
        state, names = self._state, list(self._state.council.decisions.postings)
        for plan in state.outlook.plans():
            shown = state.placer.chosen in (None, names.index(plan.group))
            if shown and cell in map(state.camera.lens.on_screen, plan.stops):
                return names.index(plan.group)
        return None
