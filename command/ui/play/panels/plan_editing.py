"""The plan editor on screen: its cursor on the field, its advice and its two rows of keys."""

from tcod.console import Console

from command.base.compass import Point
from command.orders.order import Action, place_in
from command.orders.sentence import action_words
from command.ui.field import marks
from command.ui.field.labels import Labeller
from command.ui.field.layer import Layer
from command.ui.play.ordering.steps import HORN_KEYS, Choice, Place
from command.ui.play.panels.order_bars import DIRECTIONS, draw_choice
from command.ui.play.planning.editor import PlanEditor
from command.ui.toolkit import theme
from command.ui.toolkit.text import Hotspots, Rect

Keys = list[tuple[str, str]]

_STEPS = [
    ("g", "go to"),
    *((key, "wait for horn 1" if horn == 1 else str(horn)) for key, horn in HORN_KEYS.items()),
    (".", "wait"),
    ("c", "charge"),
    ("#", "when"),
    ("d", "defend"),
    ("u", "run"),
    ("w", "withdraw"),
    ("f", "form"),
    ("^", "follow"),
    ("!", "on horn"),
    ("o", "other"),
]


def step_keys(editor: PlanEditor) -> Keys:
    """The upper row: what could be added."""
    return _STEPS if editor.step is None and editor.held is None else []


def editing_keys(editor: PlanEditor, done: str) -> Keys:
    """The lower row. `done` says what finishing does."""
    if isinstance(editor.step, Choice):
        return [("enter", "choose"), ("arrows", "move"), ("esc", "cancel")]
    if editor.held:
        return [("enter", "put it here"), ("arrows", "move it"), ("esc", "cancel")]
    if isinstance(editor.step, Place):
        plain = editor.step.plain if editor.aim is None else None
        go = "enter", action_words(plain) if plain else "here"
        return [go, ("arrows", "aim"), *DIRECTIONS, ("esc", "cancel")]
    return [
        ("enter", "march here" if editor.aim else done),
        ("arrows", "aim"),
        ("backspace", "undo"),
        ("x", "clear"),
        ("m", "move a stop"),
        (":", "type"),
        *[(",", "next line")] * (len(editor.orders) > 1),
        ("esc", "back"),
        ("?", "help"),
    ]


def editing_advice(editor: PlanEditor) -> str:
    if isinstance(editor.step, Choice):
        return f"{editor.step.title}: pick one."
    if isinstance(editor.step, Place):
        return f"{editor.step.title}: point at a place, or give a direction."
    if editor.held:
        return "Move the waypoint with the arrows or the mouse."
    if not editor.orders:
        return "Click where they are to march, or aim and press [enter], or [g]o to a landmark."
    return "And then? Add a waypoint, a horn to wait for, or what they are to do there."


def paint_next_leg(layer: Layer, editor: PlanEditor, pointer: Point | None) -> None:
    """A dotted line from the plan's end to the cursor, or else to the mouse."""
    hovering = pointer is not None and not editor.asking
    to = layer.lens.tile_under(pointer) if pointer and hovering else editor.cursor
    if editor.held is None and to != editor.end:
        marks.paint_path(layer, editor.end, to, theme.WHITE, "┼")


def label_places(labeller: Labeller, editor: PlanEditor, spots: Hotspots) -> None:
    """Puts the key of each place that is on offer where that place is."""
    for index, option in enumerate(editor.step.options if isinstance(editor.step, Choice) else ()):
        at = place_in(option.then) if isinstance(option.then, Action) else None
        colour = theme.WHITE if index == editor.row else theme.GOLD
        if at and (area := labeller.tag(at, f" {option.key} ", theme.BLACK, colour, True)):
            spots.add(area, f"option {index}")


def draw_question(console: Console, area: Rect, editor: PlanEditor, spots: Hotspots) -> None:
    """Draws a list at the right of `area`, over the panel, so that the field stays in view."""
    if isinstance(editor.step, Choice):
        draw_choice(console, area, editor.step, editor.row, spots, at_right=True)
