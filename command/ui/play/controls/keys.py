"""What each key does on the battle screen. Clicks on buttons arrive here as keys too."""

from command.base.compass import Point
from command.orders.order import ALL, Blast, Order
from command.ui.play import warlord
from command.ui.play.ordering.composer import DIRECTION_KEYS, VIAS, usual_key
from command.ui.play.ordering.reach import living_groups
from command.ui.play.ordering.steps import (
    HORN_KEYS,
    VERB_KEYS,
    Choice,
    Place,
    centre,
    ride,
    ride_with,
)
from command.ui.play.planning.editor import PlanEditor
from command.ui.play.play_state import PlayState
from command.ui.toolkit import theme
from command.ui.toolkit.gestures import SPEEDS, ZOOMS, movement

_ZOOM_KEYS = ZOOMS | {"pageup": -1, "pagedown": 1}


def meant(state: PlayState, pressed: str) -> str:
    """Returns the default key for one that may be rebound."""
    if state.prompt.open:
        return pressed
    if state.editor and pressed == "backspace":
        return pressed
    return usual_key(state.keymap, (state.editor or state.composer).step, pressed)


def press(state: PlayState, key: str) -> bool:
    """Acts on a key. Returns False if it means nothing here, and raises for a refused order."""
    step = state.composer.step
    if _button(state, key):
        return True
    if state.session.battle.over:
        return _viewing(state, key) or _always(state, key)
    if state.prompt.open:
        state.prompt.handle(key, state.take_typed)
        return True
    if state.editor:
        return _planning(state, state.editor, key) or _always(state, key)
    if isinstance(step, Choice):
        return _choosing(state, step, key) or _always(state, key)
    if isinstance(step, Place):
        return _placing(state, step, key) or _always(state, key)
    return _commanding(state, key) or _viewing(state, key) or _always(state, key)


def _button(state: PlayState, key: str) -> bool:
    """Acts on a key that only a click can press, such as `group 2`."""
    match key.split():
        case ["group", index] if not state.editor:
            again = state.composer.chosen == [int(index)]
            state.pick(int(index), add=again)
        case ["via", way]:
            state.composer.via = next(via for via in VIAS if via == way)
        case ["show", x, y]:
            state.show((int(x), int(y)))
        case _:
            return False
    return True


def _planning(state: PlayState, editor: PlanEditor, key: str) -> bool:
    if editor.press(key):
        state.following = state.following and (editor.aim is None or state.camera.widest)
    elif key == "enter":
        state.give_plan()
    elif key == "esc":
        state.editor = None
    elif key == ":" and not editor.asking:
        state.prompt.begin(f"{', '.join(state.composer.who(state.view))}: ")
    elif key in ("v", "via shout", "via messenger"):
        state.plan_via = "shout" if state.plan_way == "messenger" else "messenger"
    else:
        return False
    return True


def _choosing(state: PlayState, choice: Choice, key: str) -> bool:
    composer = state.composer
    if option := choice.picked(key, composer.row):
        state.take(option.then)
    elif step := movement(key):
        composer.row = choice.row_after(composer.row, step)
    elif key == "esc":
        composer.cancel()
    else:
        return False
    return True


def _placing(state: PlayState, place: Place, key: str) -> bool:
    composer = state.composer
    if key in DIRECTION_KEYS:
        state.take(place.towards(DIRECTION_KEYS[key]))
    elif key == "enter":
        if place.plain is None:
            composer.cursor = state.cursor
        state.give(composer.pending(state.view))
    elif key == "^" and composer.for_me:
        state.take(ride_with(state.view))
    elif key == "." and composer.lays_lines:
        composer.anchor = composer.cursor = state.cursor
    elif step := movement(key):
        composer.cursor = _move_cursor(state, step)
    elif key == "esc":
        composer.cancel()
    else:
        return False
    return True


def _commanding(state: PlayState, key: str) -> bool:
    composer = state.composer
    if key.lower() in (*VERB_KEYS, "o") or key in (*HORN_KEYS, ";", "m", ":", "enter"):
        state.session.require_command()
    if key.lower() in (*VERB_KEYS, "o"):
        composer.via = "messenger" if key.isupper() else composer.via
        verbs, letter = state.verbs(), VERB_KEYS.get(key.lower())
        steps = (verb.then for verb in verbs if verb.key == letter)
        state.take(next(steps, Choice("Orders", verbs)))
    elif key in HORN_KEYS:
        state.give([Order((ALL,), Blast(HORN_KEYS[key]), "horn")])
    elif key == ";":
        state.start_planning()
    elif key == "m":
        composer.for_me = True
        state.take(ride())
    elif key in (":", "enter"):
        state.start_typing()
    elif key in tuple("123456789"):
        state.pick(int(key) - 1)
    elif key == "0":
        composer.chosen = []
    elif key == ",":
        state.adding, state.note = True, ("…and which other group?", theme.TEXT)
    elif key in ("tab", "shift+tab"):
        _next_group(state, 1 if key == "tab" else -1)
    else:
        return False
    return True


def _next_group(state: PlayState, step: int) -> None:
    groups = living_groups(state.view)[::step]
    last = state.composer.chosen[-1] if state.composer.chosen else None
    if groups:
        state.pick(groups[(groups.index(last) + 1) % len(groups) if last in groups else 0])


def _viewing(state: PlayState, key: str) -> bool:
    composer = state.composer
    if step := movement(key):
        if state.looking is not None:
            state.looking = _move_cursor(state, step)
        else:
            state.following = state.following and state.camera.widest
            state.camera.pan(step[0] * 6, step[1] * 3)
    elif key == "x":
        state.looking = None if state.looking else state.focus
    elif key == "g" and composer.groups(state.view):
        state.show(centre(composer.groups(state.view)))
    elif key == "p" and (at := warlord.jump_to(state.view)):
        state.show(at)
    elif key == "n":
        state.session.seek()
    elif key == "i":
        state.next_overlay()
    elif key in ("s", "ctrl+s"):
        state.note = state.save(), theme.GOOD
    elif key == "esc" and state.looking is not None:
        state.looking = None
    elif key == "esc" and (composer.chosen or composer.via != "shout"):
        composer.chosen, composer.via = [], "shout"
    else:
        return False
    return True


def _always(state: PlayState, key: str) -> bool:
    camera = state.camera
    if key == "space":
        state.session.toggle_pause()
    elif key in SPEEDS:
        state.session.change_speed(SPEEDS[key])
    elif key in _ZOOM_KEYS:
        camera.zoom(_ZOOM_KEYS[key], state.cursor)
    elif key == "z":
        state.next_framing()
    elif key in ("@", "home"):
        state.following = True
    elif key == "v":
        state.composer.via = VIAS[(VIAS.index(state.composer.via) + 1) % len(VIAS)]
    else:
        return False
    if state.cursor is not None and (key in _ZOOM_KEYS or key == "z"):
        state.following = False
        camera.reveal(state.cursor)
    return True


def _move_cursor(state: PlayState, step: Point) -> Point:
    assert state.cursor is not None
    state.pointer, state.following = None, state.following and state.camera.widest
    return state.camera.step_from(state.cursor, step)
