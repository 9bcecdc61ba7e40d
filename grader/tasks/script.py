"""Runs a file from top to bottom, as its author would."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from grader.rubric.model import Limits, Question
from grader.suite.model import Case
from grader.tasks.task import Batch, Task, Terms
from grader.workers.host import Host
from grader.workers.loading import Loading
from grader.workers.replies import Outcome
from grader.workers.runtime import Program, Runtime


class Script(Task):
    """The task of the `whole_file` rule, which is no question's."""

    def __init__(self, runtime: Runtime, limits: Limits, variables: Mapping[str, Any]) -> None:
        # The file makes all of its calls in one go.
        patient = dataclasses.replace(limits, cpu=limits.total_cpu / 2)
        super().__init__(Question(0), runtime, Terms(patient))
        self._variables = variables

    def program(self, program: Program) -> Program:
        return dataclasses.replace(program, loading=Loading(), variables=self._variables)

    def perform(self, host: Host, batch: Batch) -> list[Outcome]:
        return [host.start(batch.limits)]

    def show(self, case: Case) -> str:
        return self.language.assignments(self._variables)
