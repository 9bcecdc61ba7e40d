"""The back end that applies the limits and nothing else."""

from collections.abc import Sequence

from grader.confinement.launcher import Launcher, Policy
from grader.confinement.view import View


class Unconfined(Launcher):
    """For --unconfined."""

    @classmethod
    def available(cls) -> bool:
        return True

    @property
    def confines(self) -> bool:
        return False

    def restrictions(self, warm: bool) -> Policy:
        return {}

    def probe(self, view: View, needed: Sequence[str]) -> None:
        """It promises nothing, so there is nothing to prove."""
