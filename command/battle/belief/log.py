"""A commander's log of what he has seen and heard, with repeats summed up."""

from command.base.compass import NAMES, Point, direction_of, distance
from command.battle.state.battle_state import BattleState
from command.knowledge.view import Event, EventKind

_KEPT = 200
_REPEAT_SECONDS = 40
_UNDERFOOT = 8  # metres


def note(
    state: BattleState,
    side: int,
    kind: EventKind,
    text: str,
    at: Point | None = None,
    gist: str = "",
) -> None:
    """An entry replaces a recent one that has the same text, or that has its gist."""
    events, repeats = state.staff.sides[side].events, 1
    for index in range(len(events) - 1, -1, -1):
        if state.time - events[index].time > _REPEAT_SECONDS:
            break
        if events[index].text == text or (gist and gist in events[index].text):
            repeats += events.pop(index).repeats
            break
    events.append(Event(state.time, kind, text, at, repeats))
    del events[:-_KEPT]


def whence(state: BattleState, side: int, place: Point, preposition: str = "to") -> str:
    """A place as its direction from the commander: "to the east", or "close by"."""
    x, y = state.place(state.commander(side))
    if distance((x, y), place) < _UNDERFOOT:
        return "close by"
    return f"{preposition} the {NAMES[direction_of(place[0] - x, place[1] - y)]}"
