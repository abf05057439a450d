"""The scenario that `new` writes."""

import json
from pathlib import Path

from command.base.errors import printable
from command.base.words import capital


def starter_text(stem: str) -> str:
    words = printable(" ".join(stem.replace("-", " ").replace("_", " ").split()))
    title = json.dumps(capital(words), ensure_ascii=False)  # also a TOML string
    text = Path(__file__).with_name("starter.toml").read_text(encoding="utf-8")
    return text.replace('"Untitled"', title)
