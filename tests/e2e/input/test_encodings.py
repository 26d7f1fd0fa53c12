"""Input in another encoding than the one that it is read in."""

import pytest

from command import counts, failure, run

LAYOUTS = [(), ("-f", "files")]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("written", ["utf-16le", "utf-16be"])
def test_utf16_that_is_read_as_utf8_is_reported(layout, written):
    assert "--encoding utf-16le or utf-16be" in run(*layout, stdin="oak\n".encode(written)).stderr


@pytest.mark.parametrize("written", ["shift_jis", "utf-16le"])
def test_a_file_in_another_encoding_fails_unless_that_is_allowed(written):
    data = ("東京 oak\n" * 20).encode(written)
    assert "--encoding, or go on with --lenient" in failure(stdin=data)
    assert b"oak" in run("--encoding", written, stdin=data).stdout
    assert "in all" in run("--lenient", stdin=data).stderr


def test_characters_that_end_in_a_zero_byte_are_not_reported():
    assert counts("--encoding", "utf-16", stdin="\u3000\u3000一最一の木".encode("utf-16le"))
