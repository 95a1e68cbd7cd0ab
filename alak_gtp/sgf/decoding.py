"""Turns an SGF file's bytes into text.

Only ASCII matters to a game. But in Shift JIS, GBK and Big5 the second byte of a character may
look like `]` or `\\`, so a file has to be decoded before it is parsed.
"""

import codecs
import re
from contextlib import suppress

from alak_gtp.system.text import decode

_DECLARATION = re.compile(rb"(?<![A-Z])CA\s*+\[\s*+([\w.:-]{1,40})\s*+\]", re.IGNORECASE)
_DECLARED_WITHIN_BYTES = 2**20
_PLAIN_ASCII = r"(;C[\u0041+A-])"  # A usable codec decodes this text unchanged.

# Editors declare the narrow encoding and write the wider one.
_WIDER = {"shift_jis": "cp932", "gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950"}


def decoded(data: bytes) -> str:
    # An editor that converts a file to Unicode leaves its old CA in place, so Unicode overrules it.
    with suppress(UnicodeDecodeError):
        if len(text := "".join(decode(data))) < len(data):  # Plain ASCII keeps its length.
            return text
    is_wide = b"\0" in data[:4]  # UTF-16 or UTF-32, though damaged.
    return "".join(decode(data, encoding="" if is_wide else _declared(data), errors="replace"))


def _declared(data: bytes) -> str:
    """Returns the encoding that CA names, if it is one that SGF can be written in."""
    if declaration := _DECLARATION.search(data, 0, _DECLARED_WITHIN_BYTES):
        with suppress(LookupError, ValueError, RuntimeError):
            name = codecs.lookup(declaration[1].decode()).name
            if _PLAIN_ASCII.encode().decode(name, "replace") == _PLAIN_ASCII:
                return _WIDER.get(name, name)
    return "latin-1"  # CA's default.
