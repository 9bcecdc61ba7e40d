"""Lists and reads tar archives, trusting nothing that they say about themselves."""

import importlib
import tarfile
from functools import partial
from typing import IO, Any, cast

from grader.intake import kinds, limits
from grader.intake.folder import LINK, NOT_ORDINARY, as_text
from grader.intake.model import DAMAGED, Member, Unreadable, tidy_path

COMPRESSIONS = {kinds.GZIP: "gzip", kinds.BZIP2: "bz2", kinds.XZ: "lzma", kinds.ZSTANDARD: "compression.zstd"}
"""The module for each. They are imported when needed, because some builds of Python lack them."""

_HEADER_BYTES_PER_ENTRY = 2560
"""On average. macOS writes 1,536."""


def decompress(file: IO[bytes], kind: str, into: IO[bytes], room: int) -> None:
    """In one pass, since going back in a compressed stream means reading it again from the start."""
    try:
        with importlib.import_module(COMPRESSIONS[kind]).open(file) as stream:
            while into.tell() <= room and (block := stream.read(limits.MEGABYTE)):
                into.write(block)
    except ImportError:
        raise Unreadable(f"is {kind}, which this build of Python cannot open") from None
    except Exception as error:  # Each decompressor has exceptions of its own.
        raise Unreadable(DAMAGED) from error
    if into.tell() > room:
        raise Unreadable(f"is too large (it unpacks to over {room // limits.MEGABYTE:,} MB)")


def list_tar(file: IO[bytes], most: int) -> list[Member]:
    guarded = _Guarded(file)
    members: list[Member] = []
    try:
        archive = tarfile.TarFile(fileobj=cast(IO[bytes], guarded), encoding="utf-8")
        for info in archive:
            if len(members) == most:
                raise Unreadable(f"holds more than {most:,} entries")
            path = tidy_path(as_text(info.name), info.isdir())
            members.append(Member(path, max(info.size, 0), partial(_open, archive, info), _problem(info)))
            guarded.allowance += _HEADER_BYTES_PER_ENTRY
            archive.pax_headers = {}  # Global headers, of any size, would be copied to each entry that follows.
    except Unreadable:
        raise
    except Exception as error:  # tarfile has no one exception for malformed input.
        raise Unreadable(DAMAGED) from error
    # tarfile takes a damaged header for the end of the archive.
    file.seek(archive.offset)
    if file.read(tarfile.BLOCKSIZE).strip(b"\0"):
        raise Unreadable(DAMAGED)
    archive.fileobj = file
    return members


class _Guarded:
    """Stops tarfile before it parses enormous headers."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file
        self.allowance = limits.MEGABYTE

    def read(self, size: int = -1) -> bytes:
        if not 0 <= size <= self.allowance:
            raise Unreadable("has headers that are too large")
        self.allowance -= size
        return self.file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.file, name)


def _problem(info: tarfile.TarInfo) -> str | None:
    if info.issym() or info.islnk():
        return LINK
    return None if info.isfile() or info.isdir() else NOT_ORDINARY


def _open(archive: tarfile.TarFile, info: tarfile.TarInfo) -> IO[bytes]:
    file = archive.extractfile(info)
    assert file, "only ordinary files are opened"
    return file
