"""One submission's code, ready to run."""

import dataclasses

from grader.evaluation.grading import Grading
from grader.evaluation.plan import Plan
from grader.judge.solutions import program_of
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
        for entry in plan.entries.values():
            if entry.name not in self.hosts:
                runtime = grading.runtimes[entry.runtime]
                self.programs[entry.name] = program_of(grading.assignment, plan.located.files, entry.name)
                self.hosts[entry.name] = Host(runtime, runtime.prepare(self.programs[entry.name]))

    def program_for(self, question: str, loading: Loading | None = None) -> Program:
        program = self.programs[self.plan.entries[question].name]
        return dataclasses.replace(program, loading=loading) if loading else program

    def host_for(self, question: str, loading: Loading | None = None) -> Host:
        file = self.plan.entries[question].name
        if loading is None:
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
        for host in (*self.hosts.values(), *self._other_hosts.values()):
            host.close()
        self.grading.end_references()
