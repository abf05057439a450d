"""Each parser as a fuzzer sees it. It may raise InputError; anything else is a fault.

What a parser accepts is also put to use, since that is where a missing check shows.
"""

import gzip
import io
import json
import random
import re
import struct
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, reduce
from pathlib import Path
from unittest import mock

import numpy as np
from PIL import Image

from benchmarks.fuzz import samples
from benchmarks.fuzz.mutate import (
    decoded,
    encoded,
    mutate_archive,
    mutate_bytes,
    mutate_json,
    mutate_png,
    mutate_text,
    slots_of,
)
from command import Battle, InputError
from command.base.errors import raise_any
from command.battle.saves.invariants import check_world
from command.campaign import assignment
from command.campaign.campaign import Campaign
from command.campaign.storage import saves
from command.campaign.storage.invariants import check_roster
from command.general.behaviour.library import load_behaviours
from command.knowledge.facts import Facts
from command.orders.completion import complete
from command.orders.grammar import parse_order
from command.orders.sentence import sentence
from command.recording.recorder import record_battle
from command.recording.recording import read_recording
from command.recording.rerun import Rerun
from command.rules.lint import limits_of
from command.scenario.expectation_language.evaluation import judge_claim
from command.scenario.expectation_language.type_check import check_claim
from command.scenario.files.loading import parse_scenario, read_scenario
from command.scenario.files.reader import Reader
from command.terrain.heights import MOST_RELIEF, load_heights
from command.terrain.mapfile import load_map, map_text, parse_map
from command.ui.storage import settings
from tests.campaign.assignment.armies import army
from tests.campaign.marches import at, motley, small


class Target:
    grows = True  # inputs that get a new kind of answer join the corpus

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def battle(self) -> Battle:
        battle = samples.busy_battle(self.folder)
        battle.advance(10)
        return battle

    def seeds(self) -> list[bytes]:
        return [encoded(text) for text in self.texts()]

    def texts(self) -> list[str]:
        raise NotImplementedError

    def mutate(self, dice: random.Random, data: bytes, corpus: Sequence[bytes]) -> bytes:
        return mutate_text(dice, data, corpus)

    def run(self, data: bytes) -> None:
        raise NotImplementedError

    def file(self, name: str, data: bytes) -> Path:
        (self.folder / name).write_bytes(data)
        return self.folder / name


def one_in(count: int, data: bytes) -> bool:
    """Picks inputs for a slow check, and always the same ones."""
    return zlib.crc32(data) % count == 0


def play_on(battle: Battle, seconds: float = 6) -> None:
    """Does all that a player or a script can do with a battle."""
    for side in battle.setup.sides:
        view = battle.view(side.name)
        for words in ("all: report", f"{view.groups[0].name if view.groups else 'all'}: charge"):
            with suppress(InputError):
                battle.order(side.name, words)
    battle.advance(seconds)
    for side in battle.setup.sides:
        battle.view(side.name)
    battle.outcome(), battle.soldiers(), battle.true_picture()


class Orders(Target):
    def texts(self) -> list[str]:
        said = [text for text in samples.quoted("orders") if ":" in text]
        return [text.replace("spears", "foot").replace("riders", "horse") for text in said]

    def run(self, data: bytes) -> None:
        text = decoded(data)
        complete(text, ["foot", "left wing"], ["guard"], ["archers"], ["scout"])
        order = parse_order(text)
        try:
            assert parse_order(sentence(order)) == order
        except InputError as error:
            raise AssertionError("an order's own sentence was refused") from error
        if one_in(8, data):
            battle = samples.busy_battle(self.folder)
            battle.order("blue", text)
            battle.advance(6)
            check_world(battle._state)


class Expectations(Target):
    @cached_property
    def outcome(self) -> dict:
        return self.battle.outcome()

    def texts(self) -> list[str]:
        text = "\n".join([samples.SCENARIO, *samples.files("scenarios/**/*.toml")])
        claims = re.findall(r'^that = "(.*)"', text, re.MULTILINE)
        return [re.sub(r"blue\.\w+\.", "blue.foot.", claim) for claim in claims]

    def run(self, data: bytes) -> None:
        check_claim(decoded(data), {"blue": ["foot", "bows", "left wing"], "red": ["guard"]})
        assert judge_claim(decoded(data), self.outcome)[0] in (True, False)


class Queries(Target):
    @cached_property
    def facts(self) -> Facts:
        facts = Facts(self.battle.setup.rules)
        facts.update(self.battle.view("blue", picture=False))
        return facts

    def texts(self) -> list[str]:
        return "".join(samples.blocks("queries", "query")).splitlines()

    def run(self, data: bytes) -> None:
        found = self.facts.ask(decoded(data))
        assert len(found) == len(set(found))


