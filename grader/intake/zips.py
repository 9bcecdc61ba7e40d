"""Lists and reads zips, trusting nothing that they say about themselves."""

import copy
import io
import stat
import zipfile
import zlib
from contextlib import suppress
from functools import partial
from typing import IO, Any, cast

from grader.intake.folder import LINK
from grader.intake.model import DAMAGED, Member, Unreadable, tidy_path

_METHODS = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA}
_ENCRYPTED_FLAG = 0x1
_UTF8_FLAG = 0x800
_DIRECTORY_BYTES_PER_ENTRY = 250


def list_zip(file: IO[bytes], most: int) -> list[Member]:
    """A folder's path ends with a slash. Files can be read for as long as `file` is open."""
    guarded = _Guarded(file, most)
    try:
        archive = zipfile.ZipFile(cast(IO[bytes], guarded))
    except Unreadable:
        raise
    except Exception as error:  # zipfile has no one exception for malformed input.
        raise Unreadable(DAMAGED) from error
    guarded.most = None
    return [
        Member(_path(info), info.file_size, partial(_open, archive, info), _problem(info))
        for info in archive.infolist()
    ]


class _Guarded:
    """Stops zipfile before it parses an enormous directory, which it fetches in one read."""

    def __init__(self, file: IO[bytes], most: int) -> None:
        self.file = file
        self.most: int | None = most

    def read(self, size: int = -1) -> bytes:
        if self.most is None:
            return self.file.read(size)
        if size <= self.most * _DIRECTORY_BYTES_PER_ENTRY:
            data = self.file.read(size)
            if data.count(b"PK\x01\x02") <= self.most:
                return data
        raise Unreadable(f"holds more than {self.most:,} entries")

    def __getattr__(self, name: str) -> Any:
        return getattr(self.file, name)


def _path(info: zipfile.ZipInfo) -> str:
    name = info.filename
    if not info.flag_bits & _UTF8_FLAG:
        # The format says cp437, but macOS and Info-ZIP write UTF-8 without the flag.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    name = name.replace("\\", "/")
    return tidy_path(name, name.endswith("/") or stat.S_ISDIR(info.external_attr >> 16))


def _problem(info: zipfile.ZipInfo) -> str | None:
    if stat.S_ISLNK(info.external_attr >> 16):
        return LINK
    if info.flag_bits & _ENCRYPTED_FLAG:
        return "is encrypted with a password"
    if info.compress_type not in _METHODS:
        method = "Deflate64" if info.compress_type == 9 else f"method {info.compress_type}"
        return f"is compressed with {method}, which cannot be read here"
    return None


def _open(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    if info.compress_size > 2 * info.file_size + 1024:
        # Otherwise thousands of tiny entries could each have us read the whole archive.
        raise zipfile.BadZipFile("impossible sizes")
    if info.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return archive.open(info)
    # zipfile puts no bound on what bzip2 and LZMA yield, so fetch the packed bytes instead.
    packed = copy.copy(info)
    packed.compress_type, packed.file_size = zipfile.ZIP_STORED, info.compress_size
    del packed.CRC
    data = _decompress(archive.read(packed), info)
    if zlib.crc32(data) != info.CRC:
        raise zipfile.BadZipFile("wrong checksum")
    return io.BytesIO(data)


def _decompress(packed: bytes, info: zipfile.ZipInfo) -> bytes:
    # Imported here because some builds of Python lack them.
    if info.compress_type == zipfile.ZIP_BZIP2:
        import bz2

        return bz2.BZ2Decompressor().decompress(packed, info.file_size)
    import lzma

    properties, unknown_size, stream = packed[4:9], b"\xff" * 8, packed[9:]
    decompressor = lzma.LZMADecompressor(lzma.FORMAT_ALONE, memlimit=2**28)
    return decompressor.decompress(properties + unknown_size + stream, info.file_size)
