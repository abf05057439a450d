"""Sound inputs for the fuzzers to start from: the manual's examples, and a crowded battle."""

import re
from functools import cache
from pathlib import Path

from command import Battle
from command.scenario.files.loading import parse_scenario

ROOT = Path(__file__).parents[2]
MAP = "\n".join(
    [
        "......TT....~.....#_....",
        '..123.TT."".,.....#_.BB.',
        *["..121.......=.....+....."] * 2,
        "......;;..v.~.....#_....",
        *["..................#_.A.."] * 7,
    ]
)
# Within a minute it has arrows, riders, ladders, a general's plans and raiders, all at once.
SCENARIO = """\
format = 1
name = "Everything at once"
seed = 3
duration = 300
weather = { wind = "east", rain = false }
map = { file = "field.txt", scale = 5 }
rules.troops.militia = { like = "spearman", armour = "none", courage_share = 0.5 }
rules.raiders = { quiet_s = 2, interval_s = 10, band = 6, least_share = 1.0, clear_m = 8 }
rules.warlord.kills = 1
rules.melee.commander_wounds = 100
raiders = { kills = 1, place = [{ kind = "hamlet", at = [40, 8], side = "blue" }] }
behaviours.wary = "when enemy within 30 m: charge them"

[[side]]
name = "blue"
general = "player"
commander = [22, 42]
group = [
  { name = "foot", troops = "militia", count = 40, at = [30, 40], depth = 4 },
  { name = "bows", troops = "archer", count = 12, at = [16, 40], initiative = true },
  { name = "horse", troops = "horseman", count = 6, at = [24, 52], formation = "wedge" },
  { name = "ladders", troops = "ladderman", count = 8, at = [78, 54], behaviour = "wary" },
]

[[side]]
name = "red"
general = "ai"
level = 4
character = "wily"
commander = [84, 28]
group = [
  { name = "guard", troops = "spearmen", count = 30, at = [62, 38], facing = "west" },
  { name = "beasts", troops = "elephant", count = 2, at = [74, 42] },
  { name = "wall", troops = "archer", count = 8, at = [84, 42], depth = 1, initiative = true },
  { name = "late", troops = "horse_archer", count = 3, at = [60, 8], arrives = "seconds > 2" },
  { name = "pikes", troops = "pikeman", count = 9, at = [72, 20], plan = "wait 9 then face west" },
]

[[objective]]
side = "blue"
kind = "escort"
group = "foot"
at = [110, 50]

[[objective]]
side = "red"
kind = "take"
at = [60, 40]
seconds = 250

[[order]]
side = "blue"
say = "foot: split 10 as left"

[[order]]
at = 2
side = "blue"
say = "foot, horse: charge east"

[[order]]
at = 3
side = "blue"
say = "ladders: advance to 110,54 by messenger"

[[order]]
at = 4
side = "blue"
say = "left: on horn withdraw"

[[order]]
at = 29.5
side = "blue"
say = "left: advance to 50,12 facing north frontage 8"

[[order]]
when = "blue.foot.centre.x > 10 and red.absent == 0"
after = 1
side = "blue"
say = "bows: when enemy within 20 m then withdraw west 9 then wait for horn 2 then skirmish"

[[expect]]
that = "blue.foot.alive + 1 >= red.killed / 2 and not (winner == 'red' or orders.0.heard < 0)"
always = true
"""


def busy_battle(folder: Path) -> Battle:
    (folder / "field.txt").write_text(MAP)
    return Battle(parse_scenario(SCENARIO, folder))


@cache
def page(name: str) -> str:
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def blocks(name: str, language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)


def quoted(name: str) -> list[str]:
    """All that a page sets as code within a line."""
    return re.findall(r"`([^`\n]+)`", page(name))


def files(pattern: str) -> list[str]:
    return [path.read_text(encoding="utf-8") for path in sorted(ROOT.glob(pattern))]


def kept(pattern: str) -> list[bytes]:
    """Files that earlier releases wrote, which reach the migrations."""
    return [path.read_bytes() for path in sorted((ROOT / "tests" / "released").glob(pattern))]
