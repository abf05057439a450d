import pytest

from command.base.release import release_digest


def digest_of(folder, name, text):
    (folder / name).parent.mkdir(parents=True)
    (folder / name).write_bytes(text)
    return release_digest(folder)


@pytest.mark.parametrize(
    ("name", "decides"),
    [
        ("battle/raiders/bands.py", True),
        ("scenario/veterans.py", True),
        ("orders/order.lark", True),
        ("general/behaviour/shipped/guard.behaviour", True),
        ("rules/tables/morale.toml", False),
        ("ui/toolkit/theme.py", False),
    ],
)
def test_the_digest_follows_what_decides_a_battle(tmp_path, name, decides):
    one, other = (digest_of(tmp_path / text, name, text.encode()) for text in "ab")
    assert (one != other) == decides


def test_line_endings_make_no_other_release(tmp_path):
    unix = digest_of(tmp_path / "unix", "sim/tick.py", b"a\n")
    assert digest_of(tmp_path / "windows", "sim/tick.py", b"a\r\n") == unix
