"""A key is private and affects the cases unless it says otherwise, and no key is accepted and ignored.

The keys are read from the model, so a new one fails here until it has an `Effect`.
"""

import copy
import dataclasses
import re
import typing
from collections.abc import Callable
from dataclasses import dataclass, field

import pytest

from grader.confinement.catalogue import trusting_launcher
from grader.course.assignment import open_assignment
from grader.errors import GraderError
from grader.oracles.catalogue import ORACLES
from grader.oracles.form import FormOnly
from grader.rubric.keys import Affects, fingerprint, key, public_copy
from grader.rubric.model import Rubric
from grader.workers.catalogue import Runtimes, find_interpreter
from tests.rubric.trials import (
    WRONG,
    Trial,
    inputs,
    kit_code,
    kit_questions,
    mark,
    starter,
    suite,
    whole_run,
)


@dataclass(frozen=True)
class Sample:
    silent: int = 0
    bare: int = key(0)
    shown: int = key(0, public=True)
    judged: int = key(0, affects=Affects.FINDINGS)
    priced: int = key(0, affects=Affects.MARKS)
    weight: int = key(1, through=bool)
    parts: dict = key(factory=dict, public=lambda sample: sample.shown > 0)  # noqa: RUF009


@pytest.mark.parametrize(
    ("change", "affected"),
    [
        ({"silent": 1}, [Affects.FINDINGS, Affects.CASES]),
        ({"bare": 1}, [Affects.FINDINGS, Affects.CASES]),
        ({"parts": {"a": [Sample(silent=1)]}}, [Affects.FINDINGS, Affects.CASES]),
        ({"judged": 1}, [Affects.FINDINGS]),
        ({"priced": 1}, []),
        ({"weight": 2}, []),
        ({"weight": 0}, [Affects.FINDINGS, Affects.CASES]),
    ],
)
def test_a_key_affects_the_cases_unless_it_says_otherwise(change, affected):
    before = Sample(parts={"a": [Sample()]})
    after = dataclasses.replace(before, **change)
    levels = [Affects.FINDINGS, Affects.CASES]
    assert [level for level in levels if fingerprint(before, level) != fingerprint(after, level)] == affected


def test_a_new_key_at_its_default_outdates_nothing():
    later = dataclasses.make_dataclass("Later", [("added", int, 0)], bases=(Sample,), frozen=True)
    assert fingerprint(later(silent=1), Affects.CASES) == fingerprint(Sample(silent=1), Affects.CASES)


def test_a_key_is_private_unless_it_says_otherwise():
    filled = Sample(1, 1, 1, 1, 1, 2)
    nested = dataclasses.replace(filled, parts={"a": [filled]})
    assert public_copy(nested) == Sample(shown=1, parts={"a": [Sample(shown=1)]})
    assert public_copy(dataclasses.replace(nested, shown=0)) == Sample()


@dataclass(frozen=True)
class Effect:
    """Setting the key to `value` makes `sign`, a pattern, appear in what `seen_in` gives, or vanish from it."""

    value: object
    seen_in: Callable
    sign: str
    beside: dict | None = None
    """The rest of the key's own section, before and after."""
    question: dict = field(default_factory=dict)
    rubric: dict = field(default_factory=dict)
    trial: dict = field(default_factory=dict)
    elsewhere: dict = field(default_factory=dict)
    """By place: another Effect, or the cause with which the key is refused there."""


def never(value, cause, **more):
    """For a key that no question takes in this position."""
    return Effect(value, mark, "", elsewhere=dict.fromkeys(PLACES, cause), **more)


AUTOMATIC = {"points": 4, "args": {"x": "float in 1..2", "y": "float in 1..2"}, "returns": "float"}
HIGH = {"inputs": "inputs.high", "spread": 0, "count": 2, "at_least": 100, "at_most": 110}
LOW = {"inputs": "inputs.low", "spread": 0, "count": 2, "at_least": 1, "at_most": 10}
RANDOM = {"samples": 100}
QUALITY = {"measure": "checks.closeness"}
PLACES = {
    "reference": AUTOMATIC,
    "distribution": AUTOMATIC | {"random": RANDOM},
    "check": AUTOMATIC | {"check": "checks.near"},
    "variant": AUTOMATIC | {"check": "checks.near", "variants": [{"solution": "same"}]},
    "quality": AUTOMATIC | {"quality": QUALITY},
    "bounds": AUTOMATIC | {"bounds": [HIGH, LOW]},
    "manual": {"points": 4, "manual": True},
    "capture": {"points": 4, "manual": True, "capture": True},
    "shown": {"points": 4, "manual": True, "show": "answer"},
}
"""The sorts of question. Under `variant`, only a variant's answers are compared with the result."""
BY_A_PERSON = "a person marks this question"
UNCOMPARED = "is not compared with the reference's"
ONE_NUMBER = "bounds need a function that returns one number"
NOT_RANDOM = "may draw at random without this key"
ONLY_THE_MEAN = "only the mean over many inputs is judged"
WRITTEN = ("check", "variant", "quality")
FULL = "earns 4 "
X_IS_77 = r"'(x|part)': 77"


