"""`test`: runs scenarios, and reports on their expectations."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from command.base.errors import InputError
from command.base.outputs import text_output, write_file
from command.base.shipped import shipped_folder
from command.cli.options import argument, option
from command.cli.printing.output import BAD_INPUT, FAILED, check_outputs, note, say

if TYPE_CHECKING:
    from command.trials.testing.junit import Case

_PATHS_HELP = "Files, folders or shipped names. By default ./scenarios, or else the game's own."
_KEEP_HELP = "Leave a recording and a picture of each failure here."
_RESULTS = text_output("the results")
_JOBS_HELP = "Battles at once, for an expectation with seeds. By default, one for each core."


def test_command(
    paths: Annotated[list[str] | None, argument("[PATH...]", _PATHS_HELP)] = None,
    junit: Annotated[str | None, option("FILE", "Write the results as JUnit XML.")] = None,
    keep: Annotated[Path | None, option("FOLDER", _KEEP_HELP)] = None,
    jobs: Annotated[int | None, option("N", _JOBS_HELP, min=1, max=4096)] = None,
) -> None:
    """Run scenarios, and check their expectations."""
    from command.trials.testing.junit import junit_xml

    check_outputs({_RESULTS: junit}, {})
    usual = Path("scenarios") if Path("scenarios").is_dir() else shipped_folder("scenarios")
    cases = [case for given in paths or [str(usual)] for case in _test_all(given, jobs, keep)]
    tally = Counter(case.status for case in cases)
    invalid = f", {tally['invalid']} invalid" if tally["invalid"] else ""
    say(f"{tally['passed']} passed, {tally['failed']} failed{invalid}")
    if junit is not None:
        write_file(junit, junit_xml(cases), _RESULTS)
    if tally["invalid"] or tally["failed"]:
        raise typer.Exit(BAD_INPUT if tally["invalid"] else FAILED)


def _test_all(given: str, jobs: int | None, keep: Path | None) -> "Iterator[Case]":
    from command.cli.files import find_files
    from command.cli.testing import try_scenario
    from command.trials.testing.junit import Case

    try:
        files = find_files(given, ["scenario"])
    except InputError as error:
        note(str(error))
        yield Case(given, "invalid", [str(error)])
        return
    for path, _ in files:
        case, remark = try_scenario(path, jobs, keep)
        if case.status == "invalid":
            note(*case.lines)
        else:
            word = "passed" if case.status == "passed" else "FAILED"
            say(f"{word}  {path} ({remark})", *(f"  {line}" for line in case.lines))
        yield case
