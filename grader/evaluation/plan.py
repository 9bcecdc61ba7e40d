"""What grading a submission will involve, worked out without running any of it."""

import os
from dataclasses import dataclass

from grader.evaluation.grading import Grading
from grader.files import code_version, digest, digest_files
from grader.intake.locate import Located, locate
from grader.intake.model import Submission
from grader.marks.findings import Findings
from grader.oracles.catalogue import functions_of
from grader.rubric.keys import Affects, fingerprint
from grader.rubric.model import Question
from grader.workers.catalogue import runtime_class, runtime_for


@dataclass(frozen=True)
class EntryFile:
    """The file that holds a question's function."""

    name: str
    runtime: str


@dataclass
class Plan:
    located: Located
    entries: dict[str, EntryFile]
    """For each question whose file was found."""
    keys: dict[str, str]
    """For each question that runs code, a digest of all that its finding depends on."""
    rules_key: str
    """The same for the submission rules."""

    def is_met_by(self, findings: Findings) -> bool:
        known = {name: finding.key for name, finding in findings.questions.items()}
        return known == self.keys and findings.rules.key == self.rules_key


class Planner:
    def __init__(self, grading: Grading, preferred: str | None = None) -> None:
        """The `preferred` runtime goes ahead of the rubric's."""
        assignment = grading.assignment
        self._grading = grading
        self._rubric = grading.rubric
        self._runtimes = [preferred, *self._rubric.runtimes] if preferred else self._rubric.runtimes
        suffixes = [suffix for name in self._runtimes for suffix in runtime_class(name).suffixes]
        self._suffixes = list(dict.fromkeys(suffixes))
        self._questions = {name: each for name, each in self._rubric.questions.items() if each.runs_code}
        self._wanted: dict[str, list[str]] = {}
        for question in self._questions.values():
            self._wanted.setdefault(question.module, []).append(question.function)
        self._assignment_key = digest(
            code_version(),
            fingerprint(self._rubric, Affects.FINDINGS),
            digest_files(assignment.provided),
            digest_files(assignment.starters),
        )
        self._question_keys = {name: self._question_key(name, each) for name, each in self._questions.items()}
        self._runtime_keys: dict[str, str] = {}

    def plan(self, submission: Submission) -> Plan:
        rules = self._rubric.submission
        provided = self._grading.assignment.provided
        located = locate(submission, self._wanted, self._suffixes, rules, provided, bool(self._rubric.file))
        located.review[:0] = submission.review
        entries = self._entries(located)
        shared = digest(self._assignment_key, digest_files(located.files))
        keys: dict[str, str] = {}
        for name, question in self._questions.items():
            entry = entries.get(name)
            found = [entry.name, self._runtime_key(entry.runtime)] if entry else [repr(located.absent)]
            used = [keys[other] for other in question.uses]
            keys[name] = digest(shared, self._question_keys[name], *found, *used)
        rules_key = digest(
            shared,
            *sorted({self._runtime_key(entry.runtime) for entry in entries.values()}),
            repr([located.breaches, located.review, self._wanted]),
            fingerprint([rules, self._rubric.limits], Affects.FINDINGS),
        )
        return Plan(located, entries, keys, rules_key)

    def _entries(self, located: Located) -> dict[str, EntryFile]:
        # Once for each file and not for each question, since a notebook must be read to tell.
        runtimes = {
            file: runtime_for(file, located.files[file], self._runtimes) for file in located.entries.values()
        }
        entries = {}
        for name, question in self._questions.items():
            file = located.entries.get(question.module) or located.entries.get(question.function)
            if file is None:
                continue
            runtime = runtimes[file]
            if runtime:
                entries[name] = EntryFile(file, runtime)
            else:
                located.absent[question.module] = (
                    f"{file} is in a language that this assignment does not take."
                )
        return entries

    def _runtime_key(self, name: str) -> str:
        """Also opens the runtime, so that a missing one stops the run before any grading."""
        if name not in self._runtime_keys:
            runtime = self._grading.runtimes[name]
            # The listings change when a package is installed or upgraded.
            listings = []
            for folder in filter(os.path.isdir, runtime.installation.readable):
                listings += sorted(set(os.listdir(folder)) - {"__pycache__"})
            confined = str(runtime.launcher.confines)
            self._runtime_keys[name] = digest(runtime.installation.version, confined, *listings)
        return self._runtime_keys[name]

    def _question_key(self, name: str, question: Question) -> str:
        assignment = self._grading.assignment
        parts = [fingerprint(question, Affects.FINDINGS)]
        if name in assignment.suites:
            parts.append(assignment.suites[name].digest)
        if question.uses or functions_of(question):  # the instructor's code runs while it is graded
            parts.append(repr(assignment.folder))
        return digest(*parts)
