"""Fixtures that read and run MATLAB text."""

import contextlib
from pathlib import Path

import pytest

from grader.confinement.catalogue import confining_launcher
from grader.rubric.model import Limits
from grader.workers.octave.runtime import Octave
from grader.workers.runtime import Program
from grader.workers.worker import Calls, Worker
from tests.workers.octave.interpreters import INTERPRETERS


class Bench:
    """Runs MATLAB text in one interpreter. The main file is main.m."""

    def __init__(self, interpreter):
        self.runtime = Octave(interpreter, (), confining_launcher((Path(__file__).parent,)))

    def program(self, text, others=None, **options):
        files = {"main.m": text, **(others or {})}
        encoded = {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}
        return Program(encoded, "main.m", **options)

    @contextlib.contextmanager
    def loaded(self, text, others=None, limits=None, answer=None, **options):
        """Gives a function that calls one of the program's, and returns the outcome."""
        source = self.runtime.prepare(self.program(text, others, **options))
        with Worker(self.runtime, source, limits or Limits(), answer) as worker:
            assert worker.load().fault is None

            def call(function, *arguments, **settings):
                return next(worker.call(Calls(function, 1, self.runtime.pack([arguments]), **settings)))

            yield call

    def each(self, bodies):
        """The outcome of each text as the body of a function that returns y."""
        text = "".join(f"function y = f{number}()\n{body}\nend\n" for number, body in enumerate(bodies))
        with self.loaded(text) as call:
            return {body: call(f"f{number}") for number, body in enumerate(bodies)}

    def run_whole(self, text, others=None, **variables):
        source = self.runtime.prepare(self.program(text, others, variables=variables))
        with Worker(self.runtime, source, Limits()) as worker:
            return worker.load()


@pytest.fixture(scope="session", params=INTERPRETERS.values(), ids=INTERPRETERS.keys())
def interpreter(request):
    return request.param


@pytest.fixture(scope="session")
def octave(interpreter):
    return Bench(interpreter)


@pytest.fixture(scope="session")
def reader():
    """For what needs no interpreter."""
    return Bench("octave-cli")
