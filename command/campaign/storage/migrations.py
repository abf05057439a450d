"""Brings the JSON of a campaign of an older format up to date, as plain data."""

from typing import Any

from command.orders.grammar import parse_order, restated
from command.orders.order import Action
from command.orders.sentence import action_words


def to_format_3(stored: dict[str, Any]) -> dict[str, Any]:
    """A group had one `first_order` and one `on_horn`, each a whole sentence. Now it has a plan."""
    decisions = stored.pop("plan")
    for posting in decisions["postings"].values() if decisions else ():
        first, signal = posting.pop("first_order", None), posting.pop("on_horn", None)
        posting["plan"] = [action_words(_action(first))] if first else []
        posting["plan"] += [f"on horn {action_words(_action(signal))}"] if signal else []
    return stored | {"decisions": decisions}


def _action(sentence: str) -> Action:
    return parse_order(restated(sentence)).action
