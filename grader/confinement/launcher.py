"""The interface of a way of confining workers."""

import contextlib
import math
import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.confinement.process import Process, spawn
from grader.confinement.scratch import Scratch
from grader.confinement.view import View, view_of
from grader.rubric.model import Limits
from grader.values import wire

if sys.platform != "win32":
    import resource

MEGABYTE = 1 << 20
SCRATCH_BYTES = 64 * MEGABYTE
SCRATCH_FILES = 1000
MOST_THREADS = max(256, 2 * (os.cpu_count() or 1))
"""Some libraries start a thread for each core."""
INTERPRETER_BYTES = 512 * MEGABYTE
"""Room for an interpreter that starts after the limits are set."""

Policy = dict[str, Any]
"""What `confine` applies. It is plain data, since it crosses to a worker that may be running Python 2.7."""


@dataclass(frozen=True)
class Room:
    """Where one worker runs, and what it may use."""

    folder: Path
    view: View
    limits: Limits
    questions: int = 1
    """How many it may serve, one after another."""


class Launcher(ABC):
    """Starts workers under the limits, and keeps them from `secrets` as far as this back end can.

    A runtime says what to start and never how to confine it. A back end is trusted only once its `probe` has
    passed on this machine.
    """

    def __init__(self, secrets: Iterable[Path] = ()) -> None:
        self.secrets = tuple(secrets)

    @classmethod
    @abstractmethod
    def available(cls) -> bool: ...

    @property
    def confines(self) -> bool:
        return True

    @abstractmethod
    def restrictions(self, warm: bool) -> Policy:
        """This back end's part of a policy."""

    @abstractmethod
    def probe(self, view: View, needed: Sequence[str]) -> None:
        """Raises GraderError unless the secrets are out of reach and the `needed` files are not."""

    def view(self, needed: Iterable[str]) -> View:
        return view_of(needed, self.secrets)

    def scratch(self) -> Scratch:
        return Scratch()

    def start(self, command: Sequence[str], settings: Mapping[str, str], room: Room) -> Process:
        """A command that talks on its standard streams, confined from its first instruction."""
        return spawn(command, settings, room.folder, self.policy(room, warm=False))

    def admit(self, process: Process, room: Room) -> None:
        """Has a warm Python process, which is waiting for this and has seen no code, confine itself."""
        with contextlib.suppress(OSError):  # a worker that has died is noticed when it does not answer
            process.write(wire.frame(wire.encode(self.policy(room, warm=True))))

    def policy(self, room: Room, warm: bool) -> Policy:
        """A warm process holds its interpreter already."""
        limits = room.limits
        memory = int(limits.memory * MEGABYTE)
        policy = {
            **vars(room.view),
            "folder": str(room.folder),
            "landlock": 0,
            "other_user": False,
            "filter": None,
            "rehearse": False,
            "warm": warm,
            "memory": memory if warm else memory + INTERPRETER_BYTES,
            "threads": MOST_THREADS,
            "stack_bytes": _stack_bytes(),
            "inspectable": warm,
            "file_bytes": SCRATCH_BYTES,
            # A backstop: the watchdog applies the real limits.
            "cpu": math.ceil(4 * room.questions * max(limits.cpu, limits.total_cpu)) + 60,
        }
        return policy | self.restrictions(warm)


def _stack_bytes() -> int:
    """What a new thread reserves: as much as the limit on the main stack, and less if there is none."""
    usual = 8 * MEGABYTE
    if sys.platform == "win32":
        return usual
    return max(usual, resource.getrlimit(resource.RLIMIT_STACK)[0])
