from pathlib import Path

DRILL = """
[[side]]
name = "blue"
[[side.group]]
name = "foot"
troops = "peasant"
count = 9
at = [20, 20]
"""


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)


def test_a_folder_is_searched_for_the_games_files_only(cli):
    write(
        {
            "a drill.toml": 'behaviours = "minds"\n' + DRILL + 'behaviour = "Lazy One"',
            "minds/lazy_one.behaviour": "otherwise: act as still",
            "minds/still.behaviour": "otherwise: hold",
            "maps/field.txt": "..T\n...\n",
            "brave.toml": "[rules]\ntroops.peasant.courage_share = 1",
            "bare.toml": "[troops.pikeman]\nlike = 'spearman'",
            "notes.txt": "Remember the milk.",
            "pyproject.toml": "[project]\nname = 'mine'",
        }
    )
    result = cli("check", ".")
    assert (result.status, result.err) == (0, "")
    assert result.out.splitlines() == [
        "ok  a drill.toml: 1 side, 9 soldiers, 0 orders, 0 expectations",
        "ok  bare.toml: rules",
        "ok  brave.toml: rules",
        "ok  maps/field.txt: a map of 3 by 2",
        "ok  minds/lazy_one.behaviour: a behaviour",
        "ok  minds/still.behaviour: a behaviour",
    ]


def test_every_bad_file_is_reported(cli):
    bad = {
        "a.toml": DRILL + 'behaviour = "skirmsher"',
        "b.toml": "\n[troops.archer]\nwepon = 'axe'",
        "c.txt": "...\n..\n",
        "d.behaviour": "otherwise: dance",
    }
    write(bad)
    result = cli("check", *bad, "gone\x1b[2J.toml")
    assert (result.status, result.out) == (2, "")
    lines = result.err.splitlines()
    assert [line.split(":")[0] for line in lines] == [*bad, r"gone\x1b[2J.toml", "5 problems found"]
    assert "line 9" in lines[0] and "Did you mean 'skirmisher'?" in lines[0]
    assert "line 3: troops.archer.wepon" in lines[1]


def test_an_empty_folder_is_no_pass(cli):
    assert cli("check", ".").status == cli("test", ".").status == 2
