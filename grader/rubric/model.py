"""The rubric. Plain dataclasses, so that a kit needs no pydantic; docstrings become the JSON Schema."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, ClassVar, Literal, TypeVar

T = TypeVar("T")


def bounded(default: T, **bounds: float) -> T:
    return field(default=default, metadata=bounds)


class Section:
    __pydantic_config__: ClassVar[dict[str, Any]] = {
        "extra": "forbid",
        "use_attribute_docstrings": True,
        "allow_inf_nan": False,
        "coerce_numbers_to_str": True,
    }


@dataclass(frozen=True)
class Tolerance(Section):
    """A number is right if |actual - expected| <= atol + rtol * |expected|."""

    rtol: float = bounded(1e-6, ge=0)
    atol: float = bounded(1e-9, ge=0)


@dataclass(frozen=True)
class Deductions(Section):
    edge: float = bounded(0.25, ge=0, le=1)
    """The share lost by an output that is wrong on edge cases only."""
    form: float = bounded(0.25, ge=0, le=1)
    """The share lost by right values in the wrong shape or dtype."""


@dataclass(frozen=True)
class Limits(Section):
    cpu: float = bounded(5.0, gt=0)
    """CPU seconds for one call, or for loading the file. Also the longest that either may sleep."""
    total_cpu: float = bounded(60.0, gt=0)
    """CPU seconds for all the calls of a question."""
    memory: float = bounded(1024.0, gt=0)
    """Megabytes, beyond what the interpreter itself needs."""
    output: float = bounded(10.0, gt=0)
    """Megabytes that one call may print."""


@dataclass(frozen=True)
class Argument(Section):
    """How to generate an argument. The short form is its `type` alone."""

    type: str | None = None
    """A type such as float[n, d], a size such as n, or a range such as 1..9."""
    shape: list[str] | None = None
    """With `values`: the shape of an array of them."""
    values: list[Any] | None = None
    """The values that it, or each of its entries, may take."""
    fields: "dict[str, Argument] | None" = None
    """A record: a dict, a MATLAB struct or an R list."""
    function: list[str] | None = None
    """Names of provided functions, one of which is passed."""
    data: str | None = None
    """A CSV file of numbers beside the reference, from which rows are drawn."""
    columns: str | None = None
    """With `data`: a column number or a range of them, counted from 1, or a column's name."""
    strategy: str | None = None
    """module.function beside the reference, returning a Hypothesis strategy or a value."""


@dataclass(frozen=True)
class Output(Section):
    """What an output must be. The short form is its `type` alone."""

    type: str = "any"
    fields: "dict[str, Output] | None" = None
    """A record: a dict, a MATLAB struct or an R list."""
    share: float = bounded(1.0, ge=0)
    """Its weight among the question's outputs."""
    up_to: Literal["order", "sign", "relabelling"] | None = None
    """Ignore the order of entries or rows, the sign of each column, or the names of labels."""
    steps: Literal["rows", "columns"] | None = None
    """The output is a trajectory with one step in each row or column."""
    finite: bool = True
    """An input on which the reference gives NaN or an infinity has no right answer, and is not used."""


@dataclass(frozen=True)
class Example(Section):
    """A written case. The reference supplies the answer."""

    args: dict[str, Any] = field(default_factory=dict)
    inputs: str | None = None
    """module.function beside the reference, giving arguments that would be too long to write."""
    returns: Any = None
    """If given, the reference must agree with it to the digits written."""
    edge: bool = False
    """Failing only edge cases costs part of the points, not all."""


@dataclass(frozen=True)
class Variant(Section):
    solution: str
    """A file or folder beside the reference, holding only the definitions that differ."""
    credit: float = bounded(1.0, ge=0, le=1)
    note: str = ""

    @property
    def fair(self) -> bool:
        return self.credit == 1


@dataclass(frozen=True)
class Randomised(Section):
    """The function draws random numbers, and is judged by the distribution of its results."""

    draws: str | None = None
    """The size that counts independent draws, one in each row. Without it, each call is one draw."""
    sizes: dict[str, str] = field(default_factory=dict)
    """Sizes for the inputs on which distributions are compared."""
    samples: int = bounded(2000, ge=100, le=100_000)
    """Draws from the student on each of those inputs."""

    @property
    def first_look(self) -> int:
        """The draws in a small first sample, which settles a clear failure cheaply."""
        return self.samples // 10


@dataclass(frozen=True)
class Quality(Section):
    """The result must come within a margin of the reference's on a measure."""

    measure: str
    """module.function beside the reference, returning a number."""
    margin: float = bounded(0.0, ge=0)
    better: Literal["higher", "lower"] = "higher"
    over: Literal["each", "mean"] = "each"
    """Hold each case to the margin, or the mean over the cases."""
    label: str = "quality"
    """What the feedback calls the measure."""


@dataclass(frozen=True)
class Bound(Section):
    """A bound on the mean result over several inputs, widened so that chance alone does not break it."""

    inputs: str
    """module.function beside the reference, as for the question's `inputs`."""
    spread: float = field(metadata={"ge": 0})
    """The standard deviation of an honest result from one input to the next."""
    count: int = bounded(5, ge=1, le=1000)
    at_least: float | None = None
    at_most: float | None = None
    """The highest mean that an honest solution has in the long run."""
    note: str = ""


