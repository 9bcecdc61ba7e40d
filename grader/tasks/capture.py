"""Calls a function for what it prints, which a person will mark."""

from collections.abc import Sequence

from grader.rubric.model import Question
from grader.suite.model import Case
from grader.tasks.call import Call
from grader.workers.worker import Calls


class Capture(Call):
    @classmethod
    def takes(cls, question: Question) -> bool:
        return question.capture

    def calls(self, cases: Sequence[Case], salt: bool) -> Calls:
        # MATLAB refuses to give a result from a function that declares none.
        return Calls(self.question.function, 1, self.runtime.pack([[]]), outputs=0)
