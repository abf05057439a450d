"""What a battle cost and brought, and at the very end, the record of them all."""

from tcod.console import Console

from command.campaign.results.summary import Section, Summary
from command.ui.campaign.page import CampaignHost, CampaignPage
from command.ui.dialogs.page import Keys
from command.ui.screen import Home, Transition
from command.ui.toolkit import theme
from command.ui.toolkit.banner import BANNER_ROWS, draw_banner
from command.ui.toolkit.gestures import SCROLLS
from command.ui.toolkit.text import Rect, fill, heading, put, put_centred, put_wrapped, wrap
from command.ui.toolkit.theme import Colour

_WIDEST = 104
_GONE, _LOST, _LEFT = (44, 44, 54), (186, 52, 34), (74, 132, 220)

Row = tuple[str, Colour | None]  # with no colour, a heading


class SummaryScreen(CampaignPage):
    step = "Summary"

    def __init__(self, flow: CampaignHost) -> None:
        super().__init__(flow)
        self._summary = self.campaign.summaries[-1]
        self._first = self._hidden = self._end = 0

    def draw_body(self, console: Console, area: Rect) -> None:
        summary, roomy = self._summary, int(area.height > 30)
        fill(console, area, theme.PANEL)
        page = area.centred(min(area.width - 4, _WIDEST), area.height)
        verdict = "won" if summary.won else "lost"
        title = f"{summary.place}: {summary.title}, {verdict}".upper()
        y = page.y + 1 + roomy * max(1, (area.height - 30 - len(self.campaign.summaries)) // 3)
        put(console, page.x, y, title, theme.GOLD if summary.won else theme.BAD, right=page.right)
        y = put_wrapped(console, page, y + 1 + roomy, summary.closing, theme.WHITE) + 1
        first = self.campaign.summaries[0].start
        draw_strength(console, Rect(page.x, y, page.width - 22, 1), summary, first)
        left = f"{summary.alive:,} of {first:,} left"
        put(console, page.right - 21, y, left.rjust(21), theme.SKY)
        self._draw_sections(console, Rect(page.x, y + 2, page.width, page.bottom - y - 2))
        if roomy and page.bottom - self._end > len(self.campaign.summaries) + 3:
            heading(console, page, self._end + 1, "The march so far")
            draw_record(console, page._replace(y=self._end + 2), self.campaign.summaries)

    def _draw_sections(self, console: Console, area: Rect) -> None:
        width = (area.width - 3) // 2
        blocks = [_rows(section, width) for section in self._summary.sections()]
        splits = [(sum(blocks[:n], []), sum(blocks[n:], [])) for n in range(1, len(blocks) + 1)]
        columns = min(splits, key=lambda pair: max(map(len, pair)))
        longest = max(map(len, columns)) - 1
        self._hidden = max(0, longest - area.height)
        self._first = min(max(self._first, 0), self._hidden)
        self._end = area.y + longest
        for x, rows in zip((area.x, area.right - width), columns, strict=True):
            for y, (text, colour) in enumerate(rows[self._first :][: area.height], area.y):
                if colour is None:
                    heading(console, Rect(x, y, width, 1), y, text)
                else:
                    put(console, x, y, text, colour)
        if self._first < self._hidden:
            put(console, area.right, area.bottom - 1, "↓", theme.GOLD)

    def keys(self) -> Keys:
        onward = "go on" if self.campaign.over else "hand out the gear"
        return [("enter", onward), *[("down", "more")] * bool(self._hidden), ("esc", "menu")]

    def press(self, key: str) -> Transition | bool:
        if key in ("enter", "space"):
            return self.flow.go("over" if self.campaign.over else "assignment")
        self._first += SCROLLS.get(key, 0)
        return key in SCROLLS


class RecordScreen(CampaignPage):
    def draw_body(self, console: Console, area: Rect) -> None:
        campaign, summaries = self.campaign, self.campaign.summaries
        fill(console, area, theme.PANEL)
        page = area.centred(min(area.width - 4, _WIDEST), BANNER_ROWS + len(summaries) + 5)
        word, colour = ("HARVEST", theme.GOLD) if campaign.won else ("THE END", theme.BAD)
        draw_banner(console, page.y, word, theme.mix(colour, theme.WHITE, 0.5), colour)
        draw_record(console, page._replace(y=page.y + BANNER_ROWS + 1), summaries)
        wins, killed = sum(each.won for each in summaries), sum(s.enemy_killed for s in summaries)
        words = (
            f"Won {wins} of {len(summaries)}, and {killed:,} enemies killed. "
            f"Seed {campaign.seed}, difficulty {campaign.difficulty}."
        )
        put_centred(console, page, page.bottom - 2, words, theme.DIM)

    def keys(self) -> Keys:
        return [("enter", "title")]

    def press(self, key: str) -> Transition | bool:
        return Home() if key in ("enter", "esc", "q") else False


def draw_record(console: Console, area: Rect, summaries: tuple[Summary, ...]) -> None:
    """A row to each battle, whose bars show the army dwindling."""
    put(console, area.x + 41, area.y, "enemy   left", theme.DIM)
    for y, summary in enumerate(summaries, area.y + 1):
        put(console, area.x, y, summary.place, theme.WHITE, right=area.x + 16)
        put(console, area.x + 17, y, summary.title, right=area.x + 34)
        put(console, area.x + 35, y, *(("won", theme.GOOD) if summary.won else ("lost", theme.BAD)))
        put(console, area.x + 39, y, f"{summary.enemy:>7,}{summary.alive:>7,}")
        bar = Rect(area.x + 55, y, area.width - 55, 1)
        draw_strength(console, bar, summary, summaries[0].start)


def draw_strength(console: Console, bar: Rect, summary: Summary, first: int) -> None:
    """Those left, those lost in this battle, and those lost before it."""
    bars = ("·", first, _GONE), ("×", summary.start, _LOST), ("■", summary.alive, _LEFT)
    for glyph, men, colour in bars:
        put(console, bar.x, bar.y, glyph * round(bar.width * min(1, men / first)), colour)


def _rows(section: Section, width: int) -> list[Row]:
    title, sentences = section
    rows: list[Row] = [(title, None)]
    for sentence in sentences:
        openings = {"Lost": theme.WARN, "Gained": theme.GOOD, "Not done": theme.WARN}
        tints = (colour for start, colour in openings.items() if sentence.startswith(start))
        colour = next(tints, theme.GOLD if title == "Found" else theme.TEXT)
        rows += [(line, colour) for line in wrap(sentence, width)]
    return [*rows, ("", theme.TEXT)]
