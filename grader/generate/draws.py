"""Where a case's choices come from: Hypothesis, which can shrink them, or a plain generator."""

import contextlib
import warnings
from collections.abc import Callable
from typing import Any, Protocol

import hypothesis
import numpy as np
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import Unsatisfiable

from grader.errors import RubricError
from grader.values.filler import NoValue
from grader.workers.catalogue import cache_folder

# Hypothesis likes to draw integers that it finds in imported source code. None lies up here.
_FAR = 1 << 45


class Draws(Protocol):
    def integer(self, low: int, high: int) -> int:
        """Both ends are included."""

    def example(self, strategy: st.SearchStrategy[Any]) -> Any: ...


class Enough(BaseException):
    """Ends an exploration at once; Hypothesis would take an ordinary exception for a finding."""


class Interesting(Exception):
    """Has Hypothesis look for simpler choices that raise it too."""


class _HypothesisDraws:
    def __init__(self, data: st.DataObject) -> None:
        self._data = data

    def integer(self, low: int, high: int) -> int:
        return self._data.draw(st.integers(_FAR + low, _FAR + high)) - _FAR

    def example(self, strategy: st.SearchStrategy[Any]) -> Any:
        return self._data.draw(strategy)


class SeededDraws:
    """For the cases that a suite must have, which cannot be left to what Hypothesis chooses to try."""

    def __init__(self, seed: int) -> None:
        self._rng = np.random.default_rng(seed)

    def integer(self, low: int, high: int) -> int:
        return low + int(self._rng.integers(high - low + 1))

    def example(self, strategy: st.SearchStrategy[Any]) -> Any:
        examples = []
        explore(lambda draws: examples.append(draws.example(strategy)), self.integer(0, 1 << 32), 3)
        if not examples:
            raise NoValue
        return examples[-1]  # the first is always the simplest


def explore(visit: Callable[[Draws], None], seed: int, count: int, shrink: bool = False) -> None:
    """Calls `visit` up to `count` times, with other choices each time. It may raise NoValue to pass."""
    errors: list[RubricError] = []
    phases = [hypothesis.Phase.generate, hypothesis.Phase.shrink] if shrink else [hypothesis.Phase.generate]

    @hypothesis.seed(seed)
    @hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        max_examples=count,
        database=None,
        deadline=None,
        verbosity=hypothesis.Verbosity.quiet,
        suppress_health_check=list(hypothesis.HealthCheck),
        phases=phases,
        report_multiple_bugs=False,
    )
    @hypothesis.given(st.data())
    def run(data: st.DataObject) -> None:
        try:
            visit(_HypothesisDraws(data))
        except NoValue:
            hypothesis.reject()
        except RubricError as error:
            errors.append(error)
            raise Enough from None

    # It keeps what it has read of imported code there, and by default where the command was run.
    set_hypothesis_home_dir(cache_folder() / "hypothesis")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        with contextlib.suppress(Enough, Interesting, Unsatisfiable):
            run()
    if errors:
        raise errors[0]
