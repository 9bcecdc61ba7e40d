"""The instructor's function says whether a result is right: for answers that are not unique."""

import numpy as np

from grader.oracles.written import INVALID, Written
from grader.rubric.model import Question
from grader.suite.model import Answer, Case
from grader.values.kind import describe, from_python


class Check(Written):
    name = "check"

    @classmethod
    def takes(cls, question: Question) -> bool:
        return question.check is not None

    @classmethod
    def functions(cls, question: Question) -> dict[str, str]:
        assert question.check
        return {"check": question.check}

    def objection(self, case: Case, answer: Answer) -> str | None:
        said = self.ask(case, answer)
        if isinstance(said, str):
            return said or INVALID
        if isinstance(said, bool | np.bool_):
            return None if said else INVALID
        if said is not None:
            raise TypeError(f"a check returns True, False or a sentence, not {describe(from_python(said))}")
        return None
