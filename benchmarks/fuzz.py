"""Fuzzes what reads text and bytes that students or instructors wrote.

python -m benchmarks.fuzz text [SECONDS [SEED]]                   crashes, and time that grows too fast
python -m benchmarks.fuzz replies|types -max_total_time=120       crashes, guided by coverage; needs atheris
"""

import contextlib
import gc
import json
import random
import sys
import time
from functools import partial

GUIDED = sys.argv[1:2] in (["replies"], ["types"])
if GUIDED:
    import atheris

with atheris.instrument_imports(include=["grader"]) if GUIDED else contextlib.nullcontext():
    from grader.confinement.unconfined import Unconfined
    from grader.errors import RubricError
    from grader.intake.clutter import is_clutter
    from grader.intake.locate import locate
    from grader.intake.model import Submission
    from grader.intake.scripts import likeness
    from grader.languages import notebooks
    from grader.languages.catalogue import LANGUAGES, language_of_script
    from grader.languages.matlab.outline import outline
    from grader.marks.findings import Place
    from grader.reports.colours import coloured
    from grader.reports.listing import Sources
    from grader.rubric.model import SubmissionRules
    from grader.similarity.compare import rank
    from grader.similarity.reading import Document
    from grader.values import declarations, kind, wire
    from grader.values.comparison import Comparison
    from grader.workers.octave import faults
    from grader.workers.octave.pieces import _translated
    from grader.workers.octave.runtime import Octave
    from grader.workers.python.runtime import Python2, Python3
    from grader.workers.runtime import Fault, Program

TYPES = [
    "float",
    "index[2]",
    "number[_, 1]",
    "bool[2, 2]",
    "list[int]",
    "set[str]",
    "dict[str, float]",
    "tuple[int, str]",
    "tuple[int, ...]",
    "table",
    "series",
]
KINDS = [declarations.parse(text).at({}) for text in TYPES]


def replies(data):
    """Whatever decodes must also survive being fitted, compared and shown."""
    try:
        value = kind.decode(data)
    except wire.WireError:
        return
    kind.describe(value)
    for language in LANGUAGES:
        language.literal(value)
        for declared in KINDS:
            fitted, _ = declared.fit(value, language.dialect)
            kind.same(fitted, value, Comparison(up_to="order"))


def type_expressions(data):
    with contextlib.suppress(RubricError):
        declarations.parse.__wrapped__(data.decode(errors="replace")).at({"n": 3})


MARKS = [*"()[]{}'\"\\#%,;:=.+-*<>!?@~`$/_|", " ", " ", " ", "\t", "\n", "\n", "\r", "\0", "é", "a", "A", "1"]
PYTHON = [*MARKS, "%time ", "%%time", "%%bash", '"""', "def f(x):", "return ", "if ", "a = ", "coding:"]
R = [*MARKS, "```", "```{r", "```{r}\n", "}\n", "eval=", "F", "#|", "f <- ", "function(", "%>%", "if "]
MATLAB = [
    *MARKS,
    *["function y = f(x)\n", "function ", "end\n", "if ", "for ", "catch ", "arguments", "arguments (A"],
    *["...", "%{\n", "%}\n", '"a"', "'all'", "sum(", "sum(x);", "y = ", "==", "plot(x);", "load ", "hold on"],
]
NAMES = [*MARKS, ".py", ".m", ".txt", ".zip", "hw", "copy", "(1)", "def f(", "function ", "<-", "import "]
OCTAVE_ERRORS = ["'a' undefined", "sum: wrong type argument", "a: not implemented"]
SIZES = (300, 2400, 19_200)
"""In characters. Time that is linear grows eightfold from one to the next, and quadratic time 64-fold."""
TOO_FAST_A_GROWTH, NOTICEABLE_SECONDS = 24, 0.02
CACHED = [coloured, likeness, _translated, outline, faults._calls_of]
CACHED += [notebooks._read, notebooks._code]


def notebook(text):
    document = json.dumps({"cells": [{"cell_type": "code", "source": text}]})
    for content in (document, text):
        notebooks.language_of("hw.ipynb", content.encode())
        wire.encode(notebooks.chunks("hw.ipynb", content))


def python(text):
    for runtime_type in (Python3, Python2):
        runtime = runtime_type("python", (), Unconfined())
        source = runtime.prepare(Program({"hw.py": text.encode(), "helper.py": text.encode()}, "hw.py"))
        runtime.explain(Fault("error", f"SyntaxError: {text}", [Place("hw.py", 1, "", text)]), source)


def markdown(text):
    for name in notebooks.chunks("hw.Rmd", text):
        assert notebooks.file_of(name) == "hw.Rmd"


