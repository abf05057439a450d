"""The battle screen's state, and the actions that keys and clicks have in common."""

import re
from collections.abc import Sequence
from dataclasses import replace

from command.base.compass import Point
from command.base.errors import InputError
from command.battle.battle import Battle
from command.general.behaviour.library import load_behaviours
from command.general.plans.ready_made import ReadyPlan
from command.knowledge.view import View
from command.orders.checks import check_beforehand, check_order
from command.orders.completion import complete
from command.orders.grammar import parse_order
from command.orders.names import fold
from command.orders.order import Action, Blast, Order, Via, is_long
from command.orders.sentence import sentence
from command.orders.titles import with_names
from command.scenario.council import check_reactions
from command.ui.field.camera import Camera, Lens
from command.ui.field.framing import Framer
from command.ui.keymap import Keymap
from command.ui.play.ordering.composer import Composer
from command.ui.play.ordering.reach import (
    addressed,
    in_earshot,
    living_groups,
    plan_forecast,
    way_for_plan,
)
from command.ui.play.ordering.steps import Option, Place, Step, Typed, verbs
from command.ui.play.planning.editor import PlanEditor
from command.ui.play.planning.words import calls_words, deaf_words, horn_calls
from command.ui.play.session import Session
from command.ui.play.shipped import shipped_original
from command.ui.replay.overlays import Overlays
from command.ui.storage.saves import save_battle
from command.ui.storage.settings import Settings
from command.ui.toolkit import theme
from command.ui.toolkit.prompt import Prompt
from command.ui.toolkit.text import Hotspots, Rect
from command.ui.toolkit.theme import Colour

_SAYS_HOW = re.compile(r"\bby\s+\w+\W*$", re.I)


