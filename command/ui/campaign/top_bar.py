"""The top row between battles: the army, the battles so far, and the step in hand."""

from tcod.console import Console

from command.base.errors import InputError
from command.campaign.campaign import Campaign
from command.campaign.worldmap import LAST_STAGE
from command.ui.toolkit import theme
from command.ui.toolkit.text import Rect, put

_STEPS = ("Summary", "Assignment", "Map", "Council")


def draw_progress(
    console: Console, area: Rect, campaign: Campaign, now: str, trouble: InputError | None
) -> None:
    """Draws the row. `trouble` with the last autosave takes the place of the steps."""
    x = put(console, 1, 0, f"{len(campaign.roster):,} people", theme.WHITE)
    if not campaign.over:
        fought = campaign.phase not in ("opening", "deployment")
        x = put(console, x + 2, 0, f"{campaign.stage + 1 - fought} of {LAST_STAGE + 1}", theme.DIM)
    for stage in range(LAST_STAGE + 1):
        mark, colour = "·", theme.DIM
        if stage < campaign.stage:
            won = campaign.summaries[stage].won
            mark, colour = ("■", theme.SKY) if won else ("×", theme.BAD)
        put(console, x + 2 + stage, 0, mark, colour)
    if trouble is not None:
        put(console, x + 14, 0, f"Not saved: {trouble.cause}", theme.BAD)
    elif now and not campaign.over:
        x = area.right - len(" ► ".join(_STEPS)) - 1
        for step in _STEPS:
            x = put(console, x, 0, step, theme.GOLD if step == now else theme.DIM)
            x = put(console, x, 0, " ► " * (step != _STEPS[-1]), theme.RULE)
