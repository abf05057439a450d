"""Telling raiders from armies, and the words for their places and their warlord."""

from collections.abc import Iterable

from command.base.words import counted
from command.knowledge.view import PlaceReport, Sighting, View, WarlordReport


def is_raider(view: View, enemy: Sighting) -> bool:
    """Whether a sighting is of raiders. Its side's name cannot tell: an army may have that too."""
    return view.raiders is not None and enemy.side == view.sides[-1]


def place_title(place: PlaceReport, viewer: str) -> str:
    """A place's name for the screen, such as "our baggage", "the hamlet" or "Ashby"."""
    if place.name == f"{place.side} {place.kind}":
        return f"our {place.kind}" if place.side == viewer else f"the enemy's {place.kind}"
    return f"the {place.name}" if place.name.islower() else place.name


def ransom_words(ransom: Iterable[tuple[str, int]]) -> str:
    parts = [counted(count, name) for name, count in ransom]
    return " and ".join(parts) or "nothing"


def closing_line(report: WarlordReport, side: str) -> str:
    if report.state == "escaped":
        return "The warlord has slipped away, and his ransom with him"
    if report.state == "dead":
        return "The warlord is dead. Nobody pays for a corpse"
    if report.captor == side:
        return f"The warlord is caught, and buys his life with {ransom_words(report.ransom)}"
    return "The enemy has caught the warlord, and the ransom is theirs"
