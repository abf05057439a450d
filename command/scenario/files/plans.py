"""Reads each group's `plan`, and refuses whatever its lieutenant would refuse at the council."""

import re
from dataclasses import dataclass, field

from command.base.errors import InputError
from command.base.tomlfile import KeyPath
from command.orders.checks import MOST_REACTIONS, check_beforehand
from command.orders.names import find_troops, fold
from command.orders.order import (
    ALL,
    ME,
    Action,
    Order,
    Plan,
    Planned,
    Split,
    Step,
    Transfer,
    same_horn,
    stands_beside,
    steps_of,
)
from command.rules.rules import Rules
from command.scenario.files.armies import Army
from command.scenario.files.reader import Reader
from command.scenario.files.sentences import Sentence, check_friends, own_group
from command.scenario.files.tables import GroupTable
from command.scenario.setup import MOST_GROUPS
from command.scenario.vocabulary import Vocabulary, plan_opening

_QUOTES = "\"'“”‘’"  # noqa: RUF001


def read_plans(reader: Reader, armies: list[Army], vocabulary: Vocabulary) -> list[Sentence]:
    """Fills in each army's `plans`. Groups that they make are added to its names."""
    sentences = []
    for army in armies:
        council = _Council(army, reader.rules)
        # A group that comes later is given its plan later.
        for path, table in sorted(army.group_tables.items(), key=lambda e: bool(e[1].arrives)):
            for key, text in plan_entries(path, table.plan):
                with reader.checking(*key):
                    words = _after_own_name(text, table.name, army)
                    army.plans.setdefault(path, []).append(words)
                    order = _parse(vocabulary, table.name, words, len(text) - len(words))
                    sentences.append(Sentence(key, army, order))
                    council.check(table, order)
    return sentences


def plan_entries(group: KeyPath, plan: str | list[str]) -> list[tuple[KeyPath, str]]:
    """Each sentence of a group's `plan`, with its own path."""
    if isinstance(plan, str):
        return [((*group, "plan"), plan)]
    return [((*group, "plan", index), text) for index, text in enumerate(plan)]


def _after_own_name(text: str, name: str, army: Army) -> str:
    opening, colon, rest = text.partition(":")
    spellings = {fold(opening), fold(opening.strip().strip(_QUOTES))} if colon else set()
    if fold(name) in spellings:
        return rest.lstrip()
    if spellings & {ALL, ME, *map(fold, army.group_names)}:
        cause = f"this is the plan of '{name}', so it cannot be for '{opening.strip()}'"
        raise InputError(cause, remedy="Leave out the name, or move it to an [[order]].")
    return text


def _parse(vocabulary: Vocabulary, group: str, words: str, skipped: int) -> Order:
    """An error's column counts from the start of what the author wrote."""
    if not words:
        raise InputError("the plan is empty", remedy="Give steps, such as 'wait 30 then charge'.")
    try:
        return vocabulary.parse_plan(group, words)
    except InputError as error:
        shift = skipped - len(plan_opening(group))
        place = re.sub(r"\d+", lambda column: str(max(1, int(column[0]) + shift)), error.place)
        raise InputError(error.cause, place, error.remedy) from None


@dataclass
class _Council:
    """What one army's plans so far have settled."""

    army: Army
    rules: Rules
    standing: dict[str, list[Action]] = field(default_factory=dict)  # by group
    gained: dict[str, int] = field(default_factory=dict)  # men, by folded name

    def check(self, table: GroupTable, order: Order) -> None:
        check_beforehand(order)
        action, first = order.action, steps_of(order.action)[0]
        if isinstance(first, Split | Transfer):
            self._regroup(table, first)
        check_friends(order, self.army)
        if isinstance(action, Step) and not isinstance(action, Planned):
            action = Plan((action,))
        if stands_beside(action):
            kept = [old for old in self.standing.get(table.name, ()) if not same_horn(old, action)]
            if len(kept) >= MOST_REACTIONS:
                cause = f"a group can keep only {MOST_REACTIONS} standing reactions in mind"
                raise InputError(cause, remedy="Leave some out, or join them with 'then'.")
            self.standing[table.name] = [*kept, action]

    def _regroup(self, table: GroupTable, step: Split | Transfer) -> None:
        target = self._new(step.name) if isinstance(step, Split) else self._host(table, step.to)
        portion, own = step.portion, fold(table.name)
        there_are = table.count + self.gained.get(own, 0)
        if portion.troops:
            is_theirs = find_troops(portion.troops, self.rules) == table.troops
            there_are = min(there_are, table.count * is_theirs)
        heads = portion.count or there_are * (portion.percent or 100) // 100
        if not 0 < heads <= there_are:
            has = f"'{table.name}' has {there_are:,} {portion.troops or 'men'}"
            raise InputError(f"{has}, so cannot give {heads or 'any'}", remedy="Ask for others.")
        for name, change in ((own, -heads), (target, heads)):
            self.gained[name] = self.gained.get(name, 0) + change

    def _new(self, name: str) -> str:
        if self.army.has_group(name):
            cause = f"there is already a group called '{name}'"
            raise InputError(cause, remedy="Choose another name.")
        if len(self.army.group_names) >= MOST_GROUPS:
            raise InputError(
                f"a side cannot have more than {MOST_GROUPS} groups", remedy="Join some."
            )
        self.army.add_group(name)
        return name

    def _host(self, table: GroupTable, name: str) -> str:
        host = own_group(name, self.army)
        late = {fold(each.name) for each in self.army.group_tables.values() if each.arrives}
        if host == fold(table.name):
            raise InputError(f"'{name}' cannot send men to itself", remedy="Name another group.")
        if host in late and not table.arrives:
            cause = f"'{name}' is not there at the start, so no men can be sent to it"
            raise InputError(cause, remedy="Send them with an [[order]], once it has come.")
        return host
