"""`tournament`: plays generals and behaviours against each other."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from command.base.errors import InputError, suggest
from command.cli.options import argument, flag, option
from command.cli.printing.output import say, say_json, show_status, status_line

if TYPE_CHECKING:
    from command.trials.tournaments.scenarios import Contender
    from command.trials.tournaments.tournament import Standing

_WHO = "Two or more of: a level from 1 to 5, 'charge', 'hold', a behaviour, or mine.py:Cautious."


def tournament_command(
    names: Annotated[list[str], argument("CONTENDER...", _WHO)],
    battles: Annotated[int, option("N", "For each pair; an even number.", min=2, max=100_000)] = 20,
    soldiers: Annotated[int, option("N", "A side.", min=100, max=8000)] = 2000,
    maps: Annotated[
        str, option("KIND,...", "Kinds of map, taken in turn.")
    ] = "fields,hills,forest,river",
    seed: Annotated[int, option("N", "The first seed.", min=0, max=2**31)] = 0,
    behaviours: Annotated[str | None, option("FOLDER", "Your own behaviours.")] = None,
    jobs: Annotated[
        int | None, option("N", "Processes. By default, one for each core.", min=1, max=256)
    ] = None,
    as_json: Annotated[bool, flag("--json", "Print the table as JSON.")] = False,
) -> None:
    """Play generals and behaviours against each other, from both sides, and print win rates."""
    from command.scenario.files.behaviours import read_folder

    if battles % 2:
        cause = "each field is played from both sides"
        raise InputError(cause, "--battles", f"Give an even number, such as {battles + 1}.")
    sources = {} if behaviours is None else read_folder(Path(behaviours))
    contenders, grounds = _contenders(names, sources), _grounds(maps)

    from command.cli.headless import compile_with_progress
    from command.trials.tournaments.tournament import play_all, schedule, standings

    compile_with_progress()
    matches = schedule(contenders, battles, grounds, seed, soldiers, sources)
    results = []
    with status_line():
        for result in play_all(matches, jobs or -1):
            results.append(result)
            show_status(f"{len(results)} of {len(matches)} battles")
    table = standings(results)
    if as_json:
        say_json({"format": 1, "pairings": [_as_json(standing) for standing in table]})
    else:
        say(*_as_text(table))


def _contenders(names: list[str], sources: dict[str, str]) -> "list[Contender]":
    from command.general.behaviour.library import behaviour_name, load_behaviours
    from command.general.phases import LEVELS
    from command.trials.tournaments.scenarios import SCRIPTS, Contender
    from command.trials.workers.user_generals import UserClass, is_class

    known = [*map(str, LEVELS), *SCRIPTS, *load_behaviours(sources)]
    wanted = [name if is_class(name) else behaviour_name(name) for name in names]
    for name in wanted:
        if name not in known and not is_class(name):
            raise InputError(f"there is no contender {name!r}", remedy=suggest(name, known))
    if len(wanted) < 2 or len(set(wanted)) < len(wanted):
        raise InputError("a tournament needs different contenders", remedy=_WHO)
    return [Contender(n, user_class=UserClass.named(n) if is_class(n) else None) for n in wanted]


def _grounds(maps: str) -> list[str]:
    from command.terrain.generate import KINDS

    kinds = [kind.strip().casefold() for kind in maps.split(",")]
    for kind in kinds:
        if kind not in KINDS:
            raise InputError(f"there is no kind of map {kind!r}", "--maps", suggest(kind, KINDS))
    return kinds


def _as_json(standing: "Standing") -> dict[str, Any]:
    return {
        "first": standing.contenders[0].name,
        "second": standing.contenders[1].name,
        "wins": standing.wins,
        "losses": standing.losses,
        "draws": standing.draws,
        "rate": round(standing.rate, 4),
        "interval": [round(end, 4) for end in standing.interval],
    }


def _as_text(table: "list[Standing]") -> list[str]:
    titles = [" v ".join(map(str, standing.contenders)) for standing in table]
    width = max(map(len, titles))
    lines = [f"{'':{width}}    won   lost  drawn   wins  95% interval"]
    for title, row in zip(titles, table, strict=True):
        counts = f"{row.wins:7}{row.losses:7}{row.draws:7}{row.rate:7.0%}"
        lines.append(f"{title:{width}}{counts}  {row.interval[0]:.0%} to {row.interval[1]:.0%}")
    return lines
