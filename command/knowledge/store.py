"""A triple store: nodes with properties, joined by verbs that run both ways."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

Value = str | int | float | bool


@dataclass(eq=False)
class Node:
    """A thing in the store. `properties` always holds `name` and `kind`; names may repeat."""

    name: str
    properties: dict[str, Value]
    # Dicts stand in for sets throughout, so that every answer comes in a repeatable order.
    links: dict[str, dict["Node", None]] = field(default_factory=dict, repr=False)

    def follow(self, verb: str) -> Iterator["Node"]:
        return iter(self.links.get(verb, ()))


class Store:
    def __init__(self) -> None:
        self.inverses: dict[str, str] = {}
        self.property_types: dict[str, type] = {"name": str, "kind": str}
        self._nodes: dict[Node, None] = {}
        self._by_name: dict[str, list[Node]] = {}

    def define_verb(self, verb: str, inverse: str) -> None:
        self.inverses[verb] = inverse
        self.inverses[inverse] = verb

    def define_properties(self, types: Mapping[str, type]) -> None:
        """Makes properties known to queries even while no node has them."""
        self.property_types |= types

    def add(self, name: str, kind: str, properties: Mapping[str, Value] | None = None) -> Node:
        node = Node(name, {"name": name, "kind": kind, **(properties or {})})
        for key, value in node.properties.items():
            self.property_types.setdefault(key, type(value))
        self._nodes[node] = None
        self._by_name.setdefault(name.casefold(), []).append(node)
        return node

    def link(self, subject: Node, verb: str, target: Node) -> None:
        inverse = self.inverses[verb]
        subject.links.setdefault(verb, {})[target] = None
        target.links.setdefault(inverse, {})[subject] = None

    def remove(self, node: Node) -> None:
        for verb, targets in node.links.items():
            for target in targets:
                if target is not node:
                    del target.links[self.inverses[verb]][node]
        node.links.clear()
        del self._nodes[node]
        namesakes = self._by_name[node.name.casefold()]
        namesakes.remove(node)
        if not namesakes:
            del self._by_name[node.name.casefold()]

    def named(self, name: str) -> list[Node]:
        return list(self._by_name.get(name.casefold(), ()))

    @property
    def names(self) -> list[str]:
        return list(self._by_name)

    @property
    def nodes(self) -> list[Node]:
        return list(self._nodes)

    @property
    def edge_count(self) -> int:
        """How many links there are. A link and its inverse count as one."""
        return sum(len(ends) for node in self._nodes for ends in node.links.values()) // 2
