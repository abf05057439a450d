"""Plays one battle between officers while checking it, and notes what they used."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from benchmarks.general.tricks import TRICKS
from command.base.errors import InputError
from command.battle.battle import Battle
from command.battle.saves.invariants import check_world
from command.general.behaviour.library import AUTO, load_behaviours
from command.general.phases import doctrine
from command.general.plans.domain import DOMAIN
from command.scenario.files.loading import parse_scenario
from command.trials.tournaments.scenarios import SIDES, Contender, Match, scenario_text
from command.trials.tournaments.tournament import result_of, start

GROUNDS = ("fields", "hills", "forest", "river", "plain", "village", "marsh", "pass")
FORGOTTEN_SECONDS = 120
_STRIDE = 10
_TAKE = '[[objective]]\nside = "blue"\nkind = "take"\nat = [430, 224]\nradius = 30\nseconds = 30\n'
_BREAK_OUT = '[[objective]]\nside = "blue"\nkind = "break_out"\nat = [520, 80]\nradius = 40\n'
_FIVE, _HALF = Contender("5"), Contender("4", 0.5)
# Battles that a tournament lacks: a kind of map, what is added to the scenario, and who fights.
_SPECIAL = (
    ("fields", "[weather]\nfog = true\n", (_FIVE, Contender("4"))),
    ("castle", _TAKE, (_FIVE, Contender("4", 0.3))),
    ("marsh", "[weather]\nnight = true\n", (_FIVE, _HALF)),
    ("village", _TAKE, (_FIVE, _HALF)),
    ("pass", "", (_FIVE, _HALF)),
    ("forest", _BREAK_OUT, (_FIVE, _HALF)),
    ("hills", "", (_FIVE, Contender("hold"))),
    ("plain", "", (Contender("3", 0.6), Contender("hold"))),
)


@dataclass(frozen=True)
class Trial:
    match: Match
    extra: str = ""  # more of the scenario
    trick: str = ""  # by which the second contender is played


@dataclass(frozen=True)
class Record:
    winner: int | None
    timed_out: bool
    fell: bool  # the first contender's commander
    groups: int
    forgotten: list[str]
    used: dict[str, int]


def special_trials(count: int, seed: int, soldiers: int) -> list[Trial]:
    trials = []
    for number in range(count):
        ground, extra, pair = _SPECIAL[number % len(_SPECIAL)]
        trials.append(Trial(Match(pair, ground, seed + number, False, soldiers), extra))
    return trials


def play(trial: Trial) -> Record:
    """Raises if the battle crashes or breaks an invariant."""
    match = trial.match
    text = scenario_text(match) + trial.extra
    battle = Battle(parse_scenario(text)) if trial.extra else start(match)
    first, second = SIDES[:: -1 if match.swapped else 1]
    idle: Counter[str] = Counter()
    longest: Counter[str] = Counter()
    while not battle.over:
        battle.advance(_STRIDE)
        if round(battle.time) % 100 == 0 or battle.over:
            check_world(battle._state)
        if trial.trick:
            with suppress(InputError):  # the trickster has fallen, or the battle is over
                TRICKS[trial.trick](battle, second)
        for side in battle.generals():
            for name, is_idle in _idlers(battle, side).items():
                idle[name] = idle[name] + _STRIDE if is_idle else 0
                longest[name] = max(longest[name], idle[name])
    result = result_of(match, battle)
    return Record(
        winner=result.winner,
        timed_out=result.ending == "time",
        fell=battle.outcome()["sides"][first]["commander"] == "dead",
        groups=len(longest),
        forgotten=[name for name, seconds in longest.items() if seconds > FORGOTTEN_SECONDS],
        used=_used(battle),
    )


def unused(records: list[Record]) -> list[str]:
    """Of what level 5 knows. Hooks and feints are for the wily, who are not in these battles."""
    methods = {method.name for task in DOMAIN.values() for method in task} & doctrine(5).skills
    wanted = [f"phase {name}" for name in doctrine(5).phases]
    wanted += [f"plan {name}" for name in sorted(methods)]
    wanted += [f"behaviour {name}" for name in load_behaviours({}) if name != AUTO]
    return [name for name in wanted if not any(name in record.used for record in records)]


def _used(battle: Battle) -> dict[str, int]:
    used: Counter[str] = Counter()
    for general in battle.generals().values():
        used.update(general.memory.used)
        used["phase white flag"] += 1  # each starts there
    for group in battle._state.staff.groups.values():
        given = group.memory.used if group.memory else {}
        used.update({f"behaviour {name}": count for name, count in given.items()})
    return dict(used)


def _idlers(battle: Battle, side: str) -> dict[str, bool]:
    """Which groups the general knows to be standing about, unordered, while others fight."""
    view = battle.view(side, picture=False)
    fresh = [group for group in view.groups if view.time - group.time < 30]
    fighting = view.alive and any(group.activity == "fighting" for group in fresh)
    ordered = {n for order in view.orders if view.time - order.time < _STRIDE for n in order.groups}
    return {
        f"{side} {group.name}": fighting
        and (group.morale, group.activity) == ("steady", "holding")
        and group.name not in ordered
        for group in view.groups
    }
