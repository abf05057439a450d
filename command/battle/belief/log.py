"""A commander's log of what he has seen and heard, with repeats summed up."""

from command.base.compass import NAMES, Point, direction_of, distance
from command.base.words import capital
from command.battle.state.battle_state import BattleState
from command.knowledge.view import Event, EventKind, Sighting

_KEPT = 200
_REPEAT_SECONDS = 40
_MOST_REPEATS = 20  # that one entry stands for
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
            if events[index].repeats < _MOST_REPEATS:
                repeats += events.pop(index).repeats
            break
    events.append(Event(state.time, kind, text, at, repeats))
    del events[:-_KEPT]


def begins(state: BattleState, side: int, matter: str, pause: float) -> bool:
    """Notes that something is going on, and returns whether it is news: the first after a pause."""
    going_on = state.staff.sides[side].going_on
    last, going_on[matter] = going_on.get(matter), state.time
    return last is None or state.time - last > pause


def ends(state: BattleState, side: int, matter: str) -> bool:
    """Notes that something is over, and returns whether it had begun."""
    return state.staff.sides[side].going_on.pop(matter, None) is not None


def enemy_title(state: BattleState, enemy: Sighting) -> str:
    """Such as "Enemy archers (left wing)", with no word said twice."""
    if state.sides[state.setup.side_names.index(enemy.side)].is_named_as_one:
        return capital(enemy.name)
    troops = state.rules.troops[enemy.troops].plural
    return f"Enemy {enemy.name}" if troops in enemy.name else f"Enemy {troops} ({enemy.name})"


def whence(state: BattleState, side: int, place: Point, preposition: str = "to") -> str:
    """A place as its direction from the commander: "to the east", or "close by"."""
    x, y = state.place(state.commander(side))
    if distance((x, y), place) < _UNDERFOOT:
        return "close by"
    return f"{preposition} the {NAMES[direction_of(place[0] - x, place[1] - y)]}"
