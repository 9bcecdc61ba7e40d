"""Finds the function that a rubric names, and chooses where it runs."""

import contextlib
from collections.abc import Mapping

from grader.errors import RubricError
from grader.files import decode
from grader.suite.assignment import Assignment, Files
from grader.suite.instructor.function import InstructorFunction
from grader.suite.instructor.hosted import HostedFile, HostedFunction
from grader.suite.instructor.imports import foreign_packages, libraries_of
from grader.suite.instructor.local import LocalModules
from grader.suite.instructor.matlab import MatlabFile, functions_in
from grader.suite.instructor.python import PythonFile
from grader.suite.instructor.r import RFile
from grader.workers.catalogue import Runtimes

_HOSTS: dict[str, type[HostedFile]] = {".py": PythonFile, ".R": RFile, ".r": RFile, ".m": MatlabFile}


def modules_among(files: Mapping[str, bytes]) -> Files:
    """Those in which a rubric may name a function."""
    return {name: data for name, data in files.items() if name.endswith(tuple(_HOSTS))}


def candidates(name: str) -> list[tuple[str, str]]:
    """Each file and function that `module.function` may mean. A bare name is both.

    Further dots belong to a Python package, or to the name of an R function.
    """
    module, _, function = name.partition(".")
    found = [(module + suffix, function or module) for suffix in _HOSTS]
    package, _, last = name.rpartition(".")
    path = package.replace(".", "/")
    if path:
        found += [(root + path + end, last) for root in ("", "src/") for end in (".py", "/__init__.py")]
    return found


def locate(name: str, modules: Mapping[str, bytes]) -> tuple[str, str]:
    """The file and the function."""
    present = [(file, function) for file, function in candidates(name) if file in modules]
    if not present:
        module = name.partition(".")[0]
        absent = f"{module}.py beside the reference, nor {module}.R or {module}.m"
        raise RubricError(f"write module.function; there is no {absent}")
    likely = [(file, function) for file, function in present if function.encode() in modules[file]]
    return (likely or present)[0]


def host_type(file: str) -> type[HostedFile]:
    return _HOSTS[file[file.rindex(".") :]]


def require_function(name: str, assignment: Assignment) -> None:
    """Says that it is missing, where that can be told without an interpreter. Otherwise its first use does."""
    file, function = locate(name, assignment.modules)
    files = assignment.instructor_files
    if file.endswith(".py") and not foreign_packages(file, files):
        with contextlib.closing(LocalModules(files)) as modules:
            modules.function(name, file, function)
    elif file.endswith(".m") and function not in functions_in(file, decode(files[file])):
        raise RubricError(f"{file} has no function named {function}")


class InstructorCode:
    """The instructor's functions, by the names that the rubric gives them. Close it to end their workers.

    Python runs in this process, unless it needs the course's own Python. Any other file has a worker.
    """

    def __init__(self, assignment: Assignment, runtimes: Runtimes) -> None:
        self._assignment = assignment
        self._runtimes = runtimes
        self._local = LocalModules(assignment.instructor_files)
        self._hosted: dict[str, HostedFile] = {}
        self._functions: dict[str, InstructorFunction] = {}

    def __getitem__(self, name: str) -> InstructorFunction:
        if name not in self._functions:
            file, function = locate(name, self._assignment.modules)
            if self._runs_in_worker(file):
                self._functions[name] = HostedFunction(name, function, self.hosted(file))
            else:
                self._functions[name] = self._local.function(name, file, function)
        return self._functions[name]

    def _runs_in_worker(self, file: str) -> bool:
        if not file.endswith(".py"):
            return True
        files = self._assignment.instructor_files
        foreign = set(foreign_packages(file, files))
        if not foreign:
            return False
        lacking = set(self.hosted(file).lacking(libraries_of(file, files)))
        if foreign <= lacking:
            return False  # one that neither Python has may be optional
        # Where each Python lacks something that the other has, the foreign package may never be reached.
        return lacking <= foreign or not self._local.loads(file)

    def hosted(self, file: str) -> HostedFile:
        if file not in self._hosted:
            host = host_type(file)
            self._hosted[file] = host(file, self._assignment, self._runtimes[host.runtime_name])
        return self._hosted[file]

    def close(self) -> None:
        """It can still be used: a worker starts again when it is needed."""
        for hosted in self._hosted.values():
            hosted.close()
        self._local.close()
        self._functions.clear()