class PlayState:
    def __init__(self, battle: Battle, side: str, settings: Settings) -> None:
        self.session = Session(battle, side, settings)
        self.setup = battle.setup
        self.camera = Camera((self.view.ground.width, self.view.ground.height), Rect(0, 1, 50, 18))
        self.minimap: Lens | None = None
        self.composer = Composer()
        self.editor: PlanEditor | None = None  # while a plan is being drawn
        self.plan_via: Via | None = None  # for that plan, if the player has overruled the choice
        self.prompt = Prompt(self._complete)
        self.spots = Hotspots()
        self.note: tuple[str, Colour] | None = None  # the answer to the last key or click
        self.pointer: Point | None = None  # the mouse, on screen, while it is over the field
        self.looking: Point | None = None  # the look cursor, on the field
        self.framer = Framer(self.camera, self.setup.rules)
        self.following = False  # the camera keeps the commander in its middle
        self.adding = False  # the next group picked joins those already chosen
        self.shows_control = False
        self.overlays = Overlays()
        self.advises = True
        self.may_see_truth = True  # in a drill
        self.idea: ReadyPlan | None = None  # the ready-made plan that the council chose
        self.beacon: Point | None = None  # a place that the tutorial marks, where aiming starts
        self.saver = save_battle  # a campaign saves itself along with its battle
        self._shown: Point | None = None
        self._behaviours = sorted(load_behaviours(self.setup.behaviours))

    @property
    def view(self) -> View:
        return self.session.view

    @property
    def keymap(self) -> Keymap:
        return self.session.settings.keys

    @property
    def cursor(self) -> Point | None:
        if self.editor:
            return self.editor.cursor
        if isinstance(self.composer.step, Place):
            composer = self.composer
            return composer.cursor or self.camera.on_field(composer.start_point(self.view))
        return self.looking

    @property
    def busy(self) -> bool:
        """Whether the player is in the middle of giving an order."""
        return self.prompt.open or self.composer.step is not None or self.editor is not None

    @property
    def focus(self) -> Point:
        """The place last shown if it is still on screen, or else the middle of the view."""
        lens, (x, y) = self.camera.lens, self.camera.centre
        if self._shown and not self.following and lens.area.holds(lens.on_screen(self._shown)):
            return self._shown
        return self.camera.on_field((int(x), int(y)))

    def show(self, at: Point) -> None:
        self.following, self._shown = False, self.camera.on_field(at)
        self.camera.look_at(at)
        self.camera.moved = True

    def aim_camera(self) -> None:
        """Keeps it on the commander or the action, but holds it still while the player aims."""
        aiming = self.busy or self.looking or (self.pointer and self.composer.chosen)
        if self.following:
            self.camera.look_at(self.view.at)
            self.camera.moved = True
        elif not aiming:
            self.framer.follow(self.view, [self.beacon] if self.beacon else [])

    def next_framing(self) -> None:
        """Goes from the action to close by, from there to the whole field, and so round."""
        camera = self.camera
        if camera.moved and not camera.widest:
            camera.zoom(len(camera.ladder))
            return
        if camera.moved:
            self.following = False
            self.framer.resume()
            self.framer.follow(self.view)
            if not camera.widest:
                return
        camera.zoom(1 - camera.rung, self.cursor)
        self.following = True

    def close_in(self, at: Point, metres: float) -> None:
        """Goes to a place, as closely as leaves that much of the field across the screen."""
        camera = self.camera
        roomy = [scale * camera.viewport.width >= metres for scale in camera.ladder[:-1]]
        camera.zoom([*roomy, True].index(True) - camera.rung)
        self.show(at)

    def next_overlay(self) -> None:
        """Cycles the overlays of truth in a drill. Otherwise toggles the believed control map."""
        original = shipped_original(self.setup) if self.may_see_truth else None
        if len(self.view.sides) == 1 or (original and original.folder == "drills"):
            self.overlays.cycle()
        else:
            self.shows_control = not self.shows_control

    def pick(self, index: int, add: bool = False) -> None:
        if index in living_groups(self.view):
            self.composer.cancel()
            self.composer.choose(index, add or self.adding)
        self.adding = False

    def verbs(self) -> list[Option]:
        if not (groups := self.composer.groups(self.view)):
            raise InputError("you have nobody left to command")
        return verbs(self.view, groups, self._behaviours)

    def take(self, step: Step) -> None:
        result = self.composer.take(step, self.view)
        if isinstance(result, Typed):
            self.start_typing(f"{result.words} ")
        elif result is not None:
            self.give(result)
        elif isinstance(step, Place) and self.beacon is not None:
            self.composer.cursor = self.beacon

    def start_typing(self, words: str = "") -> None:
        named = self.composer.chosen or words
        self.composer.cancel()
        self.prompt.begin(f"{', '.join(self.composer.who(self.view))}: {words}" if named else "")

    def give(self, orders: Sequence[Order]) -> None:
        """Gives orders in turn, and raises InputError for the first that is refused."""
        self.composer.cancel()
        if self.session.battle.over:
            return
        foreseen = [self._foresee(order) for order in orders]
        for order in orders:
            check_order(order)
            self.session.give(order)
        if orders:
            self.composer.via = "shout"
            self.note = "; ".join(words for words, _ in foreseen), foreseen[-1][1]

    def _foresee(self, order: Order) -> tuple[str, Colour]:
        """What to say of an order as it is given. Refuses a plan that could reach nobody."""
        view, groups = self.view, addressed(self.view, order.who)
        if isinstance(order.action, Blast):
            calls = horn_calls(view.plans, order.action.horn)
            deaf = deaf_words(calls, view.horn_reaches)
            news = filter(None, [deaf, calls_words(calls) or "nobody that you know of awaits it"])
            return f"{sentence(order)} → {'; '.join(news)}", theme.WARN if deaf else theme.VIOLET
        if not (is_long(order.action) and groups):
            return sentence(order), theme.GOLD
        if not (view.messengers or any(in_earshot(view, group) for group in groups)):
            cause = "a plan needs earshot or a rider, and you have neither"
            raise InputError(cause, remedy="Ride closer, or wait.")
        words, colour = plan_forecast(view, groups, order.via)
        return f"The plan goes to {', '.join(order.who)} {words}", colour

    def start_planning(self) -> None:
        if not (who := list(self.composer.chosen) or living_groups(self.view)):
            raise InputError("you have nobody left to command")
        rules, self.plan_via, self.looking = self.setup.rules, None, None
        self.editor = PlanEditor(
            who, lambda: self.view, self.camera, rules, self._behaviours, self._check_draft
        )

    @property
    def plan_way(self) -> Via:
        """How the plan that is being drawn will travel."""
        return self.plan_via or way_for_plan(self.view, self.composer.groups(self.view))

    def give_plan(self) -> None:
        """Gives each of the editor's lines. Any that is refused stays in it."""
        assert self.editor is not None
        who, via = self.composer.who(self.view), self.plan_way
        while self.editor.orders:
            self.give([Order(who, self.editor.orders[0], via)])
            self.editor.drop_first()
        self.editor = None

    def _check_draft(self, told: Sequence[Action]) -> None:
        for action in told:
            order = Order(self.composer.who(self.view), action)
            check_order(order)
            check_beforehand(order)
        check_reactions(told)

    def take_typed(self, text: str) -> None:
        order = self.read(text)
        if not self.editor:
            self.give([order])
        elif order.who == self.composer.who(self.view):
            self.editor.put(order.action)
        else:
            raise InputError(
                "this plan is for other groups", remedy="Give it, or press Esc, first."
            )

    def read(self, text: str) -> Order:
        """Parses a typed order. With no colon it is for the chosen groups, and with no `by` a plan
        goes whichever way it can."""
        who = ", ".join(self.composer.who(self.view))
        names = [each.name for each in self.view.groups] + [e.name for e in self.view.enemies]
        text = with_names(text, tuple(names))
        order = parse_order(text if ":" in text else f"{who}: {text}", frozenset(map(fold, names)))
        if is_long(order.action) and order.via == "shout" and not _SAYS_HOW.search(text):
            return replace(order, via=way_for_plan(self.view, addressed(self.view, order.who)))
        return order

    def save(self, automatic: bool = False) -> str:
        path = self.saver(self.session.battle, automatic)
        self.session.unsaved = False
        return f"Saved as {path.stem}."

    def _complete(self, text: str) -> list[str]:
        groups = [self.view.groups[index].name for index in living_groups(self.view)]
        enemies = [enemy.name for enemy in self.view.enemies]
        troops = [troop.plural for troop in self.setup.rules.troops.values()]
        words = complete(text, groups, enemies, troops, self._behaviours)
        if text and not words and ":" not in text:
            return complete(f"all: {text}", groups, enemies, troops, self._behaviours)
        return words
