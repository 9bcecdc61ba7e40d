"""Tasks whose arguments are written to files before the work is loaded, so that each case has a worker of its own."""

import dataclasses
import posixpath
from collections.abc import Sequence
from typing import Any

from grader.feedback.showing import indented
from grader.files import digest
from grader.marks.findings import Failure
from grader.rubric.model import Question
from grader.suite.model import Case
from grader.tasks.call import Call
from grader.tasks.lines import Lines
from grader.tasks.task import Batch, Part
from grader.values.files import as_text
from grader.workers.host import Host
from grader.workers.loading import Loading, Way
from grader.workers.replies import Outcome
from grader.workers.runtime import Program

_MOST_LINES_SHOWN = 25
_LONGEST_LINE = 200


class CallOnFiles(Call):
    is_dear = True

    @classmethod
    def takes(cls, question: Question) -> bool:
        return bool(question.file_arguments)

    @property
    def shares_runs(self) -> bool:
        """Whether a worker is kept for the next question that lays out the same files."""
        return False

    def arguments(self, case: Case) -> dict[str, Any]:
        return super().arguments(case) | self.question.file_arguments

    def texts(self, case: Case) -> dict[str, str]:
        """By file."""
        values = super().arguments(case)
        return {file: as_text(values[name], file) for name, file in self.question.file_arguments.items()}

    def parts(self, cases: Sequence[Case], salt: bool) -> list[Part]:
        parts = []
        for case in cases:
            files = {file: text.encode() for file, text in self.texts(case).items()}
            parts.append(Part(self.calls([case], salt), files))
        return parts

    def perform(self, host: Host, batch: Batch) -> list[Outcome]:
        outcomes = []
        for part in batch.parts:
            own = host.beside(part.files)
            before = own.spent
            (outcome,) = own.call(part.calls, batch.limits)
            host.spent += own.spent - before
            printers = [*own.loading.printers, *outcome.printers]
            doubts = [*own.loading.doubts, *outcome.doubts]
            outcomes.append(dataclasses.replace(outcome, printers=printers, doubts=doubts, is_alone=True))
            if not self.shares_runs:
                own.reset()
            if outcome.fault and outcome.fault.fatal:
                break
        return outcomes

    def counterexample(self, headline: str, case: Case) -> Failure:
        failure = super().counterexample(headline, case)
        for file, text in self.texts(case).items():
            add_text(failure, f"with this in {file}", text, posixpath.splitext(file)[1])
        return failure


class LinesOnFiles(CallOnFiles, Lines):
    """The work is run from top to bottom on each case's files, so that an answer which was typed in earns nothing."""

    @classmethod
    def takes(cls, question: Question) -> bool:
        return bool(question.run and question.file_arguments)

    @classmethod
    def loading(cls, usual: Loading) -> Loading:
        return dataclasses.replace(usual, way=Way.PAST_FAILURES, for_variables=True)

    def program(self, program: Program) -> Program:
        return dataclasses.replace(program, loading=Loading(), variables={})

    @property
    def shares_runs(self) -> bool:
        """Other arguments would be inputs that the next question's worker has already met."""
        return len(self.question.file_arguments) == len(self.question.args)

    def code(self, arguments: dict[str, str]) -> str:
        """A path that the lines never use would only puzzle."""
        unused = self.question.file_arguments.keys() - set(self.language.tokens(self.text))
        return super().code({name: code for name, code in arguments.items() if name not in unused})

    def doubts(self, host: Host) -> list[str]:
        used = self.language.tokens(self.text)
        code = "\n".join(host.source.texts.values()).casefold()
        for name, file in self.question.file_arguments.items():
            reads_another = posixpath.splitext(file)[1].casefold() in code
            if name not in used and reads_another and posixpath.basename(file).casefold() not in code:
                return [
                    f"never names {file}, so it may be right but read a copy of the data under another name"
                ]
        return []


def add_text(failure: Failure, heading: str, text: str, suffix: str) -> None:
    """Shows an input that is text. One too long for that comes as a file."""
    lines = text.splitlines()
    if len(lines) <= _MOST_LINES_SHOWN and all(len(line) <= _LONGEST_LINE for line in lines):
        failure.details.append(indented(f"{heading}:", lines or ["(nothing)"]))
        return
    holder = failure
    if failure.file:
        holder = Failure("")
        failure.further.append(holder)
    holder.file_text = text
    holder.file = f"inputs_{digest(text)}{suffix or '.txt'}"
    holder.details.append(f"{heading}: the {len(lines)} lines of the file {holder.file}")