class Behaviours(Target):
    def texts(self) -> list[str]:
        shipped = samples.files("command/general/behaviour/shipped/*")
        return shipped + samples.blocks("behaviours", "behaviour")

    def run(self, data: bytes) -> None:
        load_behaviours({"wary": decoded(data)})
        if one_in(4, data):
            blue, *others = (setup := self.battle.setup).sides
            blue = replace(blue, groups=tuple(replace(g, behaviour="wary") for g in blue.groups))
            own = {"wary": decoded(data)}
            Battle(replace(setup, sides=(blue, *others), behaviours=own, script=())).advance(16)


class Assignments(Target):
    roster = army(120)

    def texts(self) -> list[str]:
        lines = "".join(samples.blocks("assignments", "assignment")).splitlines()
        known = [re.sub("Riders|Porters|Guard", "Left", line) for line in lines]
        return lines + known + samples.quoted("assignments")

    def run(self, data: bytes) -> None:
        assignment.complete(decoded(data), self.roster)
        after = assignment.assign(self.roster, decoded(data)).roster
        check_roster(after)
        assert after.books() == self.roster.books()


class Maps(Target):
    def seeds(self) -> list[bytes]:
        rows = samples.MAP.split("\n")
        cells = b"".join(struct.pack("<I6x", ord(row[x])) for x in range(24) for row in rows)
        layer = struct.pack("<ii", 24, len(rows)) + cells
        return [
            samples.MAP.encode(),
            f"format = 1\n\n{samples.MAP}\n".encode("utf-16"),
            b"type octile\nheight 3\nwidth 4\nmap\n.G@O\nTSW.\n....\n",
            gzip.compress(struct.pack("<ii", -1, 2) + 2 * layer, mtime=0),
        ]

    def mutate(self, dice: random.Random, data: bytes, corpus: Sequence[bytes]) -> bytes:
        with suppress(OSError, EOFError, zlib.error, UnicodeError):
            if data.startswith(b"\x1f\x8b") and dice.random() < 0.8:
                return gzip.compress(mutate_bytes(dice, gzip.decompress(data)), 1, mtime=0)
            if dice.random() < 0.4:
                glyph = dice.choice(samples.MAP.encode())
                return bytes(glyph if b != 10 and dice.random() < 0.1 else b for b in data)
            if dice.random() < 0.7:
                return mutate_text(dice, data, [samples.MAP.encode()])
        return mutate_bytes(dice, data)

    def run(self, data: bytes) -> None:
        name = "map.xp" if data.startswith(b"\x1f\x8b") else "map.txt"
        ground = load_map(self.file(name, data), scale=1 + zlib.crc32(data) % 3)
        assert np.array_equal(parse_map(map_text(ground)).passable(), ground.passable())


class Heights(Target):
    GRID = "ncols 4\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 10\nNODATA_value -9999\n"

    def seeds(self) -> list[bytes]:
        slope, made = np.add.outer(np.arange(9), np.arange(12)), []
        for pixels in (slope.astype(np.uint8), (slope * 999).astype(np.uint16)):
            Image.fromarray(pixels).save(picture := io.BytesIO(), "PNG")
            made.append(picture.getvalue())
        return [*made, f"{self.GRID}1 2 3 4\n2 -9999 4.5 5\n3 4 5 6e1\n".encode()]

    def mutate(self, dice: random.Random, data: bytes, corpus: Sequence[bytes]) -> bytes:
        if not data.startswith(b"\x89"):
            with suppress(UnicodeError):
                return mutate_text(dice, data, [self.GRID.encode()])
        return mutate_png(dice, data) if dice.random() < 0.9 else mutate_bytes(dice, data)

    def run(self, data: bytes) -> None:
        path = self.file("land.png" if data.startswith(b"\x89PNG") else "land.asc", data)
        relief, size = 30.0 if one_in(3, data) else None, (50, 40) if one_in(2, data) else None
        heights = load_heights(path, relief, None, size)
        assert 0 <= heights.min() <= heights.max() <= 10 * MOST_RELIEF


class Settings(Target):
    """The options' file. Whatever it holds, the game starts, and a save loses none of it."""

    def texts(self) -> list[str]:
        added = {"format": 1, "keys": {"rally": "y", "save": "/"}, "puzzles_won": ["puzzle-1"]}
        return [*samples.files("tests/released/format-1/settings.json"), json.dumps(added)]

    def mutate(self, dice: random.Random, data: bytes, corpus: Sequence[bytes]) -> bytes:
        with suppress(ValueError, TypeError, RecursionError):
            if dice.random() < 0.6:
                return mutate_json(dice, data)
        return mutate_text(dice, data, corpus)

    def run(self, data: bytes) -> None:
        path = self.file("settings.json", data)
        with mock.patch.object(settings, "settings_path", lambda: path):
            loaded = settings.load_settings()
            loaded.cycle("colours")
            try:
                loaded.save()
            except InputError:
                assert loaded.problems and path.read_bytes() == data
                raise
            assert settings.load_settings() == loaded
        raise_any(loaded.problems)


