"""The deployment screen: place, face and brief the groups."""

from dataclasses import replace
from typing import Any, Protocol

from tcod.console import Console

from command.base.compass import Point, direction_of
from command.base.errors import InputError
from command.base.words import capital
from command.campaign.staging.battlefield import OWN
from command.campaign.staging.deployment import Deployment
from command.general.behaviour.library import load_behaviours
from command.orders.completion import complete
from command.orders.order import FORMATIONS
from command.scenario.deployment import group_box, usual_depth
from command.scenario.setup import GroupSetup, Setup
from command.terrain.needs import Box
from command.ui.campaign.deployment.menus import behaviour_menu, order_menu
from command.ui.campaign.deployment.painter import DeploymentPainter
from command.ui.campaign.page import Host, Keys, Page
from command.ui.field.camera import TALL, Camera
from command.ui.field.marks import HEADINGS
from command.ui.screen import Mouse, Pop, Push, Replace, Screen, Transition
from command.ui.storage.settings import Settings
from command.ui.toolkit import theme
from command.ui.toolkit.gestures import ZOOMS, movement
from command.ui.toolkit.phrases import conditions, group_key
from command.ui.toolkit.prompt import Prompt, draw_prompt
from command.ui.toolkit.text import Rect, fill, first_shown, heading, put, put_wrapped

_ADVICE = "Pick a group, and move it by arrows or by dragging, within the blue line."


class DeploymentHost(Host, Protocol):
    """What is being deployed for: a campaign, or one battle alone."""

    settings: Settings

    @property
    def deployment(self) -> Deployment: ...

    def setup(self) -> Setup: ...

    def fight(self) -> Screen: ...


