"""The map screen: where to march next."""

from functools import partial

import numpy as np
from tcod.console import Console

from command.campaign.worldmap import Site, way_to
from command.campaign.worldmap.country import make_country
from command.ui.campaign.page import CampaignHost, CampaignPage
from command.ui.campaign.worldmap.painter import MapPainter
from command.ui.dialogs.page import Keys
from command.ui.screen import Mouse, Transition, Wake
from command.ui.toolkit import theme
from command.ui.toolkit.text import Rect, fill, put, put_in_full, wrap
from command.ui.toolkit.theme import Colour

_FLOW_SECONDS = 1.6
_GLYPHS = {"place": "o", "outpost": "▲", "fort": "╫", "castle": "#"}
_MOVES = {"up": -1, "left": -1, "shift+tab": -1, "down": 1, "right": 1, "tab": 1}
_QUIET = theme.mix(theme.DIM, theme.TEXT, 0.4)


class MapScreen(CampaignPage):
    step = "Map"
    help = """\
1 2 3, arrows | choose where to march; or click a place or its card
enter         | march there. There is no turning back
a             | back to the assignment
The map
@  ■  o       | your army; a place that you have taken; any other place
▲  ╫  #       | an enemy outpost, a fort, and the castle
¶             | an enemy army. It pushes his border out, and wears yours down
Borders
blue, red     | your land and his. Both flow on after each march: quickly along roads, and slowly \
over hills and rivers. Every place that you take pushes yours out.
deep in red   | the enemy is stronger there
inside blue   | people talk, so you learn more. An outpost behind you that your border has \
enveloped for two marches gives up, and its stores are yours."""

    def __init__(self, flow: CampaignHost) -> None:
        super().__init__(flow)
        self._world, self._choices = self.campaign.world, self.campaign.choices()
        self._hints = [self.campaign.hint(site) for site in self._choices]
        self._country = make_country(self._world.seed, self.campaign.rules)
        self._before, flow.world_before = flow.world_before or self._world, None
        still = flow.settings.less_motion or self._before is self._world
        self._flowed = 1.0 if still else 0.0
        self._painter: MapPainter | None = None
        self.chosen, self._clicked = 0, False

    def draw_body(self, console: Console, area: Rect) -> None:
        cards = 9 if area.height > 30 else 7
        land = area._replace(height=area.height - cards)
        if self._painter is None or self._painter.area != land:
            self._painter = MapPainter(self._country, self._world, land)
        painter, world, own = self._painter, self._world, theme.LIVERIES["blue"]
        painter.draw(console, self._before, world, self._flowed)
        for start, end in zip(world.route, world.route[1:], strict=False):
            way = next(way for way in world.sites[start].ways if way[-1] == end)
            painter.draw_way(console, [world.sites[i] for i in (start, *way)], "•", own.ink)
        for site in self._choices:
            painter.draw_way(console, way_to(world, site), "·", theme.WHITE)
        painter.draw_way(console, way_to(world, self._choices[self.chosen]), "•", theme.GOLD)
        self._draw_sites(console, painter)
        width = area.width // max(2, len(self._choices))
        fill(console, Rect(0, land.bottom, area.width, cards), theme.PANEL)
        left = (area.width - width * len(self._choices)) // 2
        for index in range(len(self._choices)):
            self._draw_card(console, Rect(left + index * width, land.bottom, width, cards), index)
        if self.note:
            put_in_full(console, Rect(1, land.bottom - 1, land.width - 2, 1), *self.note)

    def _draw_sites(self, console: Console, painter: MapPainter) -> None:
        world, used = self._world, np.zeros(console.ch.shape, bool)
        own, enemy = theme.LIVERIES["blue"], theme.LIVERIES["red"]
        label = partial(_label, console, painter, used)
        for site in world.sites:
            x, y = painter.on_screen(site)
            used[y, x] = True
            if site.taken:
                put(console, x, y, "■", own.ink)
            elif site.role == "place":
                put(console, x, y, _GLYPHS[site.role], theme.WHITE, theme.BAR)
            else:
                put(console, x, y, _GLYPHS[site.role], *enemy)
            if site.id in world.hosts:
                used[y, x - 1] = True
                put(console, x - 1, y, "¶", theme.WHITE, enemy.cloth)
        put(console, *painter.on_screen(world.here), "@", theme.BLACK, theme.GOLD)
        for index, site in enumerate(self._choices):
            here = index == self.chosen
            colours = (theme.BLACK, theme.GOLD) if here else (theme.WHITE, theme.BAR)
            x, y = painter.on_screen(site)
            self.spots.add(Rect(x - 2, y - 1, 5, 3), f"site {index}")
            if area := label(site, f" {index + 1} {site.name} ", *colours):
                self.spots.add(area, f"site {index}")
        roomy = painter.area.width >= 120 and painter.area.height >= 26
        others = (site for site in world.sites if site not in self._choices)
        for site in sorted(others, key=lambda site: site.role != "castle"):
            if site.role == "castle":
                label(site, site.name.upper(), enemy.ink, theme.PANEL)
            elif roomy and (site.role == "fort" or site.id in world.route):
                ink = own.ink if site.taken else enemy.ink
                label(site, site.name, theme.mix(ink, theme.DIM, 0.4), None)

    def _draw_card(self, console: Console, card: Rect, index: int) -> None:
        site, hint, here = self._choices[index], self._hints[index], index == self.chosen
        inside = card.inset(1, 0)
        fill(console, card, theme.CHOSEN if here else theme.PANEL)
        self.spots.add(card, f"site {index}")
        x = put(console, inside.x, card.y, f"{'►' if here else ' '}{index + 1} ", theme.GOLD)
        put(console, x, card.y, site.name, theme.GOLD if here else theme.WHITE, right=card.right)
        land = theme.SKY if site.inside else theme.mix(theme.WARN, theme.BAD, site.depth)
        facts: list[tuple[str, Colour]] = [
            (hint.title, theme.WHITE),
            (hint.land, land),
            (hint.ground, theme.TEXT),
            (hint.enemy, theme.LIVERIES["red"].ink),
            (hint.spoils, _QUIET if site.spoils.kind == "none" else theme.GOOD),
        ]
        rows = [(line, ink) for text, ink in facts for line in wrap(text, inside.width)]
        if len(rows) >= card.height:
            rows = facts
        elif len(rows) + len(task := wrap(hint.task, inside.width)) < card.height:
            rows[1:1] = [(line, _QUIET) for line in task]
        for y, (line, ink) in enumerate(rows, card.y + 1):
            put(console, inside.x, y, line, ink, right=card.right)

    def keys(self) -> Keys:
        return [
            ("enter", f"march on {self._choices[self.chosen].name}"),
            *[("tab", "another")] * (len(self._choices) > 1),
            ("a", "assignment"),
            ("esc", "menu"),
            ("?", "help"),
        ]

    def point(self, mouse: Mouse) -> str | None:
        key = super().point(mouse)
        if key and key.startswith("site "):  # the first click chooses, and the second marches
            index = int(key.removeprefix("site "))
            again, self._clicked = index == self.chosen and self._clicked, True
            return "enter" if again else str(index + 1)
        return key

    def press(self, key: str) -> Transition | bool:
        if key == "enter":
            return self.flow.march_on(self._choices[self.chosen].id)
        if key == "a":
            return self.flow.go("assignment")
        if key in _MOVES:
            self.chosen = (self.chosen + _MOVES[key]) % len(self._choices)
        elif key in map(str, range(1, len(self._choices) + 1)):
            self.chosen = int(key) - 1
        else:
            return False
        return True

    def tick(self, seconds: float) -> Transition | None:
        if self._flowed >= 1:
            return None
        self._flowed = min(1, self._flowed + min(seconds, 0.2) / _FLOW_SECONDS)
        return Wake(1 / 15)


def _label(
    console: Console,
    painter: MapPainter,
    used: np.ndarray,
    site: Site,
    text: str,
    fg: Colour,
    bg: Colour | None,
) -> Rect | None:
    """Writes a site's name where it hides least. Without `bg`, only if it hides nothing."""
    (x, y), area, width = painter.on_screen(site), painter.area, len(text)
    starts = [(x + 1, y)]
    starts += [(x - back, y + down) for back in (1, width // 2, width - 1) for down in (-1, 1)]
    spots = [
        Rect(min(max(left, area.x), area.right - width), top, width, 1)
        for left, top in starts
        if area.y <= top < area.bottom
    ]
    best = min(spots, key=lambda spot: used[spot.slices].sum())
    if bg is None and used[best.slices].any():
        return None
    used[best.slices] = True
    put(console, best.x, best.y, text, fg, bg)
    return best
