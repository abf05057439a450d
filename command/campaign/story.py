"""The plot's words, with the names that one campaign's seed gives them."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from command.base.dice import draw


@cache
def data(name: str) -> dict[str, Any]:
    """One of the files in data/."""
    path = Path(__file__).parent / "data" / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


def pick(choices: Sequence[str], *whose: int | str) -> str:
    return choices[draw(*whose) % len(choices)]


def tell(text: str, seed: int, **facts: str) -> str:
    """The text with its names filled in."""
    lists = data("story")["names"]
    names = {key: pick(lists[key], seed, key) for key in ("lord", "valley", "elder", "token")}
    return text.format(**names, **facts)
