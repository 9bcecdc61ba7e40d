"""The content of `grades.csv`."""

import csv
import io

from grader.marks.results import Results, total
from grader.tables.cells import safe_cell, show_number


def grades_csv(results: Results) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    questions = [mark.id for student in results.students[:1] for mark in student.questions]
    writer.writerow(
        ["id", "name", *questions, "penalties", "points_so_far", "score", "max_score", "needs_review"]
    )
    for student in results.students:
        numbers = [mark.score for mark in student.questions]
        numbers += [
            total(p.points for p in student.penalties),
            student.points_so_far,
            student.score,
            student.max_score,
        ]
        cells = ["" if number is None else show_number(number) for number in numbers]
        writer.writerow(
            [safe_cell(student.id), safe_cell(student.name), *cells, "yes" if student.needs_review else "no"]
        )
    data = text.getvalue()
    # Excel needs the mark to read accents; without any, it would only get in other programs' way.
    return data.encode("utf-8" if data.isascii() else "utf-8-sig")
