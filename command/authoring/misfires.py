"""Finds plans, orders and arrivals that will not come off as their author means them to."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from command.base.tomlfile import KeyPath
from command.orders import order as orders
from command.orders.names import fold
from command.scenario.deployment import group_tiles
from command.scenario.files.plans import plan_entries
from command.scenario.setup import GroupSetup, Setup, SideSetup
from command.scenario.vocabulary import Vocabulary

Finding = tuple[KeyPath, str, str]  # where, why, and what to do


class Said(NamedTuple):
    """A sentence of a plan, or a scripted order."""

    path: KeyPath
    side: SideSetup
    order: orders.Order
    at: float | None = None  # for a timed order
    group: GroupSetup | None = None  # for a plan


def all_said(setup: Setup, document: Mapping[str, Any]) -> list[Said]:
    """Of a scenario that has loaded: its plans, and then its script."""
    vocabulary, said = Vocabulary.of(setup), []
    for path, side, group, table in _groups(setup, document):
        entries = plan_entries(path, table.get("plan", []))
        for (key, _), words in zip(entries, group.plan, strict=True):
            said.append(Said(key, side, vocabulary.parse_plan(group.name, words), group=group))
    tables = sorted(enumerate(document.get("order", [])), key=lambda each: each[1].get("at", 0))
    for index, table in tables:
        side = setup.sides[setup.side_index(table["side"]) if "side" in table else 0]
        at = None if "when" in table else table.get("at", 0)
        said.append(Said(("order", index, "say"), side, vocabulary.parse(table["say"].strip()), at))
    return said


def misfires(setup: Setup, document: Mapping[str, Any], said: list[Said]) -> Iterator[Finding]:
    yield from _too_late(setup, document)
    yield from _replaced_plans(said)
    for side in setup.sides:
        own = [each for each in said if each.side is side]
        yield from _before_arrival(side, own)
        yield from _out_of_earshot(setup, side, own)
        if side.general == "script":
            yield from _unsounded_horns(own)


def _groups(
    setup: Setup, document: Mapping[str, Any]
) -> Iterator[tuple[KeyPath, SideSetup, GroupSetup, Mapping[str, Any]]]:
    for number, (side, entry) in enumerate(zip(setup.sides, document["side"], strict=True)):
        for index, (group, table) in enumerate(zip(side.groups, entry["group"], strict=True)):
            yield ("side", number, "group", index), side, group, table


def _too_late(setup: Setup, document: Mapping[str, Any]) -> Iterator[Finding]:
    over = f"the battle is over by {setup.duration:g} s"
    for index, order in enumerate(document.get("order", [])):
        for key in ("at", "after"):
            if order.get(key, 0) >= setup.duration:
                remedy = "Give it sooner, or raise 'duration'."
                yield ("order", index, key), f"{over}, so this is never given", remedy
    for path, _, group, _ in _groups(setup, document):
        if isinstance(group.arrives, float) and group.arrives >= setup.duration:
            remedy = "Bring it sooner, or raise 'duration'."
            yield (*path, "arrives"), f"{over}, so this group takes no part", remedy


def _replaced_plans(said: list[Said]) -> Iterator[Finding]:
    """A list looks like steps in turn, but its sentences are all given at once."""
    earlier: dict[tuple[str, str, int | None], Said] = {}
    for each in said:
        action = each.order.action
        horn = action.horn if isinstance(action, orders.OnHorn) else None
        begins = orders.cue_of(action) is None and orders.takes_over(action)
        if each.group and (horn or begins):
            if replaced := earlier.get(key := (each.side.name, each.group.name, horn)):
                cause = "a later sentence of the plan replaces this one at once"
                yield replaced.path, cause, "Join steps with 'then', in one sentence."
            earlier[key] = each


def _before_arrival(side: SideSetup, said: list[Said]) -> Iterator[Finding]:
    times = {fold(g.name): g.arrives for g in side.groups if isinstance(g.arrives, float)}
    for each in said:
        for name in each.order.who:
            if each.at is not None and each.at < times.get(name, 0):
                cause = f"'{name}' does not arrive until {times[name]:g} s, so this is refused"
                yield each.path, cause, "Give it later, or make it the group's 'plan'."


def _out_of_earshot(setup: Setup, side: SideSetup, said: list[Said]) -> Iterator[Finding]:
    """Only at the start is it known where everyone stands."""
    opening = [each for each in said if each.at == 0 and each.order.via == "shout"]
    if not (plans := [each for each in opening if orders.is_long(each.order.action)]):
        return
    earshot = 10 ** (min(100, setup.rules.sound.shout_db - setup.ambient_db) / 20)
    gaps = {
        fold(group.name): np.hypot(*(group_tiles(group, setup.rules) - side.commander).T).min()
        for group in side.groups
        if group.arrives is None
    }
    for each in plans:
        named = gaps if each.order.who == (orders.ALL,) else each.order.who
        if far := next((name for name in named if gaps.get(name, 0) > earshot), None):
            cause = (
                f"'{far}' is {gaps[far]:.0f} m from its commander, whose voice carries "
                f"{earshot:.0f} m, and a plan of several steps is not passed on"
            )
            yield each.path, cause, "Make it the group's 'plan', or add 'by messenger'."


def _unsounded_horns(said: list[Said]) -> Iterator[Finding]:
    actions = [each.order.action for each in said]
    sounded = {action.horn for action in actions if isinstance(action, orders.Blast)}
    for each, action in zip(said, actions, strict=True):
        steps = (orders.cue_of(action), *orders.steps_of(action))
        awaited = {step.horn for step in steps if isinstance(step, orders.Wait) and step.horn}
        for horn in sorted(awaited - sounded):
            cause = f"this waits for horn {horn}, which {each.side.name}'s script never sounds"
            yield each.path, cause, f'Add an [[order]] with say = "me: sound horn {horn}".'
