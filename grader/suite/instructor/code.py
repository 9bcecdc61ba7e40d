"""Finds the function that a rubric names, and chooses where it runs."""

from collections.abc import Mapping

from grader.errors import RubricError
from grader.files import decode
from grader.suite.assignment import Assignment, Files
from grader.suite.instructor.function import InstructorFunction
from grader.suite.instructor.hosted import HostedFile, HostedFunction
from grader.suite.instructor.local import LocalModules
from grader.suite.instructor.matlab import MatlabFile, functions_in
from grader.suite.instructor.python import PythonFile, foreign_packages
from grader.suite.instructor.r import RFile
from grader.workers.catalogue import Runtimes

_HOSTS: dict[str, type[HostedFile]] = {".py": PythonFile, ".R": RFile, ".r": RFile, ".m": MatlabFile}


def modules_among(files: Mapping[str, bytes]) -> Files:
    """Those in which a rubric may name a function."""
    return {name: data for name, data in files.items() if name.endswith(tuple(_HOSTS)) and "/" not in name}


def locate(name: str, modules: Mapping[str, bytes]) -> tuple[str, str]:
    """The file and the function of `module.function`. A bare name is both."""
    module, _, function = name.partition(".")
    function = function or module
    files = [module + suffix for suffix in _HOSTS if module + suffix in modules]
    if not files:
        absent = f"{module}.py beside the reference, nor {module}.R or {module}.m"
        raise RubricError(f"write module.function; there is no {absent}")
    likely = [file for file in files if function.encode() in modules[file]]
    return (likely or files)[0], function


def host_type(file: str) -> type[HostedFile]:
    return _HOSTS[file[file.rindex(".") :]]


def require_function(name: str, modules: Mapping[str, bytes]) -> None:
    """Says that it is missing, where that can be told without an interpreter. Otherwise its first use does."""
    file, function = locate(name, modules)
    if file.endswith(".py") and not foreign_packages(file, modules):
        LocalModules(modules).function(name, file, function)
    elif file.endswith(".m") and function not in functions_in(file, decode(modules[file])):
        raise RubricError(f"{file} has no function named {function}")


class InstructorCode:
    """The instructor's functions, by the names that the rubric gives them. Close it to end their workers.

    Python runs in this process, unless it needs the course's own Python. Any other file has a worker.
    """

    def __init__(self, assignment: Assignment, runtimes: Runtimes) -> None:
        self._assignment = assignment
        self._runtimes = runtimes
        self._local = LocalModules(assignment.modules)
        self._hosted: dict[str, HostedFile] = {}
        self._functions: dict[str, InstructorFunction] = {}

    def __getitem__(self, name: str) -> InstructorFunction:
        if name not in self._functions:
            file, function = locate(name, self._assignment.modules)
            if self.runs_in_worker(file):
                self._functions[name] = HostedFunction(name, function, self.hosted(file))
            else:
                self._functions[name] = self._local.function(name, file, function)
        return self._functions[name]

    def runs_in_worker(self, file: str) -> bool:
        if not file.endswith(".py") or file in self._assignment.hosted:
            return True
        foreign = foreign_packages(file, self._assignment.modules)
        # One that neither Python has may be optional, and the file must then run where it always has.
        return bool(foreign) and self.hosted(file).lacking(foreign) != foreign

    def hosted(self, file: str) -> HostedFile:
        if file not in self._hosted:
            host = host_type(file)
            self._hosted[file] = host(file, self._assignment, self._runtimes[host.runtime_name])
        return self._hosted[file]

    def close(self) -> None:
        """It can still be used: a worker starts again when it is needed."""
        for hosted in self._hosted.values():
            hosted.close()
