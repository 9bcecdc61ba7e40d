"""An answer is found, and ends, as its author meant."""

import pytest

from grader.evaluation.manual.documents import find_answer
from grader.languages.notebooks.prose import Sort
from grader.rubric.model import Question, Rubric
from grader.suite.assignment import Assignment
from tests.evaluation.manual.documents import code, notebook, prose


def written(work, after, template=None, file="hw.ipynb", others=(), beside=None):
    """The student's own words; None if the question was not found."""
    questions = {each: Question(1, manual=True, show=["answer"], after=each) for each in (after, *others)}
    starters = {file: as_bytes(template)} if template else {}
    assignment = Assignment("hw", Rubric("reference", questions), {}, starters, {}, {})
    answer = find_answer((beside or {}) | {file: as_bytes(work)}, after, assignment, [])
    if not answer.is_found:
        return None
    return " ".join(line.text for line in answer.own if line.sort is not Sort.CODE and line.text.strip())


def as_bytes(work):
    return work.encode() if isinstance(work, str) else notebook(*work)


def headed(*answer):
    contents = "- [Question 3](#q3)\n- [Question 4](#q4)"
    prompt = "## Question 3 (2 points)\nWhy is it so? Unlike Question 4, use words."
    return [contents, "## Question 2", "Earlier.", prompt, *answer, "## Question 4", "Later."]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (["Because."], "Because."),
        (["*Your answer here*", "Because."], "Because."),
        (["*Your answer here* Because."], "*Your answer here* Because."),
        ([prose("Because.", "raw")], "Because."),
        ([code("x = 1\n# Because.")], "Because."),
        ([code('answer = """\nBecause.\n"""')], "Because."),
        (["# My thoughts", "Question 4 shows it.\n4. So."], "# My thoughts Question 4 shows it. 4. So."),
        (
            ["### Question 3.1", "One.", "### Question 3b", "Two."],
            "### Question 3.1 One. ### Question 3b Two.",
        ),
        (["Later."], "Later."),
        (["*Your answer here*"], ""),
        ([code("x = 1")], ""),
        ([], ""),
    ],
)
@pytest.mark.parametrize("after", ["Question 3", "q3", "why is it so"])
def test_it_runs_to_the_next_question_and_leaves_out_the_template(after, answer, expected):
    assert written(headed(*answer), after, headed("*Your answer here*")) == expected


def test_without_a_template_the_prompt_stays_and_a_students_heading_ends_nothing():
    found = written(headed("## Thoughts", "Because."), "Question 3")
    assert found == "Why is it so? Unlike Question 4, use words. ## Thoughts Because."
    assert written(headed("YOUR ANSWER HERE"), "Question 3") == ""


def test_a_mention_or_a_longer_number_is_not_the_question():
    assert written(["See Question 3.", "## Question 30", "Other."], "Question 3") is None


def test_the_rubrics_next_question_ends_it():
    work = ["Say why the loss falls.", "It learns.", "Say why the loss then rises.", "It overfits."]
    assert written(work, work[0], others=[work[2]]) == "It learns."


@pytest.mark.parametrize("has_template", [True, False])
@pytest.mark.parametrize("after", ["why", "why-prompt"])
def test_nbgrader(after, has_template):
    def work(*answer):
        prompt = prose("Explain.", nbgrader={"grade_id": "why-prompt", "locked": True, "solution": False})
        task = prose(
            answer[0], nbgrader={"grade_id": "why", "grade": True, "solution": True, "locked": False}
        )
        return [prompt, task, *answer[1:], code("# Next.", nbgrader={"grade_id": "next", "solution": True})]

    template = work("YOUR ANSWER HERE") if has_template else None
    assert written(work("Because.", "And more."), after, template) == "Because. And more."
    assert written(work("YOUR ANSWER HERE"), after, template) == ""


def test_a_tag():
    work = ["Before.", prose("Because.", tags=["why"]), "And more.", "## Next", "Later."]
    assert written(work, "why") == "Because. And more."


@pytest.mark.parametrize(
    ("opening", "after"),
    [
        ("<!-- BEGIN QUESTION -->\n\n**Question 1.2.** Why?", "Question 1.2"),
        ("**Question 1.2.** Why?\n\n<!--\nBEGIN QUESTION\nname: q1_2\nmanual: true\n-->", "q1_2"),
        ("**Question 1.2.** Why?\n\n<!--\nBEGIN QUESTION\nname: q1_2\nmanual: true\n-->", "Question 1.2"),
    ],
)
def test_otter(opening, after):
    def work(answer):
        return [opening, answer, "<!-- END QUESTION -->\n\nNow load the data.", "Mine, but later."]

    template = work("_Type your answer here, replacing this text._")
    assert written(work("Because."), after, template) == "Because."
    assert written(template, after, template) == ""


KNITTED = """---
title: Sample
---
## Question 1
Explain in a few words why the _mean_ is not the median here.

```{{r mean-plot}}
## Plot it
plot(x)
```
{}

## Question 2
Later.
"""


@pytest.mark.parametrize("file", ["hw.Rmd", "hw.qmd"])
def test_r_markdown_that_an_editor_has_laid_out_anew(file):
    work = KNITTED.format("It is skewed.").replace("why the _mean_ is", "why\nthe *mean*\nis")
    assert written(work, "Question 1", KNITTED.format(""), file) == "It is skewed."
    assert written(work, "mean-plot", KNITTED.format(""), file) == "It is skewed."


@pytest.mark.parametrize(("file", "sign"), [("hw.py", "#"), ("hw.R", "#'"), ("hw.m", "%")])
def test_comments_in_a_script(file, sign):
    work = f"{sign} Question 1\nx = 1\n{sign} Because.\n{sign} Question 2: next\n{sign} Later."
    assert written(work, "Question 1", file=file) == "Because."


def test_an_untouched_template_beside_the_work_is_passed_over():
    template = headed("*Your answer here*")
    beside = {"a.ipynb": notebook(*template), "broken.ipynb": b"{"}
    assert written(headed("Because."), "Question 3", template, beside=beside) == "Because."


@pytest.mark.parametrize("run", ["![", "<img ", "<a", "#", "1.", '"""', "\n", "Question 3 ", "```\n", "*"])
def test_a_huge_run_of_one_thing_is_read_or_refused(run):
    problems = []
    rubric = Rubric("reference", {"q3": Question(1, manual=True, show=["answer"])})
    files = {name: f"# Question 3\n{run * 200_000}".encode() for name in ("a.Rmd", "a.py")}
    assert find_answer(files, "q3", Assignment("hw", rubric, {}, {}, {}, {}), problems) or problems
