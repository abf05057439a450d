"""The examples in the pages for authors of scenarios work as written."""

import re
import shlex
from pathlib import Path

import pytest

from command import InputError
from command.orders.grammar import parse_order
from command.scenario.files.loading import parse_scenario

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def without_figures(text):
    return re.sub(r"[\d.]+", "N", text)


DRILL, *ADDITIONS = blocks("scenarios.md", "toml")


@pytest.mark.parametrize("addition", ADDITIONS, ids=lambda text: text.split()[0])
def test_each_table_can_be_added_to_the_first_scenario(addition):
    plain, extended = parse_scenario(DRILL), parse_scenario(f"{DRILL}\n{addition}")
    changes = [key for key, value in vars(plain).items() if value != getattr(extended, key)]
    assert changes != ["rules"] or plain.rules.tables != extended.rules.tables


def test_every_order_is_understood():
    examples = re.findall(r"`([a-z, ]+: [^`]+)`", (DOCS / "orders.md").read_text(encoding="utf-8"))
    assert len([parse_order(example) for example in examples]) > 30
    with pytest.raises(InputError) as error_text:
        parse_order("spears: advnce")
    assert blocks("orders.md", "text") == [f"{error_text.value}\n"]


PAGES = ("command-line.md", "scenarios.md", "testing.md", "sweeps.md", "maps.md")
LINES = [line for page in PAGES for line in "".join(blocks(page, "sh")).splitlines()]


# The cluster's commands are run by tests/trials/workers/test_cluster.py.
@pytest.mark.parametrize(
    "line", [line for line in LINES if re.match("command-battle (?!.*--scheduler)", line)]
)
def test_every_command_succeeds(cli, monkeypatch, line):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")  # starting workers would take most of the time
    Path("drill.toml").write_text(DRILL)
    cli("new", "ford.toml")
    assert cli(*shlex.split(line, comments=True)[1:]).status == 0


def test_the_map_shown_is_sound(cli):
    text = (DOCS / "maps.md").read_text(encoding="utf-8")
    (drawn,) = re.findall(r"```\n(format = 1\n.*?)```", text, re.DOTALL)
    Path("drawn.txt").write_text(drawn)
    assert cli("check", "drawn.txt").out == "ok  drawn.txt: a map of 20 by 5\n"


def test_the_rules_shown_are_all_used_and_can_be_fought(cli):
    Path("pikes.toml").write_text(blocks("rules.md", "toml")[0])
    checked = cli("check", "pikes.toml")
    assert (checked.status, checked.err) == (0, "")
    assert cli("run", "pikes.toml", "--set", "duration=10").status == 0


def test_the_messages_shown_are_the_real_ones(cli):
    (problem,), (failure, rate) = blocks("command-line.md", "text"), blocks("testing.md", "text")
    Path("drill.toml").write_text(DRILL + '[[expect]]\nthat = "blue.alive > 500"')
    assert cli("test", "drill.toml").out == failure
    Path("drill.toml").write_text(DRILL + blocks("testing.md", "toml")[0])
    assert without_figures(cli("test", "drill.toml", "--jobs", 1).out) == without_figures(rate)
    Path("drill.toml").write_text(DRILL.replace("spearman", "spearmn"))
    assert cli("check", "drill.toml").err.startswith(problem)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    readme, reached = DOCS.with_name("README.md"), set()
    for page in (readme, *DOCS.glob("*.md")):
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.exists() and (not anchor or anchor in anchors(target)), (
                page,
                path,
                anchor,
            )
            reached |= {target} if page == readme else set()
    assert reached >= set(DOCS.glob("*.md"))


def test_the_raiders_shown_can_be_added_to_a_scenario():
    setup = parse_scenario(DRILL + blocks("raiders.md", "toml")[0])
    assert "Thorpe" in [place.name for place in setup.raiders.places]
