"""What each key does on the battle screen. Clicks on buttons arrive here as keys too."""

from command.base.compass import Point
from command.ui.field.camera import TALL
from command.ui.keymap import latin
from command.ui.play import warlord
from command.ui.play.ordering.composer import DIRECTION_KEYS, VIAS
from command.ui.play.ordering.reach import living_groups
from command.ui.play.ordering.steps import Choice, Place, centre, ride
from command.ui.play.play_state import PlayState
from command.ui.toolkit import theme
from command.ui.toolkit.gestures import SPEEDS, VI, ZOOMS, movement

# The keys that begin an order, and the letter of each in the list of every order.
_VERB_KEYS = {key: key for key in "acdeftwru()%*"} | {"/": "s", "&": "m", "y": "i", "!": "h"}
_ZOOM_KEYS = ZOOMS | {"pageup": -1, "pagedown": 1}


def meant(state: PlayState, pressed: str) -> str:
    """Returns the default key for one that may be rebound. Lists and the compass keep theirs."""
    if state.prompt.open:
        return pressed
    step, letter, usual = state.composer.step, latin(pressed), state.keymap.meaning(pressed)
    if isinstance(step, Choice):
        listed = [option.key for option in step.options]
        if letter in listed:
            return letter
        return VI.get(usual, "" if usual in listed else usual)
    if isinstance(step, Place) and not movement(usual):
        return letter if letter in DIRECTION_KEYS else "" if usual in DIRECTION_KEYS else usual
    return usual


def press(state: PlayState, key: str) -> bool:
    """Acts on a key. Returns False if it means nothing here, and raises for a refused order."""
    step = state.composer.step
    if _button(state, key):
        return True
    if state.session.battle.over:
        return _viewing(state, key) or _always(state, key)
    if state.prompt.open:
        state.prompt.handle(key, lambda text: state.give([state.read(text)]))
        return True
    if isinstance(step, Choice):
        return _choosing(state, step, key) or _always(state, key)
    if isinstance(step, Place):
        return _placing(state, step, key) or _always(state, key)
    return _commanding(state, key) or _viewing(state, key) or _always(state, key)


def _button(state: PlayState, key: str) -> bool:
    """Acts on a key that only a click can press, such as `group 2`."""
    match key.split():
        case ["group", index]:
            again = state.composer.chosen == [int(index)]
            state.pick(int(index), add=again)
        case ["option", index] if isinstance(state.composer.step, Choice):
            state.take(state.composer.step.options[int(index)].then)
        case ["via", way]:
            state.composer.via = next(via for via in VIAS if via == way)
        case ["show", x, y]:
            state.show((int(x), int(y)))
        case _:
            return False
    return True


def _choosing(state: PlayState, choice: Choice, key: str) -> bool:
    composer = state.composer
    if option := next((option for option in choice.options if option.key == key), None):
        state.take(option.then)
    elif key == "enter":
        state.take(choice.options[composer.row].then)
    elif step := movement(key):
        composer.row = (composer.row + (step[1] > 0) - (step[1] < 0)) % len(choice.options)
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
    if key.lower() in (*_VERB_KEYS, "o"):
        composer.via = "messenger" if key.isupper() else composer.via
        verbs, letter = state.verbs(), _VERB_KEYS.get(key.lower())
        steps = (verb.then for verb in verbs if verb.key == letter)
        state.take(next(steps, Choice("Orders", verbs)))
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
        camera.zoom(1 - camera.rung if camera.widest else len(camera.ladder), state.cursor)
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
    x, y = state.cursor
    across, down = max(1, round(state.camera.scale)), round(state.camera.scale * TALL)
    cursor = state.camera.on_field((x + step[0] * across, y + step[1] * down))
    state.pointer, state.following = None, state.following and state.camera.widest
    state.camera.reveal(cursor)
    return cursor
