"""Reading, writing and fingerprinting files."""

import contextlib
import functools
import hashlib
import os
import re
import uuid
from collections.abc import Collection, Iterator, Mapping
from importlib import resources
from pathlib import Path

import charset_normalizer

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]


def encoding_of(data: bytes) -> str:
    # With no sample to judge, the library takes a byte-order mark, else the first encoding that can read it all.
    # Code looks odd to its judge of prose, which would sometimes take valid UTF-8 for something else.
    reading = charset_normalizer.from_bytes(
        data, steps=1, chunk_size=1, threshold=100, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    assert reading, "Latin-1 reads any bytes"
    return reading.encoding


def decode(data: bytes) -> str:
    """Source code or a rubric as editors save it, with plain newlines."""
    text = data.decode(encoding_of(data), "replace").removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_whole(path: Path, data: bytes) -> None:
    """Replace `path` in one step, so that no reader and no crash sees half a file."""
    with staged(path, data) as partial:
        os.replace(partial, path)


@contextlib.contextmanager
def staged(path: Path, data: bytes) -> Iterator[Path]:
    """A file beside `path` that holds `data`, ready to take its place."""
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        partial.write_bytes(data)
        yield partial
    finally:
        partial.unlink(missing_ok=True)


def is_partial(path: Path) -> bool:
    """Whether `staged` made it. Other programs name their unfinished files much the same."""
    return re.fullmatch(r"\.[0-9a-f]{32}\.partial", path.name) is not None and is_plain_file(path)


def is_plain_file(path: Path) -> bool:
    """grader makes no links, so a link is always somebody else's."""
    return path.is_file() and not path.is_symlink()


def holds_something(path: Path) -> bool:
    """Whether writing there would cost anything: true of all but an absent or empty file."""
    if is_plain_file(path):
        return path.stat().st_size > 0
    return os.path.lexists(path)


def digest(*parts: bytes | str) -> str:
    """A short fingerprint of the parts."""
    state = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="backslashreplace") if isinstance(part, str) else part
        state.update(len(data).to_bytes(8, "little"))
        state.update(data)
    return state.hexdigest()[:24]


def remove_digested(folder: Path, pattern: re.Pattern[str], needed: Collection[str]) -> None:
    """Removes the other files whose names hold their digests. One that has been edited is somebody's own."""
    for path in list(folder.glob("*")):
        named = pattern.fullmatch(path.name)
        if (
            path.name not in needed
            and named
            and is_plain_file(path)
            and digest(path.read_bytes()) == named[1]
        ):
            path.unlink()


def digest_files(files: Mapping[str, bytes]) -> str:
    return digest(*(part for name in sorted(files) for part in (name, files[name])))


@functools.cache
def code_version() -> str:
    """Changes with any of grader's own code."""
    pending = [resources.files("grader")]
    parts = []
    while pending:
        path = pending.pop()
        if path.is_dir():
            children = [child for child in path.iterdir() if child.name != "__pycache__"]
            pending += sorted(children, key=lambda child: child.name)
        elif path.is_file():
            parts.append(path.read_bytes())
    return digest(*parts)
