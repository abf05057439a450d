"""The one error that users meet: bad input, with its place, its cause and a remedy."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in some scripts
_LONGEST_PART = 2000  # a message quotes what it refuses, which may be megabytes


class InputError(ValueError):
    """Something a user wrote cannot be used. Nothing has been changed."""

    def __init__(self, cause: str, place: str = "", remedy: str = "") -> None:
        super().__init__(cause, place, remedy)
        self.cause = cause
        self.place = place
        self.remedy = remedy

    def __str__(self) -> str:
        place, cause, remedy = map(_shortened, (self.place, self.cause, self.remedy))
        text = f"{place}: {cause}" if place else cause
        return printable(f"{text}. {remedy}" if remedy else text)

    @property
    def problems(self) -> Sequence["InputError"]:
        return (self,)

    def at(self, place: str) -> "InputError":
        """The same error, inside a larger place such as a file."""
        inner = f"{place}: {self.place}" if self.place else place
        return InputError(self.cause, inner, self.remedy)


class ManyInputErrors(InputError):
    """Several problems found in one pass, one to a line."""

    def __init__(self, problems: Sequence[InputError]) -> None:
        self._problems = tuple(single for problem in problems for single in problem.problems)
        first = self._problems[0]
        super().__init__(first.cause, first.place, first.remedy)
        self.args = (self._problems,)

    def __str__(self) -> str:
        return "\n".join(map(str, self._problems))

    @property
    def problems(self) -> Sequence[InputError]:
        return self._problems

    def at(self, place: str) -> InputError:
        return ManyInputErrors([problem.at(place) for problem in self._problems])


def _shortened(text: str) -> str:
    half = _LONGEST_PART // 2
    return text if len(text) <= _LONGEST_PART else f"{text[:half]} … {text[-half:]}"


def raise_any(problems: Sequence[InputError]) -> None:
    if problems:
        raise problems[0] if len(problems) == 1 else ManyInputErrors(problems)


def suggest(word: str, choices: Iterable[str]) -> str:
    """A remedy for an unknown word: the nearest choice, or else the list of them."""
    known = list(choices)
    if nearest := get_close_matches(word[:200].casefold(), known, n=1):
        return f"Did you mean '{nearest[0]}'?"
    return f"Choose from: {', '.join(known)}." if known else ""


def printable(text: str) -> str:
    """The text with control characters spelled out, so that none reaches a terminal."""
    return "".join(
        char if char.isprintable() or char in _JOINERS else ascii(char)[1:-1] for char in text
    )
