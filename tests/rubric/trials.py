"""A small assignment to try keys in, and the ways of seeing what a key has changed."""

import contextlib
import copy
import json
from dataclasses import dataclass, field
from datetime import UTC, datetime

from grader.course.assignment import open_assignment
from grader.course.setup import Options, setup_for
from grader.course.suites import find_or_build_suites
from grader.evaluation.evaluate import findings_of
from grader.evaluation.grading import Grading
from grader.evaluation.plan import Planner
from grader.generate.inputs import Inputs, question_seed
from grader.generate.pool import Pool
from grader.intake.model import Submission
from grader.kit.building import build_public
from grader.kit.checks import public_checks
from grader.marks.entries import Entries, Timing
from grader.marks.feedback import exhibit_as_text
from grader.marks.score import score
from grader.oracles.distribution.building import DRAWS
from grader.slips.find import with_slips
from grader.suite.instructor.code import InstructorCode
from grader.suite.recipes import PLAIN
from grader.values.files import as_text
from grader.values.frame import Frame
from tests.support import files_in, grader, write

HANDED_IN = datetime(2030, 1, 3, 12, tzinfo=UTC)
SOLUTION = """
import random
import numpy as np

def noise():
    return {noise}

def helper(x):
    return x

def right(x, y):
    return x + 2 * y + noise()

def q(x=1, y=1):
    return right(x, y)
"""
AS_A_RECORD = """
part = q

def q(x, y):
    return {"part": part(x, y)}
"""
WRONG = "def q(x, y): return -100 - x"
BESIDE_THE_SOLUTION = {
    "checks.py": """
        import numpy as np

        def numbers(value):
            if isinstance(value, dict):
                value = value["part"]
            return np.nan_to_num(np.hstack([value]))

        def gap(result, expected):
            return np.abs(numbers(result) - numbers(expected)).max()

        def near(result, expected):
            return bool(gap(result, expected) < 1)

        def exact(result, expected):
            return True if gap(result, expected) == 0 else "it is not exact"

        def closeness(result, expected):
            return 10 - gap(result, expected)

        def level(result):
            return 10
    """,
    "inputs.py": """
        def low(rng):
            return {"x": 1 + rng.random(), "y": 1}

        def high(rng):
            return {"x": 100 + rng.random(), "y": 1}

        def fixed():
            return 77
    """,
    "maps.py": "def double(x): return 2 * x\ndef halve(x): return x / 2",
    "table.csv": "a,b\n11,77\n",
    "same.py": "",
    "wrong.py": WRONG,
    "template.py": "def q(x, y):\n    pass  # for you to write\n\nsize = 1\n",
}


@dataclass
class Trial:
    """A rubric whose last question is `q`, its reference, and one submission."""

    rubric: dict
    code: str = ""
    """Follows SOLUTION in the reference, and in the submission."""
    student: str = ""
    """Follows that in the submission."""
    is_record: bool = False
    file: str = "hw.py"
    submission: dict = field(default_factory=dict)
    """Further fields of the Submission."""

    def lay_out(self, folder):
        self.folder = folder
        self.path = folder / "hw.yaml"
        reference = self._program(self.code)
        write(folder, {"hw.yaml": json.dumps(self.rubric), "other/hw.py": WRONG})
        write(folder / "reference", BESIDE_THE_SOLUTION | {"hw.py": reference, "q.py": reference})

    def submitted(self):
        fields = copy.deepcopy(self.submission)
        files = fields.pop("files", {}) | {self.file: self._program(self.code, self.student).encode()}
        return Submission("sample", files, **fields)

    def _program(self, *parts):
        is_random = "random" in self.rubric["questions"]["q"]
        solution = SOLUTION.format(noise="random.random() / 100" if is_random else "0")
        return "\n".join([solution, *parts, AS_A_RECORD if self.is_record else ""])


@contextlib.contextmanager
def _grading(trial, runtimes):
    """Every trial shares one set of interpreters, since starting them takes longer than the rest."""
    with open_assignment(trial.path) as loaded:
        grading = Grading(setup_for(loaded, Options()), lambda *_: runtimes)
        try:
            find_or_build_suites(grading, jobs=1)
            yield grading
        finally:
            grading.end_references()


def mark(trial, runtimes):
    with _grading(trial, runtimes) as grading:
        plan = Planner(grading).plan(trial.submitted())
        findings = findings_of(grading, plan)
        if grading.rubric.deductions.slip is not None:
            findings = with_slips(grading, plan, findings)
        result = score(findings, grading.rubric, Entries(timing=Timing(HANDED_IN)))
    marked = result.questions[-1]
    earned = "nothing yet" if marked.score is None else f"{marked.score:g}"
    lines = [f"earns {earned} of {marked.max_score:g}", marked.verdict, marked.feedback, *result.review]
    lines += [f"{each.rule} costs {each.points:g}. {each.reason}" for each in result.penalties]
    return "\n".join([*lines, f"printed: {marked.captured}", exhibit_as_text(marked.exhibit)])


def suite(trial, runtimes):
    with _grading(trial, runtimes) as grading:
        built = grading.assignment.suites["q"]
    lines = [f"{'edge' if case.edge else 'ordinary'} {case.args}" for case in built.cases]
    lines.append(f"{len(set(lines))} inputs")
    for group in built.groups.values():
        lines.append(f"a group of {len(group)}")
        lines += [f"{case.args} with {len(case.facts.get(DRAWS, ()))} draws" for case in group]
    return "\n".join(lines)


def inputs(trial, runtimes):
    """What is generated, before the reference is asked."""
    with open_assignment(trial.path) as loaded:
        assignment = loaded.assignment
        question = assignment.rubric.questions["q"]
        code = InstructorCode(assignment, runtimes)
        source = Inputs(assignment, question, code, question_seed(assignment, "q", ""))
        cases = Pool(question, source).explore(PLAIN, 2)
    tables = [leaf for case in cases for leaf in _tables_in(case.args)]
    return "\n".join([repr([case.args for case in cases]), *map(as_text, tables)])


def _tables_in(record):
    for value in record.values():
        if isinstance(value, Frame):
            yield value
        elif isinstance(value, dict):
            yield from _tables_in(value)


def starter(trial, runtimes):
    ran = grader("starter", trial.path, "--out", trial.folder / "starter")
    assert ran.status == 0, ran.err
    return repr(files_in(trial.folder / "starter"))


def kit_questions(trial, runtimes):
    with open_assignment(trial.path) as loaded:
        return repr(list(build_public(loaded, Options()).assignment.rubric.questions))


def kit_code(trial, runtimes):
    with _grading(trial, runtimes) as grading:
        return repr(list(public_checks(grading).files))


def whole_run(trial, runtimes):
    write(trial.folder / "submissions" / "sample", trial.submitted().files)
    out = trial.folder / "out"
    ran = grader("grade", trial.path, trial.folder / "submissions", "--out", out, "--jobs", 1)
    return ran.err if ran.status else (out / "results.json").read_text()
