"""Taking code from notebooks and R Markdown."""

import ast
import json

import pytest

from grader.confinement.catalogue import confining_launcher
from grader.languages.matlab.language import MATLAB
from grader.languages.notebooks import MOST_CHUNKS, chunks, file_of, language_of, why_unreadable
from grader.languages.python.definitions import UNREADABLE
from grader.languages.python.language import PYTHON
from grader.languages.r.language import R
from grader.rubric.model import Limits
from grader.workers.catalogue import Runtimes
from grader.workers.loading import Loading, Way
from grader.workers.runtime import Program
from grader.workers.worker import Calls, Worker


def notebook(*cells, **metadata):
    cells = [{"cell_type": "code", "source": cell} if not isinstance(cell, dict) else cell for cell in cells]
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4})


def test_a_script_is_one_chunk():
    assert chunks("a.py", "%x") == {"a.py": "%x"}
    assert [language_of(name, b"") for name in ("a.py", "a.m", "a.r", "a.RMD")] == [PYTHON, MATLAB, R, R]


def test_cells_are_numbered_from_the_top():
    text = notebook(
        {"cell_type": "markdown", "source": "x"}, ["a = 1\r\n", "b = 2"], {"cell_type": "raw"}, None
    )
    assert chunks("w.ipynb", text) == {"w.ipynb, cell 2": "a = 1\nb = 2", "w.ipynb, cell 4": ""}


def test_format_3():
    text = json.dumps({"worksheets": [{"cells": [{"cell_type": "code", "input": ["a = 1"]}]}]})
    assert list(chunks("w.ipynb", text).values()) == ["a = 1"]


@pytest.mark.parametrize(
    ("cell", "code"),
    [
        ("%matplotlib inline\n!echo it's (\na = 1", "pass\npass\na = 1"),
        ("!pip install \\\n  numpy\na = 1", "pass\na = 1"),
        ("for i in x:\n    !echo $i\n    files = !ls\nnp.mean?", "for i in x:\n pass\n pass\npass"),
        ("%time a = f()\nb = %time g()", "a = f()\nb = g()"),
        ("%%time\na = 1", "a = 1"),
        ("%%writefile mil.py\na = 1", "a = 1"),
        ("%%bash\na=1", ""),
        ("  a = 1\n  b = 2", "a = 1\nb = 2"),
        ("a = (5\n% 2\n!= 1)\nb = 5 \\\n% 2\n%ls", "a = 5 % 2 != 1\nb = 5 % 2\npass"),
        ('a = """\n%d (\n!"""  # "\n%ls', "a = '\\n%d (\\n!'\npass"),
        ('f("""a\\"""")\n%ls', "f('a\"')\npass"),
        ('a = """\\"""\n%d\n"""\n%ls', 'a = \'"""\\n%d\\n\'\npass'),
        ("a = '#(\\''\n%ls\n# why?", "a = '#(\\''\npass"),
    ],
)
def test_magics_go_and_lines_stay(cell, code):
    (plain,) = chunks("w.ipynb", notebook(cell)).values()
    assert ast.dump(ast.parse(plain)) == ast.dump(ast.parse(code))
    assert plain.count("\n") == cell.count("\n")


@pytest.mark.parametrize(
    ("metadata", "code", "language"),
    [
        ({"kernelspec": {"name": "ir", "language": "R"}}, "", R),
        ({"kernelspec": {"name": "ir"}}, "", R),
        ({"language_info": {"name": "R"}}, "", R),
        ({"kernelspec": {"name": "r-course", "language": "python"}}, "", PYTHON),
        ({"kernelspec": {"name": "conda-env-ml"}}, "f <- function(x) x", R),
        ({"kernelspec": None}, "def f(x): pass", PYTHON),
    ],
)
def test_the_kernel_decides_the_language(metadata, code, language):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert language_of("w.ipynb", notebook(code, **metadata).encode(encoding)) is language


@pytest.mark.parametrize(
    "text",
    [
        "",
        '{"cells": [',
        "[]",
        "{}",
        '{"cells": [1]}',
        pytest.param("[" * 100_000, id="deep"),
        notebook([1]),
        notebook("x", kernelspec={"language": 3}),
        notebook("x", kernelspec={"language": "julia"}),
    ],
)
def test_an_unreadable_notebook_gives_its_reason(text):
    assert chunks("w.ipynb", text)["w.ipynb"].startswith(UNREADABLE + "w.ipynb cannot be read")
    assert language_of("w.ipynb", text.encode()) is PYTHON


MARKDOWN = """\
---
title: "`r 1`"
---
```{r setup, include=FALSE}
a <- 1
```
```r
shown <- 1
```
```{python}
b = 2
```
- A list:

  ````{R 'in a list'}
  text <- "
  ```
  "
  ````
```{r, eval = FALSE}
f <- function() "draft"
```
```{r}
#| eval: false
slow <- function() 1
```
```{r echo=TRUE}
f <- function() "never closed"
```{r last}
z <- 1"""


