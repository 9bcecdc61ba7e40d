"""Whatever form the graded code came in, it is compared and shown."""

import json
import re

import pytest

from grader.languages.catalogue import LANGUAGES
from grader.languages.python.language import PYTHON as PYTHON_LANGUAGE
from grader.similarity.compare import rank
from grader.similarity.reading import MAX_CHARACTERS, Document
from grader.workers.catalogue import NAMES, find_interpreter, runtime_class
from tests.intake import documents

needs_r = pytest.mark.skipif(not find_interpreter("r"), reason="R is missing")

RUBRIC = """
    file: hw
    runtimes: [python3, r]
    questions:
      twice: {points: 1, cases: 5, args: {x: float}, returns: float}
"""
PYTHON = [
    "def twice(x):\n    return 2 * x",
    """\
def spread(values, power):
    centre = sum(values) / len(values)
    total = 0
    for value in sorted(values):
        total += abs(value - centre) ** power
    return (total / max(1, len(values) - 1)) ** (1 / power)""",
    """\
def peaks(values):
    found = []
    for at in range(1, len(values) - 1):
        if values[at - 1] < values[at] > values[at + 1]:
            found.append((at, round(values[at], 3)))
    return dict(reversed(found))""",
]
R = [
    "twice <- function(x) 2 * x",
    """\
spread <- function(values, power) {
  centre <- sum(values) / length(values)
  total <- 0
  for (value in sort(values)) total <- total + abs(value - centre)^power
  (total / max(1, length(values) - 1))^(1 / power)
}""",
    """\
peaks <- function(values) {
  rises <- diff(c(Inf, values)) > 0
  falls <- rev(diff(c(Inf, rev(values)))) > 0
  setNames(round(values[rises & falls], 3), which(rises & falls))
}""",
]


def script(cells):
    return "\n".join(cells) + "\n"


def notebook(cells, language="python"):
    code = [{"cell_type": "code", "source": cell} for cell in cells]
    title = {"cell_type": "markdown", "source": "# Homework"}
    return json.dumps({"cells": [title, *code], "metadata": {"kernelspec": {"language": language}}})


def markdown(cells, options=""):
    return "".join(f"Some words.\n\n```{{r part{n}{options}}}\n{cell}\n```\n" for n, cell in enumerate(cells))


def compared(course, students, rubric=RUBRIC, given=None):
    course.set(rubric, {"hw.py": script(PYTHON[:1]), **(given or {})})
    for student, files in students.items():
        course.submit(student, files)
    course.grade()
    return json.loads((course.out / "results.json").read_text())


def test_every_runtime_has_a_language():
    assert {runtime_class(name).language for name in NAMES} == set(LANGUAGES)


@pytest.mark.parametrize(
    ("one", "other", "shown"),
    [
        ({"hw.ipynb": notebook(PYTHON)}, {"hw.ipynb": notebook(PYTHON)}, ["hw.ipynb, cell 4"] * 2),
        ({"hw.ipynb": notebook(PYTHON)}, {"hw.py": script(PYTHON)}, ["hw.ipynb, cell 4", "hw.py"]),
        (
            {"hw.ipynb": notebook(PYTHON)},
            {"hw.ipynb": notebook(PYTHON[:1]), "tools.py": script(PYTHON[1:])},
            ["hw.ipynb, cell 4", "tools.py"],
        ),
        pytest.param(
            {"hw.ipynb": notebook(R, "R")},
            {"hw.Rmd": markdown(R)},
            ["hw.ipynb, cell 4", "hw.Rmd, chunk 3 (part2)"],
            marks=needs_r,
        ),
        pytest.param(
            {"hw.Rmd": markdown(R)}, {"hw.R": script(R)}, ["hw.Rmd, chunk 3 (part2)", "hw.R"], marks=needs_r
        ),
    ],
)
def test_a_copy_in_any_form_is_listed_and_shown(course, one, other, shown):
    results = compared(course, {"a": one, "b": other})
    [pair] = results["similar"]
    assert results["too_short_to_compare"] == []
    assert pair["score"] > 0.9
    assert pair["passages"][-1]["files"] == shown
    [page] = (course.out / "similar").glob("*.html")
    figures = re.findall(r"<figure>.*?</figure>", page.read_text(), re.DOTALL)
    for name, figure in zip(shown, figures[-2:], strict=True):
        assert f"<bdi>{name}</bdi>" in figure
        assert "peaks" in figure and "spread" not in figure and "<mark" in figure


