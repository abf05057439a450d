"""A file is replaced whole, and stays the kind of thing that it was."""

import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from command.base.atomic import replacing

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it uses links, pipes and permissions")


def write(path, data=b"new", **options):
    with replacing(path, **options) as file:
        file.write(data)


@pytest.mark.parametrize("error", [OSError, KeyboardInterrupt])
def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path, error):
    write(path := tmp_path / "a", b"old")
    with pytest.raises(error), replacing(path) as file:
        file.write(b"half")
        raise error
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == b"old"


def test_a_link_is_followed_and_permissions_are_kept(tmp_path):
    write(real := tmp_path / "real", b"old", mode=0o640)
    (link := tmp_path / "link").symlink_to(real)
    write(link)
    assert link.is_symlink() and real.read_bytes() == b"new"
    assert stat.S_IMODE(real.stat().st_mode) == 0o640


def test_a_pipe_is_written_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        read = pool.submit(pipe.read_bytes)
        write(pipe)
    assert read.result() == b"new" and pipe.is_fifo()


def test_a_file_that_the_shell_holds_is_added_to(tmp_path):
    with (tmp_path / "log").open("w+b", buffering=0) as held:
        held.write(b"before ")
        write(tmp_path.joinpath(f"/dev/fd/{held.fileno()}"))
        held.seek(0)
        assert held.read() == b"before new"
