"""Plays generals, scripts and behaviours against each other, and sums up who won."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from joblib import Parallel, delayed

from command.base.rates import wilson_interval
from command.battle.battle import Battle
from command.scenario.files.loading import parse_scenario
from command.trials.tournaments.scenarios import SIDES, Contender, Match, scenario_text


@dataclass(frozen=True)
class Result:
    match: Match
    winner: int | None  # index into match.contenders
    ending: str
    seconds: float


@dataclass(frozen=True)
class Standing:
    """How the first contender of a pairing did. A draw is not a win."""

    contenders: tuple[Contender, Contender]
    wins: int
    losses: int
    draws: int

    @property
    def battles(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def rate(self) -> float:
        return self.wins / self.battles

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the rate."""
        return wilson_interval(self.wins, self.battles)


def schedule(
    contenders: Sequence[Contender],
    battles: int,
    grounds: Sequence[str],
    seed: int = 0,
    soldiers: int = 2000,
    behaviours: dict[str, str] | None = None,
) -> list[Match]:
    """Every pair meets `battles` times. Each field and army is played from both sides in turn."""
    fields = [(grounds[n // 2 % len(grounds)], seed + n // 2, n % 2 == 1) for n in range(battles)]
    pairs = combinations(contenders, 2)
    return [Match(pair, *field, soldiers, behaviours or {}) for pair in pairs for field in fields]


def start(match: Match) -> Battle:
    users = {side: who.user_class.make() for side, who in match.by_side.items() if who.user_class}
    battle = Battle(parse_scenario(scenario_text(match)), users)
    for side, general in battle.generals().items():
        general.doctrine = general.doctrine.without(match.by_side[side].without)
    return battle


def result_of(match: Match, battle: Battle) -> Result:
    outcome = battle.outcome()
    won = outcome["winner"]
    winner = None if won is None else SIDES.index(won) ^ match.swapped
    return Result(match, winner, outcome["ending"], outcome["seconds"])


def play(match: Match) -> Result:
    battle = start(match)
    battle.advance(battle.setup.duration)
    return result_of(match, battle)


def play_all(matches: Sequence[Match], jobs: int = 1) -> Iterator[Result]:
    """Results come in the order of the matches, however many processes play them."""
    yield from Parallel(n_jobs=jobs, return_as="generator")(delayed(play)(m) for m in matches)


def standings(results: Iterable[Result]) -> list[Standing]:
    tallies: dict[tuple[Contender, Contender], Counter[int | None]] = {}
    for result in results:
        tallies.setdefault(result.match.contenders, Counter())[result.winner] += 1
    return [Standing(pair, won[0], won[1], won[None]) for pair, won in tallies.items()]