def student(text, **more):
    return {"student": text, **more}


def spends_once(statement):
    code = f"""
import time
called = []

def q(x=1, y=1):
    if not called:
        called.append(True)
        {statement}
    print("done")
    return right(x, y)
"""
    return student(code)


def limit(value, statement):
    trial = spends_once(statement)
    captured = Effect(value, mark, r"(?s)printed: .*\[(?!Only)", trial=trial)
    return Effect(value, mark, FULL, trial=trial, elsewhere={"capture": captured})


BUSY = "until = time.process_time() + 0.4\n        while time.process_time() < until: pass"
TOO_LARGE = student("def q(x, y): return 1.5 * right(x, y)")
NOT_IN_SINGLE = {"shape": [1], "values": [2**24 + 1]}
INHERITED = {
    "arrays": Effect("torch", inputs, r"\[16777216\.\]", question={"args": {"x": NOT_IN_SINGLE, "y": "int"}}),
    "cases": Effect(30, suite, r"\n[2-9]\d inputs"),
    "tolerance.rtol": Effect(
        0.9, mark, FULL, trial=TOO_LARGE, elsewhere={"check": UNCOMPARED, "bounds": UNCOMPARED}
    ),
    "tolerance.atol": Effect(
        9, mark, FULL, trial=TOO_LARGE, elsewhere={"check": UNCOMPARED, "bounds": UNCOMPARED}
    ),
    "limits.cpu": limit(0.05, BUSY),
    "limits.total_cpu": limit(0.05, BUSY),
    "limits.memory": limit(20, "called.append(np.ones(10**7)); time.sleep(0.2)"),
    "limits.output": limit(0.01, "print('.' * 50_000)"),
    "ban": Effect(
        ["sorted"], mark, "not allowed", trial=student("def q(x, y): return sorted([right(x, y)])[0]")
    ),
}

OF_AN_ARGUMENT = {
    "type": Effect("77", inputs, X_IS_77, beside={"type": "1"}),
    "shape": Effect([2], inputs, r"array\(\[77., 77.\]\)", beside={"values": [77]}),
    "values": Effect([77], inputs, X_IS_77, beside={"type": "int"}),
    "function": Effect(
        ["double"], inputs, "double", beside={"function": ["halve"]}, rubric={"provide": ["maps.py"]}
    ),
    "data": Effect("table.csv", inputs, r"77\.\]", beside={"type": "float[1, 2] in 0..0"}),
    "columns": Effect("b", inputs, r"\[11\.", beside={"data": "table.csv"}),
    "strategy": Effect("inputs.fixed", inputs, X_IS_77, beside={"type": "int in 1..2"}),
    "rows": Effect("3", inputs, r"a\n77\n77\n77", beside={"table": {"a": {"values": [77]}}, "rows": "1"}),
    "missing": never(0.5, "it is for a column", beside={"type": "float"}),
    "distinct": never(True, "it is for a column", beside={"type": "float"}),
}
ONE_PROCESS = "thousands of draws cannot each have a process"
FROM_A_FILE = "def q(x, y): return right(float(open(x).read()) if isinstance(x, str) else x, y)"
IN_A_FILE = Effect(
    "x.txt",
    mark,
    FULL,
    beside={"type": "float in 1..2"},
    trial=student("def q(x, y): return right(float(open(x).read()), y)", code=FROM_A_FILE),
    elsewhere={"distribution": ONE_PROCESS},
)
TABLE = {"args": {"x": {"table": {"a": "float"}, "rows": "3"}, "y": "float in 1..2"}}


def of_a_column(value, sign, **beside):
    return Effect(value, inputs, sign, beside=beside, question=TABLE)


