"""Examines a submission a question at a time, running nothing twice."""

from collections.abc import Callable
from dataclasses import replace

from grader.examine.plan import WHOLE, Plan
from grader.marks.findings import Findings

Examine = Callable[[Plan, Findings, list[str] | None], Findings]


class Stepwise:
    def __init__(self, examine: Examine, plan: Plan) -> None:
        self._examine, self._plan = examine, plan
        self.findings = Findings()
        self.names = [name for name in plan.keys if name != WHOLE]
        """The questions that run any code."""

    def question(self, name: str) -> None:
        self._step(self._plan, [name])

    def whole(self) -> None:
        """Apply the rules that concern the submission as a whole."""
        self._step(replace(self._plan, keys={WHOLE: self._plan.keys[WHOLE]}), None)

    def _step(self, plan: Plan, only: list[str] | None) -> None:
        found = self._examine(plan, self.findings, only)
        questions = self.findings.questions | found.questions
        done = [*questions, *([WHOLE] if only is None or WHOLE in self.findings.keys else [])]
        self.findings = replace(found, questions=questions, keys={key: self._plan.keys[key] for key in done})
