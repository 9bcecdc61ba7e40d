import pytest

from grader.confinement.catalogue import confining_launcher
from grader.rubric.model import Limits
from grader.workers.catalogue import Runtimes, find_interpreter
from grader.workers.loading import Loading, Way
from grader.workers.runtime import Program
from grader.workers.worker import Calls, Worker


@pytest.fixture(scope="session")
def r():
    if not find_interpreter("r"):
        pytest.skip("R is missing: grader runtime install r cluster rpart glmnet class")
    return Runtimes({}, {"r": ["rpart", "glmnet", "promisedButAbsent"]}, confining_launcher())["r"]


class Loaded:
    """A program in a worker."""

    def __init__(
        self, runtime, code, entry="work.R", others=(), limits=None, answer=None, definitions=None, **program
    ):
        if definitions:
            program["loading"] = Loading(Way.DEFINITIONS, tuple(definitions))
        files = {name: text.encode() for name, text in {entry: code, **dict(others)}.items()}
        self.runtime = runtime
        self.worker = Worker(
            runtime, runtime.prepare(Program(files, entry, **program)), limits or Limits(), answer
        )
        self.loading = self.worker.load()

    def __call__(self, function, *arguments, **options):
        assert not self.loading.fault, self.loading.fault
        (outcome,) = self.worker.call(Calls(function, 1, self.runtime.pack([arguments]), **options))
        return outcome

    def value(self, function, *arguments, **options):
        outcome = self(function, *arguments, **options)
        assert not outcome.fault, outcome.fault
        return outcome.value


@pytest.fixture
def load(r):
    opened = []

    def start(code, **options):
        opened.append(Loaded(r, code, **options))
        return opened[-1]

    yield start
    for loaded in opened:
        loaded.worker.close()
