"""Breaks core rules on purpose, one at a time, and names the test that catches each.

    python -m benchmarks.mutants [WORD…]

Each runs in a copy of the tree. It exits 1 if any goes unnoticed, or no longer fits the source.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TESTS = ["tests/sim", "tests/battle", "tests/test_scenarios.py"]

# What is broken: the file under command/, its text, and what replaces that.
MUTANTS = {
    "sound is instant": (
        "sim/senses/sound.py",
        "return age * max(TURN_TICKS, w.rules.sound.speed)",
        "return age * 50 * max(TURN_TICKS, w.rules.sound.speed)",
    ),
    "noise masks nothing": (
        "sim/senses/air.py",
        "max(noise[offset], level - lost[offset])",
        "noise[offset]",
    ),
    "men obey orders that they have not heard": (
        "sim/senses/obey.py",
        "not brief.told and slot_of(w, index, brief.call) >= 0",
        "not brief.told",
    ),
    "clusters see through everything": (
        "sim/senses/sight.py",
        "return can_see(w, w.men[lookout(w, index, direction)], seen.x, seen.y)",
        "return seen.x >= 0",
    ),
    "officers see through everything": (
        "sim/senses/survey.py",
        "if eye.cluster != index and not sight_reaches(",
        "if reach < 0 and not sight_reaches(",
    ),
    "contested tiles go to the lower row": (
        "sim/movement/move.py",
        "(roll(w, w.men[row].dice_id, FOR_STEP) << _ROW_BITS)",
        "((row << 30) // len(w.men) << _ROW_BITS)",
    ),
    "a diagonal step costs no more than a straight one": (
        "sim/movement/shifts.py",
        "DIAGONAL if heading & 1 else STRIDE",
        "STRIDE",
    ),
    "flank and rear blows are no deadlier": (
        "sim/combat/melee.py",
        "elif side >= 2:",
        "elif side >= 9:",
    ),
    "shields stop no arrows": (
        "sim/combat/archery.py",
        "angle(source, man.facing) <= 1 and",
        "angle(source, man.facing) <= -1 and",
    ),
    "nobody tires": (
        "sim/morale/fatigue.py",
        "man.fatigue + effort",
        "man.fatigue",
    ),
    "panic does not spread": ("sim/morale/nerve.py", "change -= caught", "change -= 0"),
    "routers never rally": (
        "sim/morale/nerve.py",
        "rallying = rules.rally if called_back and not pressed else 0",
        "rallying = 0",
    ),
    "depth adds no weight to a file": (
        "sim/combat/press.py",
        "men, gap = men + 1, 0",
        "gap = 0",
    ),
    "wings do not wheel in": (
        "sim/movement/approach.py",
        "way = _way_to_flank(man, dx, dy)",
        "way = man.ordered_facing",
    ),
    "dismay does not pass between neighbours": (
        "sim/senses/touch.py",
        "cluster.dismay = max(cluster.dismay, other.dismay)",
        "cluster.dismay = max(cluster.dismay, 0)",
    ),
    "strays stay in their clusters": (
        "sim/senses/clusters.py",
        "    home = _best_home(w, row, 1, w.rules.cluster.stray)\n",
        "    if w.men[row].cluster >= 0:\n        return\n    home = _best_home(w, row, 1, 9)\n",
    ),
    "a dead messenger delivers his order": (
        "battle/messages/riders.py",
        "if not state.is_on_field(ride.row) and not ride.fallen:",
        "if False:",
    ),
}


def verdict(path: str, old: str, new: str) -> tuple[bool, str]:
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(
            shutil.copytree(ROOT, Path(folder, "tree"), ignore=shutil.ignore_patterns(".*"))
        )
        source = tree / "command" / path
        if source.read_text().count(old) != 1:
            return False, f"it no longer fits {path}"
        source.write_text(source.read_text().replace(old, new))
        command = [sys.executable, "-m", "pytest", "--exitfirst", "--quiet", *TESTS]
        output = subprocess.run(command, cwd=tree, capture_output=True, text=True).stdout
    if "numba.core.errors" in output:
        return False, "it does not compile"
    failure = re.search(r"^FAILED (\S+)", output, re.MULTILINE)
    return (True, failure[1]) if failure else (False, "UNNOTICED")


def main() -> None:
    missed = False
    for name, mutant in MUTANTS.items():
        if all(word in name for word in sys.argv[1:]):
            caught, words = verdict(*mutant)
            print(f"{name}: {words}", flush=True)
            missed |= not caught
    sys.exit(missed)


if __name__ == "__main__":
    main()
