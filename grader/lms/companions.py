"""Tells the files that were rendered from a student's work, and lie beside it in a plain folder."""

import re
from collections.abc import Sequence

from grader.intake.model import Unreadable
from grader.intake.packed import holds_code
from grader.intake.unpack import id_of
from grader.lms.items import Folder, Item

_RENDERED = re.compile(
    r"""(.+?)
    (?:\.(?:nb|slides|ipynb|rmd|qmd|rnw|mlx|py) | -concordance(?=\.tex))?
    \.(?:html?|pdf|docx?|odt|rtf|pptx|tex|aux|toc|synctex\.gz)""",
    re.IGNORECASE | re.VERBOSE,
)
_FIGURES = re.compile(r"(.+)_(?:files|cache)")


def without_companions(items: Sequence[Item]) -> list[Item]:
    """A companion has exactly the name of another item, and holds no code. So it is never a second student's work.

    Of renderings that came with no work, one is kept to stand for the student.
    """
    students = {student_of(item) for item in items if _may_hold_work(item)}
    kept = []
    for item in items:
        source = _rendered_from(item)
        if source not in students:
            kept.append(item)
        if source:
            students.add(source)
    with_a_file = {student_of(item) for item in kept if not isinstance(item, Folder)}
    return [item for item in kept if not _holds_figures(item, with_a_file)]


def _may_hold_work(item: Item) -> bool:
    return isinstance(item, Folder) or (holds_code([item]) and not _rendered_from(item))


def student_of(item: Item) -> str:
    if isinstance(item, Folder):
        return item.name
    return _rendered_from(item) or id_of(item.name)


def _rendered_from(item: Item) -> str | None:
    named = None if isinstance(item, Folder) else _RENDERED.fullmatch(item.name)
    return named[1] if named else None


def _holds_figures(item: Item, students: set[str]) -> bool:
    named = _FIGURES.fullmatch(item.name)
    if not isinstance(item, Folder) or not named or named[1] not in students:
        return False
    try:
        return not holds_code(item.members())
    except Unreadable:
        return False
