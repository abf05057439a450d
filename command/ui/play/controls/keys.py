"""What each key does on the battle screen. Clicks on buttons arrive here as keys too."""

from command.base.compass import Point
from command.ui.field.camera import TALL
from command.ui.keymap import latin
from command.ui.play import warlord
from command.ui.play.ordering.composer import DIRECTION_KEYS, VIAS
from command.ui.play.ordering.reach import standing
from command.ui.play.ordering.steps import Choice, Place, centre, ride
from command.ui.play.play_state import PlayState
from command.ui.toolkit import theme
from command.ui.toolkit.gestures import SPEEDS, VI, ZOOMS, movement

# The keys that begin an order, and the letter of each in the list of every order.
_VERB_KEYS = {key: key for key in "acdeftwru()%*"} | {"/": "s", "&": "m", "y": "i", "!": "h"}
_ZOOM_KEYS = ZOOMS | {"pageup": -1, "pagedown": 1}


def meant(desk: PlayState, pressed: str) -> str:
    """The usual key for one that was pressed. Typing, lists and the compass keep their letters."""
    if desk.prompt.open:
        return pressed
    step, letter, usual = desk.composer.step, latin(pressed), desk.keymap.meaning(pressed)
    if isinstance(step, Choice):
        listed = [option.key for option in step.options]
        if letter in listed:
            return letter
        return VI.get(usual, "" if usual in listed else usual)
    if isinstance(step, Place) and not movement(usual):
        return letter if letter in DIRECTION_KEYS else "" if usual in DIRECTION_KEYS else usual
    return usual


def press(desk: PlayState, key: str) -> bool:
    """False if the key means nothing here. A refused order raises InputError."""
    step = desk.composer.step
    if _button(desk, key):
        return True
    if desk.session.battle.over:
        return _surveying(desk, key) or _always(desk, key)
    if desk.prompt.open:
        desk.prompt.handle(key, lambda text: desk.give([desk.read(text)]))
        return True
    if isinstance(step, Choice):
        return _choosing(desk, step, key) or _always(desk, key)
    if isinstance(step, Place):
        return _placing(desk, step, key) or _always(desk, key)
    return _commanding(desk, key) or _surveying(desk, key) or _always(desk, key)


def _button(desk: PlayState, key: str) -> bool:
    """Keys that only a click can press."""
    match key.split():
        case ["group", index]:
            again = desk.composer.chosen == [int(index)]
            desk.pick(int(index), add=again)
        case ["option", index] if isinstance(desk.composer.step, Choice):
            desk.take(desk.composer.step.options[int(index)].then)
        case ["via", way]:
            desk.composer.via = next(via for via in VIAS if via == way)
        case ["show", x, y]:
            desk.show((int(x), int(y)))
        case _:
            return False
    return True


def _choosing(desk: PlayState, choice: Choice, key: str) -> bool:
    composer = desk.composer
    if option := next((option for option in choice.options if option.key == key), None):
        desk.take(option.then)
    elif key == "enter":
        desk.take(choice.options[composer.row].then)
    elif step := movement(key):
        composer.row = (composer.row + (step[1] > 0) - (step[1] < 0)) % len(choice.options)
    elif key == "esc":
        composer.cancel()
    else:
        return False
    return True


def _placing(desk: PlayState, place: Place, key: str) -> bool:
    composer = desk.composer
    if key in DIRECTION_KEYS:
        desk.take(place.towards(DIRECTION_KEYS[key]))
    elif key == "enter":
        if place.plain is None:
            composer.cursor = desk.cursor
        desk.give(composer.pending(desk.view))
    elif key == "." and composer.lays_lines:
        composer.anchor = composer.cursor = desk.cursor
    elif step := movement(key):
        composer.cursor = _move_cursor(desk, step)
    elif key == "esc":
        composer.cancel()
    else:
        return False
    return True


def _commanding(desk: PlayState, key: str) -> bool:
    composer = desk.composer
    if key.lower() in (*_VERB_KEYS, "o"):
        composer.via = "messenger" if key.isupper() else composer.via
        verbs, letter = desk.verbs(), _VERB_KEYS.get(key.lower())
        desk.take(
            next((verb.then for verb in verbs if verb.key == letter), Choice("Orders", verbs))
        )
    elif key == "m":
        composer.for_me = True
        desk.take(ride())
    elif key in (":", "enter"):
        desk.start_typing()
    elif key in tuple("123456789"):
        desk.pick(int(key) - 1)
    elif key == "0":
        composer.chosen = []
    elif key == ",":
        desk.adding, desk.note = True, ("…and which other group?", theme.TEXT)
    elif key in ("tab", "shift+tab"):
        _next_group(desk, 1 if key == "tab" else -1)
    else:
        return False
    return True


def _next_group(desk: PlayState, step: int) -> None:
    groups = standing(desk.view)[::step]
    last = desk.composer.chosen[-1] if desk.composer.chosen else None
    if groups:
        desk.pick(groups[(groups.index(last) + 1) % len(groups) if last in groups else 0])


def _surveying(desk: PlayState, key: str) -> bool:
    composer = desk.composer
    if step := movement(key):
        if desk.looking is not None:
            desk.looking = _move_cursor(desk, step)
        else:
            desk.following = desk.following and desk.camera.widest
            desk.camera.pan(step[0] * 6, step[1] * 3)
    elif key == "x":
        desk.looking = None if desk.looking else desk.focus
    elif key == "g" and composer.groups(desk.view):
        desk.show(centre(composer.groups(desk.view)))
    elif key == "p" and (at := warlord.jump_to(desk.view)):
        desk.show(at)
    elif key == "n":
        desk.session.seek()
    elif key == "i":
        desk.next_overlay()
    elif key in ("s", "ctrl+s"):
        desk.note = desk.save(), theme.GOOD
    elif key == "esc" and desk.looking is not None:
        desk.looking = None
    elif key == "esc" and (composer.chosen or composer.via != "shout"):
        composer.chosen, composer.via = [], "shout"
    else:
        return False
    return True


def _always(desk: PlayState, key: str) -> bool:
    camera = desk.camera
    if key == "space":
        desk.session.toggle_pause()
    elif key in SPEEDS:
        desk.session.change_speed(SPEEDS[key])
    elif key in _ZOOM_KEYS:
        camera.zoom(_ZOOM_KEYS[key], desk.cursor)
    elif key == "z":
        camera.zoom(1 - camera.rung if camera.widest else len(camera.ladder), desk.cursor)
    elif key in ("@", "home"):
        desk.following = True
    elif key == "v":
        desk.composer.via = VIAS[(VIAS.index(desk.composer.via) + 1) % len(VIAS)]
    else:
        return False
    if desk.cursor is not None and (key in _ZOOM_KEYS or key == "z"):
        desk.following = False
        camera.reveal(desk.cursor)
    return True


def _move_cursor(desk: PlayState, step: Point) -> Point:
    assert desk.cursor is not None
    x, y = desk.cursor
    across, down = max(1, round(desk.camera.scale)), round(desk.camera.scale * TALL)
    cursor = desk.camera.on_field((x + step[0] * across, y + step[1] * down))
    desk.pointer, desk.following = None, desk.following and desk.camera.widest
    desk.camera.reveal(cursor)
    return cursor
