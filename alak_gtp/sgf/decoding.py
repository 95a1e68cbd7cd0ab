"""Turns an SGF file's bytes into text.

Only ASCII matters to a game. But in Shift JIS, GBK and Big5 the second byte of a character may
look like `]` or `\\`, so a file has to be decoded before it is parsed.
"""

import codecs
import re
from contextlib import suppress
from json import detect_encoding

_DECLARATION = re.compile(rb"(?<![A-Z])CA\s*+\[\s*+([\w.:-]{1,40})\s*+\]", re.IGNORECASE)
_DECLARED_WITHIN_BYTES = 2**20
_PLAIN_ASCII = r"(;C[\u0041+A-])"  # Python's escaping codecs, and UTF-16, would change this.

# Editors declare the narrow encoding and write the wider one.
_WIDER = {"shift_jis": "cp932", "gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950"}


def decoded(data: bytes) -> str:
    encoding = detect_encoding(data)
    text = data.decode(encoding, "replace")
    # An editor that converts a file to Unicode leaves its old CA in place, so Unicode overrules it.
    is_unicode = encoding != "utf-8" or (not data.isascii() and text.encode() == data)
    return text if is_unicode else _as_declared(data)


def _as_declared(data: bytes) -> str:
    if declaration := _DECLARATION.search(data, 0, _DECLARED_WITHIN_BYTES):
        with suppress(LookupError, ValueError, RuntimeError):
            name = codecs.lookup(declaration[1].decode()).name
            if _PLAIN_ASCII.encode().decode(name, "replace") == _PLAIN_ASCII:
                return data.decode(_WIDER.get(name, name), "replace")
    return data.decode("latin-1")  # CA's default.
