"""Times previews of assignments on 8,000 people, and the making of world maps.

Run from the project's root: python -m benchmarks.campaign.assignment
"""

import argparse
import statistics
import time
from collections.abc import Callable
from functools import partial

from command.campaign.assignment import assign, complete
from command.campaign.worldmap import make_world
from tests.campaign.assignment.armies import RULES, SPARE, army

SENTENCES = (
    "give all the horses to the most skilled sword wielders as Riders",
    "divide the heavy armour equally between the axe wielders and Left",
    "give [weapons CONTAIN] to everyone",
    "take the pitchforks from everyone",
    "move half of everyone to a new group",
    "equip everyone",
    "give horses to the most skilled as Riders; divide armour between Riders and Left",
)


def report(label: str, work: Callable[[], object]) -> None:
    times = []
    for _ in range(21):
        start = time.process_time()
        work()
        times.append((time.process_time() - start) * 1000)
    print(f"{times[0]:6.1f} {statistics.median(times):6.1f} {max(times[1:]):6.1f}  {label}")


def main() -> None:
    argparse.ArgumentParser(description=__doc__.splitlines()[0]).parse_args()
    roster = army(8000, {name: count * 20 for name, count in SPARE.items()})
    print(" first median  worst  (processor ms)")
    for sentence in SENTENCES:
        report(sentence, partial(assign, roster, sentence))
    report("completing the last", partial(complete, SENTENCES[-1][:-2], roster))
    report("a world map", partial(make_world, 1, dict.fromkeys("abcdefghijklmno", ""), RULES))


if __name__ == "__main__":
    main()
