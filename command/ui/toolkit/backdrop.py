"""The title's picture: two armies at dusk, and a shout passing down the ranks."""

import numpy as np
from tcod.console import Console

from command.ui.toolkit import theme
from command.ui.toolkit.text import codes, put

_SHOUT_SECONDS = 5
_SHOUTS = ("Advance!", "Hold the line!", "Form box!", "Pass it on!", "Charge!")
_SKY = np.array([theme.BLACK, (16, 16, 30), (40, 26, 42), (92, 46, 40)], np.float32)


def draw_backdrop(console: Console, horizon: int, seconds: float) -> None:
    width, height = console.width, console.height
    rows, columns = np.mgrid[:height, :width]
    noise = np.random.default_rng(1).random((height, width))
    across = columns / width
    ridge = horizon - 0.9 * (np.sin(across * 9) + np.sin(across * 23 + 1) * 0.5 + 1)
    land = rows >= ridge
    near = np.clip((rows - horizon) / max(1, height - horizon), 0, 1)

    dusk = np.clip(rows[:, 0] / horizon, 0, 1) ** 2.5 * (len(_SKY) - 1)
    sky = np.stack([np.interp(dusk, range(len(_SKY)), channel) for channel in _SKY.T], axis=-1)
    grass = np.array([17, 30, 16]) + near[..., None] * np.array([18, 28, 10])
    bg = np.where(land[..., None], grass + (noise[..., None] - 0.5) * 3, sky[:, None])
    bg += (columns % 2)[..., None]  # unseen, but 256 colours then weave it as ground, not paper
    fg = bg + np.where(land[..., None], [18, 30, 10], [70, 70, 84])
    ch = np.where(land, codes("    .,'♣")[(noise * (7 + (near == 0))).astype(int)], ord(" "))
    ch[~land & (noise < 0.008) & (rows < horizon * 0.7)] = ord("·")

    rider = int(width * 0.06) + 2, (horizon + height) // 2
    metres = np.hypot(columns - rider[0], (rows - rider[1]) * 2)
    phase = seconds / _SHOUT_SECONDS % 1
    wave = np.exp(-(((metres - phase * width * 0.62) / 3.5) ** 2)) * (1 - phase) * land
    bend = 0.025 * np.sin(rows * 0.6) + 0.05 * (near - 0.5)
    armies = (0.14, 0.44, "ppss", "blue"), (0.9, 0.58, "AAWS", "red")
    for rear, front, letters, name in armies:
        depth = (across + bend - rear) / (front - rear)
        ranks = (depth > 0) & (depth < 1) & (rows > horizon) & (rows < height - 1)
        ranks &= (noise < 0.35 + depth * 1.2) & (depth * 4 % 1 > 0.2)
        ink, cloth = theme.LIVERIES[name]
        light = (0.4 + 0.5 * near[ranks])[:, None]
        ch[ranks] = codes(letters)[(depth[ranks] * 4).astype(int)]
        fg[ranks], bg[ranks] = light * ink, bg[ranks] * 0.6 + light * cloth * 0.5
    fg += (np.array(theme.WHITE) - fg) * wave[..., None] * 0.9
    bg += (np.array(theme.GOLD) - bg) * wave[..., None] * 0.35
    console.ch[...], console.fg[...], console.bg[...] = ch, fg, bg

    put(console, *rider, "@", theme.BLACK, theme.GOLD)
    if phase < 0.6:
        words = _SHOUTS[int(seconds / _SHOUT_SECONDS) % len(_SHOUTS)]
        put(console, max(1, rider[0] - 4), rider[1] - 1, f'"{words}"', theme.GOLD, theme.BLACK)
