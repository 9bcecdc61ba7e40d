"""The HTML reports: a page for each student, and for the instructor the class and its similar pairs."""

import base64
import dataclasses
import mimetypes
import posixpath
from collections.abc import Collection, Mapping
from pathlib import Path

from markupsafe import Markup

from grader.files import digest, write_whole
from grader.marks.findings import INPUTS_FOLDER, Attachment
from grader.marks.results import Results, SimilarPair, StudentResult
from grader.reports import exhibits, overview, seal
from grader.reports.groups import group_mistakes, group_slips
from grader.reports.kept import Kept
from grader.reports.listing import Sources
from grader.reports.names import pair_page
from grader.reports.render import render, version
from grader.rubric.model import Rubric

SourcesByStudent = Mapping[str, Mapping[str, str]]

_MOST_EMBEDDED = 1 << 20
_COLOURED_PAIRS = 10
"""Colouring every pair's code would take longer than all the other pages together."""


class Pages:
    """The pages in a results folder. Only one that is just as grader wrote it is replaced or deleted."""

    def __init__(self, folder: Path, previous: Results | None, kept: Kept) -> None:
        self._folder = folder
        self._kept = kept
        self._listed = _pages_of(previous) if previous else set()

    def refresh(self, name: str, template: str, key: str, **values: object) -> None:
        """`key` must change whenever the values do. A page that is up to date is left alone."""
        path = self._folder / name
        key = digest(version(), key)
        if seal.key_of(path) == key:
            return
        page = seal.sealed(path.name, render(template, **values), key)
        if not self._is_ours(name):
            self._kept.take(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, page)

    def address_of(self, name: str) -> str:
        """Where a student's page finds the script that holds a counterexample.

        A small one is in the page itself, so that the page can be sent on its own.
        """
        path = self._folder / "students" / INPUTS_FOLDER / name
        return _embedded(path, "application/octet-stream") or f"{INPUTS_FOLDER}/{name}"

    def picture_for_student(self, attachment: Attachment) -> str | None:
        """A student has their own files, so one that is no small picture is only named."""
        if not attachment.is_picture:
            return None
        path = self._folder / exhibits.FOLDER / attachment.file
        return _embedded(path, mimetypes.types_map[path.suffix])

    def remove_all_but(self, names: Collection[str]) -> None:
        for folder in ("students", "similar", "marking"):
            for path in list((self._folder / folder).glob("*.html")):
                name = f"{folder}/{path.name}"
                if name not in names and self._is_ours(name):
                    path.unlink()

    def _is_ours(self, name: str) -> bool:
        path = self._folder / name
        if seal.key_of(path):
            return True
        if name not in self._listed or not seal.has_first_seal(path):
            return False
        # That seal hides an edit, but a run writes its results after all of its pages.
        return path.stat().st_mtime <= (self._folder / "results.json").stat().st_mtime


def _embedded(path: Path, media_type: str) -> str | None:
    if not path.is_file() or path.stat().st_size > _MOST_EMBEDDED:
        return None
    return Markup(f"data:{media_type};base64,{base64.b64encode(path.read_bytes()).decode()}")


def _marking_pages(results: Results) -> dict[str, str]:
    """By question."""
    marks = results.students[0].questions if results.students else []
    return {mark.id: mark.shown_at.partition("#")[0] for mark in marks if mark.shown_at}


def _pages_of(results: Results) -> set[str]:
    names = {"index.html", *_marking_pages(results).values()}
    names.update(f"students/{student.page}" for student in results.students)
    names.update(f"similar/{pair_page(pair)}" for pair in results.similar)
    return names


def write_student_pages(results: Results, code: Mapping[str, Sources], pages: Pages) -> list[str]:
    """Write students/, which says nothing of similarity. Gives a digest of what each page shows."""
    title = results.title or results.assignment
    return [_write_student(pages, title, student, code[student.id]) for student in results.students]


def write_marking_pages(results: Results, rubric: Rubric, pages: Pages) -> None:
    """Write marking/: for each question that shows a person something, every student's answer."""
    title = results.title or results.assignment
    for question, name in _marking_pages(results).items():
        marks = [
            (student, mark)
            for student in results.students
            for mark in student.questions
            if mark.id == question
        ]
        about = rubric.questions[question].about
        key = digest(title, about, repr([(student.id, student.name, mark) for student, mark in marks]))
        pages.refresh(
            name,
            "marking",
            key,
            title=title,
            question=question,
            about=about,
            marks=marks,
            attachment=_beside_marking_page,
        )


def _beside_marking_page(attachment: Attachment) -> str:
    return f"{posixpath.basename(exhibits.FOLDER)}/{attachment.file}"


def write_class_pages(results: Results, code: Mapping[str, Sources], pages: Pages, keys: list[str]) -> None:
    """Write index.html and similar/. The keys are those of the students' pages."""
    groups = group_mistakes(results.students)
    title = results.title or results.assignment
    students = {student.id: student for student in results.students}
    pairs = {pair_page(pair): pair for pair in results.similar}

    pages.remove_all_but(_pages_of(results))
    for rank, pair in enumerate(pairs.values()):
        _write_pair(pages, title, pair, students, code, rank < _COLOURED_PAIRS)
    pages.refresh(
        "index.html",
        "class",
        digest(
            *keys, repr([s.review for s in results.students]), repr(dataclasses.replace(results, students=[]))
        ),
        title=title,
        results=results,
        overview=overview.summarise(results.students),
        groups=groups,
        slips=group_slips(results.students),
        marking=_marking_pages(results),
        pairs=pairs,
        students=students,
        code=code,
    )


def code_of(results: Results, sources: SourcesByStudent) -> dict[str, Sources]:
    return {student.id: Sources(sources.get(student.id, {}), student.runtime) for student in results.students}


def _write_student(pages: Pages, title: str, student: StudentResult, code: Sources) -> str:
    """Gives a digest of what the page shows, and of what it withholds."""
    # The template cannot show what it is never given.
    questions = [dataclasses.replace(mark, withheld=None, mend=None) for mark in student.questions]
    own = dataclasses.replace(student, review=[], needs_review=False, lms={}, questions=questions)
    key = digest(title, repr(own), code.key)
    pages.refresh(
        f"students/{student.page}",
        "student",
        key,
        title=title,
        student=own,
        code=code,
        address=pages.address_of,
        attachment=pages.picture_for_student,
    )
    return digest(key, repr([(mark.withheld, mark.mend) for mark in student.questions]))


def _write_pair(
    pages: Pages,
    title: str,
    pair: SimilarPair,
    students: Mapping[str, StudentResult],
    code: Mapping[str, Sources],
    colour: bool,
) -> None:
    both, theirs = [students[name] for name in pair.students], [code[name] for name in pair.students]
    key = digest(repr((title, pair, colour, [s.name for s in both], [each.key for each in theirs])))
    name = f"similar/{pair_page(pair)}"
    pages.refresh(name, "pair", key, title=title, pair=pair, both=both, code=theirs, colour=colour)
