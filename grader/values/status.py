"""How one output did on one case."""

import enum


class Status(enum.IntEnum):
    """From best to worst, so that `max` gives the status of a whole from those of its parts."""

    RIGHT = 0
    OTHER_TYPE = 1
    """The right values, in a type that was not asked for."""
    OTHER_SHAPE = 2
    """The right values, in a shape that was not asked for."""
    WRONG_VALUE = 3
    WRONG_SHAPE = 4
    """A shape that cannot hold the right values."""
    WRONG_TYPE = 5
    FAILED = 6
    """The code gave no result."""
    NOT_RUN = 7
    """The worker had died on an earlier case."""


FIRST_WRONG = Status.WRONG_VALUE
"""Statuses below this one have the right values."""
