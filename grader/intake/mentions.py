"""Which files some code might use, going by their names."""

import posixpath
import re
from collections.abc import Callable, Iterable, Mapping

from grader.intake.packed import is_code

_WORD = re.compile(rb"\w+")
_LONGEST_CHAIN = 20


def mentioned(
    files: Mapping[str, bytes], candidates: Iterable[str], read: Callable[[str], bytes]
) -> dict[str, bytes]:
    """The candidates whose names occur in the code among `files`, or in the code that this brings in."""
    waiting = {path: _words_of_name(path) for path in candidates}
    found: dict[str, bytes] = {}
    words: set[bytes] = set()
    new = dict(files)
    for _ in range(_LONGEST_CHAIN):
        if not new or not waiting:
            break
        for path, data in new.items():
            if is_code(path):
                words.update(_WORD.findall(data.replace(b"\0", b"")))  # enough to find ASCII names in UTF-16
        new = {path: read(path) for path, needed in waiting.items() if needed <= words}
        for path in new:
            del waiting[path]
        found |= new
    return found


def _words_of_name(path: str) -> set[bytes]:
    """A package's own file goes by the name of its folder."""
    stem = posixpath.splitext(path)[0].removesuffix("/__init__")
    return set(_WORD.findall(posixpath.basename(stem).encode(errors="replace")))
