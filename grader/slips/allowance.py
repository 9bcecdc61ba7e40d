"""What one search may spend. It is counted in tries and steps, so that it ends at the same edit on any machine."""

STEPS_IN_A_UNIT = 400
ENTRIES_IN_A_UNIT = 1000
CHARACTERS_IN_A_UNIT = 2000
FOR_A_FORK = 30
FOR_AN_INTERPRETER = 400
FOR_A_NOTEBOOK = 100
FOR_A_DEATH = 1000
"""An edit can end its worker, by taking all the memory or by one huge calculation."""
_IN_ALL = 14_000


class CutShort(Exception):
    """The search reached the limit on its time, so another machine might have got further."""


class Allowance:
    """One unit is a try of one edit on a small case."""

    def __init__(self, seconds: float) -> None:
        self.left = float(_IN_ALL)
        self._seconds = seconds

    def charge(self, units: float) -> None:
        self.left -= units

    def charge_time(self, seconds: float) -> None:
        """Only for compiled code, in which no steps are counted."""
        self._seconds -= seconds
        if self._seconds < 0:
            raise CutShort