class Scenarios(Target):
    def texts(self) -> list[str]:
        self.file("field.txt", samples.MAP.encode())
        return [samples.SCENARIO] * 10 + samples.files("scenarios/[dp]*/*.toml")

    def run(self, data: bytes) -> None:
        setup = parse_scenario(decoded(data), self.folder)
        people = sum(group.count for side in setup.sides for group in side.groups)
        if people < 5000 and setup.ground.tiles.size < 300_000:
            battle = Battle(setup)
            play_on(battle, 3)
            check_world(battle._state)


class Rules(Target):
    """Overrides at the ends of their ranges, several at once."""

    grows = False

    def texts(self) -> list[str]:
        return ["{}"]

    def mutate(self, dice: random.Random, data: bytes, corpus: Sequence[bytes]) -> bytes:
        overrides: dict = {}
        slots = dice.sample(
            list(slots_of(self.battle.setup.rules.tables)), dice.choice([3, 12, 40])
        )
        for (*tables, key), holder in slots:
            if isinstance(holder, dict) and (values := extremes(key, holder[key])):
                inner = reduce(lambda table, name: table.setdefault(name, {}), tables, overrides)
                inner[key] = dice.choice(values)
        return json.dumps(overrides).encode()

    def run(self, data: bytes) -> None:
        reader = Reader(samples.SCENARIO)
        for name, table in json.loads(data).items():
            reader.document["rules"].setdefault(name, {}).update(table)
        self.file("field.txt", samples.MAP.encode())
        battle = Battle(read_scenario(reader, self.folder, "Battle", None, auto=False))
        play_on(battle, 35)
        check_world(battle._state)


def extremes(key: str, usual: object) -> list:
    """The least and the greatest that a scenario may set a rule to."""
    if isinstance(usual, bool | list):
        return [[] if isinstance(usual, list) else not usual]
    return list(limits_of(key, usual)[:2]) if isinstance(usual, int | float) else []


class Archives(Target):
    grows = False
    mutate = staticmethod(mutate_archive)

    def written(self, write: Callable[[Path], object]) -> bytes:
        write(self.folder / "sound")
        data = (self.folder / "sound").read_bytes()
        (self.folder / "sound").unlink()
        return data


class Saves(Archives):
    def seeds(self) -> list[bytes]:
        return self.fresh() + samples.kept("format-[123]/messenger.save")

    def fresh(self) -> list[bytes]:
        """From moments at which the lists that are often empty are not."""
        battle, made = samples.busy_battle(self.folder), []
        for wanted in (("heard", "shouts"), ("arrows",), ("corpses", "fresh")):
            while not all(battle._state.w.now[name] for name in wanted):
                assert not battle.over, f"the sample battle has no {wanted}"
                battle.advance(0.1)
            made.append(self.written(battle.save))
        return made

    def run(self, data: bytes) -> None:
        play_on(Battle.load(self.file("battle.save", data)))


class Campaigns(Archives):
    def seeds(self) -> list[bytes]:
        campaign = at("open-field", motley(small()))
        battle = Battle(campaign.setup(auto=True))
        battle.advance(3)
        made = [self.written(lambda path: saves.save(campaign, path, battle))]
        campaign.conclude(battle)
        made += [self.written(lambda path: saves.save(campaign, path))] * 2
        return made + samples.kept("format-[12]/between.campaign")

    def run(self, data: bytes) -> None:
        path = self.file("march.campaign", data)
        saves.about(path)
        march_on(*saves.load(path))


def march_on(campaign: Campaign, battle: Battle | None) -> None:
    for summary in campaign.summaries:
        summary.sections()
    if not campaign.over:
        if battle is None:
            campaign.hint(site := campaign.choices()[0])
            campaign.roster = assignment.equip_everyone(campaign.roster)
            campaign.choose(site)
            battle = Battle(campaign.setup(auto=True))
        battle.advance(2.2)
        campaign.conclude(battle)
    campaign.result(), campaign.epilogue()


class Recordings(Archives):
    def seeds(self) -> list[bytes]:
        setup = samples.busy_battle(self.folder).setup
        return [self.written(lambda path: record_battle(setup, path, 20))]

    def run(self, data: bytes) -> None:
        recording = read_recording(self.file("battle.replay", data))
        assert len(list(recording)) == len(recording) and recording.setup.sides
        if one_in(3, data):
            Rerun(recording).finish()


TARGETS = {
    target.__name__.lower(): target
    for target in (
        *(Orders, Expectations, Queries, Behaviours, Assignments, Maps, Heights),
        *(Settings, Scenarios, Rules, Saves, Campaigns, Recordings),
    )
}
