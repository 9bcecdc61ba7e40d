"""A page's last line, which tells whether grader wrote the page, whether it was edited, and what it was made from."""

import re
from pathlib import Path

from grader.files import digest, is_plain_file

FORMAT = 2
_SEAL = re.compile(rb"<!-- grader page \d+ ([0-9a-f]+) ([0-9a-f]+) -->\n")
_FIRST_SEAL = re.compile(rb"<!-- [0-9a-f]{24} -->\n")


def sealed(name: str, page: bytes, key: str) -> bytes:
    """The file's name counts, so that a copy which somebody has saved under another is theirs."""
    return page + f"<!-- grader page {FORMAT} {key} {digest(name, page)} -->\n".encode()


def key_of(path: Path) -> str | None:
    """The key that the page was sealed with. None unless the file is just as grader wrote it."""
    page, last_line = _parts(path)
    seal = _SEAL.fullmatch(last_line)
    if seal and seal[2].decode() == digest(path.name, page):
        return seal[1].decode()
    return None


def has_first_seal(path: Path) -> bool:
    """A seal of format 1 cannot be checked without all that the page was made from, so it hides edits."""
    _, last_line = _parts(path)
    return _FIRST_SEAL.fullmatch(last_line) is not None


def _parts(path: Path) -> tuple[bytes, bytes]:
    if not is_plain_file(path):
        return b"", b""
    page, opening, rest = path.read_bytes().rpartition(b"<!--")
    return page, opening + rest