def matlab(text):
    runtime = Octave("octave-cli", (), Unconfined())
    for code in (text, f"function y = f(x)\n{text}"):
        program = Program({"hw.m": code.encode()}, "hw.m", variables={})
        source = runtime.prepare(program)
        runtime.names_used(program, "f")
        runtime.body(source.texts["hw.m"])
        for message in [*OCTAVE_ERRORS, text[:2000]]:
            for trace in ([], [Place("hw.m", 2)]):
                runtime.explain(Fault("error", f"id\na\n{message}", trace), source)


def scripts(text):
    is_clutter(text)
    files = dict.fromkeys(["a.py", "b.m", "c.R", "d.ipynb", "e", text[:500]], text.encode())
    submission = Submission("sample", files, left_out={text: "is too long"})
    for single_file in ("hw", None):
        locate(
            submission,
            {"hw": ["f"]},
            [".py", ".m", ".R", ".ipynb"],
            SubmissionRules(),
            [],
            single_file,
        )


def similarity(suffix, text):
    documents = [Document("hw", language_of_script(suffix), {"hw": text})]
    rank({"a": documents, "b": documents}, [], {})


def pages(runtime, text):
    code = Sources({"hw": text}, runtime)
    code.listings([])
    code.excerpt(Place("hw", text.count("\n") + 1))


READERS = {
    "notebook": (notebook, PYTHON),
    "python": (python, PYTHON),
    "markdown": (markdown, R),
    "matlab": (matlab, MATLAB),
    "scripts": (scripts, NAMES),
    "similarity of Python": (partial(similarity, ".py"), PYTHON),
    "similarity of MATLAB": (partial(similarity, ".m"), MATLAB),
    "similarity of R": (partial(similarity, ".R"), R),
    "pages of Python": (partial(pages, "python3"), PYTHON),
    "pages of MATLAB": (partial(pages, "octave"), MATLAB),
    "pages of R": (partial(pages, "r"), R),
}


def jumble(chance, pieces, most):
    return "".join(chance.choices(pieces, k=chance.randint(1, most)))


def parts_to_stretch(chance, pieces):
    """Patterns mostly backtrack on spaces and letters at the start of a line, so those are favoured."""
    start, middle, end = (chance.choice(["", "\n", jumble(chance, pieces, 2)]) for _ in range(3))
    first, second = (chance.choice([chance.choice(" \na1"), jumble(chance, pieces, 3)]) for _ in range(2))
    return [start, first, middle, second, end]


def stretched(parts, size):
    """The second and fourth parts are repeated, since some faults need one long run after another."""
    start, first, middle, second, end = parts
    return start + first * (size // 2 // len(first)) + middle + second * (size // 2 // len(second)) + end


def seconds_for(reader, text):
    for cached in CACHED:  # or a text would be read only the first time that it is timed
        cached.cache_clear()
    gc.disable()  # a collection would be charged to whichever text set it off
    start = time.process_time()
    try:
        reader(text)
        return time.process_time() - start
    finally:
        gc.enable()


def grows_too_fast(reader, parts):
    before = NOTICEABLE_SECONDS
    for size in SIZES:
        seconds = seconds_for(reader, stretched(parts, size))
        if seconds > NOTICEABLE_SECONDS and seconds > TOO_FAST_A_GROWTH * before:
            return True
        before = seconds
    return False


def fuzz_reader(reader, pieces, chance, seconds):
    """Prints each fault. Gives the numbers of short texts, long texts and faults."""
    short = long = found = 0
    reader("a")  # what is loaded on first use is not growth
    deadline = time.process_time() + seconds
    while time.process_time() < deadline:
        try:
            for _ in range(10):
                given = jumble(chance, pieces, 25)
                reader(given)
                short += 1
            given = parts_to_stretch(chance, pieces)
            long += 1
            if all(grows_too_fast(reader, given) for _ in range(3)):  # one timing may be noise
                print(f"  grows too fast: {given!r}")
                found += 1
        except Exception as error:
            print(f"  {error!r}: {given!r}")
            found += 1
    return short, long, found


def fuzz_text(seconds=120, seed=0):
    chance = random.Random(seed)
    all_faults = 0
    for name, (reader, pieces) in READERS.items():
        short, long, found = fuzz_reader(reader, pieces, chance, seconds / len(READERS))
        print(f"{name}: {short:,} short texts, {long:,} long ones, {found} faults", flush=True)
        all_faults += found
    return 1 if all_faults else 0


if __name__ == "__main__":
    if GUIDED:
        target = {"replies": replies, "types": type_expressions}[sys.argv[1]]
        atheris.Setup(sys.argv[:1] + sys.argv[2:], target)
        atheris.Fuzz()
    elif sys.argv[1:2] == ["text"]:
        sys.exit(fuzz_text(*map(int, sys.argv[2:])))
    else:
        sys.exit(__doc__)
