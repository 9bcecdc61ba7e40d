"""One submission's code, ready to run."""

import copy
import dataclasses
from collections.abc import Mapping

from grader.evaluation.grading import Grading
from grader.evaluation.plan import Plan
from grader.judge.solutions import program_of
from grader.rubric.model import Limits
from grader.tasks.catalogue import names_of, task_type
from grader.workers.host import Host
from grader.workers.loading import Loading
from grader.workers.runtime import Program


class Work:
    """A program and a host for each file that holds a question's function. Close it to end their workers."""

    def __init__(self, grading: Grading, plan: Plan) -> None:
        self.grading = grading
        self.plan = plan
        self.programs: dict[str, Program] = {}
        self.hosts: dict[str, Host] = {}
        """Each loads its file in the usual way."""
        self._other_hosts: dict[tuple[str, Loading], Host] = {}
        self.drawing_hosts: dict[tuple[str, Limits], Host] = {}
        """For each document that has been run for its figures."""
        for entry in plan.entries.values():
            if entry.name not in self.hosts:
                runtime = grading.runtimes[entry.runtime]
                self.programs[entry.name] = program_of(
                    grading.assignment, plan.located.files, entry.name, runtime
                )
                self.hosts[entry.name] = Host(runtime, runtime.prepare(self.programs[entry.name]))

    def edited(self, question: str, texts: Mapping[str, str]) -> "Work":
        """The file of one question alone, with this code in place of its own."""
        file = self.plan.entries[question].name
        runtime = self.hosts[file].runtime
        other = copy.copy(self)
        other.programs = {file: dataclasses.replace(self.programs[file], edited=texts)}
        other.hosts = {file: Host(runtime, runtime.prepare(other.programs[file]))}
        other._other_hosts = {}
        other.drawing_hosts = {}
        return other

    def names_for(self, question: str, used: str | None = None) -> list[str]:
        """What a question needs of the work; or what one that it uses needs of work in the same language."""
        runtime = self.hosts[self.plan.entries[question].name].runtime
        return names_of(self.grading.rubric.questions[used or question], runtime)

    def program_for(self, question: str, loading: Loading | None = None) -> Program:
        """Without `loading`, as the question's task first loads it."""
        file = self.plan.entries[question].name
        asked = self.grading.rubric.questions[question]
        task = task_type(asked)
        program = self.programs[file]
        members = task.members(asked, self.hosts[file].runtime)
        return dataclasses.replace(program, loading=loading or task.loading(program.loading), members=members)

    def host_for(self, question: str, loading: Loading | None = None) -> Host:
        file = self.plan.entries[question].name
        loading = loading or task_type(self.grading.rubric.questions[question]).loading(
            self.programs[file].loading
        )
        if loading == self.programs[file].loading:
            return self.hosts[file]
        if (file, loading) not in self._other_hosts:
            runtime = self.hosts[file].runtime
            source = runtime.prepare(self.program_for(question, loading))
            self._other_hosts[file, loading] = Host(runtime, source)
        return self._other_hosts[file, loading]

    def hosts_for(self, question: str) -> list[Host]:
        """One for each way in which its file has been loaded."""
        file = self.plan.entries[question].name
        return [self.hosts[file], *(host for (each, _), host in self._other_hosts.items() if each == file)]

    def close(self) -> None:
        for host in (*self.hosts.values(), *self._other_hosts.values(), *self.drawing_hosts.values()):
            host.close_all()
        self.grading.end_references()
