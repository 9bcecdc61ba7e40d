"""Grades a small class on one rubric, and gives the marks by student."""

from tests.quality.habits import notebook


def graded(course, rubric, reference, file="hw.py", **students):
    """A student's work is the code of `file`, a list of a notebook's cells, or several files."""
    course.set(rubric, reference if isinstance(reference, dict) else {file: reference})
    for name, work in students.items():
        if isinstance(work, list):
            work = {file.replace(".py", ".ipynb"): notebook(*work)}
        course.submit(name, work if isinstance(work, dict) else {file: work})
    return course.grade()


def scores(students, question=None):
    return {
        name: (each["questions"][question] if question else each)["score"] for name, each in students.items()
    }


def feedback(students, name, question=None):
    marks = students[name]["questions"]
    return (marks[question] if question else next(iter(marks.values())))["feedback"]
