"""Installs an interpreter from conda-forge into the user's cache, without root."""

import asyncio
import contextlib
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from filelock import FileLock

from grader.confinement.unconfined import Unconfined
from grader.errors import GraderError
from grader.files import holds_something, write_whole
from grader.workers.catalogue import NAMES, find_interpreter, install_folder, runtime_class

_BEGUN = ".grader"
"""Marks a folder as ours before anything is in it, so that an interrupted install can go on."""


def install(name: str, packages: Sequence[str]) -> Path:
    """Install the runtime with these packages, keeping any that were asked for before."""
    specs = runtime_class(name).conda_packages(packages)
    if name == "python3":
        raise GraderError("python3 is the Python that runs grader. Name another with --interpreter.")
    folder = install_folder(name)
    lock = folder.parent / f"{name}.lock"
    _require_ours(folder, lock)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _BEGUN).touch()
    record = folder / "installed"
    with FileLock(lock):
        before = set(record.read_text().split()) if record.exists() else set()
        wanted = before | set(specs)
        if wanted != before:
            print(f"Installing {', '.join(sorted(wanted))} from conda-forge.", file=sys.stderr)
            asyncio.run(_install(sorted(wanted), folder))
            write_whole(record, "\n".join(sorted(wanted)).encode())
    return folder


def _require_ours(folder: Path, lock: Path) -> None:
    """The installer overwrites files, and removes every package that it was not asked for."""
    finished = (folder / "installed").is_file() and (folder / "conda-meta").is_dir()
    if finished or (folder / _BEGUN).is_file():
        return
    is_empty_folder = folder.is_dir() and not any(folder.iterdir())
    if os.path.lexists(folder) and not is_empty_folder:
        taken = folder
    elif holds_something(lock):
        taken = lock
    else:
        return
    raise GraderError(
        f"{taken} exists, and is not a runtime that grader installed. "
        "Move it away, or set GRADER_RUNTIMES to another folder."
    )


async def _install(specs: list[str], folder: Path) -> None:
    try:
        import rattler
    except ImportError:
        raise GraderError(
            f"Installing a runtime needs py-rattler: {sys.executable} -m pip install py-rattler"
        ) from None
    try:
        records = await rattler.solve(
            ["conda-forge"], specs, virtual_packages=rattler.VirtualPackage.detect()
        )
        await rattler.install(records, folder, show_progress=sys.stderr.isatty())
    except Exception as error:  # rattler's errors share no base class
        raise GraderError(
            f"{', '.join(specs)} could not be installed from conda-forge. "
            f"Check the names, the network and the disk.\n{error}"
        ) from error


def describe_runtimes() -> Iterator[str]:
    for name in NAMES:
        if not (interpreter := find_interpreter(name)):
            yield f"{name:10} missing; to install it: grader runtime install {name}"
            continue
        with contextlib.closing(runtime_class(name)(interpreter, (), Unconfined())) as runtime:
            try:
                yield f"{name:10} {runtime.installation.version}  ({interpreter})"
            except GraderError as error:
                yield f"{name:10} {error}"