@pytest.mark.parametrize(
    ("starter", "text", "handed_in"),
    [
        ("hw.ipynb", notebook(PYTHON), {"hw.ipynb": notebook(PYTHON)}),
        ("hw.ipynb", notebook(PYTHON), {"hw.py": script(PYTHON)}),
        ("hw.py", script(PYTHON), {"hw.ipynb": notebook(PYTHON)}),
        pytest.param("hw.ipynb", notebook(R, "R"), {"hw.Rmd": markdown(R)}, marks=needs_r),
        pytest.param("hw.r", script(R), {"hw.Rmd": markdown(R)}, marks=needs_r),
        pytest.param(
            "hw.Rmd",
            markdown([f"x <- lapply(1:2, {cell.partition(' <- ')[2]})" for cell in R], ", eval=FALSE"),
            {"hw.Rmd": markdown([f"x <- lapply(1:2, {cell.partition(' <- ')[2]})" for cell in R])},
            marks=needs_r,
        ),
    ],
    ids=["notebooks", "to a script", "from a script", "R notebook", "R script", "switched off"],
)
def test_a_starter_in_any_form_is_subtracted(course, starter, text, handed_in):
    rubric = RUBRIC + f"    starters: [start/{starter}]"
    results = compared(course, {"a": handed_in, "b": handed_in}, rubric, {f"start/{starter}": text})
    assert (results["similar"], results["too_short_to_compare"]) == ([], ["a", "b"])


def test_a_cell_for_each_line_changes_no_score_and_hides_no_passage():
    lines = [f"v{n + 1} = f{n}(v{n}) + {n}" for n in range(15)]
    whole = [Document("hw.py", PYTHON_LANGUAGE, {"hw.py": script(lines)})]
    cells = [Document("hw.ipynb", PYTHON_LANGUAGE, {f"cell {n}": line for n, line in enumerate(lines, 1)})]
    [scripts] = rank({"a": whole, "b": whole}, [], {}).pairs
    [mixed] = rank({"a": cells, "b": whole}, [], {}).pairs
    assert mixed.score == scripts.score
    assert [(passage.files[0], passage.first_lines) for passage in mixed.passages] == [
        (f"cell {n}", (1, n)) for n in range(1, 16)
    ]


def test_a_cell_of_pasted_data_hides_no_other():
    cells = {f"cell {n}": code for n, code in enumerate(PYTHON, 2)}
    plain = [Document("hw.ipynb", PYTHON_LANGUAGE, cells)]
    padded = [Document("hw.ipynb", PYTHON_LANGUAGE, {"cell 1": "data = [" + "1, " * MAX_CHARACTERS} | cells)]
    ranking = rank({"a": plain, "b": padded}, [], {})
    assert ranking.too_long == ["b"]
    assert ranking.pairs[0].score > 0.8


@needs_r
def test_each_file_is_read_in_the_language_that_it_was_graded_in(course):
    rubric = """
        runtimes: [python3, r]
        questions:
          first: {call: first.twice, points: 1, cases: 5, args: {x: float}, returns: float}
          hw: {call: hw.twice, points: 1, cases: 5, args: {x: float}, returns: float}
    """
    mixed = {"first.py": PYTHON[0], "hw.ipynb": notebook(R, "R")}
    only_r = {"first.R": R[0], "hw.R": script(R)}
    [pair] = compared(course, {"a": mixed, "b": only_r}, rubric, {"first.py": PYTHON[0]})["similar"]
    assert pair["score"] > 0.9


def test_other_forms_are_compared_without_what_their_starters_hold(course):
    quarto = documents.knitr(*(("python", cell) for cell in PYTHON))
    marimo = documents.marimo(*map(documents.marimo_cell, PYTHON))
    students = {"quarto": {"hw.qmd": quarto}, "marimo": {"hw.py": marimo}}
    assert len(compared(course, students)["similar"]) == 1
    blank = documents.knitr(("r", "1"), *(("python", cell) for cell in PYTHON[1:]))
    results = compared(course, students, RUBRIC + "    starters: [start/hw.qmd]", {"start/hw.qmd": blank})
    assert results["similar"] == []
