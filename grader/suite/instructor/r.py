"""Runs one of the instructor's R files."""

import pkgutil
from collections.abc import Sequence
from typing import Any

from grader.files import decode
from grader.languages.notebooks import chunks
from grader.languages.r.language import R
from grader.suite.instructor.function import Parameters
from grader.suite.instructor.hosted import HostedFile
from grader.workers.catalogue import runtime_for
from grader.workers.runtime import Program

_ENTRY = "instructor_entry.R"


class RFile(HostedFile):
    runtime_name = "r"

    def program(self) -> Program:
        entry = pkgutil.get_data(__package__, "entry.R") or b""
        return Program(self.files | {_ENTRY: entry}, _ENTRY, list(self.assignment.provided))

    def opening(self) -> list[Any]:
        solutions = [self.chunks(file) for file in self._solutions_used()]
        return [self.chunks(self.file), self.assignment.is_solution(self.file), solutions]

    def chunks(self, file: str) -> list[tuple[str, str]]:
        return list(chunks(file, decode(self.files[file])).items())

    def solutions(self) -> list[str]:
        """The reference's files in R, other than this one."""
        files = [file for file in self.files if self.assignment.is_solution(file) and file != self.file]
        return [file for file in files if runtime_for(file, self.files[file], [self.runtime_name])]

    def _solutions_used(self) -> list[str]:
        """Those whose functions it may call. The others are not run, since they may hold a long analysis."""
        own = self._functions_in(self.file)
        unused = self.solutions()
        used: list[str] = []
        pending = [self.file]
        while pending:
            mentioned = {token for _, text in self.chunks(pending.pop()) for token in R.tokens(text)}
            needed = [file for file in unused if self._functions_in(file) & mentioned - own]
            unused = [file for file in unused if file not in needed]
            used[:0] = needed
            pending += needed
        return used

    def _functions_in(self, file: str) -> set[str]:
        return {name.decode() for name in R.definition.findall(self.files[file])}

    def parameters(self, function: str) -> Parameters | None:
        self.open()
        found = self.ask("instructor_parameters", function)
        return Parameters(*found) if found else None

    def lacking(self, packages: Sequence[str]) -> list[str]:
        installed = self.ask("instructor_installed", list(packages))
        return [package for package in packages if package not in installed]
