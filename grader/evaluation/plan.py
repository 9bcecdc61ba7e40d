"""What grading a submission will involve, worked out without running any of it."""

import os
import posixpath
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.evaluation.grading import Grading
from grader.files import code_version, digest, digest_files
from grader.intake.locate import Located, locate
from grader.intake.model import Submission
from grader.marks.findings import Findings
from grader.oracles.catalogue import functions_of
from grader.rubric.keys import Affects, fingerprint
from grader.rubric.model import Question
from grader.tasks.catalogue import names_of
from grader.workers.catalogue import runtime_class, runtime_for, suffixes_for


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
    """For each question that runs code or shows the work, a digest of all that its finding depends on."""
    rules_key: str
    """The same for the submission rules."""
    runtimes: Sequence[str] = ()
    """Those that its files may be in, the preferred first."""
    handed_in: dict[str, bytes] = field(default_factory=dict)
    """The student's own files by their own names, if some question shows the work."""
    left_out: dict[str, str] = field(default_factory=dict)
    """Those that could not be read, with the reason."""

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
        self._questions = {name: each for name, each in self._rubric.questions.items() if each.runs_code}
        self._wanted: dict[str, list[str]] = {}
        for question in self._questions.values():
            names = self._wanted.setdefault(question.module, [])
            for runtime in self._runtimes:
                names += [name for name in names_of(question, runtime_class(runtime)) if name not in names]
        self._assignment_key = digest(
            code_version(),
            fingerprint(self._rubric, Affects.FINDINGS),
            digest_files(assignment.provided),
            digest_files(assignment.starters),
        )
        self._question_keys = {name: self._question_key(name, each) for name, each in self._questions.items()}
        self._runtime_keys: dict[str, str] = {}

    def plan(self, submission: Submission, runtime: str | None = None) -> Plan:
        """`runtime` was set for this submission alone, and goes ahead of all others."""
        rules = self._rubric.submission
        runtimes = [runtime, *self._runtimes] if runtime else self._runtimes
        located = self._locate(submission, runtimes)
        if runtime:
            # Work that is there in two languages is graded in this one.
            in_that_language = self._locate(submission, [runtime])
            if in_that_language.entries.keys() >= located.entries.keys():
                located = in_that_language
        entries = self._entries(located, runtimes)
        if runtime and entries and all(entry.runtime != runtime for entry in entries.values()):
            flag = f"The marks file sets the runtime {runtime}, but the work is in another language."
            located.review.append(flag)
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
        plan = Plan(located, entries, keys, rules_key, runtimes)
        self._plan_showing(plan, submission)
        return plan

    def _plan_showing(self, plan: Plan, submission: Submission) -> None:
        shown = {name: each for name, each in self._rubric.questions.items() if each.show}
        if not shown:
            return
        provided = self._grading.assignment.provided
        ours = {posixpath.basename(name): data for name, data in provided.items()}
        for path, data in submission.files.items():
            if ours.get(posixpath.basename(path)) != data:
                plan.handed_in[path] = data
        plan.left_out = submission.left_out
        # Each ends where another starts, so each depends on them all.
        parts = [self._assignment_key, fingerprint(shown, Affects.FINDINGS), digest_files(plan.handed_in)]
        parts += [repr(plan.left_out), *plan.runtimes]
        if any("figures" in question.show for question in shown.values()):
            runtimes = {entry.runtime for entry in plan.entries.values()} or {plan.runtimes[0]}
            parts += sorted(map(self._runtime_key, runtimes))
        for name in shown:
            plan.keys[name] = digest(*parts, plan.keys.get(name, ""))

    def _locate(self, submission: Submission, runtimes: Sequence[str]) -> Located:
        rules = self._rubric.submission
        provided = self._grading.assignment.provided
        suffixes = suffixes_for(runtimes)
        located = locate(
            submission, self._wanted, suffixes, rules, provided, self._rubric.file, self._rubric.shows_file
        )
        located.review[:0] = submission.review
        return located

    def _entries(self, located: Located, names: Sequence[str]) -> dict[str, EntryFile]:
        # Once for each file and not for each question, since a notebook must be read to tell.
        runtimes = {file: runtime_for(file, located.files[file], names) for file in located.entries.values()}
        entries = {}
        for name, question in self._questions.items():
            file = located.entries.get(question.module) or self._own_file(located, question)
            # `locate` chooses only files in a language that some runtime takes.
            if file and (runtime := runtimes[file]):
                entries[name] = EntryFile(file, runtime)
        return entries

    def _own_file(self, located: Located, question: Question) -> str | None:
        """In place of the one file, each function may have a file to itself."""
        names = names_of(question, runtime_class(self._runtimes[0]))
        return next((located.entries[name] for name in names if name in located.entries), None)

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
