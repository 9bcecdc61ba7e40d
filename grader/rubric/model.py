"""The rubric. Plain dataclasses, so that a kit needs no pydantic; docstrings become the JSON Schema.

`load` resolves it once: each question then has its own call, cases, tolerance, limits and bans.
"""

import functools
import re
from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar, Literal

from grader.rubric.keys import Affects, key
from grader.values.array import Array
from grader.values.comparison import UpTo
from grader.values.declarations import parse
from grader.values.kind import Kind
from grader.values.numeric import NumberType
from grader.values.other import Anything
from grader.values.record import Record
from grader.values.scalar import Scalar
from grader.values.table import Table
from grader.values.text import String

MARKS = Affects.MARKS
FINDINGS = Affects.FINDINGS
ANY_RUNTIME = "any"
"""Stands for the runtime of `run` lines that are the same in all."""
PLACEHOLDER = re.compile(r"\{(\w+)\}")
"""An argument in a program's command."""
STREAMS = ("stdout", "stderr", "status")
SHOWN_FILES = {"pdf": (".pdf",), "images": (".png", ".jpg", ".jpeg", ".gif", ".webp")}
"""What `show` takes from a submission's files, by the ends of their names."""
_DOCUMENTS = (".ipynb", ".rmd", ".qmd", ".md", ".txt")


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

    rtol: float | None = key(None, ge=0, public=True)
    """By default 1e-6, or 1e-4 for work in single precision."""
    atol: float | None = key(None, ge=0, public=True)
    """By default 1e-9, but it follows the scale of very small or very large answers."""


@dataclass(frozen=True)
class Deductions(Section):
    edge: float = key(0.25, ge=0, le=1, public=True)
    """The share lost by an output that is wrong on edge cases only."""
    form: float = key(0.25, ge=0, le=1, public=True)
    """The share lost by right values in the wrong shape or dtype."""
    slip: float | None = key(None, ge=0, le=1)
    """The share lost by an answer that one or two small edits make right. Without it, a slip changes no mark."""


@dataclass(frozen=True)
class Limits(Section):
    cpu: float = key(5.0, gt=0, public=True)
    """CPU seconds for one call, or for loading the file. Also the longest that either may sleep."""
    total_cpu: float = key(60.0, gt=0, public=True)
    """CPU seconds for all the calls of a question."""
    memory: float = key(1024.0, gt=0, public=True)
    """Megabytes, beyond what the interpreter itself needs."""
    output: float = key(10.0, gt=0, public=True)
    """Megabytes that one call may print."""


@dataclass(frozen=True)
class Argument(Section):
    """How to generate an argument. The short form is its `type` alone."""

    type: str | None = key(None, public=True)
    """A type such as float[n, d], a size such as n, or a range such as 1..9."""
    shape: list[str] | None = None
    """With `values`: the shape of an array of them."""
    values: list[Any] | None = None
    """The values that it, or each of its entries, may take."""
    fields: "dict[str, Argument] | None" = key(None, public=True)
    """A record: a dict, a MATLAB struct or an R list."""
    function: list[str] | None = None
    """Names of provided functions, one of which is passed."""
    data: str | None = None
    """A CSV file of numbers beside the reference, from which rows are drawn."""
    columns: str | None = None
    """With `data`: a column number or a range of them, counted from 1, or a column's name."""
    strategy: str | None = None
    """module.function beside the reference, returning a Hypothesis strategy or a value."""

    table: "dict[str, Argument] | None" = key(None, public=True)
    """A DataFrame or an R data frame: for each column, the type or the `values` of its entries."""
    rows: str | None = None
    """With `table`, or with `data` and `file`: a size or a range."""
    missing: float = key(0.0, ge=0, le=0.9)
    """In a column: the share of its entries that are missing."""
    distinct: bool = False
    """In a column: no entry is repeated."""
    file: str | None = key(None, public=True)
    """The value is written to this file before the work is loaded, and the argument is its path."""

    @functools.cached_property
    def kind(self) -> Kind:
        if self.table is not None:
            return Table()
        if self.file and self.data:
            return String()  # the rows stay as they were written
        if self.fields is not None:
            return Record({name: field.kind for name, field in self.fields.items()})
        if self.type is not None:
            return parse(self.type)
        if self.shape is None:
            return Anything()
        # Labels are doubles, as they are when read from a file; `type` can say otherwise.
        is_logical = self.values and all(isinstance(value, bool) for value in self.values)
        entry = NumberType.BOOL if is_logical else NumberType.FLOAT
        return Array(entry, tuple(self.shape)) if self.shape else Scalar(entry)


