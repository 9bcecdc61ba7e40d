"""The ways of confining workers, best first."""

from collections.abc import Iterable
from pathlib import Path

from grader.confinement.launcher import Launcher
from grader.confinement.linux import FilterOnly, Landlock, OtherUser
from grader.confinement.probe import CURE
from grader.confinement.unconfined import Unconfined
from grader.errors import GraderError

BACK_ENDS: list[type[Launcher]] = [Landlock, OtherUser, FilterOnly]


def confining_launcher(secrets: Iterable[Path] = ()) -> Launcher:
    """For students' code."""
    for back_end in BACK_ENDS:
        if back_end.available():
            return back_end(secrets)
    raise GraderError(f"Student code cannot be confined on this system. {CURE}")


def trusting_launcher(secrets: Iterable[Path] = ()) -> Launcher:
    """For the instructor's own code, which is confined only where that needs nothing of them."""
    return Landlock(secrets) if Landlock.available() else Unconfined()
