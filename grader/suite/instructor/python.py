"""The instructor's Python files: what they import, and running one in the course's own Python."""

import ast
import importlib.util
import pkgutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from grader.files import decode
from grader.suite.instructor.function import Parameters
from grader.suite.instructor.hosted import HostedFile
from grader.workers.runtime import Program

_ENTRY = "instructor_entry.py"


class PythonFile(HostedFile):
    runtime_name = "python3"

    def program(self) -> Program:
        entry = pkgutil.get_data(__package__, "entry.py") or b""
        return Program(self.files | {_ENTRY: entry}, _ENTRY, list(self.assignment.provided))

    def opening(self) -> list[Any]:
        return [self.file]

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


def imported(statements: Iterable[ast.AST]) -> set[str]:
    """The top-level modules that are imported anywhere in these, other than Python's own."""
    nodes = [node for statement in statements for node in ast.walk(statement)]
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module]
    return {name.partition(".")[0] for name in names} - set(sys.stdlib_module_names)


def foreign_packages(file: str, modules: Mapping[str, bytes]) -> list[str]:
    """What a file imports, itself or through the other modules, that the Python running this does not have."""
    packages: set[str] = set()
    pending = [file]
    while pending:
        try:
            found = imported([ast.parse(decode(modules[pending.pop()]))]) - packages
        except (SyntaxError, ValueError):
            continue  # loading it will say where
        packages |= found
        pending += [f"{name}.py" for name in found if f"{name}.py" in modules]
    return sorted(name for name in packages if f"{name}.py" not in modules and not _is_installed(name))


def _is_installed(package: str) -> bool:
    return package in sys.modules or importlib.util.find_spec(package) is not None
