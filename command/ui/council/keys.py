"""What each key does at the council. Clicks on buttons arrive here as keys too."""

from command.general.plans.ready_made import ready_made
from command.ui.council.menus import Offers
from command.ui.council.state import CouncilState
from command.ui.keymap import Keymap, latin
from command.ui.play.ordering.composer import usual_key
from command.ui.toolkit.gestures import ZOOMS, movement

_OWN_KEYS = tuple("rptTfwdbxiRqs")  # which no rebinding takes


def meant(state: CouncilState, keymap: Keymap, pressed: str) -> str:
    """Returns the default key for one that may be rebound. The editor's are those of battle."""
    if state.prompt.open or pressed == "backspace":
        return pressed
    if state.editor:
        return usual_key(keymap, state.editor.step, pressed)
    letter, usual = latin(pressed), keymap.meaning(pressed)
    shared = movement(usual) or usual in (";", ":", *ZOOMS)
    return usual if shared and letter not in _OWN_KEYS else letter


def press(state: CouncilState, key: str) -> bool:
    """Acts on a key. Returns False if it means nothing here, and raises for a refused change."""
    editor, group = state.editor, state.placer.group
    if state.prompt.open:
        state.prompt.handle(key, state.tell)
    elif key in ZOOMS:
        state.camera.zoom(ZOOMS[key])
        state.camera.look_at(editor.cursor if editor else state.placer.at)
    elif state.offers:
        if plan := state.offers.press(key):
            state.lay_out(plan)
        state.offers = None if key in ("esc", "r") else state.offers
    elif editor and editor.press(key):
        return True
    elif key == ":":
        state.prompt.begin(f"{group.name}: " if group else "")
    elif editor and key in ("enter", "esc", "p", ";"):
        state.editor = None
    elif editor and editor.step and not key.startswith("group"):
        return False
    else:
        return _choosing(state, key) or (not editor and _deploying(state, key))
    return True


def _choosing(state: CouncilState, key: str) -> bool:
    chosen, me = state.placer.chosen, state.placer.commander
    picks = {f"group {index}": index for index in range(me + 1)} | {"0": me, "@": me}
    picks |= {str(index + 1): index for index in range(min(9, me))}
    picks["tab"] = 0 if chosen is None else (chosen + 1) % (me + 1)
    picks["shift+tab"] = ((chosen or 0) - 1) % (me + 1)
    if key in picks and state.swapping and key not in ("tab", "shift+tab"):
        state.swap_with(picks[key])
    elif key in picks:
        editing = state.editor is not None and not key.startswith("group")
        state.pick(picks[key])
        state.camera.reveal(state.placer.at)
        if editing and state.placer.group:
            state.edit()
    return key in picks


def _deploying(state: CouncilState, key: str) -> bool:
    placer, council = state.placer, state.council
    if key == "r":
        state.offers = Offers(ready_made(state.outlook.fresh(), council.rules))
        state.pick(None)
    elif key in ("p", ";"):
        state.edit()
    elif key.startswith("line "):
        state.edit().press(key)
    elif key == "s" and placer.group:
        state.swapping = not state.swapping
    elif key == "esc" and state.swapping:
        state.swapping = False
    elif key == "x" and placer.group:
        council.forget(placer.group.name)
    elif key == "R":
        council.reset()
        placer.wanted, state.idea = {}, None
    elif key == "backspace":
        state.undo()
    elif key == "esc" and placer.chosen is not None:
        state.pick(placer.chosen if placer.wanted else None)
    elif (step := movement(key)) and placer.chosen is None:
        state.camera.pan(step[0] * 6, step[1] * 3)
    elif step:
        placer.change(at=state.camera.step_from(placer.at, step))
    else:
        return placer.arrange(key)
    return True
