"""The tutorial's words under the field, and the keys to press next."""

from typing import NamedTuple

from tcod.console import Console

from command.ui.keymap import Keymap
from command.ui.play.ordering.steps import Choice
from command.ui.play.play_state import PlayState
from command.ui.toolkit import theme
from command.ui.toolkit.text import Hotspots, Rect, fill, put, put_keyed, wrap
from command.ui.tutorial.beats import EVERYONE, YOURSELF, Ask

CARD_ROWS = 5
_PAPER = (30, 36, 56)
_WIDEST_TEXT = 110


class Press(NamedTuple):
    key: str  # the usual one
    label: str
    done: bool = False
    fixed: bool = False  # no rebinding changes it, as with a letter in a list


class Card(NamedTuple):
    lessons: tuple[str, ...]
    lesson: int
    text: str
    keys: list[Press]


def presses(ask: Ask, state: PlayState) -> list[Press]:
    """Returns the keys that give the order which is asked for, with those pressed marked done."""
    composer, step = state.composer, state.composer.step
    picks = []
    if ask.who >= 0:
        name = state.view.groups[ask.who].name
        picks = [Press(str(ask.who + 1), f"pick the {name}", composer.chosen == [ask.who])]
    elif ask.who == EVERYONE and composer.chosen:
        picks = [Press("0", "pick everyone")]
    # The label of the key that opens a question begins with the question's title.
    title = "move" if composer.for_me else step.title.lower() if step else None
    opener = next((n for n, (_, label) in enumerate(ask.keys) if title and title in label), -1)
    on_course = opener >= 0 and (ask.who == YOURSELF or all(pick.done for pick in picks))
    on_course &= composer.via == "messenger" or not ask.by_rider
    if (state.busy and not on_course) or state.looking is not None:
        return [Press("esc", "not that"), *picks, *(Press(*each) for each in ask.keys)]
    keys = [
        Press(key, label, number <= opener or (key == "v" and composer.via == "horn"))
        for number, (key, label) in enumerate(ask.keys)
    ]
    return picks + keys[:-1] + [last._replace(fixed=isinstance(step, Choice)) for last in keys[-1:]]


def draw_card(console: Console, area: Rect, card: Card, keymap: Keymap, spots: Hotspots) -> None:
    fill(console, area, _PAPER)
    _draw_heading(console, area, card, keymap, spots)
    lines = wrap(keymap.spell(card.text), min(area.width - 2, _WIDEST_TEXT))[: area.height - 2]
    gap = int(area.height - len(lines) > 4)
    for y, line in enumerate(lines, area.y + 1 + gap):
        put_keyed(console, area.x + 1, y, line, theme.WHITE, area.right)
    x, y = area.x + 1, min(area.bottom - 1, area.y + len(lines) + 2 + gap)
    following = next((press for press in card.keys if not press.done), None)
    for press in card.keys:
        key = press.key if press.fixed else keymap.shown(press.key)
        cap, words = (theme.WHITE, theme.RULE), theme.TEXT
        if press.done:
            key, cap, words = "√", (theme.GOOD, theme.BAR), theme.DIM
        elif press is following:
            cap, words = (theme.BLACK, theme.GOLD), theme.GOLD
            spots.add(Rect(x, y, len(key) + len(press.label) + 3, 1), press.key)
        x = put(console, x, y, f" {key} ", *cap, right=area.right)
        x = put(console, x + 1, y, press.label, words, right=area.right) + 3


def _draw_heading(
    console: Console, area: Rect, card: Card, keymap: Keymap, spots: Hotspots
) -> None:
    put(console, area.x, area.y, "─" * area.width, theme.RULE)
    title = f" {card.lesson + 1} of {len(card.lessons)}: {card.lessons[card.lesson]} "
    put(console, area.x + 1, area.y, title, theme.GOLD)
    skip = keymap.spell(" [q] skip ")
    put_keyed(console, area.right - len(skip) - 1, area.y, skip, theme.DIM, area.right)
    spots.add(Rect(area.right - len(skip) - 1, area.y, len(skip), 1), "q")
