"""Calls a function with a case's arguments."""

import functools
from collections.abc import Sequence
from typing import Any

from grader.feedback.showing import show_laid_out, show_value
from grader.files import digest
from grader.marks.findings import Failure
from grader.rubric.model import Question
from grader.suite.model import Case
from grader.tasks.results import CaseResult
from grader.tasks.task import Batch, Part, Task
from grader.values.comparison import EXACT
from grader.values.kind import Kind, describe, same, size, write
from grader.values.status import Status
from grader.workers.host import Host
from grader.workers.replies import Outcome
from grader.workers.worker import Calls

_REPLY_BYTES = 16 << 20
_COST_OF_A_REQUEST = 1_000_000
"""A worker reads a whole request at once, and that counts towards the time and memory of its first call."""
_MOST_NUMBERS_WRITTEN = 400
_LONGEST_CALL = 10_000


class Call(Task):
    _last_file: tuple[Case, str] | None = None
    """Writing out large arguments is slow, and many students fail on the same case."""

    @classmethod
    def takes(cls, question: Question) -> bool:
        return not question.manual

    @property
    def lines(self) -> dict[str, Any] | None:
        """What the worker runs, if not the function itself."""
        return None

    @functools.cached_property
    def argument_kinds(self) -> dict[str, Kind]:
        return {name: argument.kind.at({}) for name, argument in self.question.args.items()}

    def arguments(self, case: Case) -> dict[str, Any]:
        """In their order, with indices counted as the language counts them."""
        dialect = self.language.dialect
        arguments = {}
        for name in self.order:
            value = self.argument_kinds[name].to_language(case.args[name], dialect)
            arguments[name] = value if self.question.args[name].file else self.as_passed(value)
        return arguments

    def code(self, arguments: dict[str, str]) -> str:
        """What is run, given the code of each argument."""
        return f"{self.question.function}({', '.join(arguments.values())})"

    def parts(self, cases: Sequence[Case], salt: bool) -> list[Part]:
        distinct = {id(case): case for case in cases}
        largest = max((case.cost for case in distinct.values()), default=0)
        count = max(1, _COST_OF_A_REQUEST // max(1, largest))
        starts = range(0, len(cases), count)
        return [Part(self.calls(cases[start : start + count], salt)) for start in starts]

    def calls(self, cases: Sequence[Case], salt: bool) -> Calls:
        packed = self.runtime.pack([list(self.arguments(case).values()) for case in cases])
        return Calls(
            " ".join(self.names(self.question, self.runtime)),
            len(cases),
            packed,
            outputs=len(self.outputs.names),
            seeds=[case.seed for case in cases] if self.terms.seeded else None,
            salt=salt,
            echo=bool(self.question.unchanged),
            lines=self.lines,
            may_raise=bool(self.question.raises),
            reply_bytes=_REPLY_BYTES + 4 * len(packed) + sum(map(_room_for_answer, cases)),
        )

    def perform(self, host: Host, batch: Batch) -> list[Outcome]:
        outcomes = []
        for part in batch.parts:
            outcomes += host.call(part.calls, batch.limits)
            if outcomes[-1].fault and outcomes[-1].fault.fatal:
                break
        return outcomes

    def read(self, case: Case, outcome: Outcome, kinds: Sequence[Kind]) -> CaseResult:
        change = self._changed_argument(case, outcome) if self.question.unchanged else None
        if change:
            wrong = (Status.WRONG_VALUE,) * len(kinds)
            return CaseResult(case, outcome, (), wrong, wrong, change, changed_argument=True)
        return self.outputs.fit(case, outcome, kinds)

    def _changed_argument(self, case: Case, outcome: Outcome) -> str | None:
        if self.language.passes_by_value:
            return None
        echoed = outcome.arguments if isinstance(outcome.arguments, list) else []
        after = dict(zip(self.order, echoed, strict=False))
        for name in self.question.unchanged:
            if not same(after.get(name), self.as_passed(case.args[name]), EXACT):
                now = show_value(after.get(name), self.language.notation)
                return f"it must not change {name}, which is now {now}"
        return None

    def show(self, case: Case) -> str:
        written = self._written_out(case)
        if written:
            return written
        return f"{self._call_by_names()}, {self._described(case)}"

    def counterexample(self, headline: str, case: Case) -> Failure:
        written = self._written_out(case)
        if written is not None:
            laid_out = [show_laid_out(name, value) for name, value in self.arguments(case).items()]
            return Failure(headline, written, list(filter(None, laid_out)), numbers=case.numbers)
        failure = Failure(headline, self._call_by_names(), numbers=case.numbers)
        failure.file_text = self._file_text(case)
        failure.file = f"inputs_{digest(failure.file_text)}{self.language.suffix}"
        failure.details.append(f"{self._described(case)}. The file {failure.file} sets them.")
        return failure

    def _written_out(self, case: Case) -> str | None:
        if size(self.arguments(case)) > _MOST_NUMBERS_WRITTEN:
            return None
        call = self.code(
            {name: write(value, self.language.notation) for name, value in self.arguments(case).items()}
        )
        return call if len(call) <= _LONGEST_CALL else None

    def _call_by_names(self) -> str:
        return self.code({name: self.language.identifier(name) for name in self.order})

    def _described(self, case: Case) -> str:
        parts = [f"{name} is {self._briefly(value)}" for name, value in self.arguments(case).items()]
        return f"where {'; '.join(parts)}"

    def _briefly(self, value: Any) -> str:
        return write(value, self.language.notation) if size(value) == 1 else describe(value)

    def _file_text(self, case: Case) -> str:
        if self._last_file is None or self._last_file[0] is not case:
            self._last_file = (case, self.language.assignments(self.arguments(case)))
        return self._last_file[1]


def _room_for_answer(case: Case) -> int:
    """Enough for a wrong answer of a few times the size, and for what it prints. A reference is trusted."""
    if not case.expected:
        return 1 << 28
    return 80 * size(case.expected) + (1 << 15)
