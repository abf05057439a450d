"""No size that a zip or an array claims is believed."""

import io
import zipfile

import numpy as np
import pytest
from pydantic import TypeAdapter, ValidationError

from benchmarks.fuzz.mutate import bytes_of, zipped
from command.base import archive
from command.base.errors import InputError


@pytest.fixture
def opened(tmp_path):
    def open_(members, most=1 << 30, compression=zipfile.ZIP_DEFLATED):
        (tmp_path / "a.zip").write_bytes(zipped(members, compression))
        return archive.open_archive(tmp_path / "a.zip", most)

    return open_


def header(shape, kind="<i4"):
    stream, fields = io.BytesIO(), {"descr": kind, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(stream, fields)
    return stream.getvalue()


def test_an_array_comes_back_whole_in_several_pieces(opened, monkeypatch):
    monkeypatch.setattr(archive, "_CHUNK", 50)
    array = np.arange(120, dtype="i2").view([("x", "i2"), ("y", "i2", (2,))]).reshape(4, 10)
    with opened({"a.npy": bytes_of(array)}) as file:
        assert np.array_equal(archive.read_array(file, "a", 40), array)


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (header((10**6, 10**6)), "huge"),
        (header((10**12, 0)), "huge"),
        (header((10,)) + bytes(39), "size that it claims"),
        (header((1,), "|O") + bytes(8), "whole numbers"),
        (header((1,)).replace(b"(1,)", b"(1,("), "header"),
    ],
)
def test_a_false_header_is_refused(content, why, opened):
    with opened({"a.npy": content}) as file, pytest.raises(ValueError, match=why):
        archive.read_array(file, "a", 1000)


def test_too_much_is_refused_before_it_is_unpacked(opened):
    with pytest.raises(InputError, match="more than 1 MB"), opened({"a": bytes(2 << 20)}, 1 << 20):
        pass
    with opened({"a": bytes(9 << 20)}) as file, pytest.raises(InputError, match="more than 8 MB"):
        archive.read_json(file, "a")


def test_so_are_endless_members_and_unbounded_compression(opened):
    crowded = {f"{number:01000}": b"" for number in range(2100)}
    with pytest.raises(ValueError, match="too many members"), opened(crowded):
        pass
    with pytest.raises(ValueError, match="compression"), opened({"a": b""}, 9, zipfile.ZIP_BZIP2):
        pass


def test_json_is_given_up_at_its_first_fault_or_unread_if_too_long(opened, monkeypatch):
    numbers = TypeAdapter(list[int])
    with opened({"a": b"[1" + b",null" * 500 + b"]"}) as file:
        with pytest.raises(ValidationError) as caught:
            archive.read_typed(file, "a", numbers)
        assert caught.value.error_count() == 1
        monkeypatch.setattr(archive, "MOST_JSON_VALUES", 500)
        with pytest.raises(InputError, match="more than 500 values"):
            archive.read_typed(file, "a", numbers)


def test_running_out_of_memory_is_explained(opened):
    with pytest.raises(InputError, match="not enough memory"), opened({}):
        raise MemoryError
