"""The content of `results.json`."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from grader.marks.findings import Exhibit, Failure, Slip, Verdict

FORMAT = 1


@dataclass(frozen=True)
class SlipLines:
    """Where one or two changes make a wrong answer right. If they lie in two files or cells, it is the first."""

    file: str
    lines: list[int]


@dataclass
class QuestionMark:
    id: str
    score: float | None
    max_score: float
    verdict: Verdict
    feedback: str = ""
    """The failure and the notes as plain text."""
    failure: Failure | None = None
    notes: list[str] = field(default_factory=list)
    """For the student: a variant's note, follow-through, the marker's comment."""
    behaviour: str = ""
    captured: str = ""
    """What a manual question printed."""
    exhibit: Exhibit | None = None
    shown_at: str = ""
    """For a marker: the page that shows those two, from the results folder."""
    withheld: Failure | None = None
    """For staff only: a hidden question's whole failure. `failure` and `feedback` hold what the student may see."""
    slip: SlipLines | None = None
    mend: Slip | None = None
    """For staff only: the changes themselves."""


@dataclass
class Penalty:
    rule: str
    points: float
    reason: str


@dataclass
class StudentResult:
    id: str
    name: str = ""
    score: float | None = None
    points_so_far: float = 0
    max_score: float = 0
    needs_review: bool = False
    review: list[str] = field(default_factory=list)
    """For the instructor only: why a person should look."""
    questions: list[QuestionMark] = field(default_factory=list)
    penalties: list[Penalty] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """For the student: remarks on the submission as a whole."""
    attempt: str = ""
    """A digest of the files that were graded."""
    runtime: str = ""
    lms: dict[str, str] = field(default_factory=dict)
    """What the LMS needs in order to take marks and feedback back."""
    page: str = ""
    """The file name of this student's page in `students/`."""

    def add_up(self) -> None:
        """Set the totals from the questions and penalties."""
        earned = total(q.score or 0 for q in self.questions) - total(p.points for p in self.penalties)
        self.points_so_far = max(0, tidy(earned))
        self.score = None if any(q.score is None for q in self.questions) else self.points_so_far
        self.max_score = total(q.max_score for q in self.questions)
        self.needs_review = bool(self.review)


@dataclass(frozen=True)
class Passage:
    """Matching stretches of two students' code: the first student's, then the second's."""

    files: tuple[str, str]
    first_lines: tuple[int, int]
    last_lines: tuple[int, int]


@dataclass
class SimilarPair:
    students: tuple[str, str]
    score: float
    passages: list[Passage] = field(default_factory=list)
    shared_comments: list[str] = field(default_factory=list)
    shared_mistakes: list[str] = field(default_factory=list)
    """Questions on which both give the same rare wrong outputs."""


@dataclass
class Results:
    format: int
    assignment: str
    title: str = ""
    students: list[StudentResult] = field(default_factory=list)
    similar: list[SimilarPair] = field(default_factory=list)
    too_short_to_compare: list[str] = field(default_factory=list)
    partly_compared: list[str] = field(default_factory=list)
    """Students whose code is so long that only its start was compared."""
    compared: str = ""
    """A digest of what `similar` was worked out from."""
    unplaced: list[str] = field(default_factory=list)
    """Files of the download that belong to no student, each with the reason."""
    warnings: list[str] = field(default_factory=list)
    marks_file: str = ""
    """Where the instructor's own entries were read from, relative to the output folder."""
    marks_digest: str = ""
    runtimes: dict[str, str] = field(default_factory=dict)
    """The versions used."""


def tidy(points: float) -> float:
    """Points without floating-point dust."""
    return round(points, 4) + 0.0


def total(points: Iterable[float]) -> float:
    return tidy(sum(points))
