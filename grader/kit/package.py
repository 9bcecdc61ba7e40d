"""An assignment as the files that a kit or a Gradescope bundle carries."""

import dataclasses
import pickle
from collections.abc import Callable
from dataclasses import dataclass, field

from grader.errors import GraderError
from grader.suite import store
from grader.suite.assignment import Assignment

PUBLIC, SECRET = "public", "secret"
_KEY = "packed"
_PROTOCOL = 5
"""The newest that Python 3.10 reads."""


@dataclass
class Package:
    assignment: Assignment
    runtime: str | None = None
    """Goes ahead of the rubric's."""
    form_only: list[str] = field(default_factory=list)
    """Questions whose values cannot be judged from this package."""
    libraries: dict[str, list[str]] = field(default_factory=dict)
    """By the name of a check function or measure, the packages that it loads beyond NumPy."""
    withheld: list[float] = field(default_factory=list)
    """The points of each question that was left out."""
    installed: dict[str, list[str]] = field(default_factory=dict)
    """By runtime, the top-level packages that the course's interpreter has."""


def pack(package: Package, folder: str) -> dict[str, bytes]:
    """Suites keep their own format, since one NumPy cannot read another's pickles."""
    suites = package.assignment.suites
    bare = dataclasses.replace(package, assignment=dataclasses.replace(package.assignment, suites={}))
    files = {
        f"{folder}/{number}.suite": store.dump(suite, _KEY) for number, suite in enumerate(suites.values())
    }
    return files | {f"{folder}/assignment.pickle": pickle.dumps((bare, list(suites)), _PROTOCOL)}


def unpack(read: Callable[[str], bytes], folder: str) -> Package:
    """Only for the files beside the running code, which are trusted as it is."""
    loaded: tuple[Package, list[str]] = pickle.loads(read(f"{folder}/assignment.pickle"))
    package, names = loaded
    for number, name in enumerate(names):
        if not (suite := store.parse(read(f"{folder}/{number}.suite"), _KEY)):
            raise GraderError(f"The cases for {name} are damaged. Fetch a fresh copy of this file.")
        package.assignment.suites[name] = suite
    return package
