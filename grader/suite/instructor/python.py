"""Runs one of the instructor's Python files in the course's own Python."""

import pkgutil
from collections.abc import Sequence
from typing import Any

from grader.suite.instructor.function import Parameters
from grader.suite.instructor.hosted import HostedFile
from grader.suite.instructor.imports import module_name
from grader.workers.runtime import Program

_ENTRY = "instructor_entry.py"


class PythonFile(HostedFile):
    runtime_name = "python3"

    def program(self) -> Program:
        entry = pkgutil.get_data(__package__, "entry.py") or b""
        return Program(self.files | {_ENTRY: entry}, _ENTRY, list(self.assignment.provided))

    def opening(self) -> list[Any]:
        return [self.file, module_name(self.file)]

    def parameters(self, function: str) -> Parameters | None:
        self.open()
        found = self.ask("instructor_parameters", function)
        return Parameters(*found) if found else None

    def lacking(self, packages: Sequence[str]) -> list[str]:
        installed = self.distributions(packages)
        return [package for package in packages if package not in installed]

    def distributions(self, packages: Sequence[str]) -> dict[str, str]:
        """What pip calls each of these that the course's Python has."""
        return dict(self.ask("instructor_distributions", list(packages)))
