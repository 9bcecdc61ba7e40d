"""What a submission did. Findings hold no points, so changing points runs no student code."""

from dataclasses import dataclass, field
from typing import Literal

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


@dataclass
class Finding:
    """One run of one question."""

    verdict: Verdict
    outputs: dict[str, str] = field(default_factory=dict)
    """For each output, a letter per case: see `grader.marks.status`."""
    variants: dict[str, dict[str, str]] = field(default_factory=dict)
    """The same, against each variant that it resembles."""
    behaviour: str = ""
    """A digest of the wrong outputs, equal for submissions that are wrong in the same way."""
    failure: Failure | None = None
    review: list[str] = field(default_factory=list)
    printing: list[Place] = field(default_factory=list)
    captured: str = ""
    helped_by: list[str] = field(default_factory=list)
    """The earlier questions that the reference answered in this run."""
    loaded: bool = True


@dataclass(frozen=True)
class Breach:
    """A submission rule that was broken. The rubric says what it costs."""

    rule: str
    reason: str
    evidence: str = ""
    """Of an edited body: a digest of it."""


@dataclass
class Findings:
    """Everything observed about one submission."""

    runtime: str = ""
    questions: dict[str, list[Finding]] = field(default_factory=dict)
    """Each question's runs (other argument orders, follow-through); the best one counts."""
    whole_file: Finding | None = None
    breaches: list[Breach] = field(default_factory=list)
    review: list[str] = field(default_factory=list)
    sources: dict[str, str] = field(default_factory=dict)
    """The student's own code that was graded, by file name (or notebook cell)."""
    runtimes: dict[str, str] = field(default_factory=dict)
    """The runtime that ran each of `sources`. One submission may use several."""
    keys: dict[str, str] = field(default_factory=dict)
    """For each question, a digest of all that its runs depended on."""
