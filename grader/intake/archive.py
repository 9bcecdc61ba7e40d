"""Tells archives by their names and by their contents, and lists them."""

import io
import re
from typing import IO

from grader.intake import kinds, tars
from grader.intake.model import DAMAGED, Member, Unreadable
from grader.intake.zips import list_zip

ARCHIVE_SUFFIX = re.compile(r"(?:\.(?:zip|7z|rar|tar|tgz|tbz2?|txz|gz|bz2|xz|zst)){1,3}$", re.IGNORECASE)


def list_archive(file: IO[bytes], name: str, most: int, scratch: IO[bytes], room: int) -> list[Member]:
    """Its contents say what kind it is. A folder's path ends with a slash.

    One that is compressed as a whole is unpacked into `scratch`, up to `room` bytes.
    Files can be read for as long as `file` and `scratch` are open.
    """
    start = _start(file)
    kind = kinds.kind_of_start(start)
    if kind in tars.COMPRESSIONS:
        tars.decompress(file, kind, scratch, room)
        return _list_decompressed(scratch, name, most)
    if kind == kinds.TAR:
        return tars.list_tar(file, most)
    # zipfile looks only at the end, and would take anything that ends with a zip for that zip.
    if start.startswith(b"PK"):
        return list_zip(file, most)
    if not start:
        raise Unreadable("is empty (0 bytes)")
    if kind in kinds.CLOSED_ARCHIVES:
        raise Unreadable(f"is {kind}, which cannot be opened here (a zip or a tar can)")
    if kind:
        raise Unreadable(f"is {kind}, not an archive")
    raise Unreadable("is not a zip or a tar" if b"\0" in start else "is plain text, not an archive")


def read(member: Member, most: int | None = None) -> bytes:
    """At most `member.size` bytes: the caller decides whether that is too many. With `most`, only the start."""
    if member.problem:
        raise Unreadable(member.problem)
    try:
        with member.open() as file:
            # One byte more, so that even an empty file is checked against its checksum.
            return file.read(most or member.size + 1)[: member.size]
    except PermissionError as error:
        raise Unreadable("cannot be read (permission denied)") from error
    except Exception as error:  # Each decompressor has exceptions of its own.
        raise Unreadable(DAMAGED) from error


def _list_decompressed(file: IO[bytes], name: str, most: int) -> list[Member]:
    """It is a tar, or else one file that was compressed by itself, as `hw.py.gz` is."""
    size = file.tell()
    start = _start(file)
    if kinds.kind_of_start(start) == kinds.TAR or start == bytes(kinds.START):
        return tars.list_tar(file, most)

    def opened() -> IO[bytes]:
        file.seek(0)
        return io.BytesIO(file.read())

    return [Member(name.rpartition(".")[0] or name, size, opened)]


def _start(file: IO[bytes]) -> bytes:
    file.seek(0)
    start = file.read(kinds.START)
    file.seek(0)
    return start
