"""Describes what users rely on. Run from a release's own tree, it prints that release's record.

Each surface-N.json is that of the last release to write saves in format N, or for 1, the first.
Today's game must have all that is in them, and may have more.
"""

import contextlib
import dataclasses
import inspect
import io
import json
import pkgutil
import re
import tempfile
import typing
from pathlib import Path

import typer

from command import Battle
from command.authoring.schema import scenario_schema
from command.campaign.storage import saves
from command.cli import app, main
from command.general.behaviour.library import load_behaviours
from command.orders.grammar import parse_order
from command.rules.rules import load_rules
from command.scenario.files.loading import shipped_scenarios
from command.ui.keymap import ACTIONS
from tests.released.contents import KEPT

_BATTLE = "from_scenario load save order advance view soldiers outcome true_picture generals"
CALLABLES = (
    "command:Battle",
    *(f"command:Battle.{name}" for name in _BATTLE.split()),
    "command:InputError",
    "command.campaign.assignment:assign",
    "command.campaign.campaign:Campaign.begin",
    "command.campaign.single:single_battle",
    "command.knowledge.facts:Facts",
    "command.knowledge.facts:Facts.ask",
    "command.knowledge.facts:Facts.update",
    "command.terrain.castle:castle_plan",
    *(f"command.terrain.influence:{name}" for name in ("blur", "spread", "decay_rates")),
    "command.ui.screen:Push",
    "command.ui.screen:Pop",
)
_SCENARIO = """
duration = 20
map = { generate = "plain", width = 200, height = 120 }
rules.raiders.quiet_s = 1
raiders = { activity = 1.0, place = [{ kind = "hamlet", name = "ashby", at = [130, 40] }] }
order = [{ say = "men: hold" }]
expect = [{ that = "blue.start == 20" }]
[[side]]
name = "blue"
group = [{ name = "men", troops = "spearman", count = 20, at = [30, 60] }]
"""
_PRINTERS = {
    "run": "run SCENARIO",
    "sweep": "sweep SCENARIO --seeds 1 --jobs 1 --set blue.men.depth=2,3",
    "query": "query *",
    "tournament": "tournament charge hold --battles 2 --soldiers 100 --maps plain",
    "bench": "bench --soldiers 400",
}


def describe(sentences):
    with tempfile.TemporaryDirectory() as folder:
        scenario = Path(folder) / "s.toml"
        scenario.write_text(_SCENARIO)
        printed = {name: _printed(line, scenario) for name, line in _PRINTERS.items()}
        battle = Battle.from_scenario(scenario)
    view, campaign = battle.view("blue"), saves.load(KEPT / "between.campaign")[0]
    arrays = {"soldiers": battle.soldiers(), **vars(view.picture)}
    schema = scenario_schema()
    return {
        "callables": {name: _signature(pkgutil.resolve_name(name)) for name in CALLABLES},
        "attributes": _set(
            f"{type(thing).__name__}.{name}"
            for thing in (battle, pkgutil.resolve_name("command:InputError")("why"))
            for name in dir(thing)
            if not name.startswith("_")
        ),
        "records": dict(
            each
            for name in ("command.knowledge.view:View", "command.campaign.assignment:Assigned")
            for each in _records(pkgutil.resolve_name(name))
        ),
        "arrays": {
            name: _set(array.dtype.names)
            for name, array in arrays.items()
            if getattr(getattr(array, "dtype", None), "names", None)
        },
        "json": {
            name: _set(_paths(value))
            for name, value in (printed | {"campaign": campaign.result()}).items()
        },
        "commands": _commands(),
        "sentences": {say: _typed(parse_order(say)) for say in sentences},
        "scenario keys": _set(k for k in _schema_keys(schema) if not k.startswith("rules.")),
        "scenarios": _set(each.name for each in shipped_scenarios()),
        "behaviours": _set(load_behaviours({})),
        "key actions": _set(ACTIONS),
    }


def _set(names):
    return dict.fromkeys(sorted(names), True)


def _signature(function):
    """Positions matter, so each parameter is kept by its own."""
    described = {}
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        default = "" if each.default is each.empty else f"={each.default!r}"
        described[each.name] = f"{'keyword' if each.kind is each.KEYWORD_ONLY else place}{default}"
    return described


def _records(kind):
    """The fields of a dataclass, and of the View's records within it."""
    if dataclasses.is_dataclass(kind):
        yield kind.__name__, _set(each.name for each in dataclasses.fields(kind))
        if kind.__module__.startswith("command.knowledge"):
            for hint in typing.get_type_hints(kind).values():
                yield from _records(hint)
    for inner in typing.get_args(kind):
        yield from _records(inner)


def _printed(line, scenario):
    words = [str(scenario) if word == "SCENARIO" else word for word in line.split()]
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.suppress(SystemExit):
        main([*words, "--json"])
    return json.loads(out.getvalue())


def _paths(value, path=""):
    if isinstance(value, dict):
        for key, each in value.items():
            # Bands of raiders come and go by the dice, and phases of a tick are no promise.
            if not re.search(r"raiders\.groups$|phases", path):
                yield f"{path}.{key}"
                yield from _paths(each, f"{path}.{key}")
    elif isinstance(value, list):
        for each in value:
            yield from _paths(each, f"{path}[]")


def _commands():
    root = typer.main.get_command(app)
    return {
        name: {
            spelling: "flag" if getattr(each, "is_flag", False) else each.param_type_name
            for each in command.params
            for spelling in (*each.opts, *each.secondary_opts)
        }
        for name, command in ({"": root} | root.commands).items()
    }


def _typed(value):
    if dataclasses.is_dataclass(value):
        fields = {
            each.name: _typed(getattr(value, each.name)) for each in dataclasses.fields(value)
        }
        return {"is": type(value).__name__} | fields
    return [*map(_typed, value)] if isinstance(value, tuple) else value


def _schema_keys(schema, path=""):
    for key, inner in schema.get("items", schema).get("properties", {}).items():
        yield path + key
        yield from _schema_keys(inner, f"{path}{key}.")


def _documented_sentences():
    texts = [path.read_text() for path in Path("docs").glob("*.md")]
    texts += [path.read_text() for path in Path("scenarios").rglob("*.toml")]
    found = {say for text in texts for say in re.findall(r"`([\w ,]+: [^`]+)`", text)}
    found |= {say for text in texts for say in re.findall(r'say = "(.+)"', text)}
    found |= {f"a: {verb} North-East 5" for verb in ("move", "march", "go", "retreat", "run")}
    found |= {"a: halt", "a: stop", "A ,  b : FACE ne", "north: charge north", "charge: hold"}
    for word in ("wheel", "skirmish", "relieve", "give ground", "follow", "then", "when", "wait"):
        found |= {f"{word}: hold", f"a: attack {word}", f"a: split 5 as {word}"}
        found |= {f"a: send 5 to {word}", f"a, b: merge as {word}"}
    for say in sorted(found):
        with contextlib.suppress(ValueError):
            parse_order(say)
            yield say


if __name__ == "__main__":
    record = describe(_documented_sentences()) | {"rules": load_rules().tables}
    parts = (
        f"{json.dumps(name)}: {{\n"
        + ",\n".join(f" {json.dumps(key)}: {json.dumps(value)}" for key, value in part.items())
        + "\n}"
        for name, part in record.items()
    )
    print("{\n" + ",\n".join(parts) + "\n}")
