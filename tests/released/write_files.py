"""Wrote the files in each format-N/, when run from the tree of the release that had that format.

For a new format, run it with a new folder as its argument. Never write over a kept file.
"""

import gzip
import json
import sys
from dataclasses import replace
from pathlib import Path

from command import Battle
from command.campaign.auto import play_battle
from command.campaign.storage import saves
from command.recording.recorder import Recorder
from command.recording.recording import read_recording
from command.ui.storage import settings
from tests.campaign.marches import at, fight, motley, small
from tests.released import contents
from tests.small import DEAD, FEARLESS, blue, facts, group, red, start, until

FIELD = {"size": (120, 64), "duration": 240}


def reach(battle, moment, seconds=200):
    assert until(battle, moment, seconds, 0.1) < float("inf")
    return battle


def riders():
    battle = start(
        blue(
            (5, 32), group("horse", "knight", 12, (25, 24)), group("big", "elephant", 2, (25, 46))
        ),
        red((115, 32), group("levy", "axeman", 70, (75, 32), "west", depth=3)),
        say=["all: charge"],
        **FIELD,
    )
    return reach(battle, lambda: facts(battle, "horse")["fighting"] > 3)


def arrows():
    battle = start(
        blue((5, 32), group("bows", "archer", 30, (15, 32))),
        red((115, 32), group("levy", "peasant", 50, (100, 32), "west")),
        say=["red/all: advance"],
        **FIELD,
    )
    battle.advance(14)
    return reach(battle, lambda: battle._state.w.now["arrows"] > 5)


def messenger():
    battle = start(
        blue((5, 32), group("near", "spearman", 20, (15, 32)), group("far", "axeman", 20, (90, 9))),
        red((115, 60), group("levy", "peasant", 30, (100, 50), "west")),
        say=["near: on horn charge", "near: split 6 as guard", "far: charge south by messenger"],
        **FIELD,
    )
    battle.advance(5)
    battle.order("blue", "near: advance to 60,40 facing east frontage 7")
    battle.advance(0.3)
    assert battle.view("blue").messengers_out == 1
    return battle


def raiders():
    places = [{"kind": "hamlet", "name": "Ashby", "at": [130, 40]}]
    battle = start(
        blue((15, 60), group("levy", "spearman", 60, (30, 60)), general="ai"),
        size=(200, 120),
        duration=240,
        rules={"raiders.quiet_s": 5, "raiders.interval_s": 40},
        raiders={"activity": 1.0, "place": places},
    )
    reach(battle, lambda: battle.outcome()["sides"]["raiders"]["start"] > 0)
    battle.advance(15)
    return battle


def siege():
    battle = start(
        blue(
            (5, 32),
            group("rams", "sapper", 12, (35, 32)),
            group("ladders", "ladderman", 20, (35, 12)),
        ),
        red((115, 32), group("guard", "spearman", 24, (80, 32), "west")),
        ground=[("#", 60, 0, 61, 63), ("+", 60, 30, 61, 34)],
        say=["rams: charge to 90,32", "ladders: charge to 90,12"],
        **FIELD,
    )
    reach(battle, lambda: battle._state.w.work.any())
    battle.advance(6)
    return battle


def generals():
    def army(x, facing):
        return (
            group("foot", "spearman", 50, (x, 45), facing),
            group("bows", "archer", 14, (x, 20), facing),
            group("horse", "horseman", 6, (x, 75), facing),
        )

    battle = start(
        blue((8, 45), *army(25, "east"), general="ai", level=5),
        red((192, 45), *army(175, "west"), general="ai", level=3),
        size=(200, 90),
        duration=300,
    )
    battle.advance(20)
    return reach(
        battle, lambda: [o["status"] for o in battle.outcome()["orders"]].count("active") > 1
    )


def box():
    battle = start(
        blue((60, 32), group("square", "spearman", 64, (60, 32), formation="box")),
        red(
            (115, 5),
            group("east", "peasant", 40, (90, 32), "west"),
            group("west", "peasant", 40, (30, 32), "east"),
        ),
        say=["red/all: charge to 60,32"],
        **FIELD,
    )
    return reach(battle, lambda: facts(battle, "square")["fighting"] > 10)


