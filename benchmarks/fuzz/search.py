"""Feeds one parser mutated inputs, and tells faults from refusals."""

import random
import re
import traceback
from collections.abc import Iterator
from pathlib import Path

import command
from benchmarks.fuzz.targets import Target
from command import InputError

ACCEPTED = "accepted"
_GAME = Path(command.__file__).parent
_LARGEST_KEPT = 8000  # bytes


class Search:
    def __init__(self, target: Target, seed: int | str) -> None:
        self.target, self._dice = target, random.Random(seed)
        self._seeds = target.seeds()
        self._corpus = list(self._seeds)
        self._answers: set[str] = set()

    def inputs(self) -> Iterator[bytes]:
        while True:
            parent = self._dice.choice(self._dice.choice([self._seeds, self._corpus]))
            yield self.target.mutate(self._dice, parent, self._corpus)

    def attempt(self, data: bytes) -> bool:
        """Whether the input was accepted. A fault is raised."""
        try:
            self.target.run(data)
            answer = ACCEPTED
        except InputError as error:
            assert all(char.isprintable() or char in "\n\u200c\u200d" for char in str(error))
            answer = re.sub(r"'.*'|\d+", "", error.cause)
        is_new = answer not in self._answers or (answer == ACCEPTED and self._dice.random() < 0.1)
        if is_new and self.target.grows and len(data) <= _LARGEST_KEPT:
            self._corpus.append(data)
        self._answers.add(answer)
        return answer == ACCEPTED


def kind_of_fault(error: BaseException) -> str:
    """Its type, and the innermost of the game's functions that it came from."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if Path(frame.filename).is_relative_to(_GAME)] or frames
    return f"{type(error).__name__}-{Path(ours[-1].filename).stem}-{ours[-1].name.strip('<>')}"
