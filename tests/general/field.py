"""Hand-built Views, for trying officers without a battle."""

from command.knowledge.view import Charter, GroupReport, Sighting, View
from command.rules.rules import load_rules
from command.terrain.ground import Ground

RULES = load_rules()
EAST, WEST = 2, 6


def _box(at, count):
    half = max(2, count // 12)
    return at[0] - 3, at[1] - half, at[0] + 3, at[1] + half


def friend(name, troops, count, at, **changes):
    known = {
        "start": count, "exact": True, "bounds": _box(at, count), "facing": EAST,
        "formation": "line", "morale": "steady", "activity": "holding", "lieutenant": "Odo",
        "behaviour": "auto", "arrows": 30, "fatigue": 0, "time": None, "source": "seen",
    }  # fmt: skip
    return GroupReport(name=name, troops=troops, count=count, at=at, **known | changes)


def enemy(name, troops, count, at, **changes):
    known = {
        "side": "red", "bounds": _box(at, count), "facing": WEST, "morale": "steady",
        "activity": "holding", "time": None, "source": "seen",
    }  # fmt: skip
    return Sighting(name=name, troops=troops, count=count, at=at, **known | changes)


def charter(group, at, **changes):
    known = {
        "intent": "hold", "intent_time": 0.0, "intent_done": True, "commander_in_earshot": False,
        "surrounded": False, "under_fire": False, "threat": None, "help_at": None,
    }  # fmt: skip
    return Charter(group=group, intent_at=at, **known | changes)


def view(groups, enemies=(), time=30.0, **changes):
    """Reports with no time of their own are dated now."""

    def dated(reports):
        return tuple(type(r)(**vars(r) | {"time": time}) if r.time is None else r for r in reports)

    known = {
        "side": "blue", "sides": ("blue", "red"), "duration": 900.0, "at": (85, 200),
        "going_to": None, "alive": True, "voice": 75, "horn": 1500, "sight": 300,
        "weather": "clear", "messengers": 6, "messengers_out": 0, "ground": Ground.plain(512, 400),
        "orders": (), "events": (), "aims": (),
    }  # fmt: skip
    known["horn_reaches"] = tuple(group.name for group in groups)
    return View(time=time, groups=dated(groups), enemies=dated(enemies), **known | changes)