@dataclass(frozen=True)
class Output(Section):
    """What an output must be. The short form is its `type` alone."""

    type: str = key("any", public=True)
    fields: "dict[str, Output] | None" = key(None, public=True)
    """A record: a dict, a MATLAB struct or an R list."""
    share: float = key(1.0, ge=0, through=bool, public=True)
    """Its weight among the question's outputs. With 0 it is not judged."""
    up_to: UpTo | None = key(None, public=True)
    """Ignore the order of entries or rows, the sign of each column, or the names of labels."""
    ordered: bool = key(False, public=True)
    """The labelled rows of a table or a series must come in the reference's order."""
    steps: Literal["rows", "columns"] | None = key(None, affects=FINDINGS, public=True)
    """The output is a trajectory with one step in each row or column."""
    finite: bool = key(True, public=True)
    """An input on which the reference gives NaN or an infinity has no right answer, and is not used."""
    from_: str | None = key(None, public=True)
    """Of a `program`: stdout (the default), stderr, status, or a file that it writes."""

    @functools.cached_property
    def kind(self) -> Kind:
        if self.fields is not None:
            return Record({name: field.kind for name, field in self.fields.items()})
        return parse(self.type)


@dataclass(frozen=True)
class Example(Section):
    """A written case. The reference supplies the answer."""

    args: dict[str, Any] = key(factory=dict)
    inputs: str | None = None
    """module.function beside the reference, giving arguments that would be too long to write."""
    returns: Any = None
    """If given, the reference must agree with it to the digits written."""
    edge: bool = False
    """Failing only edge cases costs part of the points, not all."""


def _is_full(credit: float) -> bool:
    return credit == 1


@dataclass(frozen=True)
class Variant(Section):
    solution: str
    """A file or folder beside the reference, holding only the definitions that differ."""
    credit: float = key(1.0, ge=0, le=1, through=_is_full, public=True)
    note: str = key("", affects=MARKS, public=True)

    @property
    def fair(self) -> bool:
        return _is_full(self.credit)


@dataclass(frozen=True)
class Randomised(Section):
    """The function draws random numbers, and is judged by the distribution of its results."""

    draws: str | None = key(None, public=True)
    """The size that counts independent draws, one in each row. Without it, each call is one draw."""
    sizes: dict[str, str] = key(factory=dict)
    """Sizes for the inputs on which distributions are compared."""
    samples: int = key(2000, ge=100, le=100_000, public=True)
    """Draws from the student on each of those inputs."""


@dataclass(frozen=True)
class Quality(Section):
    """The result must come within a margin of the reference's on a measure."""

    measure: str = key(public=True)
    """module.function beside the reference, returning a number."""
    margin: float = key(0.0, ge=0, affects=FINDINGS, public=True)
    better: Literal["higher", "lower"] = key("higher", affects=FINDINGS, public=True)
    over: Literal["each", "mean"] = key("each", affects=FINDINGS, public=True)
    """Hold each case to the margin, or the mean over the cases."""
    label: str = key("quality", affects=FINDINGS, public=True)
    """What the feedback calls the measure."""


@dataclass(frozen=True)
class Bound(Section):
    """A bound on the mean result over several inputs, widened so that chance alone does not break it."""

    inputs: str
    """module.function beside the reference, as for the question's `inputs`."""
    spread: float = key(ge=0, affects=FINDINGS, public=True)
    """The standard deviation of an honest result from one input to the next."""
    count: int = key(5, ge=1, le=1000, public=True)
    at_least: float | None = key(None, affects=FINDINGS, public=True)
    at_most: float | None = key(None, affects=FINDINGS, public=True)
    """The highest mean that an honest solution has in the long run."""
    note: str = key("", affects=FINDINGS, public=True)


def _if_public(question: "Question") -> bool:
    return question.public


