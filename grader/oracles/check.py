"""The instructor's function says whether a result is right: for answers that are not unique."""

from typing import Any

import numpy as np

from grader.oracles.written import INVALID, Senseless, Written
from grader.rubric.model import Question
from grader.suite.model import Case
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

    def objection(self, case: Case, said: Any) -> str | None:
        if self.function.dialect.loose:
            said = _plainly(said)
        if isinstance(said, str):
            return said or INVALID
        if isinstance(said, bool | np.bool_):
            return None if said else INVALID
        if said is not None:
            raise Senseless(f"true, false or a sentence, not {describe(from_python(said))}")
        return None


def _plainly(said: Any) -> Any:
    """MATLAB code often writes 1 and 0 for true and false, and R's all.equal() may give several sentences."""
    if isinstance(said, float) and said in (0, 1):
        return bool(said)
    if isinstance(said, list) and said and all(isinstance(sentence, str) for sentence in said):
        return "; ".join(said)
    return said
