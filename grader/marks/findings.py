"""What a submission did. Findings hold no points, so changing points runs no student code."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

FORMAT = 2
INPUTS_FOLDER = "inputs"
"""Beside the students' pages. It holds the file of each failure that has one."""
_MOST_NOTES = 30

Verdict = Literal[
    "correct",
    "wrong-value",
    "wrong-shape",
    "wrong-dtype",
    "error",
    "timeout",
    "memory",
    "missing",
    "manual",
    "ungraded",
]


@dataclass(frozen=True)
class Place:
    """A line of the student's code. `file` is a key of `Findings.sources`; lines count from 1."""

    file: str
    line: int
    function: str = ""
    text: str = ""


@dataclass(frozen=True)
class Difference:
    """A small window on two arrays of one shape, as rows of printed entries."""

    output: str
    expected: list[list[str]]
    actual: list[list[str]]
    wrong: list[list[bool]]
    first_row: int
    first_column: int
    """The window's corner, numbered as the student's language would."""


@dataclass
class Failure:
    """The evidence for a verdict. Any of its text may come from the student."""

    headline: str
    call: str = ""
    """The failing call, ready to paste."""
    details: list[str] = field(default_factory=list)
    """Expected and actual values, or the error message."""
    trace: list[Place] = field(default_factory=list)
    """The student's own frames, innermost last."""
    hints: list[str] = field(default_factory=list)
    difference: Difference | None = None
    numbers: int = 0
    """How many numbers the call holds."""
    file: str | None = None
    """The name of a script that sets the call's arguments, where they are too large to be written out."""
    file_text: str | None = field(default=None, repr=False, metadata={"exclude": True})
    """Its text, until it has been written. Many students may share it, so it is never stored with a failure."""
    further: "list[Failure]" = field(default_factory=list)
    """The evidence for each other deduction that this call does not show."""

    def with_further(self) -> "list[Failure]":
        return [self, *self.further]


@dataclass(frozen=True)
class Writing:
    """A student's own text. It is never read as markup."""

    text: str
    sort: Literal["prose", "code", "as handed in"]
    """Prose includes comments. The last is the question's whole part, given where nothing was added to it."""


@dataclass(frozen=True)
class Attachment:
    """A picture, a PDF, or a text too long for a page."""

    file: str
    """A digest of its bytes, and the extension that they call for."""
    title: str
    data: bytes | None = field(default=None, repr=False, metadata={"exclude": True})
    """Until it has been written."""

    @property
    def is_picture(self) -> bool:
        return not self.file.endswith((".pdf", ".txt"))


_SUMMARIES = {
    "found": "Found",
    "partly": "No written answer",
    "unanswered": "Unanswered",
    "not found": "Not found",
}


@dataclass
class Exhibit:
    """What a marker is shown of a submission, for one question."""

    state: Literal["found", "partly", "unanswered", "not found"] = "found"
    place: str = ""
    """The document, and the part of it that was taken."""
    writings: list[Writing] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What is absent or left out, and why."""

    @property
    def summary(self) -> str:
        return _SUMMARIES[self.state]

    def note(self, text: str) -> None:
        if text not in self.notes and len(self.notes) < _MOST_NOTES:
            self.notes.append(text)


@dataclass(frozen=True)
class Tally:
    """How one output did: the number of cases on which it fell short in each way."""

    wrong: int = 0
    """Of the ordinary cases. A fault of the results taken together counts as one."""
    wrong_on_edges: int = 0
    other_form: int = 0
    """It had the right values in the wrong shape or type."""

    @property
    def values_right(self) -> bool:
        return not self.wrong and not self.wrong_on_edges

    @property
    def right(self) -> bool:
        return self.values_right and not self.other_form


@dataclass(frozen=True)
class Slip:
    """One or two small changes to the student's own code, after which it passes the whole suite."""

    places: list[Place]
    """One for each change. A student is told these, and nothing else."""
    label: str
    """What was slipped on, in words that are the same for all who slipped alike."""
    diff: str


@dataclass
class Run:
    """One try at one question."""

    verdict: Verdict
    tallies: dict[str, Tally] = field(default_factory=dict)
    """By output."""
    variants: dict[int, dict[str, Tally]] = field(default_factory=dict)
    """The same against each variant that it resembles, by the variant's place in the rubric's list."""
    behaviour: str = ""
    """A digest of the wrong outputs, equal for submissions that are wrong in the same way."""
    failure: Failure | None = None
    review: list[str] = field(default_factory=list)
    printing: list[Place] = field(default_factory=list)
    captured: str = ""
    exhibit: Exhibit | None = None
    helped_by: list[str] = field(default_factory=list)
    """The earlier questions that the reference answered in this run."""
    loaded: bool = True
    """The file was there and could be loaded, whether or not it held the function."""
    banned: bool = False
    way: str = ""
    """For the student: how the file was loaded, if not in the usual way."""
    loaded_usually: bool = True
    """False if another way of loading was needed because the usual one failed."""
    loading: dict[str, Any] | None = None
    """That other way, as a record from which it can be done again."""
    order: int = 0
    """Which of the accepted orders of the arguments."""
    slip: Slip | None = None


@dataclass
class Finding:
    """What one question's code did."""

    runs: list[Run]
    """With other orders of the arguments, or with follow-through. The best one counts."""
    key: str | None = None
    """A digest of all that it depended on. Without one, it is never used again."""
    search: Literal["not made", "made", "cut short"] = "not made"
    """For a slip."""


@dataclass(frozen=True)
class Breach:
    """A submission rule that was broken. The rubric says what it costs."""

    rule: str
    reason: str
    evidence: str = ""
    """Of an edited body: a digest of it."""


@dataclass
class RulesFinding:
    """What concerns the submission as a whole."""

    breaches: list[Breach] = field(default_factory=list)
    whole_file: Run | None = None
    key: str | None = None


@dataclass
class Findings:
    """Everything observed about one submission."""

    questions: dict[str, Finding] = field(default_factory=dict)
    rules: RulesFinding = field(default_factory=RulesFinding)
    review: list[str] = field(default_factory=list)
    sources: dict[str, str] = field(default_factory=dict)
    """The student's own code that was graded, by file name (or notebook cell)."""
    runtimes: dict[str, str] = field(default_factory=dict)
    """The runtime that ran each of `sources`. One submission may use several."""

    @property
    def runtime(self) -> str:
        """That of its first file, if it has any."""
        return next(iter(self.runtimes.values()), "")

    def attachments(self) -> Iterator[Attachment]:
        for finding in self.questions.values():
            for run in finding.runs:
                if run.exhibit:
                    yield from run.exhibit.attachments

    def failures(self) -> Iterator[Failure]:
        for finding in self.questions.values():
            for run in finding.runs:
                if run.failure:
                    yield from run.failure.with_further()
