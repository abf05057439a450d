import pytest

from command import InputError
from command.base.textfile import read_text

TEXT = 'name = "Élan 左"\nseed = 1\n'


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_any_editors_file_reads_the_same(tmp_path, encoding, newline):
    path = tmp_path / "a file.toml"
    path.write_bytes(TEXT.replace("\n", newline).encode(encoding))
    assert read_text(path) == TEXT


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("a\nÉlan".encode("cp1252"), "line 2: .*legacy encoding"),
        (b"\x89PNG\0\0\xff", "not a text file"),
        ("abc".encode("utf-16")[:-1], "UTF-16 is damaged"),
        (b"x" * 101, "too large"),
    ],
)
def test_unreadable_contents_name_the_cause(tmp_path, data, message):
    path = tmp_path / "bad.toml"
    path.write_bytes(data)
    with pytest.raises(InputError, match=f"bad.toml: .*{message}"):
        read_text(path, most_bytes=100)


def test_missing_files_and_folders(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read_text(tmp_path / "gone.toml")
    with pytest.raises(InputError, match="folder"):
        read_text(tmp_path)
