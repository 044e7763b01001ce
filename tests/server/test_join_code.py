import os

import pytest

from textlab.errors import TextlabError
from textlab.server.join_code import Classroom, join_link, ticket_for


def kept_in(path):
    room = Classroom()
    room.keep_code_in(path)
    return room


def test_the_code_lasts_until_it_is_reset(tmp_path):
    path = tmp_path / "new folder" / "code.json"
    room = kept_in(path)
    first = room.code
    assert kept_in(path).code == first != kept_in(tmp_path / "other.json").code
    room.reset()
    assert kept_in(path).code == room.code != first
    assert room.role(ticket_for(first), "127.0.0.1") is None
    assert os.name != "posix" or path.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("damage", [b"", b"\xff", b"[]", b'{"code": "", "teacher": ""}', b"3"])
def test_a_damaged_file_never_leaves_the_door_open(tmp_path, damage):
    (path := tmp_path / "code.json").write_bytes(damage)
    code = kept_in(path).code
    assert len(code) == 9 and kept_in(path).code == code


def test_a_code_that_cannot_be_saved_still_works(tmp_path):
    (tmp_path / "file").touch()
    room = kept_in(tmp_path / "file" / "code.json")
    first = room.code
    with pytest.raises(TextlabError, match="cannot be written"):
        room.reset()
    assert first and room.code != first


def test_the_teacher_needs_both_the_key_and_the_computer(tmp_path):
    room = kept_in(tmp_path / "code.json")
    assert room.role(ticket_for(room.teacher_key), "127.0.0.1") == "teacher"
    assert room.role(ticket_for(room.teacher_key), "192.0.2.7") is None
    assert room.role(ticket_for(room.code), "127.0.0.1") == "student"
    assert Classroom("given").role(ticket_for(""), "127.0.0.1") is None


def test_any_code_fits_in_a_link():
    assert join_link("http://a:1", "é &x") == "http://a:1/?join=%C3%A9+%26x"
