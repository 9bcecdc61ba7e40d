"""The interface that each language implements."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

from grader.confinement.policy import Sandbox, View
from grader.confinement.process import Process
from grader.marks.findings import Place, Verdict
from grader.rubric.model import Limits
from grader.values import wire


@dataclass(frozen=True)
class Program:
    """A submission or a reference, as one question sees it."""

    files: Mapping[str, bytes]
    entry: str
    """The file that holds the question's function."""
    provided: Sequence[str] = ()
    """Those of `files` that are ours."""
    share_provided: bool = False
    """The functions in provided files can be called without an import, as they can in MATLAB."""
    definitions: Sequence[str] | None = None
    """Load only what these functions need; None loads the whole file."""
    ask: Sequence[tuple[str, str, str]] = ()
    """Question, module and function of each function that the grader answers in place of the student's."""
    variables: Mapping[str, Any] | None = None
    """Set these and run the file as a script, in place of loading it."""


@dataclass(frozen=True)
class Source:
    """A program made ready for a worker."""

    texts: dict[str, str]
    """The student's own code, under the file names that traces use."""
    files: Mapping[str, bytes]
    """What to put in the worker's folder."""
    request: dict[str, Any]
    """The body of the `load` request."""


@dataclass
class Fault:
    verdict: Verdict
    message: str
    trace: list[Place] = field(default_factory=list)
    fatal: bool = False
    """No further call of this request is answered."""
    loading: bool = False
    """The function's code could not be loaded at all."""
    doubtful: bool = False
    """The machine may be to blame, so the question is run once more."""
    hint: str = ""
    review: str = ""


@dataclass(frozen=True)
class Installation:
    version: str
    readable: Sequence[str]
    """What workers must be able to read, beyond the system's own folders."""
    needed: Sequence[str]
    """A few files among those, which the probe tries."""


class Runtime(ABC):
    name: ClassVar[str]
    suffixes: ClassVar[tuple[str, ...]]
    commands: ClassVar[tuple[str, ...]]
    """What the interpreter is called on PATH, and in the `bin` of a conda environment."""
    first_index: ClassVar[int] = 0
    loose_shapes: ClassVar[bool] = False
    """The language does not tell a scalar from one entry, a vector from a column, or integers from doubles."""
    shares_process: ClassVar[bool] = False
    """Starting is slow, so a submission's questions share a worker and only failures are run alone."""
    stands_in: ClassVar[bool] = False
    """It is a slower substitute for the interpreter that students use."""

    def __init__(self, interpreter: str, packages: Sequence[str], sandbox: Sandbox) -> None:
        self.interpreter = interpreter
        self.packages = packages
        self.sandbox = sandbox

    @classmethod
    @abstractmethod
    def conda_packages(cls, packages: Sequence[str]) -> list[str]:
        """What to install from conda-forge, given the packages that a rubric promises."""

    @classmethod
    def usable(cls, interpreter: str) -> bool:
        """Whether a command found on PATH can serve."""
        return True

    @abstractmethod
    def inspect(self) -> Installation:
        """Ask the interpreter about itself. Raises GraderError if it cannot serve."""

    @functools.cached_property
    def installation(self) -> Installation:
        return self.inspect()

    @functools.cached_property
    def view(self) -> View:
        return self.sandbox.view(self.installation.readable)

    @abstractmethod
    def prepare(self, program: Program) -> Source: ...

    @abstractmethod
    def launch(self, source: Source, folder: Path, limits: Limits) -> Process:
        """Start a confined process in `folder` that will send "confined" and then serve requests."""

    @abstractmethod
    def names_used(
        self, program: Program, function: str, skipped: Sequence[str] = ()
    ) -> list[tuple[str, Place]]:
        """The outside names that `function` can reach other than through the `skipped` functions. Nothing is run."""

    @abstractmethod
    def literal(self, value: Any) -> str:
        """The value as code that can be pasted."""

    @abstractmethod
    def starter(
        self, function: str, arguments: Sequence[str], outputs: Sequence[str], notes: Sequence[str]
    ) -> str:
        """An empty function for students to fill in, with `notes` as its comment."""

    @abstractmethod
    def body(self, text: str) -> list[str]:
        """A file's statements outside its functions, without comments or spacing."""

    def call(self, function: str, arguments: Mapping[str, Any]) -> str:
        """A call as code that can be pasted."""
        return f"{function}({', '.join(map(self.literal, arguments.values()))})"

    def pack(self, calls: Sequence[Sequence[Any]]) -> bytes:
        """The `calls` of a call request, as one wire value. Packed once for the whole class."""
        return wire.encode([list(arguments) for arguments in calls])

    def overlay(self, base: str, changes: str) -> str:
        """The code of `base` with the definitions in `changes` taking the place of its own."""
        return f"{base}\n{changes}"

    def explain(self, fault: Fault, source: Source) -> Fault:
        """Add what this language knows about an error: a hint, a review flag, or that the fault is ours."""
        return fault

    def toolboxes_used(self, program: Program, function: str) -> list[tuple[str, Place]]:
        """Calls that `function` can reach of add-ons that are sold apart, each as "name (its toolbox)"."""
        return []

    def close(self) -> None:  # noqa: B027 - most runtimes keep nothing running
        """Stop whatever was kept warm."""
