"""One submission's code, ready to run."""

from grader.evaluation.grading import Grading
from grader.evaluation.plan import Plan
from grader.judge.solutions import program_of
from grader.workers.host import Host
from grader.workers.runtime import Program


class Work:
    """A program and a host for each file that holds a question's function. Close it to end their workers."""

    def __init__(self, grading: Grading, plan: Plan) -> None:
        self.grading = grading
        self.plan = plan
        self.programs: dict[str, Program] = {}
        self.hosts: dict[str, Host] = {}
        for entry in plan.entries.values():
            if entry.name not in self.hosts:
                runtime = grading.runtimes[entry.runtime]
                self.programs[entry.name] = program_of(grading.assignment, plan.located.files, entry.name)
                self.hosts[entry.name] = Host(runtime, runtime.prepare(self.programs[entry.name]))

    def program_for(self, question: str) -> Program:
        return self.programs[self.plan.entries[question].name]

    def host_for(self, question: str) -> Host:
        return self.hosts[self.plan.entries[question].name]

    def close(self) -> None:
        for host in self.hosts.values():
            host.close()
        self.grading.end_references()
