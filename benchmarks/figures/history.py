"""The five historical battles, each as shipped and with its cause taken away."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass

from benchmarks.figures.staging import Table, fight_out, start_on
from benchmarks.figures.study import Row, Study, Verdict, wins
from command import Battle
from command.base.shipped import shipped_folder

_ENCIRCLERS = ("right Libyans", "left Libyans", "Hasdrubal")


@dataclass
class Draft:
    """A scenario and its map, open to change."""

    document: Table
    drawing: str

    @classmethod
    def of(cls, name: str) -> "Draft":
        path = shipped_folder("scenarios") / "history" / f"{name}.toml"
        document = tomllib.loads(path.read_text("utf-8"))
        drawing = (shipped_folder("maps") / document["map"]["file"]).read_text("utf-8")
        return cls(document, drawing)

    def start(self, seed: int) -> Battle:
        return start_on(self.document, seed, self.drawing)

    def grass_over(self, glyphs: str) -> None:
        header, _, rows = self.drawing.partition("\n")
        self.drawing = f"{header}\n{rows.translate(dict.fromkeys(map(ord, glyphs), '.'))}"

    def groups(self) -> list[Table]:
        return [group for side in self.document["side"] for group in side["group"]]


def _drain_the_forth(draft: Draft) -> None:
    draft.grass_over("~")


def _fill_the_ditches(draft: Draft) -> None:
    draft.grass_over("v;")


def _dry_and_clear_the_field(draft: Draft) -> None:
    draft.grass_over(";T")


def _keep_the_wall(draft: Draft) -> None:
    for group in draft.groups():
        if group.get("behaviour") == "hot-blooded":
            del group["behaviour"], group["initiative"]


def _fight_front_to_front(draft: Draft) -> None:
    """The Libyans back the centre as a second line, and the horse fights only horse."""
    gauls = next(group for group in draft.groups() if group["name"] == "Gauls")
    x, y = gauls["at"]
    for group in draft.groups():
        if group["name"].endswith("Libyans"):
            group["at"] = x + 45, y + (28 if group["at"][1] > y else -28)
            group["facing"] = "west"
        if group["name"] in _ENCIRCLERS:
            del group["plan"]


# The scenario, its winner, the control in words, and the change that makes the control.
BATTLES: list[tuple[str, str, str, Callable[[Draft], None]]] = [
    ("stirling-bridge", "Scots", "with no river", _drain_the_forth),
    ("courtrai", "Flemings", "with no ditches or marsh, but the same pikes", _fill_the_ditches),
    (
        "agincourt",
        "English",
        "on dry ground, with no woods, but the same archers",
        _dry_and_clear_the_field,
    ),
    ("hastings", "Normans", "when the fyrd never chases", _keep_the_wall),
    (
        "cannae",
        "Carthage",
        "with the wings in a second line, and the horse fighting only horse",
        _fight_front_to_front,
    ),
]


def _studies(name: str, winner: str, control: str, change: Callable[[Draft], None]) -> list[Study]:
    def changed(seed: int) -> str | None:
        draft = Draft.of(name)
        change(draft)
        return fight_out(draft.start(seed))["winner"]

    def seldom(winners: list[str | None]) -> Verdict:
        share = winners.count(winner) / len(winners)
        return f"{share:.0%}", share < 0.5

    method = (
        "The shipped scenario, with both sides following their scripts. Its control is the same "
        "file with the one change that the row names."
    )
    title = name.replace("-", " ").title()
    return [
        Study(
            name,
            method,
            lambda seed: fight_out(Draft.of(name).start(seed))["winner"],
            50,
            [wins(f"{title}: won by {winner}", winner, 0.7)],
        ),
        Study(f"{name}-control", method, changed, 50, [Row(f"… {control}", "under 50%", seldom)]),
    ]


STUDIES = [study for battle in BATTLES for study in _studies(*battle)]