ONLY_ENTRIES = "a column takes a `type` or `values`"
OF_A_COLUMN = {
    "type": of_a_column("int in 77..77", r"a\n77\n", type="int in 1..1"),
    "values": of_a_column([77], r"a\n77\n", type="int in 1..1"),
    "missing": of_a_column(0.5, '\n""\n', type="float"),
    "distinct": of_a_column(True, r"\n\w+3\n", type="str"),
    "rows": never("3", "it is for a `table`", beside={"type": "float"}, question=TABLE),
    "columns": never("a", "there is no `data`", beside={"type": "float"}, question=TABLE),
    "shape": never([2], ONLY_ENTRIES, question=TABLE),
    "function": never(["double"], ONLY_ENTRIES, question=TABLE),
    "data": never("table.csv", ONLY_ENTRIES, question=TABLE),
    "strategy": never("inputs.fixed", ONLY_ENTRIES, question=TABLE),
    "file": never("x.txt", ONLY_ENTRIES, question=TABLE),
}

COMPLEX = student("def q(x, y): return complex(right(x, y))")
PAIR = "def q(x, y): return np.array([x, right(x, y)])"
REVERSED = student("def q(x, y): return np.array([right(x, y), x])", code=PAIR)
LABELLED = "import pandas\ndef q(x, y): return pandas.Series({'a': x, 'b': right(x, y)})"
ONLY_COMPARED = {"check": UNCOMPARED, "quality": UNCOMPARED, "bounds": ONE_NUMBER}
NO_STEPS = "steps are named only where each must equal the reference's"
OF_AN_OUTPUT = {
    "type": Effect("complex", mark, FULL, beside={"type": "float"}, trial=COMPLEX),
    "up_to": Effect(
        "order", mark, FULL, beside={"type": "float[2]"}, trial=REVERSED, elsewhere=ONLY_COMPARED
    ),
    "ordered": Effect(
        True,
        mark,
        FULL,
        beside={"type": "series"},
        trial=student(LABELLED + ".iloc[::-1]", code=LABELLED),
        elsewhere=ONLY_COMPARED,
    ),
    "steps": Effect(
        "rows",
        mark,
        "first step",
        beside={"type": "float[2]"},
        trial=REVERSED,
        elsewhere=ONLY_COMPARED | {"distribution": NO_STEPS, "variant": NO_STEPS},
    ),
    "finite": Effect(
        False,
        suite,
        X_IS_77,
        beside={"type": "float"},
        question={"args": {"x": {"values": [1, 77]}, "y": "float in 1..2"}, "cases": 8},
        trial={"code": "def q(x, y): return right(x, y) if x < 9 else np.inf"},
    ),
    "share": Effect(
        3,
        mark,
        "earns 3.25 ",
        beside={"type": "float"},
        question={"returns": {"result": "float", "other": "float"}},
        trial=student(
            "def q(x, y): return complex(right(x, y)), x", code="def q(x, y): return right(x, y), x"
        ),
        elsewhere={"bounds": ONE_NUMBER},
    ),
}
OF_A_FIELD = {
    name: dataclasses.replace(
        effect, trial=effect.trial | {"is_record": True}, elsewhere=effect.elsewhere | {"bounds": ONE_NUMBER}
    )
    for name, effect in OF_AN_OUTPUT.items()
}
WHOLE_SHARE = dict.fromkeys(["reference", "distribution", *WRITTEN], "a record earns its share whole")
OF_A_FIELD["share"] = Effect(3, mark, FULL, beside={}, elsewhere=WHOLE_SHARE | {"bounds": ONE_NUMBER})

OF_A_FIELD["from_"] = never("stderr", "only a whole output|" + ONE_NUMBER, beside={"type": "float"})

AS_A_PROGRAM = """
import sys
if __name__ == "__main__":
    answer = right(float(sys.argv[1]), float(sys.argv[2] if sys.argv[2:] else input()))
    print(answer)
    print(answer, file=sys.stderr)
"""
PROGRAM = {"program": "hw.py {x} {y}"}


def of_a_program(value, work, **more):
    effect = Effect(value, mark, FULL, trial=student(work, code=AS_A_PROGRAM), **more)
    # A program's variant is a whole program.
    whole = dataclasses.replace(effect, question=effect.question | {"variants": [{"solution": "q"}]})
    return dataclasses.replace(effect, elsewhere={"distribution": ONE_PROCESS, "variant": whole})


OF_AN_OUTPUT["from_"] = of_a_program("stderr", "print('done')", beside={"type": "float"}, question=PROGRAM)


def of_random(value, seen_in, sign, **more):
    refused = dict.fromkeys([*WRITTEN, "bounds"], NOT_RANDOM)
    return Effect(value, seen_in, sign, beside=RANDOM, elsewhere=refused, **more)


