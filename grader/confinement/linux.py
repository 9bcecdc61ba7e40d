"""The back ends for Linux. Each filters system calls; they differ in how they keep a worker from files."""

import os
from collections.abc import Sequence

import numpy as np

from grader.confinement import seccomp
from grader.confinement.confine import landlock_version
from grader.confinement.launcher import Launcher, Policy
from grader.confinement.probe import probe
from grader.confinement.scratch import Scratch
from grader.confinement.view import View


class FilterOnly(Launcher):
    """The last resort. It holds only where file modes already keep the grader's user from the secrets."""

    @classmethod
    def available(cls) -> bool:
        return seccomp.supported()

    def restrictions(self, warm: bool) -> Policy:
        return {"filter": np.frombuffer(seccomp.program(may_exec=not warm), np.int64)}

    def probe(self, view: View, needed: Sequence[str]) -> None:
        probe(self, view, needed)


class Landlock(FilterOnly):
    @classmethod
    def available(cls) -> bool:
        return super().available() and os.environ.get("GRADER_LANDLOCK") != "off" and landlock_version() > 0

    def restrictions(self, warm: bool) -> Policy:
        return super().restrictions(warm) | {"landlock": landlock_version()}


class OtherUser(FilterOnly):
    """Root can do without Landlock, by giving each worker a user id of its own."""

    @classmethod
    def available(cls) -> bool:
        return super().available() and os.geteuid() == 0

    def restrictions(self, warm: bool) -> Policy:
        return super().restrictions(warm) | {"other_user": True}

    def scratch(self) -> Scratch:
        return Scratch(for_other_user=True)
