"""Fills a store with what is known of war: the rule tables, and the groups in a View."""

from command.base.compass import distance
from command.knowledge.matchup import matchups
from command.knowledge.query import run_query
from command.knowledge.store import Node, Store, Value
from command.knowledge.view import GroupReport, Sighting, View
from command.rules.rules import Rules

VERBS = {
    "wields": "wieldedby",
    "wears": "wornby",
    "carries": "carriedby",
    "rides": "riddenby",
    "counters": "counteredby",
    "member": "contain",
    "ingame": "describedby",
}
# A troop's key, the catalogue that it points into, and the verb that joins them.
_GEAR = (
    ("weapon", "weapons", "wields"),
    ("sidearm", "weapons", "wields"),
    ("armour", "armours", "wears"),
    ("shield", "shields", "carries"),
    ("mount", "mounts", "rides"),
)
_CLASSES = ("troops", "foot", "mounted", "missile", "siege", "own", "enemy")
_GROUP_PROPERTIES = {
    **dict.fromkeys(("side", "army", "troops", "morale", "activity", "formation"), str),
    **dict.fromkeys(("count", "x", "y", "distance", "age", "strength", "fatigue", "arrows"), int),
}


class Facts:
    """One commander's store. `update` swaps in the groups and sightings of his latest View."""

    def __init__(self, rules: Rules) -> None:
        self.store = Store()
        for verb, inverse in VERBS.items():
            self.store.define_verb(verb, inverse)
        self.store.define_properties(_GROUP_PROPERTIES)
        self._matchups = matchups(rules)
        self._classes = {name: self.store.add(name, "class") for name in _CLASSES}
        self._troops = {name: self._add_troop(rules, name) for name in rules.troops}
        self._groups: list[Node] = []
        self._countered: dict[str, frozenset[str]] = {}
        self._add_gear(rules)
        for name, troop in self._troops.items():
            for other, victim in self._troops.items():
                if self._matchups.counters(name, other):
                    self.store.link(troop, "counters", victim)

    def ask(self, query: str, troops: str | None = None) -> list[Node]:
        """Runs a query. With `troops`, its `*` stands for that kind of troops."""
        return run_query(self.store, query, None if troops is None else [self._troops[troops]])

    def countered_by(self, troops: str) -> frozenset[str]:
        """The kinds of troops that this kind counters."""
        if troops not in self._countered:
            self._countered[troops] = frozenset(n.name for n in self.ask("* COUNTERS", troops))
        return self._countered[troops]

    def update(self, view: View) -> None:
        while self._groups:
            self.store.remove(self._groups.pop())
        for group in view.groups:
            state = {"formation": group.formation, "fatigue": group.fatigue, "arrows": group.arrows}
            self._add_report(view, group, "own", {"army": view.side, **state})
        for sighting in view.enemies:
            self._add_report(view, sighting, "enemy", {"army": sighting.side})

    def add_group(
        self, name: str, side: str, troops: str, count: int, more: dict[str, Value] | None = None
    ) -> None:
        """Adds a body of men, until the next `update`. `side` is "own" or "enemy"."""
        kind = self._troops.get(troops)
        strength = round(count * self._matchups.kind(troops).worth)
        known: dict[str, Value] = {"side": side, "troops": troops, "count": count}
        node = self.store.add(name, "group", known | {"strength": strength} | (more or {}))
        self._groups.append(node)
        self.store.link(node, "member", self._classes[side])
        if kind:
            self.store.link(kind, "ingame", node)

    def _add_report(
        self, view: View, report: GroupReport | Sighting, side: str, more: dict[str, Value]
    ) -> None:
        if report.morale == "gone":
            return
        more |= {"x": report.at[0], "y": report.at[1], "age": round(view.time - report.time)}
        more |= {"distance": round(distance(view.at, report.at))}
        more |= {"morale": report.morale or "unknown", "activity": report.activity or "unknown"}
        self.add_group(report.name, side, report.troops, report.count, more)

    def _add_troop(self, rules: Rules, name: str) -> Node:
        kind = self._matchups.kind(name)
        derived = {"speed": kind.speed, "range_m": kind.range, "strength": round(kind.worth, 2)}
        node = self.store.add(name, "troop", rules.tables["troops"][name] | derived)
        belongs = {
            "troops": True,
            "foot": not kind.mounted,
            "mounted": kind.mounted,
            "missile": kind.range > 0,
            "siege": kind.tool != "none",
        }
        for family, is_member in belongs.items():
            if is_member:
                self.store.link(node, "member", self._classes[family])
        return node

    def _add_gear(self, rules: Rules) -> None:
        pieces: dict[tuple[str, str], Node] = {}
        for catalogue in dict.fromkeys(catalogue for _, catalogue, _ in _GEAR):
            family = self.store.add(catalogue, "class")
            for name, entry in rules.tables[catalogue].items():
                if name != "none":
                    pieces[catalogue, name] = self.store.add(name, catalogue[:-1], entry)
                    self.store.link(pieces[catalogue, name], "member", family)
        for name, troop in rules.tables["troops"].items():
            for key, catalogue, verb in _GEAR:
                if piece := pieces.get((catalogue, troop[key])):
                    self.store.link(self._troops[name], verb, piece)