def of_quality(value, sign):
    trial = student("def q(x, y): return right(x, y) + 0.5")
    return Effect(value, mark, sign, beside=QUALITY, trial=trial, elsewhere={"distribution": NOT_RANDOM})


def of_a_bound(value, sign, seen_in=mark, at_least=1):
    bound = {"inputs": "inputs.high", "spread": 0, "count": 2, "at_least": at_least}
    trial = student("def q(x, y): return right(x, y) if x < 9 else -100")
    return Effect(value, seen_in, sign, beside=bound, trial=trial, elsewhere={"distribution": NOT_RANDOM})


def of_a_variant(value, sign, **beside):
    return Effect(value, mark, sign, beside=beside, trial=student(WRONG), elsewhere={"bounds": ONLY_THE_MEAN})


EXAMPLE = {"args": {"x": 77, "y": 1}}
SIZED = {"args": AUTOMATIC["args"] | {"k": "n"}}
TAKES_K = {"code": "def q(x, y, k): return right(x, y)"}
OTHER = {"code": "def other(x=1, y=1): return right(x, y)", "student": "def other(x=1, y=1): return 1 / 0"}
NO_TIES = "no input is left out unless the result is compared"
NOTHING_TO_CARRY = "there is no `check` or `quality` for a kit to carry"
PRINTS = student("def q(): print('a plot')")
ONLY_MANUAL = "only a question with `manual: true` can capture"
TO_A_MARKER = "only a question with `manual: true` is shown"
NOT_SHOWN = dict.fromkeys(["reference", "distribution", *WRITTEN, "bounds"], TO_A_MARKER)
OF_A_QUESTION = {
    **INHERITED,
    **{f"args.{name}": effect for name, effect in OF_AN_ARGUMENT.items()},
    **{f"args.fields.{name}": effect for name, effect in OF_AN_ARGUMENT.items()},
    **{f"args.table.{name}": effect for name, effect in OF_A_COLUMN.items()},
    "args.file": IN_A_FILE,
    "args.fields.file": never("x.txt", "only a whole argument", beside={"type": "float"}),
    **{f"returns.{name}": effect for name, effect in OF_AN_OUTPUT.items()},
    **{f"returns.fields.{name}": effect for name, effect in OF_A_FIELD.items()},
    "points": Effect(7, mark, " of 7"),
    "call": Effect("other", mark, "ZeroDivisionError", trial=OTHER),
    "run": Effect("other(x, y)", mark, "ZeroDivisionError", trial=OTHER),
    "file": Effect(
        "q",
        mark,
        "q.py, line",
        question={"run": "q(x, y)"},
        trial=student("def q(x, y): 1 / 0", file="q.py", submission={"files": {"hw.py": WRONG.encode()}}),
    ),
    "program": of_a_program(PROGRAM["program"], WRONG),
    "stdin": of_a_program("y", "if __name__ == '__main__': input()", question=PROGRAM),
    "raises": Effect(
        ["ValueError"],
        mark,
        "should raise ValueError",
        question={"args": {"x": {"values": [1, 2, 77]}, "y": "float in 1..2"}, "cases": 8},
        trial=student(
            "def q(x, y): return right(x, y)",
            code="def q(x, y):\n    if x > 9: raise ValueError('decline')\n    return right(x, y)",
        ),
        elsewhere=dict.fromkeys(["distribution", "quality", "bounds"], "an error cannot be part"),
    ),
    "groups": Effect({"a": {"share": 3}, "b": {}}, mark, "earns 1 of 1"),
    "about": Effect(
        "Add them up.", starter, "Add them up", elsewhere={"manual": Effect("Say why.", mark, "Say why")}
    ),
    "sizes": Effect({"n": "77"}, suite, "'k': 77", question=SIZED | {"sizes": {"n": "1"}}, trial=TAKES_K),
    "where": Effect("n != 77", suite, "'k': 77", question=SIZED | {"sizes": {"n": "76..77"}}, trial=TAKES_K),
    "inputs": Effect("inputs.high", suite, r"ordinary \{'x': 100\."),
    "examples.args": Effect(EXAMPLE["args"], suite, X_IS_77, beside={"args": {"x": 1, "y": 1}}),
    "examples.inputs": Effect(
        "inputs.high", suite, r"ordinary \{'x': 100\.", beside={"inputs": "inputs.low"}
    ),
    "examples.returns": Effect(-5, suite, "the reference gives 79", beside=EXAMPLE),
    "examples.edge": Effect(True, suite, r"edge \{'x': 77", beside=EXAMPLE),
    "boundaries": Effect(
        True,
        suite,
        r"\{'x': 0.5, 'y': 0.5\}",
        question={"args": {"x": {"values": [0.5, 1.5, 2.5]}, "y": {"values": [0.5]}}},
        trial={"code": "def q(x, y): return right(x, y) + (x == y)"},
        elsewhere=dict.fromkeys([*WRITTEN, "bounds"], NO_TIES),
    ),
    "random.draws": of_random(
        "n",
        mark,
        FULL,
        question={"sizes": {"n": "2..3"}, "args": {"x": "float in 1..2", "y": "n"}, "returns": "float[n]"},
        trial=student(
            "def q(x, y): return np.array([x + random.random() for _ in range(min(y, 9))])",
            code="def q(x, y): return x + np.random.random(y)",
        ),
    ),
    "random.sizes": of_random(
        {"n": "77"}, suite, "'k': 77", question=SIZED | {"sizes": {"n": "1..2"}}, trial=TAKES_K
    ),
    "random.samples": of_random(120, suite, "with 600 draws"),
    "check": Effect(
        "checks.exact", mark, "it is not exact", trial=student(WRONG), elsewhere={"distribution": NOT_RANDOM}
    ),
    "quality.measure": of_quality("checks.level", FULL),
    "quality.margin": of_quality(2, FULL),
    "quality.better": of_quality("lower", FULL),
    "quality.over": of_quality("mean", "on average"),
    "quality.label": of_quality("goodness", "its goodness is"),
    "bounds.inputs": of_a_bound("inputs.low", FULL),
    "bounds.spread": of_a_bound(1000, FULL),
    "bounds.count": of_a_bound(7, "a group of 7", seen_in=suite),
    "bounds.at_least": of_a_bound(-500, FULL),
    "bounds.at_most": of_a_bound(-200, FULL, at_least=-500),
    "bounds.note": of_a_bound("Try large inputs.", "Try large inputs"),
    "public": Effect(
        True,
        kit_code,
        "checks.py",
        elsewhere=dict.fromkeys(["reference", "distribution", "bounds"], NOTHING_TO_CARRY),
    ),
    "variants.solution": of_a_variant("wrong", FULL, solution="same"),
    "variants.credit": of_a_variant(0.5, "earns 2 ", solution="wrong"),
    "variants.note": of_a_variant("A known slip.", "A known slip", solution="wrong"),
    "orders": Effect(
        [["y", "x"]],
        mark,
        FULL,
        question={"args": {"x": "float in 5..6", "y": "float in 1..2"}},
        trial=student("def q(y, x): return right(x, y)"),
    ),
    "uses": Effect(
        ["helper"],
        mark,
        "Graded with a right helper",
        rubric={"questions": {"helper": {"points": 1, "args": {"x": "float"}}}},
        trial=student("def helper(x): return -100\ndef q(x, y): return right(helper(x), y)"),
    ),
    "unchanged": Effect(
        ["y"],
        mark,
        "must not change y",
        question={"args": {"x": "float in 1..2", "y": "float[1] in 1..2"}},
        trial=student(
            "def q(x, y):\n    y += 1\n    return right(x, y[0] - 1)",
            code="def q(x, y): return right(x, y[0])",
        ),
    ),
    "manual": Effect(
        True,
        mark,
        "nothing yet",
        elsewhere=dict.fromkeys(PLACES, BY_A_PERSON) | {"manual": Effect(False, mark, "nothing yet")},
    ),
    "capture": Effect(
        True,
        mark,
        "printed: a plot",
        trial=PRINTS,
        elsewhere=dict.fromkeys(["reference", "distribution", *WRITTEN, "bounds"], ONLY_MANUAL)
        | {"capture": Effect(False, mark, "printed: a plot", trial=PRINTS)},
    ),
    "show": Effect("pdf", mark, "No PDF was found", elsewhere=NOT_SHOWN),
    "after": Effect(
        "Why",
        mark,
        "Found: hw.py",
        trial=student("# Why\n# It is so."),
        elsewhere=NOT_SHOWN | dict.fromkeys(["manual", "capture"], BY_A_PERSON),
    ),
    "hidden": Effect(True, kit_questions, "'q'"),
    "reveal": Effect(True, mark, "is hidden", question={"hidden": True}, trial=student(WRONG)),
}
NOTES = {"a.md": b"# q\nElsewhere.", "notes.md": b"# q\nIn the notes."}
OF_A_QUESTION["file"].elsewhere["shown"] = Effect(
    "notes", mark, "Found: notes", rubric={"file": "a"}, trial={"submission": {"files": NOTES}}
)
OF_A_QUESTION["about"].elsewhere["shown"] = OF_A_QUESTION["about"].elsewhere["manual"]
OF_A_QUESTION["manual"].elsewhere["shown"] = Effect(False, mark, "", elsewhere={"shown": TO_A_MARKER})
OF_A_QUESTION["manual"].elsewhere["capture"] = Effect(False, mark, "", elsewhere={"capture": ONLY_MANUAL})
OPEN_TO = {
    "manual": ("points", "about", "manual", "capture", "show", "hidden"),
    "shown": ("points", "about", "manual", "capture", "show", "hidden", "after", "file"),
    "capture": ("points", "manual", "capture", "show", "hidden", "call", "about", "limits"),
}
"""Every other key is refused there."""


