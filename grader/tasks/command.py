"""Runs the work as a program: with a command line, standard input and files, for what it prints and writes."""

import dataclasses
import posixpath
import shlex
from collections.abc import Sequence

import numpy as np

from grader.marks.findings import Failure
from grader.rubric.model import PLACEHOLDER, STREAMS, Question
from grader.suite.model import Case
from grader.tasks.files import CallOnFiles, add_text
from grader.tasks.results import CaseResult
from grader.tasks.task import Part
from grader.values.files import as_text, from_text
from grader.values.kind import Kind
from grader.values.status import Status
from grader.workers.loading import Loading, Way
from grader.workers.replies import Outcome
from grader.workers.runtime import Program, Runtime
from grader.workers.worker import Calls

_REPLY_BYTES = 64 << 20


class Command(CallOnFiles):
    @classmethod
    def takes(cls, question: Question) -> bool:
        return bool(question.program)

    @classmethod
    def names(cls, question: Question, runtime: type[Runtime] | Runtime) -> list[str]:
        return []

    @classmethod
    def members(cls, question: Question, runtime: type[Runtime] | Runtime) -> list[str] | None:
        return []

    @classmethod
    def loading(cls, usual: Loading) -> Loading:
        return Loading(Way.NOTHING)

    def program(self, program: Program) -> Program:
        return dataclasses.replace(program, loading=Loading(Way.NOTHING))

    @property
    def sources(self) -> list[str]:
        return [output.from_ or "stdout" for output in self.question.returns.values()]

    def words(self, case: Case) -> list[str]:
        """The command line after the script. A list that stands alone gives a word for each item."""
        assert self.question.program
        arguments = self.arguments(case)
        words: list[str] = []
        for word in shlex.split(self.question.program)[1:]:
            alone = PLACEHOLDER.fullmatch(word)
            value = arguments[alone[1]] if alone else None
            if isinstance(value, list | tuple | np.ndarray):
                words += map(str, value.ravel().tolist() if isinstance(value, np.ndarray) else value)
            else:
                words.append(PLACEHOLDER.sub(lambda name: str(arguments[name[1]]), word))
        return words

    def standard_input(self, case: Case) -> str:
        name = self.question.stdin
        if name is None:
            return ""
        text = as_text(self.argument_kinds[name].to_language(case.args[name], self.language.dialect))
        return text if text.endswith("\n") else f"{text}\n"  # as it would be if it were typed

    def parts(self, cases: Sequence[Case], salt: bool) -> list[Part]:
        """Whoever tells a program where to write has made that folder."""
        assert self.question.program
        words = [word.rpartition("=")[2].rstrip("/") for word in shlex.split(self.question.program)]
        folders = {}
        for source in self.sources:
            folder = posixpath.dirname(source)
            if folder and (source in words or folder in words):
                folders[f"{folder}/.keep"] = b""
        return [Part(part.calls, folders | part.files) for part in super().parts(cases, salt)]

    def calls(self, cases: Sequence[Case], salt: bool) -> Calls:
        packed = self.runtime.pack([[self.words(case), self.standard_input(case)] for case in cases])
        seeds = [case.seed for case in cases]
        return Calls(
            "main", len(cases), packed, seeds=seeds, salt=salt, command=self.sources, reply_bytes=_REPLY_BYTES
        )

    def read(self, case: Case, outcome: Outcome, kinds: Sequence[Kind]) -> CaseResult:
        given = outcome.value if isinstance(outcome.value, list | tuple) else [outcome.value]
        if len(given) != len(kinds):
            return self.outputs.fit(case, outcome, kinds)
        values = []
        for value, source, output in zip(given, self.sources, self.outputs.declared, strict=True):
            values.append(from_text(value, output.kind, source) if isinstance(value, str) else value)
        outcome = dataclasses.replace(outcome, value=values[0] if len(values) == 1 else values)
        result = self.outputs.fit(case, outcome, kinds)
        # Text has no types, so a list of numbers is as good as an array.
        forms = tuple(Status.RIGHT if form is Status.OTHER_TYPE else form for form in result.forms)
        result = dataclasses.replace(result, forms=forms, statuses=forms)
        unwritten = [source for source, value in zip(self.sources, given, strict=True) if value is None]
        if unwritten and len(unwritten) == len(given) and unwritten[0] not in STREAMS:
            return result.rejected(f"it does not write {' or '.join(unwritten)}")
        return result

    def show(self, case: Case) -> str:
        script = f"{self.question.module}{self.language.suffix}"
        return shlex.join([self.language.command, script, *self.words(case)])

    def counterexample(self, headline: str, case: Case) -> Failure:
        failure = Failure(headline, self.show(case), numbers=case.numbers)
        if self.question.stdin:
            add_text(failure, "with this as its input", self.standard_input(case), ".txt")
        for file, text in self.texts(case).items():
            add_text(failure, f"with this in {file}", text, posixpath.splitext(file)[1])
        return failure
