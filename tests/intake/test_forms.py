"""One class hands in the same work in every form. Each gets its mark, or a flag with the true cause."""

import gzip
import html

import pytest

from grader.intake.locate import locate
from grader.intake.model import Submission
from grader.rubric.model import SubmissionRules
from grader.workers.catalogue import suffixes_for
from tests.intake.documents import knitr, live_script, marimo, marimo_cell, notebook, sweave, with_conflict
from tests.intake.zips import tarred, write_tree, zipped
from tests.support import Course, grader

RUBRIC = """
file: hw
cases: 5
runtimes: [python3, r, octave]
questions:
  centre: {points: 4, sizes: {n: 2..6}, args: {x: "float[n]"}, returns: "float[n]"}
"""
PYTHON = "def centre(x):\n    return x - x.mean()"
R = "centre <- function(x) {\n  x - mean(x)\n}"
MATLAB = "function y = centre(x)\n  y = x - mean(x);\nend"
FAILS = "def centre(x):\n    return x - absent"
WITH_NUMPY = "def centre(x):\n    return x - np.mean(x)"
WITH_HELPER = "function y = centre(x)\n  y = x - middle(x);\nend"
MARIMO = marimo_cell("import marimo as mo", gives="(mo,)")
WORD = zipped({"word/document.xml": PYTHON})

