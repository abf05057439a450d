"""What a battle, a campaign or a recording holds, as plain data that any release can give."""

import dataclasses
import gzip
import json
from pathlib import Path

import numpy as np

KEPT = Path(__file__).with_name("format-1")
FORMAT_2, FORMAT_3, FORMAT_4 = (KEPT.with_name(f"format-{n}") for n in (2, 3, 4))
_COUNTS = ("start", "alive", "killed", "fled", "surrendered", "routing", "wavering", "centre")
_CARRIED = ("formation", "arrows", "mounted", "skill")
_KNOWN = ("at", "messengers", "messengers_out", "groups", "enemies", "orders", "events", "aims")


def plain(value):
    if dataclasses.is_dataclass(value):
        return {each.name: plain(getattr(value, each.name)) for each in dataclasses.fields(value)}
    if isinstance(value, np.ndarray):
        names = value.dtype.names
        return {name: value[name].tolist() for name in names} if names else value.tolist()
    if isinstance(value, dict):
        return {str(key): plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    return value.item() if isinstance(value, np.generic) else value


def of_battle(battle):
    outcome = battle.outcome()
    views = {side.name: battle.view(side.name, picture=False) for side in battle.setup.sides}
    return plain(
        {
            "time": battle.time,
            "people": battle.soldiers(),
            "orders": outcome["orders"],
            "groups": {
                f"{side}.{name}": {key: group[key] for key in (*_COUNTS, *_CARRIED)}
                for side, army in outcome["sides"].items()
                for name, group in army["groups"].items()
            },
            "known": {
                side: {key: getattr(view, key) for key in _KNOWN} for side, view in views.items()
            },
            "troops": dict(enumerate(battle.setup.rules.troops)),
            "weapons": dict(enumerate(battle.setup.rules.weapons)),
        }
    )


def of_campaign(campaign, battle):
    roster = campaign.roster
    return plain(
        {
            "phase": campaign.phase,
            "route": campaign.world.route,
            "standing": campaign.standing,
            "summaries": campaign.summaries,
            "people": roster.people,
            "spare": roster.spare,
            "groups": roster.groups,
            "lieutenants": roster.lieutenants,
            "weapons": dict(enumerate(campaign.rules.weapons)),
            "battle": battle and of_battle(battle),
        }
    )


def of_recording(recording):
    frames = (recording.frame(index) for index in (0, len(recording) // 2, len(recording) - 1))
    return plain(
        {
            "ticks": recording.header.ticks,
            "winner": recording.header.winner,
            "annals": recording.annals,
            "frames": [
                {name: frame[name] for name in ("x", "y", "state", "group", "troop")}
                for frame in frames
            ],
            "troops": dict(enumerate(recording.rules.troops)),
        }
    )


def beside(path):
    return path.with_name(f"{path.name}.json.gz")


def held_by(path):
    """What the release that wrote a file found in it."""
    return json.loads(gzip.decompress(beside(path).read_bytes()))


def losses(then, now, place=""):
    """Each thing that was there and is not now, or has changed. New keys are no loss."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            yield from losses(value, now.get(key, "<gone>"), f"{place}.{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from losses(*pair, f"{place}[{index}]")
    elif then != now:
        yield f"{place} was {then!r:.80}, and is {now!r:.80}"
