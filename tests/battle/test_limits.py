"""What is past a limit is refused by name, and the page on limits agrees with the code."""

import pytest

from benchmarks.battle.limits import repeated, scenario
from benchmarks.fuzz.samples import page
from command import InputError
from command.base import archive, textfile, tomlfile
from command.general.behaviour import library, parser
from command.knowledge import query
from command.knowledge.facts import Facts
from command.orders import grammar, names
from command.rules import lint
from command.rules.rules import load_rules
from command.scenario import setup
from command.scenario.expectation_language import evaluation
from command.scenario.files import behaviours, field, tables
from command.scenario.files.loading import parse_scenario
from command.terrain import glyphs


def refusal(text):
    with pytest.raises(InputError) as caught:
        parse_scenario(text)
    return caught.value


@pytest.mark.parametrize("table", ["", "[rules]\n"])
def test_a_flood_of_unknown_keys_gives_the_first_hundred_with_their_lines(table):
    keys = table + repeated("k@ = 1\n", 3000)
    problems = refusal(scenario(end=keys) if table else scenario(keys)).problems
    lines = [int(problem.place.split()[1].rstrip(":")) for problem in problems]
    assert lines == list(range(lines[0], lines[0] + 100))


def test_a_message_does_not_quote_megabytes():
    assert len(str(refusal(scenario(f"weather.wind = '{'ab' * 50_000}'")))) < 3000


def test_a_vast_map_is_not_made_for_a_scenario_that_is_already_refused(monkeypatch):
    monkeypatch.setattr(field, "generate", None)
    assert "out of range" in str(refusal(scenario("duration = 1e9", size=8000)))


def test_too_many_behaviours_or_kinds_of_troops_are_refused():
    assert "Keep to 1,000" in str(refusal(scenario(repeated("behaviours.b@ = ''\n", 1001))))
    assert "Keep to 120" in str(refusal(scenario(repeated("rules.troops.t@ = {}\n", 121))))


def test_too_long_a_query_is_refused():
    with pytest.raises(InputError, match="too long"):
        Facts(load_rules()).ask("* " + "member " * 3000)


def test_a_million_soldiers_are_within_the_limits():
    (side,) = parse_scenario(scenario(groups=4, count=250_000, size=1100)).sides
    assert sum(group.count for group in side.groups) == 1_000_000


@pytest.mark.parametrize(
    ("row", "limit", "unit"),
    [
        ("A scenario", tomlfile.MOST_TOML_BYTES, "bytes"),
        ("A scenario", tables.MOST_SOLDIERS, "soldiers"),
        ("A scenario", setup.MOST_GROUPS, "groups"),
        ("A scenario", tables.MOST_SECONDS, "s"),
        ("Its lists", tables.MOST_ORDERS, "orders"),
        ("Its lists", tables.MOST_EXPECTATIONS, "expectations"),
        ("Its lists", tables.MOST_OBJECTIVES, "objectives"),
        ("Its lists", lint.MOST_ENTRIES, "kinds"),
        ("A name", names.LONGEST_NAME, "characters"),
        ("A map", textfile.MOST_BYTES, "bytes"),
        ("A map", glyphs.LARGEST_SIDE, "m a side"),
        ("A map", glyphs.LARGEST_SQUARE, "×"),
        ("An order or query", grammar.LONGEST_SENTENCE, "characters"),
        ("An order or query", query.LONGEST_QUERY, "characters"),
        ("An expectation", evaluation.DEEPEST_NESTING, "deep"),
        ("Behaviours", parser.LONGEST_LINE, "characters"),
        ("Behaviours", library.DEEPEST, "in a chain"),
        ("Behaviours", behaviours.MOST_BEHAVIOURS, "in a scenario"),
        ("A save", archive.MOST_JSON_VALUES, "values"),
    ],
)
def test_the_page_gives_each_limit(row, limit, unit):
    line = next(line for line in page("limits").split("\n") if line.startswith(f"| {row} |"))
    assert f" {limit:,} {unit}" in line