@dataclass(frozen=True)
class Question(Section):
    points: float = key(ge=0, affects=MARKS, public=True)
    call: str = key("", public=True)
    """[package.]module.function. By default the question's name, in the rubric's `file` or a file of that name."""
    file: str | None = key(None, public=True)
    """With `run`, the file that holds the names which it uses; with `show`, the file to look in first."""
    run: dict[str, str] = key(factory=dict, public=True)
    """Lines to run among the student's names, with the arguments bound; or such lines for each runtime."""
    program: str | None = key(None, public=True)
    """A command, such as `count.py {k}`, in which each {argument} is filled in."""
    stdin: str | None = key(None, public=True)
    """With `program`: the argument that is its standard input."""
    about: str = key("", affects=MARKS)
    """A sentence for the starter file."""
    sizes: dict[str, str] = key(factory=dict)
    """Named sizes: a range such as 2..30 or 2..n, or an expression such as d + 1."""
    where: str | None = None
    """A condition on the sizes, such as n > d + 1."""
    inputs: str | None = None
    """module.function beside the reference, giving a dict of arguments that belong together."""
    args: dict[str, Argument] = key(factory=dict, public=True)
    arrays: Literal["numpy", "torch"] = key("numpy", public=True)
    """With `torch`, Python code gets each array as a tensor, and floats are in single precision."""
    returns: dict[str, Output] = key(factory=lambda: {"result": Output()}, public=True)
    """One type, or a name and type for each output."""
    raises: list[str] = key(factory=list, public=True)
    """Where the reference raises one of these errors, so must the student."""
    groups: dict[str, dict[str, Any]] = key(factory=dict)
    """Named groups of cases. Each has a `share` of the points, and the keys in which it differs."""
    examples: list[Example] = key(factory=list)
    cases: int = key(100, ge=0, le=5000)
    """How many cases to generate, if not the rubric's number."""
    boundaries: bool = False
    """The answer is defined where two inputs are exactly equal or cancel, so such cases are kept."""
    tolerance: Tolerance = key(Tolerance(), affects=FINDINGS, public=True)
    limits: Limits = key(Limits(), affects=FINDINGS, public=True)
    random: Randomised | None = key(None, public=True)
    check: str | None = key(None, public=_if_public)
    """module.function beside the reference, which decides whether a result is right."""
    quality: Quality | None = key(None, public=_if_public)
    bounds: list[Bound] = key(factory=list, public=True)
    public: bool = key(False, affects=MARKS, public=True)
    """The check and measure functions give nothing away, so a kit may carry them."""
    variants: list[Variant] = key(factory=list, public=True)
    orders: list[list[str]] = key(factory=list, affects=FINDINGS, public=True)
    """Other orders of the arguments that are accepted."""
    uses: list[str] = key(factory=list, affects=FINDINGS, public=True)
    """Earlier questions that it may call. A mistake in one of them is not charged again here."""
    unchanged: list[str] = key(factory=list, affects=FINDINGS, public=True)
    """Arguments that the function must not change."""
    ban: list[str] = key(factory=list, affects=FINDINGS, public=True)
    """Modules, functions, kinds of loop, `comprehension` and `recursion`, which it may not use."""
    manual: bool = key(False, public=True)
    """A person marks it."""
    capture: bool = key(False, public=True)
    """With `manual`: call the function and show the marker what it prints."""
    show: list[Literal["answer", "figures", "pdf", "images"]] = key(
        factory=list, affects=FINDINGS, public=True
    )
    """With `manual`: what the marker is shown of the submission."""
    after: str = key("", affects=FINDINGS, public=True)
    """Where its answer and figures start: a heading, a prompt's words or a cell's label. By default, its name."""
    hidden: bool = key(False, affects=MARKS, public=True)
    """Leave it out of kits, and keep its inputs and answers out of students' feedback."""
    reveal: bool = key(False, affects=MARKS)
    """With `hidden`: the feedback shows the failing case after all."""

    @property
    def module(self) -> str:
        """The path of its file, without an extension."""
        return self.call.rpartition(".")[0].replace(".", "/")

    @property
    def function(self) -> str:
        return self.call.rpartition(".")[2]

    @property
    def file_arguments(self) -> dict[str, str]:
        """The file of each argument that is written to one."""
        return {name: argument.file for name, argument in self.args.items() if argument.file}

    def lines_for(self, runtime: str) -> str | None:
        """The lines of Python 3 serve for 2.7 too."""
        sibling = "python3" if runtime.startswith("python") else runtime
        return self.run.get(runtime) or self.run.get(sibling) or self.run.get(ANY_RUNTIME)

    @property
    def has_tensors(self) -> bool:
        return self.arrays == "torch"

    @property
    def calls_function(self) -> bool:
        return not self.run and not self.program

    @property
    def runs_code(self) -> bool:
        return self.capture or not self.manual

    @property
    def shows_document(self) -> bool:
        """Under `capture`, the figures are those that the function draws."""
        return "answer" in self.show or ("figures" in self.show and not self.capture)


@dataclass(frozen=True)
class Rule(Section):
    penalty: float = key(0.0, ge=0, affects=MARKS, public=True)
    """Points taken off. A rule with no penalty flags the submission for review instead."""


@dataclass(frozen=True)
class FileName(Rule):
    pattern: str = key(".+", public=True)
    """A regular expression for the file's name without its extension."""
    example: str = key("", public=True)


@dataclass(frozen=True)
class Printing(Rule):
    allow: list[str] = key(factory=list, affects=MARKS, public=True)
    """Regular expressions for lines of code that may print."""
    allow_in_body: list[str] = key(factory=list, affects=MARKS, public=True)
    """The same, for lines outside any function only."""


@dataclass(frozen=True)
class WholeFile(Rule):
    variables: dict[str, Any] = key(factory=dict, public=True)
    """Variables that are set before the file runs."""


