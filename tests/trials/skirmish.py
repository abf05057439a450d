"""A battle that takes a few hundredths of a second, and that brings files of its own."""

from pathlib import Path

SKIRMISH = """
name = "Skirmish"
duration = 40
behaviours = "minds"

[map]
file = "field.txt"
scale = 8

[rules.troops.militiaman]
like = "peasant"
weapon = "spear"

[[side]]
name = "blue"

[[side.group]]
name = "foot"
troops = "militiaman"
count = 30
at = [26, 24]
behaviour = "eager"

[[side]]
name = "red"

[[side.group]]
name = "mob"
troops = "militiaman"
count = 30
at = [36, 24]

[[order]]
side = "red"
say = "all: charge"
"""


def write_skirmish(more="", name="s.toml"):
    Path("minds").mkdir(exist_ok=True)
    Path("minds/eager.behaviour").write_text("otherwise: hold")
    Path("field.txt").write_text("T......#\n" + "........\n" * 5)
    Path(name).write_text(SKIRMISH + more, encoding="utf-8")
