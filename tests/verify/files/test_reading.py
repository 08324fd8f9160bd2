import pytest

from linefree.solvers.runtime.errors import BadInput
from linefree.verify.files.reading import decode, parse_json, read_bytes

TEXTS = [
    "",
    "1",
    "63",
    "1 2\n",
    "[[],[],[[]]]",
    "|---|---|\n|+++|***|",
    "1 + 9x + 36x²\n",
    "–1",
    "1\xa0234\n",
    "Zürich,Köln\n",
    "# coding: utf-16\n1 2\n",
    "\x1b[32m1\x1b[0m\n",
    "1 2\n" * 3000 + "é\n",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_short_and_plain_texts_are_read_as_written(encoding):
    for text in TEXTS:
        assert decode(text.encode(encoding), "t") == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_needs_no_byte_order_mark(encoding):
    for text in ("63\n", "k,count\n0,1\n1,9\n", "p hs 2 1\n1 2\n", "[1, 9, 36]"):
        assert decode(text.replace("\n", "\r\n").encode(encoding), "t") == text


def test_errors_carry_their_file_and_line(tmp_path):
    for read, file, line in (
        (lambda: decode(bytes(8) + b"\xff", "t"), "t", None),
        (lambda: parse_json('{\n"a": }', "t"), "t", 2),
        (lambda: read_bytes(tmp_path), str(tmp_path), None),
    ):
        with pytest.raises(BadInput) as caught:
            read()
        assert (caught.value.file, caught.value.line) == (file, line)
