"""Edits that an error suggests, after which the file must be loaded again."""

import difflib
import re
from collections.abc import Iterator, Mapping, Sequence

from grader.edits.edit import Edit, Piece, Sort

_MOST_PLACES = 4


def respelt(piece: Piece, pattern: str, replacement: str, label: str) -> Iterator[Edit]:
    """The piece is one line."""
    for found in list(re.finditer(pattern, piece.text[:300]))[:_MOST_PLACES]:
        text = found.expand(replacement)
        yield Edit(
            piece, found.start(), found.end(), text, (piece.line,), Sort.SYNTAX, label, 0, reloads=True
        )


def name_repairs(defined: Mapping[str, Piece], wanted: Sequence[str]) -> Iterator[Edit]:
    """A definition under nearly the name that is wanted."""
    spelt = {name.lower(): name for name in defined if name not in wanted}
    for name in wanted:
        for near in difflib.get_close_matches(name.lower(), spelt, 2, 0.75) if name not in defined else []:
            piece = defined[spelt[near]]
            start = piece.text.find(spelt[near])
            end = start + len(spelt[near])
            yield Edit(piece, start, end, name, (piece.line,), Sort.NAME, "a misspelt name", 0, reloads=True)
