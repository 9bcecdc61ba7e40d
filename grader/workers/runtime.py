"""The interface of a runtime, and what crosses it."""

import enum
import functools
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

from grader.confinement.launcher import Launcher, Room
from grader.confinement.process import Process
from grader.confinement.view import View
from grader.languages.language import Language
from grader.marks.findings import Place, Verdict
from grader.rubric.model import Limits, Question
from grader.values.kind import encode
from grader.workers.loading import Loading, Survey
from grader.workers.patches import Patch

Uses = list[tuple[str, Place]]
"""Outside names, and kinds of loop, each with a place where the code uses it."""

_MOST_QUESTIONS = 100
"""For the backstop on the CPU time of a worker that serves all of a submission's questions."""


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
    loading: Loading = field(default_factory=Loading)
    ask: Sequence[tuple[str, str, str]] = ()
    """Question, module and function of each function that the grader answers in place of the student's."""
    borrow: Sequence[tuple[str, str, str]] = ()
    """The same for each class, function or variable that is fetched from the reference as the file loads."""
    members: Sequence[str] | None = None
    """For `names_used`, of a question that is no plain call: the methods that it calls itself."""
    variables: Mapping[str, Any] | None = None
    """Set these and run the file as a script, in place of loading it."""
    edited: Mapping[str, str] = field(default_factory=dict)
    """Code that takes the place of some of the student's, by its name in `Source.texts`."""
    for_patching: bool = False
    """Its calls will have "patching", which a runtime may have to prepare the code for."""
    questions: Sequence[Question] = ()
    """Those that it may be asked. Their arguments and lines may need libraries that the work does not name."""


@dataclass(frozen=True)
class Source:
    """A program made ready for a worker."""

    texts: dict[str, str]
    """The student's own code, under the file names that traces use."""
    files: Mapping[str, bytes]
    """What to put in the worker's folder."""
    request: dict[str, Any]
    """The body of the `load` request."""


class Cause(enum.Enum):
    OWN = enum.auto()
    """The code's own logic, as far as the error shows."""
    SURROUNDINGS = enum.auto()
    """A name, a module, a file or a setting that other statements could have provided or spoiled."""
    VERSION = enum.auto()
    """The code was written for another version of its language or of a library."""


@dataclass
class Fault:
    """Why a request gave no result."""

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
    cause: Cause = Cause.OWN
    errors: Sequence[str] = ()
    """In a language whose errors have types, the name of its type and of those that it inherits from."""
    own_line: int = 0
    """Which of the rubric's own lines was being run, if any."""

    @property
    def blocks(self) -> bool:
        """Whether another way of loading might get past it."""
        return self.loading or self.verdict == "missing" or self.cause is Cause.SURROUNDINGS


@dataclass(frozen=True)
class Installation:
    version: str
    readable: Sequence[str]
    """What workers must be able to read, beyond the system's own folders."""
    needed: Sequence[str]
    """A few files among those, which the probe tries."""


class Runtime(ABC):
    """One interpreter of one language: how to lay a program out for it, start it, and read its errors.

    Its worker speaks the protocol in `worker.py`. One instance serves every worker of a process, and may keep
    interpreters warm until it is closed.
    """

    name: ClassVar[str]
    language: ClassVar[Language]
    commands: ClassVar[tuple[str, ...]]
    """What the interpreter is called on PATH, and in the `bin` of a conda environment."""
    requirement: ClassVar[str]
    """What a student must install, in words."""
    shares_process: ClassVar[bool] = False
    """Starting is slow, so a submission's questions share a worker and only failures are run alone."""
    runs_programs: ClassVar[bool] = False
    """Its scripts can be run by a command, with arguments and standard input."""
    lends: ClassVar[bool] = False
    """Its worker can `borrow` from a reference, and serve a `lend` request as one."""
    has_tensors: ClassVar[bool] = False
    """Its worker can be given PyTorch's tensors."""
    draws: ClassVar[bool] = False
    """Its worker can keep the figures that the code draws."""
    lists_failures: ClassVar[bool] = False
    """Its worker serves a `failures` request."""
    patches: ClassVar[bool] = False
    """Its worker takes "patching" in a call request."""
    patch_cost: ClassVar[float] = 1
    """That of a small patched call, where Python's is 1."""
    stands_in: ClassVar[bool] = False
    """It is a slower substitute for the interpreter that students use."""

    def __init__(self, interpreter: str, packages: Sequence[str], launcher: Launcher) -> None:
        self.interpreter = interpreter
        self.packages = packages
        self.launcher = launcher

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
        return self.launcher.view(self.installation.readable)

    def room(self, folder: Path, limits: Limits) -> Room:
        return Room(folder, self.view, limits, _MOST_QUESTIONS if self.shares_process else 1)

    @abstractmethod
    def prepare(self, program: Program) -> Source: ...

    @abstractmethod
    def launch(self, source: Source, room: Room) -> Process:
        """Have the launcher start a process that will send "confined" and then serve requests."""

    @abstractmethod
    def names_used(self, program: Program, function: str, skipped: Sequence[str] = ()) -> Uses:
        """What `function` can reach, other than through the `skipped` functions. None of the code is run."""

    @abstractmethod
    def body(self, text: str) -> list[str]:
        """A file's statements outside its functions, without comments or spacing."""

    def pack(self, calls: Sequence[Sequence[Any]]) -> bytes:
        """The `calls` of a call request, as one wire value. Packed once for the whole class."""
        return encode([list(arguments) for arguments in calls])

    def pack_lines(self, lines: dict[str, Any]) -> dict[str, Any]:
        """The `lines` of a call request, for a worker that cannot run them as they are written."""
        return lines

    def patch(self, source: Source, patch: Patch) -> Any:
        """As its worker takes it."""
        return [patch.file, patch.line, patch.text]

    def encode(self, value: Any) -> bytes:
        """Any other value that is sent to a worker."""
        return encode(value)

    def explain(self, fault: Fault, source: Source) -> Fault:
        """Add what this runtime knows about an error: a hint, a review flag, or that the fault is ours."""
        return fault

    def survey(self, source: Source, function: str) -> Survey | None:
        """For a language that is read here. Otherwise None, and a worker is sent a `survey` request."""
        return None

    def toolboxes_used(self, program: Program, function: str) -> Uses:
        """Calls that `function` can reach of add-ons that are sold apart, each as "name (its toolbox)"."""
        return []

    def close(self) -> None:  # noqa: B027 - most runtimes keep nothing running
        """Stop whatever was kept warm."""