RIGHT = {
    "quarto-python": {"hw.qmd": knitr(("python", f"#| label: work\n{PYTHON}"), ("python", "open('absent')"))},
    "quarto-r": {"hw.qmd": knitr(("r", f"#| echo: false\n{R}"), ("r", "#| eval: false\ncentre <- 1"))},
    "quarto-windows": {"hw.qmd": "\ufeff" + knitr(("python", PYTHON)).replace("\n", "\r\n")},
    "python-among-r": {"hw.Rmd": knitr(("r", "show <- function(x) x"), ("python", PYTHON))},
    "r-among-python": {"hw.qmd": knitr(("python", "def show(x): pass"), ("r", R))},
    "in-a-comment": {"hw.Rmd": f"<!--\n{knitr(('r', R))}-->\n"},
    "sweave": {"hw.Rnw": sweave(("work, echo=TRUE", R), ("", "plot(absent)"))},
    "live-script": {"hw.mlx": live_script("data = load('absent.mat');", MATLAB)},
    "live-function": {"centre.mlx": live_script(MATLAB)},
    "live-helper": {
        "hw.m": WITH_HELPER,
        "middle.mlx": live_script("function m = middle(x)\nm = mean(x);\nend"),
    },
    "live-with-caller": {"hw.mlx": live_script(MATLAB), "main.m": "hw\ncentre(1:3)"},
    "live-as-text": {
        "hw.m": f'%[text] # Work\n{MATLAB}\n%[appendix]{{"version":"1.0"}}\n%   data: {"A" * 600_000}'
    },
    "octave-kernel": {"hw.ipynb": notebook("pkg load absent", MATLAB, "centre(1:3)", kernel="octave")},
    "matlab-kernel": {"hw.ipynb": notebook(f"%%file centre.m\n{MATLAB}", kernel="matlab")},
    "r-cell": {"hw.ipynb": notebook("%load_ext rpy2.ipython", f"%%R -i data\n{R}")},
    "marimo-cells": {
        "hw.py": marimo(
            marimo_cell("def centre(x):\n    return x - mean(x)", "mean", "(centre,)"),
            marimo_cell("mean = np.mean\nslider = mo.ui.slider(1, 5)", "mo, np", "(mean,)"),
            marimo_cell("import marimo as mo\nimport numpy as np", gives="mo, np"),
        )
    },
    "marimo-function": {
        "hw.py": marimo("with app.setup:\n    import numpy as np", f"@app.function\n{WITH_NUMPY}")
    },
    "marimo-own-names": {
        "hw.py": marimo(
            marimo_cell("_k = 1\ndef centre(x):\n    return _k * (x - x.mean())", gives="(centre,)"),
            marimo_cell("_k = 2\nprint(centre, _k)", "centre"),
        )
    },
    "marimo-cached": {"hw.py": marimo(MARIMO, marimo_cell(f"@mo.cache\n{PYTHON}", "mo"))},
    "marimo-helper": {"hw.py": "from work import centre", "work.py": marimo(f"@app.function\n{PYTHON}")},
    "myst": {"hw.md": f"```{{code-cell}} ipython3\n:tags: [work]\n%matplotlib inline\n{PYTHON}\n```\n"},
    "jupytext": {"hw.md": f"---\njupyter:\n  jupytext:\n    formats: md\n---\n```python\n{PYTHON}\n```\n"},
    "notebook-as-py": {"hw.py": notebook(PYTHON)},
    "notebook-as-json": {"hw.ipynb.json": notebook(PYTHON)},
    "script-as-notebook": {"hw.ipynb": PYTHON},
    "script-as-rmd": {"hw.Rmd": R},
    "rmd-as-script": {"hw.R": knitr(("r", R))},
    "r-as-py": {"hw.py": R},
    "live-as-m": {"hw.m": live_script(MATLAB)},
    "merged": {"hw.ipynb": with_conflict(notebook(PYTHON), notebook(PYTHON, counts=[7]))},
    "zip-without-extension": {"hw": zipped({"hw.py": PYTHON})},
    "zip-as-py": {"hw.py": zipped({"hw.py": PYTHON})},
    "zip-as-rar": {"hw.rar": zipped({"hw.py": PYTHON})},
    "tar": {"hw.tar.gz": tarred({"hw.py": PYTHON.encode()})},
    "compressed-script": {"hw.py.gz": gzip.compress(PYTHON.encode())},
    "quotes-a-chunk": {"hw.py": f'"""\n{knitr(("r", R))}"""\n{PYTHON}'},
    "prose-like-matlab": {
        "hw.py": '"""\nfunction for the homework\n"""\nfrom work import *',
        "work.py": PYTHON,
    },
    "with-reports": {
        "hw.py": PYTHON,
        "hw.pdf": "%PDF-1.7",
        "hw.docx": WORD,
        "README.md": f"```python\n{PYTHON}\n```",
    },
    "with-a-report-in-quarto": {"hw.py": PYTHON, "hw.qmd": knitr(("python", "print(1)"))},
}
MISTAKEN = {
    "wrong-quarto": ({"hw.qmd": knitr(("r", "1"), ("python", f"#| label: work\n{FAILS}"))}, "hw.qmd, chunk 2 (work), line 3"),
    "wrong-sweave": ({"hw.Rnw": sweave(("work", "centre <- function(x) {\n  stop('no')\n}"))}, "hw.Rnw, chunk 1 (work), line 2"),
    "wrong-marimo": ({"hw.py": marimo(MARIMO, marimo_cell(FAILS))}, "hw.py, cell 2, line 2"),
    "wrong-live": ({"hw.mlx": live_script("a = 1;\nb = 2;", "function y = centre(x)\n  y = x(99);\nend")}, "hw.mlx, line 4"),
    "wrong-octave": ({"hw.ipynb": notebook("1;", "function y = centre(x)\n  y = x(99);\nend", kernel="octave")}, "hw.ipynb, cell 2, line 2"),
    "marimo-syntax": ({"hw.py": marimo(MARIMO, 'app._unparsable_cell(\n    r"""\n    def centre(x)\n    """\n)')}, "hw.py, cell 2, line 1"),
    "not-written": ({"hw.qmd": knitr(("python", "x = 1")), "hw.html": "<html>"}, "no function named centre"),
    "only-data": ({"data.csv": "a,b\n1,2"}, "hw.py or hw.R or hw.m was not found"),
}  # fmt: skip
UNREAD = {
    "rich-text": ({"hw.py": "{\\rtf1\\ansi def centre(x):\\\n}"}, "hw.py is rich text (RTF)"),
    "word": ({"hw.py": WORD}, "hw.py is a Word document"),
    "pdf": ({"hw.R": "%PDF-1.7\n"}, "hw.R is a PDF"),
    "web-page": ({"hw.ipynb": "\n<!DOCTYPE html><html>"}, "hw.ipynb is a web page"),
    "only-rendered": ({"report.html": "<html>"}, "report.html is a web page"),
    "only-word": ({"hw.docx": WORD}, "hw.docx is a Word document"),
    "picture": ({"photo.png": b"\x89PNG\r\n"}, "photo.png is a picture"),
    "rar": ({"hw.rar": b"Rar!\x1a\x07\0"}, "hw.rar is a RAR archive"),
    "7z-as-zip": ({"hw.zip": b"7z\xbc\xaf\x27\x1c\0\4"}, "hw.zip is a 7z archive"),
    "julia": ({"hw.jl": "centre(x) = x .- mean(x)"}, "hw.jl is Julia code"),
    "julia-kernel": ({"hw.ipynb": notebook("centre(x) = x", kernel="julia")}, "its kernel is julia"),
    "julia-chunks": ({"hw.qmd": knitr(("julia", "centre(x) = x"))}, "its chunks are in julia"),
    "unknown-language": ({"hw.hs": "centre xs = xs"}, "hw.hs is not a kind of file"),
    "in-the-prose": ({"hw.Rmd": f"{knitr(('r', '1'))}\n{R}\n"}, "defines centre only in its text"),
    "two-versions": ({"hw.ipynb": with_conflict(notebook(PYTHON), notebook(FAILS))}, "conflict markers"),
    "cut-short": ({"hw.mlx": live_script(MATLAB)[:-40]}, "hw.mlx is damaged"),
    "entities": ({"hw.mlx": live_script(MATLAB, prologue="<!DOCTYPE a>")}, "hw.mlx is damaged"),
    "live-bomb": ({"hw.mlx": live_script(" " * 5_000_000)}, "hw.mlx is too large"),
    "beside-a-blank": ({"hw.py": "x = 1", "work.tex": PYTHON}, "work.tex defines centre"),
}
BOTH = {"hw.Rmd": knitr(("r", "centre <- function(x) x"), ("python", PYTHON))}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("forms"))
    course.set(RUBRIC, {"hw.py": PYTHON})
    everyone = RIGHT | {name: files for name, (files, _) in (MISTAKEN | UNREAD).items()} | {"both": BOTH}
    for student, files in everyone.items():
        encoded = {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}
        write_tree(course.submissions / student, encoded)
    return course


