"""What a worker may read."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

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


def view_of(needed: Iterable[str], hidden: Iterable[Path]) -> View:
    """The system and `needed`, less anything `hidden` that lies inside them."""
    secrets = [path.resolve() for path in (*hidden, Path(tempfile.gettempdir()))]
    roots = {Path(path).resolve() for path in [*_SYSTEM.split(), *needed] if os.path.exists(path)}
    view = View(folders=[], files=[], listed=[])
    for root in sorted(roots):
        if _covered(root, roots, secrets):
            continue
        for path, whole in _around(root, secrets):
            if not whole:
                view.listed.append(str(path))
            elif path.is_dir():
                view.folders.append(str(path))
            else:
                view.files.append(str(path))
    view.folders.append("/proc/self")
    return view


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
