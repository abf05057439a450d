"""The picture behind the story: the column on the road, and the castle coming nearer."""

import numpy as np
from tcod.console import Console

from command.campaign.army.roster import MOUNT, WEAPON
from command.campaign.campaign import Campaign
from command.campaign.scale import heads
from command.campaign.worldmap import LAST_STAGE
from command.ui.toolkit import theme
from command.ui.toolkit.text import Rect, codes, put

_DUSK = np.array([theme.BLACK, (14, 14, 26), (34, 24, 40), (104, 52, 42)], np.float32)
_DAWN = np.array([theme.BLACK, (14, 20, 36), (44, 44, 62), (190, 132, 66)], np.float32)
_STONE = (10, 10, 14)
_CASTLES = (
    ("▄ ▄", "███"),
    ("  ▌▌▌  ", "▌▌███▐▐", "███████"),
    ("     ▌▌▌▌    ", "▌▌▌  ███▌ ▌▌▌", "██▙▄▄███▙▄██▌", "█████▛▀▜████▌"),
)


def ground_rows(area: Rect) -> int:
    return max(4, area.height // 5)


def draw_scenery(console: Console, area: Rect, campaign: Campaign) -> None:
    rows, columns = np.mgrid[: area.height, : area.width]
    noise = np.random.default_rng(campaign.stage).random(rows.shape)
    horizon, across = area.height - ground_rows(area), columns / area.width
    swell = np.sin(across * 7 + campaign.stage) + 0.5 * np.sin(across * 19 + campaign.stage * 2)
    ridge = horizon - 0.5 * (swell + 1.5) * (across < 0.8)
    tones = _DAWN if campaign.won else _DUSK
    glow = np.clip(rows / horizon, 0, 1) ** 4 * (0.6 + 0.4 * across) * (len(tones) - 1)
    sky = np.stack([np.interp(glow, range(len(tones)), channel) for channel in tones.T], axis=-1)
    near = np.clip((rows - horizon) / (area.height - horizon), 0, 1)[..., None]
    land = rows >= ridge
    road = np.abs(rows - _road(area, columns)) < 1.5
    bg = np.where(land[..., None], np.array([14, 20, 16]) + near * np.array([14, 24, 8]), sky)
    bg[road] = bg[road] * 0.6 + (26, 20, 12)
    ch = np.where(land & ~road, codes("     .,'")[(noise * 8).astype(int)], ord(" "))
    beside_text = abs(columns - area.width / 2) > 38
    ch[~land & (noise < 0.012) & (rows < horizon * 0.6) & beside_text] = ord("·")
    console.ch[area.slices], console.bg[area.slices] = ch, bg
    console.fg[area.slices] = bg + np.where(land[..., None], [18, 30, 10], [60, 60, 76])
    castle = _CASTLES[min(campaign.stage, LAST_STAGE) * len(_CASTLES) // (LAST_STAGE + 1)]
    for y, row in enumerate(castle, area.y + horizon - len(castle)):
        put(console, area.right - len(row) - 2, y, row, _STONE)
    _draw_column(console, area, campaign, noise)


def _road(area: Rect, columns: np.ndarray) -> np.ndarray:
    ground = ground_rows(area)
    return area.height - 2 - (ground - 3.5) * (columns / area.width) ** 2


def _draw_column(console: Console, area: Rect, campaign: Campaign, noise: np.ndarray) -> None:
    """Draws the marching army. Its length is the share left, and its letters are their weapons."""
    people, rules = campaign.roster.people, campaign.rules
    share = min(1, len(people) / heads(rules.campaign.people, rules))
    head = int(area.width * (0.68 + 0.012 * campaign.stage))
    letters = {troop.weapon: troop.glyph for troop in reversed(rules.troops.values())}
    glyphs = [letters.get(name, "p") for name in rules.weapons]
    ink = theme.LIVERIES["blue"].ink
    for x in range(head - round(area.width * 0.66 * share), head):
        middle = int(np.rint(_road(area, np.array(x))))
        for y in range(middle - 1, min(middle + 2, area.height)):
            if noise[y, x] < 0.8:
                items = people["item"][int(noise[y, x] / 0.8 * len(people))]
                glyph = "h" if items[MOUNT] else glyphs[items[WEAPON]]
                colour = theme.mix(theme.PANEL, ink, 0.55 + 0.15 * (y - middle))
                put(console, x, area.y + y, glyph, colour)
    if campaign.ending != "fallen":
        y = area.y + int(np.rint(_road(area, np.array(head))))
        put(console, head + 2, y, "@", theme.BLACK, theme.GOLD)