@pytest.fixture(scope="module")
def students(course):
    return course.grade()


def flags_of(student):
    return " ".join(student["review"])


@pytest.mark.parametrize("name", RIGHT)
def test_right_work_earns_full_marks_and_no_flag(students, name):
    assert (students[name]["score"], students[name]["review"]) == (4, [])


@pytest.mark.parametrize("name", MISTAKEN)
def test_a_mistake_is_placed_and_raises_no_flag(students, name):
    assert MISTAKEN[name][1] in students[name]["questions"]["centre"]["feedback"]
    assert (students[name]["score"], students[name]["review"]) == (0, [])


@pytest.mark.parametrize("name", UNREAD)
def test_work_that_cannot_be_read_is_flagged_with_the_cause(students, name):
    assert UNREAD[name][1] in flags_of(students[name])
    assert students[name]["score"] == 0


@pytest.mark.parametrize("name", ["wrong-quarto", "wrong-marimo", "wrong-live", "wrong-octave"])
def test_a_page_shows_the_code_without_the_prose(course, students, name):
    page = html.unescape((course.out / "students" / f"{name}.html").read_text())
    assert MISTAKEN[name][1].rpartition(", line")[0] in page
    assert "Some prose" not in page


def test_the_marks_file_chooses_between_two_languages(course, students):
    assert students["both"]["score"] == 0
    assert "defines centre in Python, and only its R was graded" in flags_of(students["both"])
    (course.root / "out-marks.csv").write_text("student,question,mark,runtime\nboth,,,python3\n")
    assert course.grade()["both"]["score"] == 4


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("hw.R", R.encode(), "hw.R defines centre, but is in R"),
        ("hw.qmd", knitr(("r", R)).encode(), "hw.qmd is in R"),
        ("hw.mlx", live_script(MATLAB), "hw.mlx is a MATLAB live script"),
    ],
    ids=["script", "document", "live script"],
)
def test_a_language_that_the_rubric_does_not_take_is_flagged(name, text, cause):
    submission = Submission("sample", {name: text})
    located = locate(submission, {"hw": ["centre"]}, suffixes_for(["python3"]), SubmissionRules(), [], "hw")
    assert cause in located.review[0] and cause in located.absent["hw"]


def test_starters_may_be_documents(tmp_path):
    course = Course(tmp_path)
    given = "function y = centre(x)\ndisp('given')\n{}\nend"
    starters = {
        "s/hw.qmd": knitr(("python", "def centre(x): pass")),
        "s/hw.mlx": live_script("a = 1;", given.format("")),
    }
    rules = "starters: [s/hw.qmd, s/hw.mlx]\nsubmission: {printing: {penalty: 1}, body: true}"
    course.set(RUBRIC + rules, {"hw.py": PYTHON, **starters})
    ran = grader("starter", course.rubric, "--out", tmp_path / "start", "--jobs", 1)
    assert "Wrote hw.R, hw.mlx, hw.qmd in" in ran.out
    course.submit("live", {"hw.mlx": live_script("a = 1;", given.format("y = x - mean(x);"))})
    student = course.grade()["live"]
    assert (student["score"], student["review"]) == (4, [])
