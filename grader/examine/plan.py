"""What grading a submission will involve, worked out without running any of it."""

import dataclasses
import functools
import os
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import resources

from grader.files import digest, digest_files
from grader.intake.locate import Located, locate
from grader.intake.model import Submission
from grader.languages import notebooks
from grader.rubric.model import Question, Variant
from grader.suite.model import Assignment
from grader.workers.catalogue import Runtimes, runtime_class

WHOLE = ""
"""The key, beside those of the questions, for what concerns the submission as a whole."""


@dataclass
class Plan:
    located: Located
    entries: dict[str, tuple[str, str]]
    """The runtime and file of each question whose file was found."""
    keys: dict[str, str]
    """For each question, a digest of all that its findings depend on."""


@functools.cache
def code_version() -> str:
    """Changes with any of the code that findings and suites come from."""
    pending = [
        resources.files("grader") / package
        for package in ("examine", "generate", "judge", "workers", "languages", "values")
    ]
    parts = []
    while pending:
        if (path := pending.pop()).is_dir():
            pending += sorted((p for p in path.iterdir() if p.name != "__pycache__"), key=lambda p: p.name)
        elif path.is_file():
            parts.append(path.read_bytes())
    return digest(*parts)


def runtime_for(file: str, data: bytes, runtimes: Sequence[str]) -> str | None:
    """The first of `runtimes` that runs the language that the file is in."""
    language = notebooks.language(file, data).lower()
    for name in runtimes:
        if language in map(str.lower, runtime_class(name).suffixes):
            return name
    return None


class Planner:
    def __init__(self, assignment: Assignment, runtimes: Runtimes, preferred: str | None = None) -> None:
        self._assignment, self._runtimes, self._rubric = assignment, runtimes, assignment.rubric
        self._names: Sequence[str] = [*filter(None, [preferred]), *self._rubric.runtimes]
        self._suffixes = list(dict.fromkeys(s for name in self._names for s in runtime_class(name).suffixes))
        self._run = {name: q for name, q in self._rubric.questions.items() if q.capture or not q.manual}
        self._wanted: dict[str, list[str]] = {}
        for question in self._run.values():
            self._wanted.setdefault(question.module, []).append(question.function)
        self._shared = digest(
            code_version(),
            self._rubric.load,
            digest_files(assignment.provided),
            digest_files(assignment.starters),
        )
        self._questions = {name: self._question_key(name, question) for name, question in self._run.items()}
        self._versions: dict[str, str] = {}

    def plan(self, submission: Submission) -> Plan:
        rules = self._rubric.submission
        located = locate(
            submission,
            self._wanted,
            self._suffixes,
            rules,
            self._assignment.provided,
            bool(self._rubric.file),
        )
        located.review[:0] = submission.review
        files = digest_files(located.files)
        # Once for each file and not for each question, since a notebook must be read to tell.
        runtimes = {
            entry: runtime_for(entry, located.files[entry], self._names) for entry in located.entries.values()
        }
        entries: dict[str, tuple[str, str]] = {}
        keys: dict[str, str] = {}
        for name, question in self._run.items():
            entry = located.entries.get(question.module) or located.entries.get(question.function)
            if entry and (runtime := runtimes[entry]):
                entries[name] = (runtime, entry)
            elif entry:
                located.absent[question.module] = (
                    f"{entry} is in a language that this assignment does not take."
                )
            found = (
                [self._version(entries[name][0]), entry or ""] if name in entries else [repr(located.absent)]
            )
            keys[name] = digest(
                self._shared, files, self._questions[name], *found, *(keys.get(u, "") for u in question.uses)
            )
        switches = [bool(rules.body), bool(rules.toolboxes), rules.whole_file and rules.whole_file.variables]
        versions = sorted({self._version(runtime) for runtime, _ in entries.values()})
        keys[WHOLE] = digest(
            self._shared,
            files,
            *versions,
            repr([located.breaches, located.review, switches, self._rubric.limits]),
        )
        return Plan(located, entries, keys)

    def _version(self, name: str) -> str:
        if name not in self._versions:
            runtime = self._runtimes[name]
            # The listings change when a package is installed or upgraded.
            folders = filter(os.path.isdir, runtime.installation.readable)
            listings = [
                entry for folder in folders for entry in sorted(os.listdir(folder)) if entry != "__pycache__"
            ]
            self._versions[name] = digest(
                runtime.installation.version, str(runtime.sandbox.enforced), *runtime.packages, *listings
            )
        return self._versions[name]

    def _question_key(self, name: str, question: Question) -> str:
        """Points, shares, credits and variants' notes are left out: they change marks, not findings."""
        unpriced = dataclasses.replace(
            question,
            points=0,
            about="",
            hidden=False,
            public=False,
            returns={key: dataclasses.replace(output, share=1) for key, output in question.returns.items()},
            variants=[Variant(variant.solution, variant.fair) for variant in question.variants],
        )
        suite = self._assignment.suites.get(name)
        readable = digest(digest_files(self._assignment.reference), self._assignment.other_files)
        scripts = readable if question.check or question.quality else ""
        helpers = digest_files(self._assignment.reference) if question.uses else ""
        return digest(repr(unpriced), suite.digest if suite else "", scripts, helpers)
