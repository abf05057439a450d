"""Keys and turns of the wheel that mean the same on every screen."""

from command.base.compass import Point

VI = {"k": "up", "j": "down", "h": "left", "l": "right"}
SPEEDS = {">": 1, "]": 1, "<": -1, "[": -1}
ZOOMS = {"+": -1, "=": -1, "wheel up": -1, "-": 1, "_": 1, "wheel down": 1}  # positive is outwards
SCROLLS = {"up": -1, "k": -1, "down": 1, "j": 1, "wheel up": -3, "wheel down": 3}
SCROLLS |= {"pageup": -15, "pagedown": 15, "space": 15, "home": -9999, "end": 9999}
_STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def movement(key: str) -> Point | None:
    """Arrows and vi keys, in cells. Shift goes five times as far."""
    name = key.removeprefix("shift+").lower()
    if (step := _STEPS.get(VI.get(name, name))) is None:
        return None
    far = 1 if name == key else 5
    return step[0] * far, step[1] * far


def is_drag(start: Point, cell: Point) -> bool:
    """A hand that slips a column while clicking has not dragged."""
    return abs(cell[0] - start[0]) + 2 * abs(cell[1] - start[1]) > 2