def penalty(rule, beside=None, rubric=None, **trial):
    return Effect(1, mark, f"{rule} costs 1", beside=beside or {}, rubric=rubric or {}, trial=trial)


def of_late(value, sign, **beside):
    rule = {"deadline": "2030-01-01 11:00", "timezone": "UTC", "per_day": 1}
    return Effect(value, mark, sign, beside=rule | beside)


PRINTING = "def q(x, y):\n    print('hello')\n    return right(x, y)"
NAMED = {"penalty": 1, "pattern": "sample"}
OF_A_RUBRIC = {
    **INHERITED,
    "reference": Effect("other", mark, FULL),
    "title": Effect("Sample homework", whole_run, "Sample homework"),
    "seed": Effect(2, inputs, None),
    "runtimes": Effect(["octave"], mark, FULL),
    "interpreters": Effect({"python3": "./absent"}, whole_run, "no python3 interpreter at"),
    "packages": Effect(
        {"python3": ["absent"]},
        whole_run,
        "ungraded",
        trial=student("import absent\nq = lambda x, y: absent.q(x, y)"),
    ),
    "file": Effect("q", starter, "'q.py'"),
    "load": Effect("definitions", mark, "Graded with only", trial=student("open('absent.csv')")),
    "provide": Effect(
        ["maps.py"], mark, FULL, trial=student("import maps\nq = lambda x, y: maps and right(x, y)")
    ),
    "starters": Effect(["template.py"], starter, "for you to write"),
    "deductions.edge": Effect(
        0.5,
        mark,
        "earns 2 ",
        question={"examples": [EXAMPLE | {"edge": True}]},
        trial=student("def q(x, y): return right(min(x, 9), y)"),
    ),
    "deductions.form": Effect(0.5, mark, "earns 2 ", trial=COMPLEX),
    "deductions.slip": Effect(0.5, mark, "earns 2 ", trial=student("def q(x, y): return right(x, y) + 1")),
    "submission.flat.penalty": penalty("flat", file="work/hw.py", submission={"archive": "a.zip"}),
    "submission.misnamed.penalty": penalty("misnamed", file="mine.py"),
    "submission.zip_name.penalty": penalty("zip-name", submission={"archive": "a.zip", "account": "sample"}),
    "submission.other_files.penalty": penalty("other-files", submission={"files": {"notes.txt": b"notes"}}),
    "submission.file_name.penalty": penalty("file-name", {"pattern": "sample"}),
    "submission.file_name.pattern": Effect("hw", mark, "file-name costs", beside=NAMED),
    "submission.file_name.example": Effect("sample.py", mark, "like sample.py", beside=NAMED),
    "submission.printing.penalty": penalty("printing", student=PRINTING),
    "submission.printing.allow": Effect(
        ["hello"], mark, "printing costs", beside={"penalty": 1}, trial=student(PRINTING)
    ),
    "submission.printing.allow_in_body": Effect(
        ["hello"], mark, "printing costs", beside={"penalty": 1}, trial=student("print('hello')")
    ),
    "submission.whole_file.penalty": penalty("whole-file", student="if __name__ == '__main__': given"),
    "submission.whole_file.variables": Effect(
        {"given": 1},
        mark,
        "whole-file costs",
        beside={"penalty": 1},
        trial=student("if __name__ == '__main__': given"),
    ),
    "submission.body.penalty": penalty("body", rubric={"starters": ["template.py"]}, student="size = 2"),
    "submission.toolboxes.penalty": Effect(
        1,
        mark,
        "toolboxes costs 1",
        beside={},
        rubric={"runtimes": ["octave"]},
        trial={
            "file": "notes.txt",
            "submission": {"files": {"hw.m": b"function z = q(x, y)\nz = normpdf(x);\nend\n"}},
        },
    ),
    "submission.must_load": Effect("assignment", mark, "must-load costs", trial=student("def broken(:")),
    "late.deadline": of_late("2030-02-01 11:00", "late costs"),
    "late.timezone": of_late("America/New_York", "late costs 2"),
    "late.grace_minutes": of_late(120, "late costs 2"),
    "late.per_day": of_late(0.5, "late costs 1.5"),
    "late.cap": of_late(2, "late costs 2"),
}


