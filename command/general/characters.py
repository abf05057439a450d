"""A general's character: the same skill, bent a way that an opponent can learn."""

from typing import Literal, get_args

from command.rules.rules import Rules

Character = Literal["steady", "rash", "cautious", "wily"]
CHARACTERS: tuple[Character, ...] = get_args(Character)


def as_seen_by(character: Character, rules: Rules) -> Rules:
    """The rules, with the general's own numbers bent to his character."""
    bent, table = rules.characters[character], rules.tables["general"]
    times = {
        "patience_s": bent.patience_times,
        "battle_times": bent.odds_times,
        "hopeless_times": bent.odds_times,
        "reserve_share": bent.reserve_times,
    }
    own = table | {key: table[key] * each for key, each in times.items()}
    return rules if own == table else Rules(rules.tables | {"general": own})
