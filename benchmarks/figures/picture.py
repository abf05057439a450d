"""Draws a strip of the true positions in one trial of a study, as the study drives it.

    python -m benchmarks.figures.picture STUDY OUT.png [--run N] [--control] [--every S] [--from S]

Each group has a shade. Routers are pale, the dead dark, and those who surrendered white.
"""

import argparse
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from benchmarks.figures.fight.experiment import Experiment
from benchmarks.figures.frame import MOUNTED
from benchmarks.figures.overrides import add_rule_option, overriding, rules_of
from benchmarks.figures.staging import DEAD, ROUTING, Men
from benchmarks.validation import STUDIES
from command import Battle
from command.base.errors import InputError

COLUMNS, ROWS = 4, 3
FRAMES = COLUMNS * ROWS
_FRAME_PIXELS, _MARGIN_M = 480, 8
_LEFT, _SURRENDERED = 3, 4
_SHADES = (
    ((40, 90, 230), (0, 190, 210), (140, 70, 220)),
    ((220, 40, 40), (245, 150, 20), (220, 60, 160)),
)
_GRASS, _ROCK = (120, 140, 100), (75, 70, 65)

Film = list[tuple[float, Men]]  # the time, and everyone as he then was


def film(battle: Battle) -> Film:
    """Returns a list that gains a shot for each second by which the battle is advanced."""
    shots, advance = [(battle.time, battle.soldiers())], battle.advance

    def advance_and_shoot(seconds: float) -> None:
        end = battle.time + seconds
        while not battle.over and end - battle.time > 0.05:
            advance(round(min(1.0, end - battle.time), 1))
            shots.append((battle.time, battle.soldiers()))

    battle.advance = advance_and_shoot
    return shots


def _window(shots: Film) -> tuple[int, int, int]:
    """The left, top and side of a square round the men who stand in any of the shots."""
    men = np.concatenate([men[(men["state"] < ROUTING) & (men["group"] >= 0)] for _, men in shots])
    men = men if len(men) else shots[0][1]
    low, high = np.percentile([men["x"], men["y"]], (0.2, 99.8), axis=1)
    span = int((high - low).max()) + 2 * _MARGIN_M
    left, top = ((low + high - span) / 2).astype(int).tolist()
    return left, top, span


def _colour(side: int, group: int, state: int) -> tuple[int, ...]:
    shade = np.array(_SHADES[side][group % len(_SHADES[side])] if group >= 0 else (255, 240, 0))
    fates = {ROUTING: 255 - (255 - shade) // 3, DEAD: shade // 4, _SURRENDERED: np.full(3, 255)}
    return tuple(fates.get(state, shade).tolist())


def _frame(battle: Battle, time: float, men: Men, window: tuple[int, int, int]) -> Image.Image:
    ground, (left, top, span) = battle.setup.ground, window
    light = 1 + 0.5 * (ground.elevation - ground.elevation.mean()) / max(
        1, np.ptp(ground.elevation)
    )
    colours = np.where(ground.passable()[..., None], _GRASS, _ROCK) * light[..., None]
    image = Image.fromarray(colours.astype(np.uint8)).crop((left, top, left + span, top + span))
    image = image.resize((_FRAME_PIXELS, _FRAME_PIXELS), Image.Resampling.NEAREST)
    pen, scale = ImageDraw.Draw(image), _FRAME_PIXELS / span
    men = np.sort(men[men["state"] != _LEFT], order="state")[::-1]
    for side, group, x, y, state in men[["side", "group", "x", "y", "state"]].tolist():
        rides = group >= 0 and battle.setup.sides[side].groups[group].troops in MOUNTED
        across, down = (x - left) * scale, (y - top) * scale
        width = max(1, scale * (2 if rides and state <= ROUTING else 1) - 1.5)
        pen.rectangle((across, down, across + width, down + width), _colour(side, group, state))
    pen.rectangle((0, 0, _FRAME_PIXELS, _FRAME_PIXELS), outline="black")
    pen.text((6, 4), f"{time:.0f} s, {span} m across", "white", font_size=16)
    return image


def strip(battle: Battle, shots: Film) -> Image.Image:
    sheet = Image.new("RGB", (COLUMNS * _FRAME_PIXELS, ROWS * _FRAME_PIXELS))
    window = _window(shots)
    for number, (time, men) in enumerate(shots):
        row, column = divmod(number, COLUMNS)
        corner = column * _FRAME_PIXELS, row * _FRAME_PIXELS
        sheet.paste(_frame(battle, time, men, window), corner)
    return sheet


def _draw(experiment: Experiment, variant: str, options: argparse.Namespace) -> None:
    battle = experiment.stage(options.run, variant)
    shots = film(battle)
    measured = experiment.drive(battle)
    print(f"{variant}, to {battle.time:g} s: {measured}")
    every = options.every or max(1, (battle.time - options.start) / (FRAMES - 1))
    times = options.start + every * np.arange(FRAMES)
    battle.advance(times[-1] - battle.time)
    taken = np.array([time for time, _ in shots])
    chosen = sorted({int(np.abs(taken - time).argmin()) for time in times})
    strip(battle, [shots[number] for number in chosen]).save(options.out, "PNG")


def main() -> None:
    drawn = {
        name: each.trial for name, each in STUDIES.items() if isinstance(each.trial, Experiment)
    }
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("study", choices=drawn, metavar="STUDY", help=", ".join(drawn))
    parser.add_argument("out", type=Path, metavar="OUT.png")
    parser.add_argument(
        "--run", type=int, default=2, help="the seed; it faces N %% 8, 2 being east"
    )
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--control", action="store_true", help="draw the control")
    which.add_argument("--variant", help="draw this variant, where a study has several")
    parser.add_argument("--every", type=float, help="seconds; by default the strip spans the trial")
    parser.add_argument("--from", type=float, default=0, dest="start", help="seconds")
    add_rule_option(parser)
    options = parser.parse_args()
    experiment = drawn[options.study]
    variant = options.variant or experiment.variants[-1 if options.control else 0]
    if variant not in experiment.variants:
        parser.error(f"the variants are: {', '.join(experiment.variants)}")
    if min(options.run, options.start, options.every or 0) < 0:
        parser.error("--run, --from and --every cannot be negative")
    try:
        with overriding(rules_of(options.rule)):
            _draw(experiment, variant, options)
    except (InputError, OSError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