def section_in(hint):
    """The dataclass that a field holds, alone or in a list or a dict."""
    if dataclasses.is_dataclass(hint):
        return hint
    return next(filter(None, map(section_in, typing.get_args(hint))), None)


def keys_of(section, outer=()):
    """The dotted path of every key that holds a value. A section that holds itself is followed once."""
    for name, hint in typing.get_type_hints(section).items():
        inner = section_in(hint)
        if inner is None and not name.startswith("_"):
            yield name
        elif inner and inner not in outer:
            yield from (f"{name}.{path}" for path in keys_of(inner, (*outer, section)))


QUESTION_KEYS = [path.partition(".")[2] for path in keys_of(Rubric) if path.startswith("questions.")]
RUBRIC_KEYS = [path for path in keys_of(Rubric) if not path.startswith("questions.")]
ENTRY_TRIED = {
    "args": "x",
    "table": "a",
    "returns": "result",
    "fields": "part",
    "examples": 0,
    "variants": 0,
    "bounds": 0,
}


def section_at(owner, names, content):
    """The section that these names lead to, made where it is absent. `content` takes the place of its own."""
    steps = []
    for name in names:
        steps += [name, ENTRY_TRIED[name]] if name in ENTRY_TRIED else [name]
    for step, following in zip(steps, [*steps[1:], None], strict=False):
        if following == 0:
            owner[step] = [{}]
        elif step != 0 and not isinstance(owner.get(step), dict):
            owner[step] = {}
        owner = owner[step]
    if content is not None:
        owner.clear()
        owner.update(copy.deepcopy(content))
    return owner