@dataclass(frozen=True)
class SubmissionRules(Section):
    flat: Rule | None = key(None, public=True)
    """No folder in the zip."""
    misnamed: Rule | None = key(None, public=True)
    """Each file has the name asked for."""
    zip_name: Rule | None = key(None, public=True)
    """The zip is named after the student's account, where the LMS tells us that."""
    file_name: FileName | None = key(None, public=True)
    """The one file is named by a pattern."""
    other_files: Rule | None = key(None, public=True)
    """Nothing else is handed in."""
    printing: Printing | None = key(None, affects=MARKS, public=True)
    """Nothing is printed. The penalty is for each statement that prints."""
    whole_file: WholeFile | None = key(None, public=True)
    """The file runs from top to bottom without an error."""
    body: Rule | None = key(None, public=True)
    """The starter's code outside its functions is not edited."""
    toolboxes: Rule | None = key(None, public=True)
    """No function of a MATLAB toolbox is used."""
    must_load: Literal["question", "assignment"] = key("question", affects=MARKS, public=True)
    """What earns 0 when a file is missing or cannot be loaded."""


@dataclass(frozen=True)
class Late(Section):
    deadline: datetime
    timezone: str | None = None
    """A name such as Europe/London: the zone of the deadline and of times that the LMS gives without one."""
    grace_minutes: float = key(0.0, ge=0)
    per_day: float = key(0.0, ge=0)
    """Points taken off for each day or part of a day."""
    cap: float | None = key(None, ge=0)
    """The most that lateness can cost."""


@dataclass(frozen=True)
class Rubric(Section):
    # Some keys here are said to affect only marks because they reach the cases and findings in another way:
    # a path through the content of its files, a default through each question that inherits it, and `limits`
    # and `submission` through the key of the submission's rules.

    reference: str = key(affects=MARKS)
    """The folder of the reference solution, relative to this file."""
    questions: dict[str, Question] = key(min_length=1, affects=MARKS, public=True)
    title: str = key("", affects=MARKS, public=True)
    seed: int | None = None
    """Decides the cases. Keep it from students. By default it follows from the text of the reference."""
    runtimes: list[str] = key(factory=lambda: ["python3"], min_length=1, affects=FINDINGS, public=True)
    """With several, the file's extension chooses."""
    interpreters: dict[str, str] = key(factory=dict, affects=MARKS)
    """The course's own interpreter for a runtime."""
    packages: dict[str, list[str]] = key(factory=dict, affects=FINDINGS, public=True)
    """For each runtime, the packages that students are promised."""
    file: str | None = key(None, public=True)
    """The name, without extension, of the one file that holds every function; in a package, package.module."""
    load: Literal["whole", "definitions"] = key("whole", public=True)
    """With `definitions`, a script's analysis is not run: only imports, functions and their constants."""
    provide: list[str] = key(factory=list)
    """Files, folders and patterns beside the reference that are handed out. Ours replace the student's copies."""
    starters: list[str] = key(factory=list, affects=FINDINGS)
    """Templates beside the reference that are handed out."""
    cases: int = key(100, ge=0, le=5000, affects=MARKS)
    """How many cases to generate for each question."""
    arrays: Literal["numpy", "torch"] = key("numpy", affects=MARKS)
    """With `torch`, Python code gets each array as a tensor, and floats are in single precision."""
    tolerance: Tolerance = key(Tolerance(), affects=MARKS)
    deductions: Deductions = key(Deductions(), affects=MARKS, public=True)
    limits: Limits = key(Limits(), affects=MARKS, public=True)
    ban: list[str] = key(factory=list, affects=MARKS)
    """Modules, functions and kinds of loop that no question may use. A question that uses one earns 0."""
    submission: SubmissionRules = key(SubmissionRules(), affects=MARKS, public=True)
    late: Late | None = key(None, affects=MARKS)

    @property
    def automatic(self) -> dict[str, Question]:
        return {name: question for name, question in self.questions.items() if not question.manual}

    def shows_file(self, path: str) -> bool:
        """Whether it may be what some question asks to have handed in for a person to see."""
        for question in self.questions.values():
            suffixes = [suffix for sort in question.show for suffix in SHOWN_FILES.get(sort, ())]
            if question.shows_document:
                suffixes += _DOCUMENTS
            if path.lower().endswith(tuple(suffixes)):
                return True
        return False

    def with_groups(self, names: list[str]) -> list[str]:
        """A question that has groups stands for each of them."""
        spelled = []
        for name in names:
            groups = [each for each in self.questions if each.rpartition(".")[0] == name]
            spelled += [name] if name in self.questions or not groups else groups
        return spelled

    def all_uses(self, name: str) -> list[str]:
        """The questions that one may use, directly or through others, in the rubric's order."""
        reached = set(self.questions[name].uses)
        for other in reversed(self.questions):  # a question uses only earlier ones, so one pass is enough
            if other in reached:
                reached.update(self.questions[other].uses)
        return [other for other in self.questions if other in reached]
