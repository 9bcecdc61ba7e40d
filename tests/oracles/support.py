"""One question, `f`, graded for a few one-line solutions."""

IMPORTS = "import math, random\nimport numpy as np\n"


def marks_for(course, question, reference, seed=1, **solutions):
    course.set(
        f"seed: {seed}\ncases: 30\nquestions:\n  f: {{points: 4, {question}}}", {"f.py": IMPORTS + reference}
    )
    return course.marks("f.py", "f", **{name: IMPORTS + code for name, code in solutions.items()})


def scores_of(marks):
    return {name: mark["score"] for name, mark in marks.items()}
