"""The three rows at the foot of the battle screen: who, what, and the keys that apply now."""

from tcod.console import Console

from command.base.errors import InputError
from command.base.words import capital
from command.knowledge.view import View
from command.orders.order import ME, Order, is_long
from command.orders.sentence import sentence
from command.ui.play.ordering.reach import addressed, in_earshot, living_groups, plan_forecast
from command.ui.play.ordering.steps import Choice, Place
from command.ui.play.panels.order_bars import DIRECTIONS, draw_delivery
from command.ui.play.panels.plan_editing import editing_advice, editing_keys, step_keys
from command.ui.play.planning.editor import PlanEditor
from command.ui.play.play_state import PlayState
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import worded
from command.ui.toolkit.prompt import draw_prompt
from command.ui.toolkit.text import Hotspots, Rect, fill, key_bar, put, put_in_full, put_keyed
from command.ui.toolkit.theme import Colour

_COMMANDING = [
    ("a", "advance"),
    ("c", "charge"),
    ("d", "defend"),
    ("f", "form"),
    ("o", "other"),
    ("space", "pause"),
    ("n", "next"),
    (";", "plan"),
    ("m", "move"),
    ("+", "zoom"),
    (">", "faster"),
    (":", "type"),
    ("w", "withdraw"),
    ("e", "engage"),
    ("r", "rally"),
    ("t", "turn"),
    ("x", "look"),
    ("/", "split"),
    ("&", "merge"),
    ("?", "help"),
]
_WATCHING = [
    ("f8", "take back command"),
    ("space", "pause"),
    (">", "faster"),
    ("n", "next"),
    ("+", "zoom"),
    ("b", "log"),
    ("?", "help"),
]
_TYPING = [("enter", "give"), ("tab", "complete"), ("up", "earlier"), ("esc", "cancel")]


def draw_status(console: Console, area: Rect, state: PlayState, hovered: Order | None) -> None:
    upper, middle, lower = (Rect(area.x, area.y + row, area.width, 1) for row in range(3))
    fill(console, area, theme.PANEL)
    rebound = not state.prompt.open and (state.editor or state.composer).step is None
    key_bar(console, lower, _keys(state), state.spots, state.keymap if rebound else None)
    if state.prompt.open:
        _typing(console, upper, state)
        draw_prompt(console, middle, state.prompt)
        return
    if state.editor:
        _planning(console, upper, middle, state, state.editor)
        return
    composer, view = state.composer, state.view
    if composer.for_me:
        put(console, upper.x + 1, upper.y, "Your voice and your eyes go where you go.", theme.DIM)
    else:
        who, groups, key = composer.who(view), composer.groups(view), state.keymap.shown("v")
        draw_delivery(console, upper, view, who, groups, composer.via, state.spots, key)
    words, colour = _message(state, hovered)
    if (words, colour) == state.note and colour == theme.BAD:
        _note(console, middle, view, words, colour)
    else:
        put_keyed(console, middle.x + 1, middle.y, worded(view, words), colour, middle.right)


def _note(console: Console, row: Rect, view: View, words: str, colour: Colour) -> None:
    put_in_full(console, row.inset(1, 0), worded(view, words), colour)


def _planning(
    console: Console, upper: Rect, middle: Rect, state: PlayState, editor: PlanEditor
) -> None:
    """Draws how the plan will travel, and under that the steps that could be added."""
    view, keymap = state.view, state.keymap
    if state.note is not None:
        _note(console, upper, state.view, *state.note)
    else:
        x = put(console, upper.x + 1, upper.y, "Plan for ", theme.DIM)
        x = put(
            console,
            x,
            upper.y,
            worded(view, ", ".join(state.composer.who(view))),
            theme.WHITE,
            right=x + 24,
        )
        words, colour = plan_forecast(view, editor.groups, state.plan_way)
        end = put_keyed(
            console, x + 1, upper.y, keymap.spell(f"[v] {worded(view, words)}"), colour, upper.right
        )
        state.spots.add(Rect(x, upper.y, end - x, 1), "v")
    if steps := step_keys(editor):
        key_bar(console, middle, steps, state.spots, keymap)
    else:
        put(console, middle.x + 1, middle.y, editing_advice(editor), theme.WHITE)