def before_and_after(effect, path, place, of_question, folder):
    """Two trials that differ only in the key."""
    question = copy.deepcopy(PLACES[place] | effect.question)
    rubric = {"reference": "reference", "file": "hw", "seed": 1, "cases": 4} | copy.deepcopy(effect.rubric)
    rubric["questions"] = rubric.get("questions", {}) | {"q": question}
    *outer, name = path.split(".")
    section = section_at(question if of_question else rubric, outer, effect.beside)
    before = Trial(copy.deepcopy(rubric), **effect.trial)
    section[name.removesuffix("_")] = effect.value
    after = Trial(rubric, **effect.trial)
    before.lay_out(folder / "before")
    after.lay_out(folder / "after")
    return before, after


SEEN_BEFORE = {}
"""Many keys are added to the same trial, which need be run only once."""


def require_effect(effect, before, after, runtimes):
    known_as = (effect.seen_in, repr(before))
    if known_as not in SEEN_BEFORE:
        SEEN_BEFORE[known_as] = effect.seen_in(before, runtimes)
    without = SEEN_BEFORE[known_as]
    with open_assignment(after.path):
        pass  # a refusal is not an effect
    try:
        with_it = effect.seen_in(after, runtimes)
    except GraderError as error:  # a key's effect may be to stop the run
        with_it = str(error)
        assert re.search(effect.sign, with_it), with_it
    assert with_it != without
    if effect.sign:
        found = [bool(re.search(effect.sign, seen)) for seen in (without, with_it)]
        assert found[0] != found[1], f"{without}\n\n{with_it}"


@pytest.fixture(scope="module")
def runtimes():
    shared = Runtimes({}, {}, trusting_launcher([]))
    yield shared
    shared.close()


