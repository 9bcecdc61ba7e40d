"""What a worker may touch."""

import math
import os
import sys
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from grader.confinement import seccomp
from grader.confinement.confine import landlock_version
from grader.rubric.model import Limits

if sys.platform != "win32":
    import resource

MEGABYTE = 1 << 20
SCRATCH_BYTES = 64 * MEGABYTE
SCRATCH_FILES = 1000
MOST_THREADS = max(256, 2 * (os.cpu_count() or 1))
"""Some libraries start a thread for each core."""
INTERPRETER_BYTES = 512 * MEGABYTE
"""Room for an interpreter that starts after the limits are set."""

_SYSTEM = """
/usr /lib /lib64 /bin /etc/ld.so.cache /etc/localtime /etc/alternatives /etc/fonts /dev/urandom /dev/random
/dev/zero /proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system /sys/fs/cgroup
"""


@dataclass(frozen=True)
class View:
    """The part of the file system that a runtime's workers can read."""

    folders: list[str]
    files: list[str]
    listed: list[str]


@dataclass(frozen=True)
class Sandbox:
    secrets: tuple[Path, ...] = ()
    enforced: bool = True
    """Without it, only the limits apply."""

    @property
    def landlock(self) -> int:
        wanted = self.enforced and seccomp.supported() and os.environ.get("GRADER_LANDLOCK") != "off"
        return landlock_version() if wanted else 0

    @property
    def other_user(self) -> bool:
        """Root can do without Landlock, by giving each worker a user id of its own."""
        return self.enforced and seccomp.supported() and not self.landlock and os.geteuid() == 0

    def view(self, needed: Iterable[str]) -> View:
        """The system and `needed`, less any secret that lies inside them."""
        secrets = [path.resolve() for path in (*self.secrets, Path(tempfile.gettempdir()))]
        roots = {Path(path).resolve() for path in [*_SYSTEM.split(), *needed] if os.path.exists(path)}
        outermost = sorted(root for root in roots if not _covered(root, roots, secrets))
        parts = [part for root in outermost for part in _around(root, secrets)]
        return View(
            folders=[*(str(path) for path, whole in parts if whole and path.is_dir()), "/proc/self"],
            files=[str(path) for path, whole in parts if whole and not path.is_dir()],
            listed=[str(path) for path, whole in parts if not whole],
        )

    def policy(
        self, view: View, folder: Path, limits: Limits, warm: bool, questions: int = 1
    ) -> dict[str, Any]:
        """The argument of `confine`. A warm process holds its interpreter already."""
        filtered = self.enforced and seccomp.supported()
        return {
            **vars(view),
            "folder": str(folder),
            "landlock": self.landlock,
            "other_user": self.other_user,
            "filter": np.frombuffer(seccomp.program(may_exec=not warm), np.int64) if filtered else None,
            "warm": warm,
            "memory": int(limits.memory * MEGABYTE) + (0 if warm else INTERPRETER_BYTES),
            "threads": MOST_THREADS,
            "stack_bytes": _stack_bytes(),
            "inspectable": warm,
            "file_bytes": SCRATCH_BYTES,
            # A backstop: the watchdog applies the real limits.
            "cpu": math.ceil(4 * questions * max(limits.cpu, limits.total_cpu)) + 60,
        }


def _stack_bytes() -> int:
    """What a new thread reserves: as much as the limit on the main stack, and less if there is none."""
    usual = 8 * MEGABYTE
    if sys.platform == "win32":
        return usual
    return max(usual, resource.getrlimit(resource.RLIMIT_STACK)[0])


def _covered(root: Path, roots: set[Path], secrets: list[Path]) -> bool:
    return not roots.isdisjoint(root.parents) and set(secrets).isdisjoint(root.parents)


def _around(path: Path, secrets: list[Path]) -> Iterator[tuple[Path, bool]]:
    """Landlock can only allow, so a folder that holds a secret is allowed child by child."""
    if path in secrets:
        return
    if not any(path in secret.parents for secret in secrets):
        yield path, True
        return
    yield path, False
    for child in sorted(path.iterdir()):
        if not child.is_symlink():
            yield from _around(child, secrets)
