"""What a step, a reset and a copy cost, against the simulation's own time in the same run.

python -m benchmarks.learning.cost
"""

import statistics
import time

import gymnasium

import command.learning  # noqa: F401 (it registers the environment)
from command import Battle
from command.base.tomlfile import parse_toml
from command.trials.tournaments.scenarios import Contender, Match, scenario_text

_BATTLES, _STEPS = 6, 24


def timed(call, *arguments, **options):
    began = time.process_time()
    result = call(*arguments, **options)
    return time.process_time() - began, result


def small(ground, fixed):
    """500 a side. Unless the map is `fixed`, each seed makes its own."""
    match = Match((Contender("3"), Contender("3")), ground, 0, False, 500)
    scenario = parse_toml(scenario_text(match))
    scenario["map"] |= {"seed": 0} if fixed else {}
    return scenario


def episodes(scenario):
    """A step's overhead, and a reset in game seconds. The agent gives an order at each step."""
    env = gymnasium.make("CommandBattle-v0", scenario=scenario)
    env.action_space.seed(0)
    env.reset(seed=_BATTLES)
    env.step(env.action_space.sample())
    resets, steps, inner, seconds = [], 0.0, [], 0.0
    for seed in range(_BATTLES):
        spent, (_, info) = timed(env.reset, seed=seed)
        resets.append(spent)
        battle = env.unwrapped.battle
        battle.advance = lambda s, run=battle.advance: inner.append(timed(run, s)[0])
        for _ in range(_STEPS):
            if not battle.over:
                spent, (*_, info) = timed(env.step, env.action_space.sample(info["action_mask"]))
                steps += spent
        seconds += battle.time
    return steps / sum(inner) - 1, statistics.median(resets) / (sum(inner) / seconds)


def main():
    for fixed in (True, False):
        overhead, reset = episodes(small("hills", fixed))
        ground = "one map" if fixed else "a new map each time"
        print(f"500 a side, {ground}: a step costs {overhead:.0%} more; reset, {reset:.1f} game s")
    battle = Battle.from_scenario("first-blood", generals={"blue": 3})
    battle.advance(120)
    copies = statistics.median(timed(battle.copy)[0] for _ in range(5))
    print(f"16,000: copy(), {copies / (timed(battle.advance, 60)[0] / 60):.1f} game s")


if __name__ == "__main__":
    main()