@pytest.mark.parametrize(
    ("change", "refused"),
    [
        ({"returns": "list[int]", "tolerance": {"atol": 1}}, "tolerance"),
        ({"returns": {"a": {"type": "float", "share": 2}}}, "returns.a.share"),
        ({"returns": {"a": {"type": "set[float]", "up_to": "sign"}}}, "returns.a.up_to"),
        ({"returns": {"a": {"type": "int | None", "up_to": "order"}}}, "returns.a.up_to"),
        ({"returns": {"a": {"type": "float[2]", "ordered": True}}}, "returns.a.ordered"),
        ({"returns": {"a": {"type": "table", "ordered": True, "up_to": "order"}}}, "returns.a.ordered"),
        ({"returns": {"a": {"type": "float", "steps": "rows"}}}, "returns.a.steps"),
        ({"returns": {"a": {"type": "str", "finite": False}}}, "returns.a.finite"),
        ({"returns": {"a": "float", "b": {"share": 0, "up_to": "order"}}}, "returns.b.up_to"),
        ({"returns": {"a": {"type": "float", "fields": {"b": "float"}}}}, "returns.a.type"),
        ({"args": {"x": {"type": "float", "columns": "a"}}}, "args.x.columns"),
        ({"args": {"x": {"type": "float", "fields": {"b": "float"}}}}, "args.x.type"),
        ({"args": {"x": {"function": ["double"], "file": "x.txt"}}}, "args.x.file"),
        ({"file": "hw"}, "file"),
        ({"reveal": True}, "reveal"),
        ({"stdin": "y"}, "stdin"),
        ({"run": "q(x, y)", "orders": [["y", "x"]]}, "orders"),
        (PROGRAM | {"raises": ["ValueError"]}, "raises"),
        (PROGRAM | {"unchanged": ["x"]}, "unchanged"),
        (PROGRAM | {"call": "q"}, "call"),
        ({"returns": {"a": {"type": "float", "from": "stderr"}}}, "returns.a.from"),
        (
            {
                "cases": 0,
                "examples": [EXAMPLE],
                "args": {"x": {"table": {"a": {"type": "str", "distinct": True}}}, "y": "int"},
            },
            "args.x.table.a.distinct",
        ),
        ({"orders": [["x", "y"]]}, "orders.0"),
        ({"quality": QUALITY | {"over": "mean"}, "variants": [{"solution": "same"}]}, "variants"),
        ({"cases": 0, "examples": [EXAMPLE], "inputs": "inputs.low"}, "inputs"),
        ({"cases": 0, "examples": [EXAMPLE | {"edge": True}]}, "examples.0.edge"),
        (
            {"cases": 0, "examples": [EXAMPLE], "args": {"x": {"data": "table.csv"}, "y": "int"}},
            "args.x.data",
        ),
    ],
)
def test_a_key_that_its_neighbours_leave_without_effect_is_refused(change, refused, tmp_path):
    trial = Trial({"reference": "reference", "questions": {"q": AUTOMATIC | change}})
    trial.lay_out(tmp_path)
    message = re.escape(f"questions.q.{refused}: this would have no effect")
    with pytest.raises(GraderError, match=message), open_assignment(trial.path):
        pass


def test_a_table_in_a_record_has_a_range_of_rows_too(runtimes, tmp_path):
    fields = {"usual": {"table": {"a": "float"}}, "long": {"table": {"b": "77..77"}, "rows": "3..4"}}
    trial = Trial(
        {"reference": "reference", "questions": {"q": AUTOMATIC | {"args": {"x": {"fields": fields}}}}}
    )
    trial.lay_out(tmp_path)
    assert "b\n77\n77\n77\n" in inputs(trial, runtimes)


def test_every_key_and_every_oracle_is_tried():
    assert set(OF_A_QUESTION) == set(QUESTION_KEYS)
    assert set(OF_A_RUBRIC) == set(RUBRIC_KEYS)
    assert {oracle.name for oracle in ORACLES if oracle is not FormOnly} <= set(PLACES)  # that one is a kit's


@pytest.mark.parametrize("path", RUBRIC_KEYS)
def test_each_key_of_a_rubric_has_its_effect(path, runtimes, tmp_path):
    effect = OF_A_RUBRIC[path]
    if "toolboxes" in path and not find_interpreter("octave"):
        pytest.skip("Octave is missing: grader runtime install octave")
    require_effect(effect, *before_and_after(effect, path, "reference", False, tmp_path), runtimes)


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("path", QUESTION_KEYS)
def test_each_key_of_a_question_has_its_effect_or_is_refused(path, place, runtimes, tmp_path):
    effect = OF_A_QUESTION[path]
    if isinstance(effect.elsewhere.get(place), Effect):
        effect = effect.elsewhere[place]
    cause = effect.elsewhere.get(place)
    if place in OPEN_TO and path.partition(".")[0] not in OPEN_TO[place]:
        cause = BY_A_PERSON
    before, after = before_and_after(effect, path, place, True, tmp_path)
    if cause:
        with pytest.raises(GraderError, match=cause), open_assignment(after.path):
            pass
    else:
        require_effect(effect, before, after, runtimes)