def withdrawing():
    battle = start(
        blue((35, 32), group("foot", "spearman", 48, (50, 32), depth=4)),
        red((115, 32), group("foe", "swordsman", 48, (70, 32), "west", depth=4)),
        say=["red/all: charge"],
        rules=FEARLESS | {"march.squeeze_chance": 0.25, "melee.hit_chance": 0.125},
        **FIELD,
    )
    reach(battle, lambda: facts(battle, "foot")["fighting"] > 6)
    battle.order("blue", "foot: withdraw west 30")
    battle.advance(6)
    return battle


def own_pikes():
    rules = {
        "weapons.maul": {"like": "axe"},
        "weapons.pike": {"reach": 2, "kill_chance": 0.5},
        "troops.pikeman": {"weapon": "pike", "glyph": "q"},
        "troops.steppe_rider": {"like": "horseman", "weapon": "maul", "plural": "horse archers"},
    }
    battle = start(
        blue((5, 32), group("pikes", "pikemen", 40, (45, 32))),
        red((115, 32), group("foe", "horse archers", 10, (80, 32), "west")),
        say=["all: charge", "red/all: charge"],
        rules=rules,
        **FIELD,
    )
    return reach(battle, lambda: facts(battle, "pikes")["fighting"] > 2)


def note(path, held):
    text = json.dumps(held, separators=(",", ":"))
    contents.beside(path).write_bytes(gzip.compress(text.encode(), mtime=0))


def plans():
    left = group(
        "left", "spearman", 12, (20, 16), plan="advance east 30 then wait for horn 2 then charge"
    )
    rear = group("rear", "spearman", 12, (10, 40), plan=["follow left", "if attacked form box"])
    late = group("late", "horseman", 4, (10, 56), arrives=60, plan="run east 40")
    theirs = red(
        (115, 30), group("foe", "peasant", 20, (100, 30), "west"), general="ai", character="wily"
    )
    script = [
        {"when": "blue.left.centre.x > 45", "after": 20, "side": "blue", "say": "me: sound horn 2"}
    ]
    battle = start(blue((6, 28), left, rear, late), theirs, order=script, **FIELD)
    return reach(battle, lambda: facts(battle, "left")["centre"]["x"] > 48)


def write_battles(folder):
    first = riders, arrows, messenger, raiders, siege, generals, box, withdrawing, own_pikes
    for make in (*first, plans):
        path = folder / f"{make.__name__.replace('_', '-')}.save"
        make().save(path)
        note(path, contents.of_battle(Battle.load(path)))


def write_campaigns(folder):
    def write(name, battle=None):
        saves.save(campaign, folder / name, battle)
        note(folder / name, contents.of_campaign(*saves.load(folder / name)))

    own = {"weapons": {"pike": {"like": "axe", "reach": 2}}, "morale": {"death": 7}}
    campaign = motley(small(seed=3, **own))
    play_battle(campaign)
    campaign = replace(campaign, standing=("equip everyone",))
    write("between.campaign")
    campaign = at("open-field", motley(small(seed=3, **own)))
    battle = fight(campaign, 0)
    reach(battle, lambda: (battle.soldiers()["state"] == DEAD).sum() > 5, 600)
    write("fighting.campaign", battle)


def write_recordings(folder):
    for make, seconds in ((own_pikes, 15), (raiders, 10)):
        battle, path = make(), folder / f"{make.__name__.replace('_', '-')}.replay"
        recorder = Recorder(battle)
        battle.order("blue", "all: hold")
        battle.advance(seconds)
        recorder.write(path)
        note(path, contents.of_recording(read_recording(path)))


def write_settings(folder):
    chosen = settings.Settings(pause_on_rout=True, colour_blind=True, colours="16", font_scale=3)
    chosen.keys = settings.Keymap({"charge": "f5", "advance": "w"})
    settings.settings_path = lambda: folder / "settings.json"
    chosen.save()


if __name__ == "__main__":
    for write_some in (write_battles, write_campaigns, write_recordings, write_settings):
        write_some(Path(sys.argv[1]))
