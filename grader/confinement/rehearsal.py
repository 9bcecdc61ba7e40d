"""The back end of a kit, which refuses what grading will refuse."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from grader.confinement.launcher import Launcher, Policy
from grader.confinement.linux import Landlock
from grader.confinement.view import View
from grader.errors import GraderError


class Rehearsal(Launcher):
    """Real confinement where it holds. Elsewhere a Python worker imitates it, and others have only the limits.

    The code is the student's own, so that nothing is confined is never a reason to stop.
    """

    def __init__(self, secrets: Iterable[Path] = ()) -> None:
        super().__init__(secrets)
        self._real = Landlock() if Landlock.available() else None

    @classmethod
    def available(cls) -> bool:
        return True

    @property
    def confines(self) -> bool:
        return self._real is not None

    def restrictions(self, warm: bool) -> Policy:
        return self._real.restrictions(warm) if self._real else {"rehearse": True}

    def probe(self, view: View, needed: Sequence[str]) -> None:
        try:
            if self._real:
                self._real.probe(view, needed)
        except GraderError:
            self._real = None
