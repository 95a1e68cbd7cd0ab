import pytest

from alak_gtp import InputError
from alak_gtp.text import printable, read_text, visible

TEXT = "name = 'Żółw 碁'\nsize = 11\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_text_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    (tmp_path / "file").write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    assert read_text(tmp_path / "file", 1000) == TEXT


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"ok\ncaf\xe9", "line 2: this is not UTF-8"),
        (b"x" * 1001, "larger than"),
        (None, "No such"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, content, cause):
    if content:
        (tmp_path / "file").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_text(tmp_path / "file", 1000)


def test_a_name_keeps_its_odd_spaces_but_a_transcript_spells_them_out():
    text = "白\xa0\ufeff\x1b"
    assert printable(text) == "白\xa0\ufeff\\x1b"
    assert visible(text) == r"白\xa0\ufeff\x1b"
