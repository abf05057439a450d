"""`check`: validates files without running them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from command.base.errors import InputError
from command.base.words import counted
from command.cli.options import argument
from command.cli.printing.output import BAD_INPUT, complain, say

if TYPE_CHECKING:
    from command.cli.files import Kind


def check_command(
    paths: Annotated[list[str], argument("PATH...", "Files, folders or shipped scenarios.")],
) -> None:
    """Check scenarios, maps, rules and behaviours."""
    problems = sum(map(_check_all, paths))
    if problems:
        complain(InputError(f"{counted(problems, 'problem')} found"))
        raise typer.Exit(BAD_INPUT)


def _check_all(given: str) -> int:
    """Reports on a file or a folder, and returns the number of problems."""
    from command.cli.files import find_files

    try:
        files = find_files(given, list(_CHECKS))
    except InputError as error:
        complain(error)
        return 1
    problems = 0
    for path, kind in files:
        try:
            description = _CHECKS[kind](path)
        except InputError as error:
            complain(error)
            problems += len(error.problems)
        else:
            say(f"ok  {path}: {description}")
    return problems


def _warn(path: Path, warnings: Sequence[InputError]) -> None:
    for warning in warnings:
        complain(warning.at(f"warning: {path}"))


def _check_scenario(path: Path) -> str:
    from command.authoring.unused import warnings_of_scenario
    from command.trials.workers.variants import Source

    setup, reader = Source(path).read()
    _warn(path, warnings_of_scenario(setup, reader))
    counts = {
        "side": len(setup.sides),
        "soldier": sum(group.count for side in setup.sides for group in side.groups),
        "order": len(setup.script),
        "expectation": len(setup.expectations),
    }
    return ", ".join(counted(count, noun) for noun, count in counts.items())


def _check_map(path: Path) -> str:
    from command.terrain.mapfile import load_map

    ground = load_map(path)
    return f"a map of {ground.width:,} by {ground.height:,}"


def _check_rules(path: Path) -> str:
    from command.authoring.unused import warnings_of_rules
    from command.base.textfile import read_text
    from command.scenario.files.reader import Reader

    text = read_text(path)
    try:
        reader = Reader(text)
        overrides = reader.document
        within: tuple[str, ...] = ()
        if isinstance(reader.document.get("rules"), dict):
            overrides, within = reader.document["rules"], ("rules",)
        reader.read_rules(overrides, within)
        reader.finish()
    except InputError as error:
        raise error.at(str(path)) from None
    _warn(path, warnings_of_rules(reader, overrides, within))
    return "rules"


def _check_behaviour(path: Path) -> str:
    """Checks a behaviour, together with those beside it that it hands on to."""
    from command.base.textfile import read_text
    from command.general.behaviour.library import SUFFIX, behaviour_name, load_behaviours
    from command.general.behaviour.parser import ACT_AS, parse_behaviour

    sources = {path.stem: read_text(path)}
    beside = {behaviour_name(other.stem): other for other in path.parent.glob(f"*{SUFFIX}")}
    waiting = [path.stem]
    while waiting:
        with suppress(InputError):
            rules = parse_behaviour("", sources[waiting.pop()]).rules
            for name in (rule.deeds[0].word for rule in rules if rule.deeds[0].verb == ACT_AS):
                if name in beside and (stem := beside[name].stem) not in sources:
                    sources[stem] = read_text(beside[name])
                    waiting.append(stem)
    try:
        load_behaviours(sources)
    except InputError as error:
        raise error.at(str(path)) from None
    return "a behaviour"


_CHECKS: "dict[Kind, Callable[[Path], str]]" = {
    "scenario": _check_scenario,
    "map": _check_map,
    "rules": _check_rules,
    "behaviour": _check_behaviour,
}
