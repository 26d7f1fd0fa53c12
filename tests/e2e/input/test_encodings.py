"""UTF-16 without a byte-order mark, which is valid text even when it is misread."""

import pytest

from command import counts, failure, run

LAYOUTS = [(), ("-f", "files")]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("content", ["oak elm\nash\n", "oak elm", "東京の桜\r\n大阪\r\n"])
@pytest.mark.parametrize("written, named", [
    ("utf-16be", "utf-16"), ("utf-16be", "utf-16le"), ("utf-16le", "UTF-16BE"),
])
def test_the_wrong_byte_order_is_reported(layout, content, written, named):
    data = content.encode(written)
    assert f"try --encoding {written}" in run(*layout, "--encoding", named, stdin=data).stderr
    assert "byte order" in failure(*layout, "--encoding", named, "--strict", stdin=data)
    assert counts(*layout, "--encoding", written, stdin=data) == counts(*layout, stdin=content)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("written", ["utf-16le", "utf-16be"])
def test_utf16_that_is_read_as_utf8_is_reported(layout, written):
    assert f"try --encoding {written}" in run(*layout, stdin="oak\n".encode(written)).stderr


def test_characters_that_end_in_a_zero_byte_are_not_reported():
    assert counts("--encoding", "utf-16", stdin="\u3000\u3000一最一の木".encode("utf-16le"))
