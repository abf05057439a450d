"""Reads a scenario's tables, and gathers every problem with the line that it is on."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

from pydantic import ValidationError

from command.base.errors import InputError, raise_any, suggest
from command.base.tomlfile import KeyPath, key_lines, parse_toml
from command.rules.lint import MOST_ENTRIES
from command.rules.rules import Rules, load_rules
from command.scenario.files.tables import Table

MOST_PROBLEMS = 100

T = TypeVar("T", bound=Table)


class Reader:
    def __init__(self, text: str) -> None:
        self.text = text.removeprefix("\ufeff")
        self.document = parse_toml(self.text)
        self.rules = load_rules()
        self._problems: list[tuple[KeyPath, InputError]] = []

    @property
    def problem_count(self) -> int:
        return len(self._problems)

    def report(self, path: KeyPath, cause: str, remedy: str, within: str = "") -> None:
        self._problems.append((path, InputError(cause, within, remedy)))
        if self.problem_count >= MOST_PROBLEMS:
            self.finish()

    @contextmanager
    def checking(self, *path: str | int) -> Iterator[None]:
        """Reports an InputError against a key, and carries on after the block."""
        try:
            yield
        except InputError as error:
            for problem in error.problems:
                self.report(path, problem.cause, problem.remedy, problem.place)

    def finish(self) -> None:
        """Raises the problems found so far, in the order of their lines."""
        wanted = {_existing(path, self.document) for path, _ in self._problems}
        lines = key_lines(self.text, wanted) if wanted else {}
        found = [(_line_of(path, lines), _key_name(path), error) for path, error in self._problems]
        found.sort(key=lambda problem: problem[0])
        raise_any([error.at(f"line {line}: {key}" if line else key) for line, key, error in found])

    def read(self, model: type[T], raw: Mapping[str, Any], path: KeyPath) -> T | None:
        """The table, or None if it has problems."""
        table, faulty = self._validate(model, raw, path)
        return None if faulty else table

    def salvage(self, model: type[T], raw: Mapping[str, Any], path: KeyPath) -> T | None:
        """The table without its faulty keys, or None if it cannot do without them."""
        table, faulty = self._validate(model, raw, path)
        if table is None:
            sound = {key: value for key, value in raw.items() if key not in faulty}
            try:
                return model.model_validate(sound, context={"rules": self.rules})
            except ValidationError:
                return None
        return table

    def each(self, raw: Any, path: KeyPath, most: int) -> list[tuple[KeyPath, dict[str, Any]]]:
        """The entries of a [[repeated]] table, each with its path."""
        name = ".".join(part for part in path if isinstance(part, str))
        if raw is None:
            return []
        if not isinstance(raw, list) or not all(isinstance(entry, dict) for entry in raw):
            self.report(path, "this must be a list of tables", f"Start each with [[{name}]].")
            return []
        if len(raw) > most:
            cause = f"{len(raw):,} [[{name}]] tables are too many"
            self.report((*path, most), cause, f"Keep to {most:,}.")
            self.finish()
        return [((*path, index), entry) for index, entry in enumerate(raw)]

    def read_rules(self, overrides: Mapping[str, Any], path: KeyPath) -> Rules:
        try:
            self.rules = load_rules(overrides)
        except InputError as error:
            for problem in error.problems:
                self.report((*path, *problem.place.split(".")), problem.cause, problem.remedy)
            self._keep_troop_names(overrides.get("troops"))
        return self.rules

    def _keep_troop_names(self, troops: Any) -> None:
        """Registers faulty troops by name, so that each group of them is not reported as well."""
        if isinstance(troops, dict):
            model = next(iter(self.rules.troops.values()))
            named = dict.fromkeys(islice(troops, MOST_ENTRIES), model)
            self.rules.troops = named | self.rules.troops  # type: ignore[attr-defined]

    def _validate(
        self, model: type[T], raw: Mapping[str, Any], path: KeyPath
    ) -> tuple[T | None, set[str]]:
        if len(raw) > 2 * MOST_PROBLEMS:  # then more are unknown than will be reported
            unknown = [key for key in raw if key not in model.model_fields][:MOST_PROBLEMS]
            raw = {key: raw[key] for key in (*model.model_fields, *unknown) if key in raw}
        try:
            return model.model_validate(raw, context={"rules": self.rules}), set()
        except ValidationError as invalid:
            errors = invalid.errors()
        faulty = set()
        misspelt = ""
        # Unknown keys first: one that is a misspelling explains a missing one.
        for error in sorted(errors, key=lambda error: error["type"] == "missing"):
            key = str(error["loc"][0]) if error["loc"] else ""
            faulty.add(key)
            if isinstance(cause := error.get("ctx", {}).get("error"), InputError):
                key = key or cause.place
                self.report((*path, key) if key else path, cause.cause, cause.remedy)
            elif error["type"] == "extra_forbidden":
                remedy = suggest(key, model.model_fields)
                misspelt += remedy
                self.report((*path, key), "there is no such key", remedy)
            elif error["type"] != "missing":
                self.report((*path, key), error["msg"], "Correct it.")
            elif f"'{key}'" not in misspelt:
                self.report(path, f"'{key}' is missing", "Add that key.")
        return None, faulty


def _existing(path: KeyPath, value: Any) -> KeyPath:
    """As much of a path as the document has."""
    for depth, part in enumerate(path):
        try:
            value = value[part]
        except (LookupError, TypeError):
            return path[:depth]
    return path


def _line_of(path: KeyPath, lines: dict[KeyPath, int]) -> int:
    while path and path not in lines:
        path = path[:-1]
    return lines.get(path, 0)


def _key_name(path: KeyPath) -> str:
    """A path as it is shown, such as `side[0].group[2].at`."""
    parts = (f"[{part}]" if isinstance(part, int) else f".{part}" for part in path)
    return "".join(parts).removeprefix(".")
