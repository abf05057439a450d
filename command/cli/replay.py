"""`replay`: watches a recording, checks it, or makes pictures of it."""

import re
from typing import TYPE_CHECKING, Annotated

import typer

from command.base.errors import InputError, suggest
from command.base.outputs import FILM, PICTURE
from command.base.words import clock, counted
from command.cli.options import Ui, argument, flag, option
from command.cli.printing.output import (
    FAILED,
    check_outputs,
    note,
    say,
    show_status,
    status_line,
)

if TYPE_CHECKING:
    from command.recording.recording import Recording

_FOREIGN = "Made by another release: this shows what happened, but it may not re-simulate."
_TRUTH = "truth"
_SMALLEST, _LARGEST = (80, 24), (320, 120)
_VERIFY_STRIDE_TICKS = 100


def replay_command(
    file: Annotated[str, argument("FILE", "A recording.")],
    verify: Annotated[
        bool, flag("--verify", "Fight it again, and compare frames and hashes.")
    ] = False,
    report: Annotated[bool, flag("--report", "Print the after-battle report.")] = False,
    png: Annotated[str | None, option("FILE", "Draw one moment.")] = None,
    gif: Annotated[str | None, option("FILE", "Make a short film.")] = None,
    at: Annotated[str | None, option("TIME", "The moment to draw or to open at, as 4:30.")] = None,
    start: Annotated[str | None, option("TIME", "Where the film starts.", "--from")] = None,
    end: Annotated[str | None, option("TIME", "Where the film ends.", "--to")] = None,
    show: Annotated[
        str | None, option("WHOSE", "A side's belief, truth, or two, as blue,truth.")
    ] = None,
    size: Annotated[
        str, option("COLUMNSxROWS", "Of a picture, in cells of 8×16 pixels.")
    ] = "120x36",
    ui: Ui = None,
) -> None:
    """Watch a recording, verify it, or export it with no display."""
    cells = _cells(size)
    check_outputs({PICTURE: png, FILM: gif}, {"the recording": file})
    if gif is None and (start, end) != (None, None):
        raise InputError("--from and --to are for a film", remedy="Add --gif FILE, or use --at.")

    from command.recording.recording import read_recording

    recording = read_recording(file)
    eyes, moment = _eyes(recording, show), _tick(recording, "--at", at)
    span = _tick(recording, "--from", start), _tick(recording, "--to", end)
    if not (verify or report) and png is None and gif is None:
        from command.ui.game import watch

        watch(recording, eyes, moment, ui)
        return
    if recording.is_foreign and not verify:
        note(_FOREIGN)
    if png is not None or gif is not None:
        _export(recording, eyes or [None], cells, (png, moment), (gif, *span))
    if report:
        _report(recording)
    if verify and not _verify(recording):
        raise typer.Exit(FAILED)


def _cells(size: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,4})[x×]([0-9]{1,4})", size.lower())
    cells = (int(found[1]), int(found[2])) if found else (0, 0)
    if not all(low <= n <= high for low, n, high in zip(_SMALLEST, cells, _LARGEST, strict=True)):
        remedy = "Give columns and rows, from {}x{} to {}x{}.".format(*_SMALLEST, *_LARGEST)
        raise InputError(f"'{size}' is not a size that can be drawn", "--size", remedy)
    return cells


def _tick(recording: "Recording", option: str, text: str | None) -> int | None:
    from command.rules.units import to_ticks

    if text is None:
        return None
    found = re.fullmatch(r"(?:([0-9]{1,6}):)?([0-9]{1,8}(?:\.[0-9]{1,6})?)", text)
    seconds = 60 * int(found[1] or 0) + float(found[2]) if found else -1
    if not int(recording.start) <= seconds <= recording.end:
        remedy = f"Give seconds or M:SS, from {clock(recording.start)} to {clock(recording.end)}."
        raise InputError(f"'{text}' is not a time in this recording", option, remedy)
    return to_ticks(seconds)


def _eyes(recording: "Recording", show: str | None) -> list[int | None]:
    from command.orders.names import fold

    known = {fold(name): side for side, name in enumerate(recording.sides)} | {_TRUTH: None}
    names = [fold(name.strip()) for name in show.split(",")] if show is not None else []
    for name in names:
        if name not in known:
            raise InputError(f"there is no side called '{name}'", "--show", suggest(name, known))
    if len(names) > 2:
        raise InputError("only two can be shown at once", "--show", "Name one or two.")
    return [known[name] for name in names]


def _export(
    recording: "Recording",
    eyes: list[int | None],
    cells: tuple[int, int],
    still: tuple[str | None, int | None],
    film: tuple[str | None, int | None, int | None],
) -> None:
    from command.ui.replay.export import Exporter
    from command.ui.replay.viewer import Viewer

    viewer = Viewer(recording)
    viewer.eyes = eyes
    (png, moment), (gif, first, last) = still, film
    first, last = first or viewer.first, viewer.last if last is None else last
    if first > last:
        raise InputError("the film would end before it starts", "--to", "Give a later time.")
    if png is not None:
        Exporter(viewer, cells).save_png(viewer.last if moment is None else moment, png)
    if gif is not None:
        with status_line():
            Exporter(viewer, cells).save_gif(
                first, last, gif, lambda done, total: show_status(f"Frame {done} of {total}")
            )


def _report(recording: "Recording") -> None:
    from command.recording.analysis.plan_fates import plan_fates
    from command.recording.analysis.reasons import reasons
    from command.recording.analysis.timeline import Chronicle
    from command.recording.analysis.turning_points import turning_points
    from command.ui.replay.report import loss_table
    from command.ui.toolkit.phrases import tick_clock

    chronicle = Chronicle(recording)
    headings, rows = loss_table(chronicle)
    width = max((len(name) for _, name, _ in rows), default=0)
    result, *why = reasons(chronicle)
    say(recording.header.name, "", result, *turning_points(chronicle), *why, "")
    for side in range(recording.armies):
        if fates := plan_fates(chronicle, side):
            say(f"The plans of {recording.sides[side]}")
            say(*(f"  {fate.who}: {fate.plan}. {fate.story}" for fate in fates), "")
    say(*(f"{tick_clock(m.tick)} {m.text}" for m in chronicle.moments), "")
    say(" " * width + "".join(f"{heading:>9}" for heading in headings))
    say(*(name.ljust(width) + "".join(f"{n:>9,}" for n in figures) for _, name, figures in rows))


def _verify(recording: "Recording") -> bool:
    from command.cli.headless import compile_with_progress
    from command.recording.rerun import Rerun

    compile_with_progress()
    rerun, last = Rerun(recording), recording.header.ticks[-1]
    with status_line():
        while rerun.tick < last and not rerun.difference:
            show_status(f"Verifying {clock(rerun.battle.time)} of {clock(recording.end)}")
            rerun.run_to(rerun.tick + _VERIFY_STRIDE_TICKS)
        rerun.finish()
    if rerun.difference is None:
        checked = f"{counted(len(recording), 'frame')} and {rerun.hashes_matched} hashes match"
        say(f"Verified: {checked}. The last is {rerun.battle.hash}, at {clock(recording.end)}.")
        return True
    maker = "Another release made it" if recording.is_foreign else "It may have been altered"
    say(
        f"It cannot be re-simulated: at {clock(rerun.battle.time)} {rerun.difference}.",
        f"{maker}. It can still be watched, and shows what was recorded.",
    )
    return False
