"""What a worker is using, as Linux's /proc shows it."""

import contextlib
import ctypes
import os
import stat
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.confinement.launcher import MEGABYTE

_BUSY = (b"R", b"D")
_DELETED = b" (deleted)"
_SHARED_MEMORY = (b"/dev/zero ", b"/memfd:", b"/SYSV", b"[anon_shmem:")
_LEAST_UNKNOWN_SIZE = 16 * MEGABYTE


@dataclass(frozen=True)
class Activity:
    cpu: float
    """Seconds, over all its threads, since it started."""
    threads: int
    main_thread_ended: bool


@dataclass
class Nameless:
    """What a process holds that no folder lists and that its resident size need not show."""

    shared_memory: int = 0
    deleted_files: dict[int, int] = field(default_factory=dict)
    """The size of each, by inode."""


class Usage:
    """Reads one process. Any method raises OSError if the process has gone."""

    def __init__(self, pid: int) -> None:
        self._root = Path(f"/proc/{pid}")
        self._extents: dict[tuple[bytes, int], int] = {}

    def activity(self) -> Activity:
        fields = _stat_fields(self._root)
        ticks = int(fields[11]) + int(fields[12])
        return Activity(ticks / os.sysconf("SC_CLK_TCK"), int(fields[17]), fields[0] == b"Z")

    def is_asleep(self) -> bool:
        """A thread that waits for another, which in turn waits for a core, does not make the process asleep."""
        threads = (self._root / "task").iterdir()
        return all(_stat_fields(thread)[0] not in _BUSY for thread in threads)

    def private_memory(self) -> int:
        """Bytes, with swap and page tables. The code of libraries is left out: every process shares it."""
        sizes = {}
        for line in (self._root / "status").read_bytes().splitlines():
            if line.endswith(b" kB"):
                name, kilobytes, _ = line.rsplit(maxsplit=2)
                sizes[name] = int(kilobytes) * 1024
        resident = sizes.get(b"RssAnon:", sizes.get(b"VmRSS:", 0))
        return resident + sum(sizes.get(name, 0) for name in (b"VmSwap:", b"VmPTE:", b"HugetlbPages:"))

    def nameless(self, places: Sequence[str]) -> Nameless:
        """`places` are where it can make files. A deleted file elsewhere is a library that has been upgraded."""
        try:
            return self._nameless(places)
        except PermissionError:
            with _as_owner_of(self._root):
                return self._nameless(places)

    def _nameless(self, places: Sequence[str]) -> Nameless:
        prefixes = tuple(os.fsencode(place).replace(b"\n", b"\\012") + b"/" for place in places)
        found = Nameless()
        opened = self._deleted_but_open()
        for (path, inode), size in self._deleted_but_mapped().items():
            if inode in opened:
                continue
            if path.startswith(_SHARED_MEMORY):
                found.shared_memory += size
            elif path.startswith(prefixes):
                found.deleted_files[inode] = size
        found.deleted_files |= opened
        return found

    def _deleted_but_open(self) -> dict[int, int]:
        sizes = {}
        for descriptor in (self._root / "fd").iterdir():
            with contextlib.suppress(FileNotFoundError):
                status = descriptor.stat()
                if stat.S_ISREG(status.st_mode) and status.st_nlink == 0:
                    sizes[status.st_ino] = status.st_size
        return sizes

    def _deleted_but_mapped(self) -> dict[tuple[bytes, int], int]:
        """Sizes by path and inode. One mapped page keeps the whole of a file, or of a shared mapping, alive."""
        sizes: dict[tuple[bytes, int], int] = {}
        extents: dict[tuple[bytes, int], int] = {}
        for line in (self._root / "maps").read_bytes().split(b"\n"):
            if not line.endswith(_DELETED) and b"[anon_shmem:" not in line:
                continue
            addresses, _, offset, _, inode, path = line.split(maxsplit=5)
            start, end = (int(address, 16) for address in addresses.split(b"-"))
            key = (path, int(inode))
            extent = int(offset, 16) + end - start
            extents[key] = max(extent, extents.get(key, 0), self._extents.get(key, 0))
            try:
                sizes[key] = (self._root / "map_files" / f"{start:x}-{end:x}").stat().st_size
            except OSError:
                # Only a privileged process may ask. Others go by the most of it that they have seen mapped.
                sizes[key] = max(extents[key], _LEAST_UNKNOWN_SIZE)
        self._extents = extents
        return sizes


def _stat_fields(task: Path) -> list[bytes]:
    """From the state on. The name before it may hold anything."""
    return (task / "stat").read_bytes().rpartition(b")")[2].split()


@contextlib.contextmanager
def _as_owner_of(process: Path) -> Iterator[None]:
    """Root in a container may not look into another user's process, unless this thread takes that user's id."""
    libc = ctypes.CDLL(None)
    owner = process.stat()
    libc.setfsgid(owner.st_gid)
    libc.setfsuid(owner.st_uid)
    try:
        yield
    finally:
        libc.setfsuid(os.geteuid())
        libc.setfsgid(os.getegid())
