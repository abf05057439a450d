"""The enemy's captains. Each keeps his name and his character, and one who escapes comes back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from command.base.dice import draw
from command.campaign.story import data
from command.campaign.worldmap import LAST_STAGE
from command.general.characters import CHARACTERS, Character
from command.rules.rules import Rules

Fate = Literal["dead", "taken", "escaped", "victorious"]


@dataclass(frozen=True)
class Captain:
    name: str
    character: Character
    met_at: str = ""  # the place of his last battle with you, if he has fought one
    fate: Fate | None = None  # and what became of him there

    @property
    def title(self) -> str:
        return f"Captain {self.name}"

    def briefing(self) -> str:
        """What is known of him before a battle."""
        words = data("story")["captains"]
        said = words[self.character] + " " + words.get(f"back_{self.fate}", "")
        return str(said.format(captain=self.title, place=self.met_at).strip())

    def epitaph(self) -> str:
        return str(data("story")["captains"][self.fate].format(captain=self.title))

    def after(self, outcome: Mapping[str, Any], side: str, place: str) -> "Captain":
        fate: Fate = "victorious" if outcome["winner"] in (side, None) else "escaped"
        if outcome["sides"][side]["commander"] == "dead":
            fate = "dead"
        elif fate == "escaped" and outcome["ending"] in ("surrender", "annihilation"):
            fate = "taken"
        return replace(self, met_at=place, fate=fate)


def new_captain(seed: int, stage: int) -> Captain:
    """No two stages have the same. The first is steady, since his army is lesson enough."""
    names = data("story")["names"]["captain"]
    character = CHARACTERS[(draw(seed, "character") + stage) % len(CHARACTERS) if stage else 0]
    return Captain(names[(draw(seed, "captain") + stage) % len(names)], character)


def next_captain(seed: int, met: Sequence[Captain | None], rules: Rules) -> Captain:
    """Who leads the next battle, given who led each so far. Any survivor will hold the castle."""
    last_met = {each.name: (stage, each) for stage, each in enumerate(met) if each}
    rest = 0 if len(met) == LAST_STAGE else rules.enemy.captains_rest
    for stage, captain in sorted(last_met.values(), key=lambda pair: pair[0]):
        if captain.fate in ("escaped", "victorious") and len(met) - stage > rest:
            return captain
    return new_captain(seed, len(met))
