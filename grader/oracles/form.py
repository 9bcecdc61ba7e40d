"""Accepts any result of the right form."""

from grader.oracles.oracle import Oracle
from grader.tasks.results import CaseResult


class FormOnly(Oracle):
    """In a kit, it takes the place of oracles whose functions the kit may not carry or cannot run."""

    name = "form"

    def judge_each(self, results: list[CaseResult]) -> list[CaseResult]:
        return [self.require_finite(result) for result in results]
