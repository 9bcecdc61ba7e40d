"""Results made up for the pages to show."""

from grader.marks.findings import Failure
from grader.marks.results import FORMAT, QuestionMark, Results, StudentResult
from grader.reports.groups import agreement_warnings, group_mistakes
from grader.reports.kept import Kept
from grader.reports.names import student_page
from grader.reports.pages import Pages, code_of, write_class_pages, write_student_pages


def right(question="fit"):
    return QuestionMark(question, 10, 10, "correct")


def wrong(behaviour="b", score=0, verdict="wrong-value", question="fit", **evidence):
    failure = Failure(f"wrong like {behaviour}", **evidence)
    return QuestionMark(question, score, 10, verdict, failure=failure, behaviour=behaviour)


def still_open(captured=""):
    return QuestionMark("essay", None, 10, "manual", captured=captured)


def student(id, *marks, **fields):
    result = StudentResult(id, questions=list(marks or [right()]), **fields)
    result.page = student_page(id)
    result.add_up()
    return result


def publish(folder, students, sources=None, **fields):
    results = Results(FORMAT, "homework", students=students, **fields)
    results.warnings += agreement_warnings(group_mistakes(students), students)
    write_pages(results, sources or {}, folder)
    return results


def write_pages(results, sources, folder):
    pages = Pages(folder, None, Kept(folder))
    keys = write_student_pages(results, code_of(results, sources), pages)
    write_class_pages(results, code_of(results, sources), pages, keys)