def test_r_markdown():
    assert list(chunks("w.Rmd", MARKDOWN).items()) == [
        ("w.Rmd, chunk 5", "#| eval: false\nslow <- function() 1"),
        ("w.Rmd, chunk 1 (setup)", "a <- 1"),
        ("w.Rmd, chunk 3 (in a list)", 'text <- "\n```\n"'),
        ("w.Rmd, chunk 6", 'f <- function() "never closed"'),
        ("w.Rmd, chunk 7 (last)", "z <- 1"),
    ]


def test_a_python_notebook_in_a_worker():
    cells = [
        "%pip install pandas\nimport asyncio\nawait asyncio.sleep(100)\nK = 2",
        "def broken(:",
        "def f(x):\n    # \ud800\n    return K / x",
    ]
    runtimes = Runtimes({}, {}, confining_launcher())
    python = runtimes["python3"]

    def start(text):
        program = Program({"w.ipynb": text.encode()}, "w.ipynb", loading=Loading(Way.DEFINITIONS, ("f",)))
        return Worker(python, python.prepare(program), Limits())

    with start(notebook(*cells)) as worker, start("{") as corrupt:
        worker.load()
        right, wrong = worker.call(Calls("f", 2, python.pack([[1], [0]])))
        assert "not valid JSON" in corrupt.load().fault.message
    runtimes.close()
    assert right.value == 2
    assert [(place.file, place.line) for place in wrong.fault.trace] == [("w.ipynb, cell 3", 3)]


RUN = 2_000_000
"""Work that is quadratic in this would take hours."""


@pytest.mark.parametrize(
    ("start", "piece", "end"),
    [("", " ", "x"), ("", " ", "%x"), ("", ", ", "x"), ("a =", " ", "1"), ("a", "?", "x"), ("%%", "a", "")],
)
def test_a_long_run_in_a_cell_is_read_through(start, piece, end):
    cell = f"%ls\n{start}{piece * RUN}{end}\ny = 5 % 2"
    (plain,) = chunks("w.ipynb", notebook(cell)).values()
    assert plain.startswith("pass") and plain.endswith("\ny = 5 % 2")


def test_escaped_quotation_marks_below_an_open_string_are_read_through():
    cell = '"""\n' + '\\"""\n' * (RUN // 10) + "%ls"
    (plain,) = chunks("w.ipynb", notebook(cell)).values()
    assert plain.endswith("\npass  # %ls")


@pytest.mark.parametrize("piece", ["`", " "], ids=["fence", "indent"])
def test_a_long_opening_is_not_read_again_for_each_line_of_its_chunk(piece):
    code = "\n" * RUN + "a <- 1"
    assert chunks("w.Rmd", piece * 10 * RUN + "```{r}\n" + code) == {"w.Rmd, chunk 1": code}


@pytest.mark.parametrize(
    ("options", "label"),
    [
        (" fit-2.b, echo=FALSE", " (fit-2.b)"),
        (', "a b" ', " (a b)"),
        (" echo = FALSE", ""),
        (",  =", ""),
        pytest.param(" " + "a" * RUN, "", id="long"),
    ],
)
def test_a_chunk_is_named_by_its_label_and_leads_back_to_its_file(options, label):
    (name,) = chunks("w.Rmd", "```{r" + options + "}\n1\n```")
    assert (name, file_of(name)) == ("w.Rmd, chunk 1" + label, "w.Rmd")


def test_too_many_cells_or_chunks_are_refused_with_the_cause():
    assert len(chunks("w.ipynb", notebook(*["1"] * MOST_CHUNKS))) == MOST_CHUNKS
    cells = chunks("w.ipynb", notebook(*["1"] * (MOST_CHUNKS + 1)))
    assert "more than 10,000 cells" in why_unreadable(cells.values())
    markdown = chunks("w.Rmd", "```{r}\n" * (MOST_CHUNKS + 1))
    assert "more than 10,000 chunks" in why_unreadable(markdown.values())


def test_a_huge_number_in_an_output_does_not_spoil_the_notebook():
    text = notebook({"cell_type": "code", "source": "a = 1", "outputs": ["NUMBER"]})
    assert chunks("w.ipynb", text.replace('"NUMBER"', "9" * RUN)) == {"w.ipynb, cell 1": "a = 1"}


def test_the_reason_can_be_stored_whatever_the_kernel_is_called():
    texts = chunks("w.ipynb", notebook("x", kernelspec={"language": "j\ud800"})).values()
    assert b"its kernel is j?." in why_unreadable(texts).encode()
