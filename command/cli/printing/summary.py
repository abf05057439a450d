"""An outcome, put in words and columns."""

import json
from collections.abc import Iterator
from typing import Any

from command.base.words import clock, counted

Outcome = dict[str, Any]

_COLUMNS = ("start", "alive", "killed", "fled", "surrendered")
_ENDINGS = {"commander": "a commander's death", "objective": "an objective"}
_MOST_ORDERS_SHOWN = 12


def summary(name: str, outcome: Outcome) -> Iterator[str]:
    yield f"{name} (seed {outcome['seed']}): {_result(outcome)} at {clock(outcome['seconds'])}"
    for section in (_losses(outcome), _orders(outcome), map(verdict, outcome["expectations"])):
        if lines := list(section):
            yield from ("", *lines)


def verdict(result: dict[str, Any]) -> str:
    claim = " ".join(result["that"].split())
    words = f"passed  {claim}" if result["passed"] else f"FAILED  {claim}: {what_was_found(result)}"
    if "seeds" in result:
        words += f" (in this seed; test asks for {result['rate'] * 100:g}% of {result['seeds']:,})"
    return words


def what_was_found(result: dict[str, Any]) -> str:
    values = (
        f"{path} was {json.dumps(value, ensure_ascii=False)[:200]}"
        for path, value in result["found"].items()
    )
    return f"{', '.join(values) or 'it was false'} at {result['time']:g} s"


def _result(outcome: Outcome) -> str:
    ending = _ENDINGS.get(outcome["ending"], outcome["ending"])
    if outcome["winner"] is not None:
        return f"{outcome['winner']} wins by {ending}"
    armies = sum("raids" not in side for side in outcome["sides"].values())
    return "the drill ends" if armies == 1 else f"a draw by {ending}"


def _losses(outcome: Outcome) -> Iterator[str]:
    rows = []
    for name, side in outcome["sides"].items():
        rows.append((name, side))
        rows += [(f"  {group}", tally) for group, tally in side["groups"].items()]
    width = max(len(name) for name, _ in rows)
    yield " " * width + "".join(f"{column:>12}" for column in _COLUMNS)
    for name, tally in rows:
        yield name.ljust(width) + "".join(f"{tally[column]:>12,}" for column in _COLUMNS)


def _orders(outcome: Outcome) -> Iterator[str]:
    orders = outcome["orders"]
    for order in orders[:_MOST_ORDERS_SHOWN]:
        fate = f"{order['status']}: {order['reason']}" if order["reason"] else order["status"]
        heard = f"heard by {order['heard']:.0%}"
        yield f"{clock(order['time'])}  {order['side']}  {order['say']}  ({heard}, {fate})"
    if len(orders) > _MOST_ORDERS_SHOWN:
        yield f"and {counted(len(orders) - _MOST_ORDERS_SHOWN, 'more order')}; --json lists them"
