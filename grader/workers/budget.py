"""The time that one question of one submission may use, over all its requests and workers."""

from grader.workers.runtime import Fault

_FULL_RUNS = 2


class OutOfTime(BaseException):
    """The budget went on runs of our own making, so nothing is proven about the code.

    It is no Exception, since Hypothesis would take one for a failing case and go on shrinking.
    """


class Budget:
    """Counts CPU time and time asleep. Each worker's watchdog charges it, and stops the worker when it is used up.

    A run is one try at earning the marks. It may take `seconds`, and code that needs more is too slow.
    A question may need further runs: alone in a new process, with another order of arguments, or with
    follow-through. So that a slow first run cannot spoil the next, all together may take twice `seconds`.
    """

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.in_this_run = 0.0
        self._otherwise = 0.0
        self._ceiling = _FULL_RUNS * seconds
        self._conclusive = True

    def begin_run(self) -> None:
        # The watchdog stops a run a moment late, which must not come out of the next one's time.
        self._otherwise += min(self.in_this_run, self.seconds)
        self.in_this_run = 0.0
        self._ceiling = _FULL_RUNS * self.seconds
        self._conclusive = True

    def begin_sampling(self) -> None:
        """The rest of this run goes on as many draws as we choose to ask for, which a right answer may not manage."""
        self._conclusive = False

    def begin_shrinking(self) -> None:
        """No mark depends on it, so it gets only what is left of `seconds`."""
        self.begin_run()
        self._ceiling = self.seconds
        self._conclusive = False

    def charge(self, seconds: float) -> None:
        self.in_this_run += seconds

    def charge_reference(self, seconds: float) -> None:
        """Time that the reference took to answer the submission's calls. It never makes the submission too slow."""
        self._otherwise += seconds

    @property
    def used_up(self) -> bool:
        return self.in_this_run >= min(self.seconds, self._ceiling - self._otherwise)

    @property
    def too_slow(self) -> bool:
        """The code had a whole run's time for the rubric's own calls, and that was not enough."""
        return self._conclusive and self.in_this_run >= self.seconds

    def fault(self) -> Fault:
        message = f"too slow: the calls took more than {self.seconds:g} s in all"
        return Fault("timeout", message, fatal=True)