def _typing(console: Console, row: Rect, state: PlayState) -> None:
    """Draws a typed order's error, or how it would travel, or else words that may follow."""
    if state.note is not None:
        _note(console, row, state.view, *state.note)
        return
    try:
        order = state.read(state.prompt.text)
    except InputError:
        words = state.prompt.suggestions
        put(
            console,
            row.x + 1,
            row.y,
            worded(state.view, "  ".join(words)) or "WHO: VERB, as in all: hold",
            theme.DIM,
        )
        return
    groups = addressed(state.view, order.who)
    if is_long(order.action) and groups:
        how, colour = plan_forecast(state.view, groups, order.via)
        put(
            console,
            row.x + 1,
            row.y,
            f"A plan is too long to be passed on: {worded(state.view, how)}",
            colour,
        )
    elif order.who != (ME,):
        draw_delivery(console, row, state.view, order.who, groups, order.via, Hotspots())


def _message(state: PlayState, hovered: Order | None) -> tuple[str, Colour]:
    composer, session = state.composer, state.session
    if session.battle.over:
        return "The battle is over. Press Enter to see what really happened.", theme.GOLD
    if state.note is not None:
        return state.note
    if orders := composer.pending(state.view):
        return "> " + "; ".join(map(sentence, orders)), theme.WHITE
    if composer.for_me:
        return "Ride to the white cursor. Move it with the arrows or the mouse.", theme.WHITE
    if composer.step is not None:
        how = "pick one" if isinstance(composer.step, Choice) else "point at a place"
        return f"{composer.step.title}: {how}.", theme.WHITE
    if hovered is not None:
        return f"Click for > {sentence(hovered)}", theme.TEXT
    if session.interruption is not None:
        onward = "[m] [enter] catches up" if _left_behind(state) else "[space] play  [n] next"
        news = session.interruption
        return f"Paused: {news.text}  {state.keymap.spell(onward)}", theme.EVENTS[news.kind]
    return state.keymap.spell(_advice(state)) if state.advises else "", theme.TEXT


def _advice(state: PlayState) -> str:
    view, composer, session = state.view, state.composer, state.session
    if session.handed_over:
        return "A general commands in your place. [f8] takes it back; [>] is faster."
    if view.plans and not composer.chosen and view.time == 0:
        return "Your plans are laid. [space] starts the clock; [n] runs on to the action."
    if not view.orders and not composer.chosen and view.time == 0:
        return "You are @. [a] [enter] sends everyone forward; then [n] runs on to the action."
    far = [group for group in composer.groups(view) if not in_earshot(view, group)]
    if composer.chosen and far and composer.via == "shout":
        return f"{capital(far[0].name)} cannot hear you. A capital ([A], [C], [D]…) sends a rider."
    if composer.chosen:
        return "Press a key below, click a place, drag out their line, or [;] draw a plan."
    if session.seeking:
        return "Running on until something happens. [space] stops."
    if session.paused:
        return "[space] starts the clock. [n] runs on until something happens."
    if any(group.morale in ("wavering", "routing") for group in view.groups):
        return "Shaken men take heart when you are near. Ride to them [m] and rally them [r]."
    if _left_behind(state):
        return "Your army is leaving you behind. [m] [enter] rides after it."
    if session.speed < 8 and not any(group.activity == "fighting" for group in view.groups):
        return "No fighting that you know of. [n] runs on to the next event; [>] is faster."
    return ""


def _left_behind(state: PlayState) -> bool:
    view = state.view
    heard = any(in_earshot(view, view.groups[index]) for index in living_groups(view))
    return bool(view.orders) and view.going_to is None and not heard


def _keys(state: PlayState) -> list[tuple[str, str]]:
    step = state.composer.step
    if state.session.battle.over:
        return [("enter", "see the outcome"), ("+", "zoom"), ("b", "log"), ("?", "help")]
    if state.prompt.open:
        return _TYPING
    if state.editor:
        return editing_keys(state.editor, "give it")
    if isinstance(step, Choice):
        return [("enter", "choose"), ("arrows", "move"), ("esc", "cancel")]
    if isinstance(step, Place):
        plain = step.plain is not None and state.composer.cursor is None
        line = [(".", "line from here")] if state.composer.lays_lines else []
        line += [(state.keymap.shown("^"), "with a group")] * state.composer.for_me
        go = ("enter", "go" if plain else "here")
        return [go, ("arrows", "aim"), *line, *DIRECTIONS, ("esc", "cancel")]
    if state.looking is not None:
        return [("arrows", "look about"), ("+", "closer"), ("-", "wider"), ("esc", "done")]
    paused = state.session.paused
    keys = _WATCHING if state.session.handed_over else _COMMANDING
    keys = [(key, label) for key, label in keys if key != "n" or state.session.can_seek]
    return [(key, "play" if key == "space" and paused else label) for key, label in keys]