@dataclass(frozen=True)
class Question(Section):
    points: float = field(metadata={"ge": 0})
    call: str = ""
    """module.function. By default the question's name, in the rubric's `file` or a file of that name."""
    about: str = ""
    """A sentence for the starter file."""
    sizes: dict[str, str] = field(default_factory=dict)
    """Named sizes: a range such as 2..30 or 2..n, or an expression such as d + 1."""
    where: str | None = None
    """A condition on the sizes, such as n > d + 1."""
    inputs: str | None = None
    """module.function beside the reference, giving a dict of arguments that belong together."""
    args: dict[str, Argument] = field(default_factory=dict)
    returns: dict[str, Output] = field(default_factory=lambda: {"result": Output()})
    """One type, or a name and type for each output."""
    examples: list[Example] = field(default_factory=list)
    cases: int | None = bounded(None, ge=0, le=5000)
    """How many cases to generate, if not the rubric's number."""
    boundaries: bool = False
    """The answer is defined where two inputs are exactly equal or cancel, so such cases are kept."""
    tolerance: Tolerance | None = None
    limits: Limits | None = None
    random: Randomised | None = None
    check: str | None = None
    """module.function beside the reference, which decides whether a result is right."""
    quality: Quality | None = None
    bounds: list[Bound] = field(default_factory=list)
    public: bool = False
    """The check and measure functions give nothing away, so a kit may carry them."""
    variants: list[Variant] = field(default_factory=list)
    orders: list[list[str]] = field(default_factory=list)
    """Other orders of the arguments that are accepted."""
    uses: list[str] = field(default_factory=list)
    """Earlier questions that it may call. A mistake in one of them is not charged again here."""
    unchanged: list[str] = field(default_factory=list)
    """Arguments that the function must not change."""
    ban: list[str] = field(default_factory=list)
    """Modules and functions that it may not use."""
    manual: bool = False
    """A person marks it."""
    capture: bool = False
    """With `manual`: call the function and show the marker what it prints."""
    hidden: bool = False
    """Leave it out of kits."""

    @property
    def module(self) -> str:
        return self.call.partition(".")[0]

    @property
    def function(self) -> str:
        return self.call.partition(".")[2]


@dataclass(frozen=True)
class Rule(Section):
    penalty: float = bounded(0.0, ge=0)
    """Points taken off. A rule with no penalty flags the submission for review instead."""


@dataclass(frozen=True)
class FileName(Rule):
    pattern: str = ".+"
    """A regular expression for the file's name without its extension."""
    example: str = ""


@dataclass(frozen=True)
class Printing(Rule):
    allow: list[str] = field(default_factory=list)
    """Regular expressions for lines of code that may print."""
    allow_in_body: list[str] = field(default_factory=list)
    """The same, for lines outside any function only."""


@dataclass(frozen=True)
class WholeFile(Rule):
    variables: dict[str, Any] = field(default_factory=dict)
    """Variables that are set before the file runs."""


@dataclass(frozen=True)
class SubmissionRules(Section):
    flat: Rule | None = None
    """No folder in the zip."""
    misnamed: Rule | None = None
    """Each file has the name asked for."""
    zip_name: Rule | None = None
    """The zip is named after the student's account, where the LMS tells us that."""
    file_name: FileName | None = None
    """The one file is named by a pattern."""
    other_files: Rule | None = None
    """Nothing else is handed in."""
    printing: Printing | None = None
    """Nothing is printed. The penalty is for each statement that prints."""
    whole_file: WholeFile | None = None
    """The file runs from top to bottom without an error."""
    body: Rule | None = None
    """The starter's code outside its functions is not edited."""
    toolboxes: Rule | None = None
    """No function of a MATLAB toolbox is used."""
    must_load: Literal["question", "assignment"] = "question"
    """What earns 0 when a file is missing or cannot be loaded."""


@dataclass(frozen=True)
class Late(Section):
    deadline: datetime
    timezone: str | None = None
    """A name such as Europe/London: the zone of the deadline and of times that the LMS gives without one."""
    grace_minutes: float = bounded(0.0, ge=0)
    per_day: float = bounded(0.0, ge=0)
    """Points taken off for each day or part of a day."""
    cap: float | None = bounded(None, ge=0)
    """The most that lateness can cost."""


@dataclass(frozen=True)
class Rubric(Section):
    reference: str
    """The folder of the reference solution, relative to this file."""
    questions: dict[str, Question] = field(metadata={"min_length": 1})
    title: str = ""
    seed: int | None = None
    """Decides the cases. Keep it from students. By default it follows from the text of the reference."""
    runtimes: list[str] = field(default_factory=lambda: ["python3"], metadata={"min_length": 1})
    """With several, the file's extension chooses."""
    interpreters: dict[str, str] = field(default_factory=dict)
    """The course's own interpreter for a runtime."""
    packages: dict[str, list[str]] = field(default_factory=dict)
    """For each runtime, the packages that students are promised."""
    file: str | None = None
    """The name, without extension, of the one file that holds every function."""
    load: Literal["whole", "definitions"] = "whole"
    """With `definitions`, a script's analysis is not run: only imports, functions and their constants."""
    provide: list[str] = field(default_factory=list)
    """Files beside the reference that are handed out. Ours replace the student's copies."""
    starters: list[str] = field(default_factory=list)
    """Templates beside the reference that are handed out."""
    cases: int = bounded(100, ge=0, le=5000)
    """How many cases to generate for each question."""
    tolerance: Tolerance = Tolerance()
    deductions: Deductions = Deductions()
    limits: Limits = Limits()
    ban: list[str] = field(default_factory=list)
    """Modules and functions that no question may use. A question that uses one earns 0."""
    submission: SubmissionRules = SubmissionRules()
    late: Late | None = None
