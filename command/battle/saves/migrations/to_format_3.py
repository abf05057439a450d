"""From format 2, which kept orders as sentences, to format 3, which keeps them typed."""

from dataclasses import asdict
from typing import Any

from command.base.errors import InputError
from command.battle.saves.migrations.stored import StoredBattle
from command.orders.grammar import parse_order, restated
from command.orders.name_tokens import EVERY_NAME

_TICKS_PER_SECOND = 10


def to_format_3(save: StoredBattle) -> None:
    staff = save.ledger
    _rename(staff, commands="sides", listed="listed_rows", roused="woken")
    for side in staff["sides"]:
        _rename(side, mind="memory", rearguard="raider_guard")
    for group in staff["groups"].values():
        _rename(group, made="exists", mind="memory")
    for record in staff["orders"]:
        record["tick"], via = round(record.pop("time") * _TICKS_PER_SECOND), record.pop("via")
        refused = record["status"] == "refused" and not record["tasks"]
        record["order"] = None if refused else _typed(record["say"]) | {"via": via}
    for task in staff["tasks"]:
        _rename(task, price="nerve_cost", mark="progress")
        say = task.pop("say")
        task["action"] = _typed(task.pop("meaning", None) or say)["action"]
    for group in staff["groups"].values():
        _make_reaction(staff, group)
    for entry in save.setup["script"]:
        entry["say"] = restated(entry["say"])
    for group in (group for side in save.setup["sides"] for group in side["groups"]):
        group.pop("on_horn", None)


def _make_reaction(staff: dict[str, Any], group: dict[str, Any]) -> None:
    """What a blast stood for becomes a task that stands waiting for horn 1."""
    say, told = group.pop("on_horn"), group.pop("on_horn_task", None)
    if say:
        aim = {} if told is None else {key: staff["tasks"][told][key] for key in ("to", "other")}
        action = {"kind": "on_horn", "then": _typed(say)["action"]}
        group["plans"] = [len(staff["tasks"])]
        staff["tasks"].append({"group": group["id"], "action": action, "plan": {"tick": 0}} | aim)


def _rename(record: dict[str, Any], **new_names: str) -> None:
    record |= {new: record.pop(old) for old, new in new_names.items() if old in record}


def _typed(say: str) -> dict[str, Any]:
    try:
        return asdict(parse_order(say, EVERY_NAME))
    except InputError as error:
        raise ValueError("an order makes no sense") from error
