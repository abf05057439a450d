"""`query`: asks the triple store about the rules, or about what a commander knows."""

from typing import TYPE_CHECKING, Annotated

from command.base.errors import InputError
from command.cli.options import argument, flag, option
from command.cli.printing.output import say, say_json

if TYPE_CHECKING:
    from command.knowledge.facts import Facts
    from command.knowledge.store import Node

_SHOWN = {"group": ("side", "troops", "count", "distance")}


def query_command(
    query: Annotated[str, argument("QUERY", "Such as 'horseman COUNTEREDBY'.")],
    scenario: Annotated[
        str | None, option("SCENARIO", "Ask about its rules and its armies.", "--scenario")
    ] = None,
    side: Annotated[
        str | None, option("NAME", "Whose knowledge; by default the first side's.")
    ] = None,
    at: Annotated[float, option("SECONDS", "Run the battle this long first.")] = 0,
    as_json: Annotated[bool, flag("--json", "Print every property as JSON.")] = False,
) -> None:
    """Ask what counters what, who carries what, or which groups are where."""
    from command.knowledge.facts import Facts
    from command.knowledge.query import properties_used
    from command.rules.rules import load_rules

    keys = properties_used(query)
    if scenario is None and (side is not None or at):
        raise InputError("--side and --at need a battle", remedy="Name one with --scenario.")
    facts = Facts(load_rules()) if scenario is None else _known_in(scenario, side, at)
    nodes = facts.ask(query)
    if as_json:
        say_json({"format": 1, "results": [node.properties for node in nodes]})
        return
    width = max((len(node.name) for node in nodes), default=0)
    say(*[_line(node, width, keys) for node in nodes] or ["Nothing matches."])


def _known_in(scenario: str, side: str | None, seconds: float) -> "Facts":
    from command.knowledge.facts import Facts
    from command.scenario.files.loading import load_scenario
    from command.scenario.files.sentences import spelling_of

    setup = load_scenario(scenario)
    names = [each.name for each in setup.sides]
    try:
        name = names[0] if side is None else spelling_of("side", side, names)
    except InputError as error:
        raise error.at("--side") from None
    if not 0 <= seconds <= setup.duration:
        remedy = f"Give a time from 0 to {setup.duration:g}."
        raise InputError(f"{seconds:g} s is outside the battle", "--at", remedy)

    from command.battle.battle import Battle
    from command.cli.headless import compile_with_progress

    compile_with_progress()
    battle = Battle(setup)
    battle.advance(round(seconds, 1))
    facts = Facts(setup.rules)
    facts.update(battle.view(name, picture=False))
    return facts


def _line(node: "Node", width: int, keys: list[str]) -> str:
    known = node.properties
    shown = dict.fromkeys([*_SHOWN.get(str(known["kind"]), ()), *keys])
    pairs = (f"{key}={known[key]}" for key in shown if key in known and key not in ("name", "kind"))
    return "  ".join([node.name.ljust(width), str(known["kind"]), *pairs])
