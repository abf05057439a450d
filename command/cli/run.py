"""`run`: fights one battle with no screen."""

from typing import TYPE_CHECKING, Annotated

import typer

from command.base.outputs import PICTURE, RECORDING, text_output, write_file
from command.base.spreadsheet import as_csv
from command.base.words import clock
from command.cli.options import Auto, Generals, Scenario, Seed, flag, option
from command.cli.printing.output import (
    FAILED,
    check_outputs,
    note,
    say,
    say_json,
)
from command.cli.printing.summary import summary, verdict

if TYPE_CHECKING:
    from command.battle.battle import Battle

_TIMELINE = text_output("the timeline")


def run_command(
    scenario: Scenario,
    seed: Seed = None,
    as_json: Annotated[bool, flag("--json", "Print the outcome as JSON.")] = False,
    auto: Auto = False,
    png: Annotated[str | None, option("FILE", "Draw the field as the battle ends.")] = None,
    record: Annotated[str | None, option("FILE", "Write a recording, for `replay`.")] = None,
    settings: Annotated[
        list[str] | None, option("KEY=VALUE", "Change a key of the scenario or a rule.", "--set")
    ] = None,
    explain: Annotated[
        bool, flag("--explain", "Print each AI general's phases, plans and reasons.")
    ] = False,
    generals: Generals = None,
    timeline: Annotated[
        str | None, option("FILE", "Write a CSV row for each group and second.")
    ] = None,
) -> None:
    """Fight a battle with no screen, and print its outcome."""
    from command.trials.workers.user_generals import appointed, read_generals
    from command.trials.workers.variants import load_variant

    setup = load_variant(scenario, settings or [], seed, auto=auto)

    from command.cli.headless import fight
    from command.recording.recorder import recorder_of

    named = read_generals(generals or [], [side.name for side in setup.sides])
    check_outputs(
        {PICTURE: png, RECORDING: record, _TIMELINE: timeline}, {"the scenario": scenario}
    )
    battle = fight(setup, record is not None, appointed(named))
    outcome = battle.outcome()
    failures = [result for result in outcome["expectations"] if not result["passed"]]
    if explain:
        _explain(battle, as_json)
    if as_json:
        say_json(outcome)
        for failure in failures:
            note(verdict(failure))
    else:
        say(*summary(setup.name, outcome))
    if record is not None and (recorder := recorder_of(battle)):
        recorder.write(record)
    if png is not None:
        battle.save_picture(png)
    if timeline is not None:
        rows = battle.timeline()
        write_file(timeline, as_csv(rows.dtype.names or (), rows.tolist()).encode(), _TIMELINE)
    if failures:
        raise typer.Exit(FAILED)


def _explain(battle: "Battle", aside: bool) -> None:
    """Prints the generals' journals. `aside` sends them to standard error, clear of JSON."""
    entries = [
        (time, f"{clock(time)} {side}: {text}")
        for side, general in battle.generals().items()
        for time, text in general.journal
    ]
    lines = [line for _, line in sorted(entries, key=lambda entry: entry[0])]
    lines = lines or ["No side has an AI general. --auto gives the player's side one."]
    if aside:
        note(*lines)
    else:
        say(*lines, "")
