"""Gathers the shipped behaviours and a user's own, and checks how they refer to each other."""

from functools import cache
from pathlib import Path

from command.base.errors import InputError, raise_any, suggest
from command.general.behaviour.model import Behaviour
from command.general.behaviour.parser import ACT_AS, MOST_PROBLEMS, parse_behaviour

SUFFIX = ".behaviour"
AUTO = "auto"  # the shipped behaviour that picks another by a group's troops and orders
DEEPEST = 8  # behaviours in one chain of `act as`


def load_behaviours(sources: dict[str, str]) -> dict[str, Behaviour]:
    """Every behaviour by name. One of the user's replaces a shipped one of the same name."""
    library = dict(_shipped())
    problems: list[InputError] = []
    for given, source in sources.items():
        name = behaviour_name(given)
        try:
            library[name] = parse_behaviour(name, source)
        except InputError as error:
            problems.append(error.at(f"behaviour {name!r}"))
            if len(problems) == MOST_PROBLEMS:
                break
    raise_any(problems)
    depths: dict[str, int] = {}
    for name in library:
        _check_chain(library, (name,), depths)
    return library


def behaviour_name(text: str) -> str:
    """The name for a file's stem or a key: `Line_Infantry` gives `line infantry`."""
    return " ".join(text.casefold().replace("_", " ").split())


@cache
def _shipped() -> dict[str, Behaviour]:
    paths = sorted((Path(__file__).parent / "shipped").glob(f"*{SUFFIX}"))
    sources = {behaviour_name(path.stem): path.read_text(encoding="utf-8") for path in paths}
    return {name: parse_behaviour(name, source) for name, source in sources.items()}


def _check_chain(
    library: dict[str, Behaviour], chain: tuple[str, ...], depths: dict[str, int]
) -> None:
    """Refuses unknown names, circles and over-long chains, so that every think ends."""
    depth = 1
    for rule in library[chain[-1]].rules:
        if rule.deeds[0].verb != ACT_AS:
            continue
        other, place = rule.deeds[0].word, f"behaviour {chain[-1]!r}: line {rule.line}"
        if other not in library:
            raise InputError(f"there is no behaviour {other!r}", place, suggest(other, library))
        if other in chain:
            circle = " -> ".join((*chain, other))
            raise InputError(f"this goes round in a circle: {circle}", place, "Remove one link.")
        if len(chain) + depths.get(other, 1) > DEEPEST:
            cause = f"more than {DEEPEST} behaviours hand on to each other"
            raise InputError(cause, place, "Shorten the chain.")
        if other not in depths:
            _check_chain(library, (*chain, other), depths)
        depth = max(depth, 1 + depths[other])
    depths[chain[-1]] = depth