class DeploymentScreen(Page):
    step = "Deployment"
    help = """\
enter         | begin the battle. It starts paused
1-9, tab      | pick a group; or click it. 0 or @ is yourself
arrows        | move it, five times as far with Shift; or drag it, or click where it should stand. \
A red outline is a place where it cannot
t  T          | turn it right or left; or right-click where it should face
f             | line, column, wedge, loose or box
w  d          | thinner and wider, or deeper and narrower
b             | how its lieutenant is to behave
o             | what it is to do at once, or when the horn sounds
x             | forget its briefing
:             | type a briefing, as you would an order: archers: act as skirmisher
r             | put everyone back in the usual line of battle
+  -          | closer and wider"""

    def __init__(self, host: DeploymentHost) -> None:
        super().__init__(host)
        self.host = host
        self._deployment = deployment = host.deployment
        self._names = list(deployment.plan.postings)
        self._painter = DeploymentPainter(deployment, host.setup())
        ground = deployment.ground
        self.camera = Camera((ground.width, ground.height), Rect(0, 1, 54, 20))
        behaviours = sorted(load_behaviours({}))
        self._prompt = Prompt(lambda text: complete(text, self._names, (), (), behaviours))
        self.chosen: int | None = 0  # None is the commander
        self._wanted: dict[str, Any] = {}  # changes to the chosen one that do not fit yet
        self._grip: Point | None = None  # from the mouse to the middle of what is being dragged

    def draw_body(self, console: Console, area: Rect) -> None:
        side = 26 if area.width < 110 else 36
        self.camera.resize(Rect(0, area.y, area.width - side, area.height - 2))
        self._painter.draw(console, self.camera.lens, self.chosen, self._refused(), self.spots)
        panel = Rect(area.width - side, area.y, side, area.height - 2)
        fill(console, panel, theme.PANEL)
        self._draw_panel(console, panel.inset(1, 0))
        foot = Rect(0, area.bottom - 2, area.width, 2)
        fill(console, foot, theme.PANEL)
        if self._prompt.open:
            words = self.note or ("  ".join(self._prompt.suggestions), theme.SKY)
            put(console, 1, foot.y, *words)
            draw_prompt(console, foot._replace(y=foot.y + 1), self._prompt)
        elif self.note:
            put_wrapped(console, foot.inset(1, 0), foot.y, *self.note)
        else:
            put(console, 1, foot.y, self._deployment.battlefield.kind.task, theme.GOOD)
            put(console, 1, foot.y + 1, _ADVICE, theme.DIM)

    def _draw_panel(self, console: Console, area: Rect) -> None:
        view, y = self._painter.view, area.y
        put(console, area.x, y, conditions(view), theme.DIM, right=area.right)
        heading(console, area, y + 1, "Your army")
        rows = 2 if area.height >= 2 * len(self._names) + 8 else 1
        room = (area.height - 8) // rows
        first = first_shown(self.chosen or 0, len(self._names), room)
        y += 2
        for index, group in list(enumerate(self._deployment.groups))[first : first + room]:
            line = Rect(area.x - 1, y, area.width + 2, rows)
            if index == self.chosen:
                fill(console, line, theme.CHOSEN)
            self.spots.add(line, f"group {index}")
            put(console, area.x, y, group_key(index), theme.GOLD)
            put(console, area.x + 2, y, capital(group.name), theme.WHITE, right=area.right - 8)
            put(console, area.right - 8, y, f"{group.count:>6,} {HEADINGS[group.facing]}")
            if rows > 1:
                put(console, area.x + 2, y + 1, self._briefing(group), theme.DIM, right=area.right)
            y += rows
        line = Rect(area.x - 1, y, area.width + 2, 1)
        fill(console, line, theme.CHOSEN if self.chosen is None else theme.PANEL)
        self.spots.add(line, "0")
        put(console, put(console, area.x, y, "0 ", theme.GOLD), y, "Yourself", theme.WHITE)
        heading(console, area, y + 1, capital(self._group.name) if self._group else "Yourself")
        words = "Your voice and your eyes start where you do."
        if chosen := self._group:
            led = f" Led by {chosen.lieutenant}." if chosen.lieutenant else ""
            words = f"{capital(self._briefing(chosen))}.{led}"
        y = put_wrapped(console, area, y + 2, words) + 1
        if area.bottom - y > 2:
            heading(console, area, y, "To win")
            put_wrapped(console, area, y + 1, ". ".join(aim.text for aim in view.aims), theme.GOOD)

    def _briefing(self, group: GroupSetup) -> str:
        posting = self._deployment.plan.postings[group.name]
        horn, first = (
            told and told.partition(": ")[2] for told in (posting.on_horn, posting.first_order)
        )
        shape = f"line, {group.depth} deep" if group.formation == "line" else group.formation
        parts = shape, posting.behaviour, first, horn and f"on horn {horn}"
        return ", ".join(filter(None, parts))

    def keys(self) -> Keys:
        if self._prompt.open:
            return [("enter", "brief them"), ("tab", "complete"), ("esc", "cancel")]
        return [
            ("enter", "begin"),
            ("t", "turn"),
            ("f", "form"),
            ("b", "behaviour"),
            ("o", "orders"),
            ("w", "wider"),
            ("d", "deeper"),
            (":", "type"),
            ("r", "reset"),
            ("+", "zoom"),
            ("esc", "menu"),
            ("?", "help"),
        ]

    def point(self, mouse: Mouse) -> str | None:
        lens = self.camera.lens
        if (key := super().point(mouse)) or self._prompt.open:
            return key
        x, y = lens.tile_under(mouse.cell)
        if mouse.action == "release":
            self._grip, self._wanted = None, {}
        elif mouse.action == "move" and self._grip:
            self._try(at=(x + self._grip[0], y + self._grip[1]))
        elif mouse.action == "press" and lens.area.holds(mouse.cell):
            self._wanted = {}
            if mouse.button == "right" and self._group:
                self._try(facing=direction_of(x - self._at[0], y - self._at[1]))
            elif mouse.cell == lens.on_screen(self._deployment.commander):
                self.chosen, self._grip = None, (0, 0)
            elif (index := self._painter.group_at(lens.tiles_under(mouse.cell))) is not None:
                self.chosen = index
                self._grip = self._at[0] - x, self._at[1] - y
            else:
                self._grip = 0, 0
                self._try(at=(x, y))
        return None

    @property
    def typing(self) -> bool:
        return self._prompt.open

    def press(self, key: str) -> Transition | bool:
        if self._prompt.open:
            self._prompt.handle(key, self._brief_typed)
        elif key == "enter":
            self.host.autosave()
            return Replace(self.host.fight())
        elif key in ZOOMS:
            self.camera.zoom(ZOOMS[key])
            self.camera.look_at(self._at)
        elif key == "r":
            self._deployment.reset()
            self._wanted = {}
        elif key == "esc" and self._wanted:
            self._wanted = {}
        elif key == ":":
            self._prompt.begin(f"{self._group.name}: " if self._group else "")
        else:
            return self._choose(key) or self._arrange(key) or self._move(key)
        return True

    def _choose(self, key: str) -> bool:
        order: list[int | None] = [*range(len(self._names)), None]
        picks = {f"group {index}": index for index in order} | {"0": None, "@": None}
        picks |= {str(index + 1): index for index in range(min(9, len(self._names)))}
        for name, step in (("tab", 1), ("shift+tab", -1)):
            picks[name] = order[(order.index(self.chosen) + step) % len(order)]
        if key in picks:
            self.chosen, self._wanted = picks[key], {}
            self.camera.reveal(self._at)
        return key in picks

    def _move(self, key: str) -> bool:
        if step := movement(self.host.settings.keys.meaning(key)):
            (x, y), metres = self._wanted.get("at", self._at), max(1, round(self.camera.scale))
            at = self.camera.on_field((x + step[0] * metres, y + step[1] * metres * TALL))
            self.camera.reveal(at)
            self._try(at=at)
        return step is not None

    def _arrange(self, key: str) -> Transition | bool:
        if (group := self._group) is None:
            return False
        now = replace(group, **self._wanted)
        if key in ("t", "T"):
            self._try(facing=(now.facing + (1 if key == "t" else -1)) % 8)
        elif key == "f":
            formation = FORMATIONS[(FORMATIONS.index(now.formation) + 1) % len(FORMATIONS)]
            self._try(formation=formation, depth=usual_depth(formation, now.count))
        elif key in ("w", "d"):
            depth = now.depth + max(1, now.depth // 5) * (1 if key == "d" else -1)
            self._try(depth=min(max(depth, 1), now.count))
        elif key == "x":
            self._deployment.unbrief(group.name)
        elif key in ("b", "o"):
            menu = behaviour_menu if key == "b" else order_menu
            return Push(menu(capital(group.name), self._brief, self))
        else:
            return False
        return True

    def _try(self, **changes: Any) -> None:
        """Changes the chosen group. What does not fit is kept, so it can be moved past another."""
        self._wanted |= changes
        try:
            if group := self._group:
                self._deployment.place(group.name, **self._wanted)
            else:
                self._deployment.place_commander(self._wanted["at"])
        except InputError as error:  # its remedy is in coordinates, which the picture shows better
            cause = error.cause.replace(f"{OWN}'s ", "")
            self.note = f"Not there: {cause}. Go on to a clear place, or press Esc.", theme.WARN
            return
        self._wanted, self.note = {}, None

    def _brief(self, words: str) -> Transition:
        self._deployment.brief(f"{self._names[self.chosen or 0]}: {words}")
        return Pop()

    def _brief_typed(self, sentence: str) -> None:
        self._deployment.brief(sentence)
        self._wanted = {}

    def _refused(self) -> Box | None:
        if not self._wanted:
            return None
        if group := self._group:
            return group_box(replace(group, **self._wanted), self._deployment.rules)
        x, y = self._wanted["at"]
        return x, y, x, y

    @property
    def _group(self) -> GroupSetup | None:
        return None if self.chosen is None else self._deployment.groups[self.chosen]

    @property
    def _at(self) -> Point:
        return self._group.at if self._group else self._deployment.commander
