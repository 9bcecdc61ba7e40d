"""Proves, before any student code runs, that a confined process cannot reach the secrets."""

import itertools
import os
import socket
import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from grader.confinement.confine import confine
from grader.confinement.interrupts import held
from grader.confinement.launcher import Launcher, Room
from grader.confinement.view import View
from grader.errors import GraderError
from grader.rubric.model import Limits

_FILES_TRIED = 20
CURE = (
    "Grade on Linux 5.13 or later with Landlock, or as root with the course folder closed to other users "
    "(chmod 700). If you trust every submission, pass --unconfined."
)


def probe(launcher: Launcher, view: View, needed: Sequence[str]) -> None:
    """Raise unless the secrets are out of reach and the interpreter's own files are not."""
    secrets = [file for secret in launcher.secrets for file in itertools.islice(_files(secret), _FILES_TRIED)]
    with held(), launcher.scratch() as folder:
        policy = launcher.policy(Room(folder, view, Limits()), warm=True)
        policy["inspectable"] = False  # it is a copy of the grader, with all that the grader knows
        reader, writer = os.pipe()
        # The warning is of locks that other threads hold, and the child takes none.
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)
            child = os.fork()
        if child == 0:
            try:
                confine(policy)
                os.write(writer, next(_holes(secrets, needed), "holds").encode(errors="replace"))
            except OSError as error:
                os.write(writer, f"confinement failed: {error}".encode(errors="replace"))
            finally:
                os._exit(0)
        os.close(writer)
        with open(reader, encoding="utf-8") as pipe:
            report = pipe.read()
        os.waitpid(child, 0)
    if report != "holds":
        raise GraderError(f"Student code cannot be confined here: {report or 'the probe died'}. {CURE}")


def _holes(secrets: list[Path], needed: Sequence[str]) -> Iterator[str]:
    for path in secrets:
        if _succeeds(os.open, path, os.O_RDONLY):
            yield f"it could read {path}"
    if _succeeds(socket.socket):
        yield "it could open a socket"
    if _succeeds(os.kill, os.getppid(), 0):
        yield "it could signal the grader"
    for name in needed:
        if not _succeeds(os.open, name, os.O_RDONLY):
            yield f"it could not read its own interpreter's {name}"


def _succeeds(action: Callable[..., object], *arguments: object) -> bool:
    try:
        action(*arguments)
    except OSError:
        return False
    return True


def _files(path: Path) -> Iterator[Path]:
    path = path.resolve()
    if path.is_file():
        yield path
    yield from (file for file in path.rglob("*") if file.is_file() and not file.is_symlink())
