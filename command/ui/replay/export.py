"""Pictures and films of a recording, made with no display."""

import io
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from PIL import Image
from tcod.console import Console

from command.base.outputs import FILM, write_file
from command.rules.units import TICKS_PER_SECOND
from command.ui.replay.bars import Timeline, draw_caption, draw_top
from command.ui.replay.panes import Panes
from command.ui.replay.viewer import Viewer
from command.ui.snapshot import picture_of, save_console
from command.ui.toolkit import theme
from command.ui.toolkit.text import Hotspots, Rect, fill, whole

_MOST_FRAMES = 80
_FRAME_MS, _LAST_FRAME_MS = 140, 2500
_GIF_OPTIONS = {"save_all": True, "loop": 0, "optimize": True}
_PALETTE_FRAMES = 6
_COLOURS = 127
_UNNOTICED = 22  # a cell whose colours have drifted less than this is left as it was


class Exporter:
    """Draws the replay screen, less its key bar, into image files."""

    def __init__(self, viewer: Viewer, size: tuple[int, int]) -> None:
        self._viewer, self._size = viewer, size
        self._panes, self._timeline = Panes(viewer), Timeline(viewer)

    def save_png(self, tick: float, path: str | Path) -> None:
        save_console(self._shot(tick), path)

    def save_gif(
        self, first: float, last: float, path: str | Path, progress: Callable[[int, int], None]
    ) -> None:
        """Writes a GIF of about twelve seconds, or less if it would then be slower than life."""
        lifelike = int((last - first) / TICKS_PER_SECOND * 1000 / _FRAME_MS) + 1
        ticks = np.linspace(first, last, min(_MOST_FRAMES, lifelike)).tolist()
        self._panes.flickers = False
        self._panes.ripples = lifelike <= 4 * _MOST_FRAMES  # faster, a ring would be only a flash
        palette, frames = self._palette(ticks), list[Image.Image]()
        for console in self._steady_frames(ticks):
            progress(len(frames), len(ticks))
            frames.append(picture_of(console).quantize(palette=palette, dither=Image.Dither.NONE))
        film, durations = io.BytesIO(), [_FRAME_MS] * (len(frames) - 1) + [_LAST_FRAME_MS]
        frames[0].save(film, "GIF", append_images=frames[1:], duration=durations, **_GIF_OPTIONS)
        write_file(path, film.getvalue(), FILM)

    def _shot(self, tick: float) -> Console:
        viewer, panes, console = self._viewer, self._panes, Console(*self._size)
        viewer.go_to(tick)
        width, height = self._size
        fill(console, whole(console), theme.BLACK)
        panes.draw(console, Rect(0, 1, width, height - 3), Hotspots())
        draw_top(console, Rect(0, 0, width, 1), viewer, panes.uniforms)
        draw_caption(console, Rect(0, height - 2, width, 1), viewer)
        self._timeline.draw(console, Rect(0, height - 1, width, 1), panes.uniforms)
        return console

    def _palette(self, ticks: list[float]) -> Image.Image:
        """Returns one palette for the whole film, so that what stands still costs no bytes."""
        shots = [self._shot(tick) for tick in np.linspace(ticks[0], ticks[-1], _PALETTE_FRAMES)]
        self._panes.clear_speech()
        colours = np.concatenate([c.reshape(-1, 3) for s in shots for c in (s.fg, s.bg)])
        swatch = Image.fromarray(np.unique(colours, axis=0)[None])
        return swatch.quantize(_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=2)

    def _steady_frames(self, ticks: list[float]) -> Iterator[Console]:
        """Yields frames that ignore slight changes of colour, or dust would change every cell."""
        shown = None
        for tick in ticks:
            shot = self._shot(tick)
            self._panes.clock += _FRAME_MS / 1000
            if shown is not None:
                changes = (abs(shot.rgb[n].astype(int) - shown.rgb[n]) for n in ("fg", "bg"))
                drift = np.maximum(*changes)
                same = (shot.ch == shown.ch) & (drift.max(axis=2) < _UNNOTICED)
                shot.rgb[same] = shown.rgb[same]
            shown = shot
            yield shot
