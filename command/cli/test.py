"""`test`: runs scenarios, and reports on their expectations."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from command.base.errors import InputError
from command.base.shipped import shipped_folder
from command.cli.output import BAD_INPUT, FAILED, complain, counted, say
from command.cli.summary import verdict

_PATHS_HELP = "Files, folders or shipped names. By default ./scenarios, or else the game's own."


def test_command(
    paths: Annotated[
        list[str] | None, typer.Argument(metavar="[PATH...]", help=_PATHS_HELP)
    ] = None,
) -> None:
    """Run scenarios, and check their expectations."""
    from command.cli.files import find_files

    usual = Path("scenarios") if Path("scenarios").is_dir() else shipped_folder("scenarios")
    tally: Counter[str] = Counter()
    for given in paths or [str(usual)]:
        try:
            files = find_files(given, ["scenario"])
        except InputError as error:
            complain(error)
            tally["invalid"] += 1
        else:
            tally.update(_test(path) for path, _ in files)
    invalid = f", {tally['invalid']} invalid" if tally["invalid"] else ""
    say(f"{tally['passed']} passed, {tally['failed']} failed{invalid}")
    if tally["invalid"] or tally["failed"]:
        raise typer.Exit(BAD_INPUT if tally["invalid"] else FAILED)


def _test(path: Path) -> str:
    from command.battle.scenario import load_scenario

    try:
        setup = load_scenario(path)
    except InputError as error:
        complain(error)
        return "invalid"

    from command.cli.headless import fight

    results = fight(setup, until_judged=True).outcome()["expectations"]
    if failures := [result for result in results if not result["passed"]]:
        say(f"FAILED  {path} (seed {setup.seed})", *(f"  {verdict(each)}" for each in failures))
        return "failed"
    say(f"passed  {path} ({counted(len(results), 'expectation')})")
    return "passed"
