"""Empties a notebook's outputs without parsing it, which could take thirty times its size in memory."""

import re

from grader.intake import limits
from grader.intake.model import Unreadable

_BULKY = re.compile(rb'"(?:outputs|attachments|widgets)"[ \t\r\n]{0,20}:[ \t\r\n]{0,20}(?=[\[{])')
# The repeat is bounded because the matcher keeps a record of each round.
_TO_NEXT_BRACKET = re.compile(rb'(?:[^"\[\]{}]+|"[^"]*"){0,1000}([\[\]{}]?)')
_MASKS = {b"\\\\": b"\x01", b'\\"': b"\x02"}
"""With these escapes out of the way, each quotation mark starts or ends a string. JSON holds neither byte."""


def without_outputs(data: bytes) -> bytes:
    for escape, mask in _MASKS.items():
        data = data.replace(escape, mask)
    kept = bytearray()
    position = 0
    depth = 0
    for _ in range(limits.OUTPUT_BRACKETS):
        if depth:
            step = _TO_NEXT_BRACKET.match(data, position)
            if not step or step.end() == position:
                raise Unreadable("is too large, and ends in the middle of an output")
            position = step.end()
            if step[1]:
                depth += 1 if step[1] in b"[{" else -1
        elif key := _BULKY.search(data, position):
            kept += data[position : key.end()]
            kept += b"[]" if data.startswith(b"[", key.end()) else b"{}"
            position = key.end() + 1
            depth = 1
        else:
            return _unmasked(bytes(kept) + data[position:])
    raise Unreadable(f"is too large, and its outputs hold over {limits.OUTPUT_BRACKETS:,} brackets")


def _unmasked(data: bytes) -> bytes:
    for escape, mask in _MASKS.items():
        data = data.replace(mask, escape)
    return data
