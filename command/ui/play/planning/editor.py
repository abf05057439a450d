"""Draws up one plan, step by step, by keys or clicks. The council and the battle both use it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, cast

from command.base.compass import Point
from command.base.errors import InputError
from command.general.estimates.geometry import bearing, towards
from command.knowledge.view import GroupReport, PlanReport, View
from command.orders import order as orders
from command.orders.names import fold
from command.orders.order import Action
from command.rules.rules import Rules
from command.scenario.council import with_order, with_steps
from command.ui.field.camera import Camera
from command.ui.play.look import enemy_in
from command.ui.play.ordering.composer import DIRECTION_KEYS
from command.ui.play.ordering.steps import (
    HORN_KEYS,
    VERB_KEYS,
    Choice,
    Cued,
    Option,
    Place,
    Step,
    centre,
    plan_steps,
    reaction,
)
from command.ui.play.planning.drafts import drafted, main_line, pitfall
from command.ui.play.planning.landmarks import enemy_middle, landmarks
from command.ui.toolkit.gestures import movement

Orders = tuple[Action, ...]

_TO_MEET = 0.3  # of the way from the enemy to the army: where he will be when they fight


class PlanEditor:
    """Holds a main plan and some reactions, each a *line*. New steps go on the end of one line."""

    def __init__(
        self,
        who: Sequence[int],
        view: Callable[[], View],
        camera: Camera,
        rules: Rules,
        behaviours: Sequence[str],
        accept: Callable[[Orders], None],
        told: Orders = (),
    ) -> None:
        """`accept` is shown each change before it is made, and may refuse it with InputError."""
        self.who, self.orders = who, told
        self._view, self._camera, self._rules = view, camera, rules
        self._behaviours, self._accept = behaviours, accept
        self.step: Choice | Place | None = None  # the question that is being asked
        self.row = 0  # of a Choice
        self.aim: Point | None = None  # the cursor, once it has been moved
        self.held: tuple[int, int] | None = None  # the line and step of a waypoint being moved
        self._picked: int | None = None  # a line, if not the main one
        self._cue: orders.Wait | None = None  # of a reaction that is being put together
        self._history: list[Orders] = []

    @property
    def groups(self) -> list[GroupReport]:
        return [self._view().groups[index] for index in self.who]

    @property
    def line(self) -> int | None:
        """The line that new steps join. None if they would begin the main plan."""
        return main_line(self.orders) if self._picked is None else self._picked

    @property
    def plans(self) -> list[PlanReport]:
        """A report for each line, with any waypoint that is being moved at the cursor."""
        group = replace(self.groups[0], at=centre(self.groups))
        return drafted(self._with_held_moved(), group, self._view(), self._rules)

    @property
    def end(self) -> Point:
        """Where the line in hand leaves them."""
        return centre(self.groups) if self.line is None else self.plans[self.line].stops[-1]

    @property
    def cursor(self) -> Point:
        if isinstance(self.step, Choice) and isinstance(self.step.options[self.row].then, Action):
            return orders.place_in(cast(Action, self.step.options[self.row].then)) or self.end
        return self.aim or self.end

    @property
    def warning(self) -> str:
        """What is wrong with the line in hand, if anything."""
        names = [group.name for group in self.groups]
        return "" if self.line is None else pitfall(self.plans[self.line], self._view(), names)

    @property
    def asking(self) -> bool:
        """Whether Enter and Esc have a job here, short of leaving the editor."""
        return not (self.step is None and self.aim is None and self.held is None)

    def press(self, key: str) -> bool:
        """Acts on a key, as it is usually bound. Returns False if it means nothing here."""
        if key == "esc" and self.asking:
            self._stop_asking()
        elif key.startswith("line "):
            self._pick(int(key.split()[1]))
        elif isinstance(self.step, Choice):
            return self._choose(self.step, key)
        elif step := movement(key):
            self.aim = self._camera.step_from(self.cursor, step)
        elif key == "enter" and self.asking:
            self._confirm()
        elif isinstance(self.step, Place) and key in DIRECTION_KEYS:
            self._take(self.step.towards(DIRECTION_KEYS[key]))
        else:
            return self.step is None and self.held is None and self._edit(key)
        return True

    def grab(self, cell: Point) -> bool:
        """Takes hold of the waypoint in a cell, if there is one."""
        lens = self._camera.lens
        found = [held for held, at in self._waypoints() if lens.on_screen(at) == cell]
        if found and self.step is None:
            self.held, self.aim = found[-1], None
        return self.held is not None

    def point(self, cell: Point) -> None:
        """The mouse is over a cell."""
        if self.held or isinstance(self.step, Place):
            self.aim = self._camera.lens.tile_under(cell)

    def click(self, cell: Point) -> None:
        """Drops a waypoint, answers a question, attacks an enemy there, or else marches there."""
        lens = self._camera.lens
        if isinstance(self.step, Choice):
            self._stop_asking()
        elif self.held:
            self._confirm()
        elif self.step is None and (enemy := enemy_in(self._view(), lens.tiles_under(cell))):
            self._take(orders.Attack(fold(enemy.name)))
        else:
            self.aim = lens.tile_under(cell)
            self._confirm()

    def put(self, action: Action) -> None:
        """Takes a typed order, in place of any that it could not stand beside."""
        self._change(() if isinstance(action, orders.Cancel) else with_order(self.orders, action))
        self._picked = None

    def drop_first(self) -> None:
        """Forgets the first line, which has been given."""
        self.orders, self._picked, self._history = self.orders[1:], None, []

    def _edit(self, key: str) -> bool:
        if key in HORN_KEYS:
            self._take(orders.Wait(horn=HORN_KEYS[key]))
        elif key == "g":
            places = landmarks(self._view(), self.end)
            self._take(Choice("Go to", [Option(k, n, orders.Advance(at)) for k, n, at in places]))
        elif key == "o":
            self._take(Choice("Then", self._options()))
        elif options := [each for each in self._options() if each.key == VERB_KEYS.get(key)]:
            self._take(options[0].then)
        elif key == "m":
            self._take_nearest_waypoint()
        elif key == "," and self.orders:
            self._pick(0 if self.line is None else (self.line + 1) % len(self.orders))
        elif key == "backspace":
            self._undo()
        elif key in ("x", "delete"):
            self._change(())
            self._picked = None
        else:
            return False
        return True

    def _options(self) -> list[Option]:
        """The steps that could come next, as they look from where the line ends."""
        view, end = self._view(), self.end
        groups = [replace(group, at=end) for group in self.groups]
        options = plan_steps(view, groups, self._behaviours)
        if end == centre(self.groups):
            return options
        # Men who have gone round are not facing the enemy, so "straight on" would miss him.
        enemy, army = enemy_middle(view), centre(view.groups)
        apart = ((enemy[0] - army[0]) ** 2 + (enemy[1] - army[1]) ** 2) ** 0.5
        charge = orders.Charge(direction=bearing(end, towards(enemy, army, apart * _TO_MEET)))
        return [
            each._replace(then=replace(each.then, plain=charge))
            if isinstance(each.then, Place) and isinstance(each.then.plain, orders.Charge)
            else each
            for each in options
        ]

    def _choose(self, choice: Choice, key: str) -> bool:
        if option := choice.picked(key, self.row):
            self._take(option.then)
        elif step := movement(key):
            self.row = choice.row_after(self.row, step)
        return bool(option or movement(key))

    def _confirm(self) -> None:
        if self.held:
            moved = self._with_held_moved()
            self._stop_asking()
            self._change(moved)
        elif not isinstance(self.step, Place):
            self._take(orders.Advance(self.cursor))
        elif self.aim is None and self.step.plain:
            self._take(self.step.plain)
        else:
            self._take(self.step.at(self.cursor))

    def _take(self, step: Step) -> None:
        if isinstance(step, Cued):
            self._cue, step = step.cue, step.then
        if isinstance(step, Choice):
            step.require_options()
        if isinstance(step, Place) and self.aim is not None:
            step = step.at(self.aim)
        if isinstance(step, Choice | Place):
            self.step, self.row = step, 0
            return
        action, line = reaction(self._cue, cast(Action, step)), self.line
        self._stop_asking()
        if orders.cue_of(action):
            self._change(with_order(self.orders, action))
        elif line is None:
            self._change((action, *self.orders))
        else:
            self._change(self._with_line(line, [*orders.steps_of(self.orders[line]), action]))

    def _stop_asking(self) -> None:
        self.step = self.aim = self.held = self._cue = None

    def _pick(self, line: int) -> None:
        self._stop_asking()
        self._picked = line if line < len(self.orders) and line != self._picked else None
        self._history.clear()  # so that Backspace works on this line

    def _change(self, told: Orders) -> None:
        if told != self.orders:
            self._accept(told)
            self._history.append(self.orders)
            self.orders = told

    def _undo(self) -> None:
        """Undoes the last change. With none, takes the last step off the line in hand."""
        if not (self._history or self.orders):
            raise InputError("there is no step to take back")
        line = len(self.orders) - 1 if self.line is None else self.line
        told = (
            self._history[-1]
            if self._history
            else self._with_line(line, orders.steps_of(self.orders[line])[:-1])
        )
        self._accept(told)
        self._picked = self._picked if len(told) == len(self.orders) else None
        self.orders, self._history, self.aim = told, self._history[:-1], None

    def _with_line(self, line: int, steps: Sequence[Action]) -> Orders:
        changed = [with_steps(self.orders[line], steps)] if steps else []
        return (*self.orders[:line], *changed, *self.orders[line + 1 :])

    def _waypoints(self) -> list[tuple[tuple[int, int], Point]]:
        return [
            ((line, index), plan.stops[index])
            for line, plan in enumerate(self.plans)
            for index, step in enumerate(plan.steps)
            if isinstance(step, orders.Advance | orders.Charge | orders.Withdraw)
        ]

    def _take_nearest_waypoint(self) -> None:
        if not (waypoints := self._waypoints()):
            raise InputError("there is no waypoint to move")
        x, y = self.cursor
        self.held, self.aim = min(waypoints, key=lambda w: (w[1][0] - x) ** 2 + (w[1][1] - y) ** 2)

    def _with_held_moved(self) -> Orders:
        if self.held is None or self.aim is None:
            return self.orders
        line, index = self.held
        steps: list[Any] = list(orders.steps_of(self.orders[line]))
        unaimed = {key: None for key in ("direction", "metres") if hasattr(steps[index], key)}
        steps[index] = replace(steps[index], to=self.aim, **unaimed)
        return self._with_line(line, steps)
