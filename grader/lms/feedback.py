"""A student's feedback as a file of a given kind, for an LMS that chooses the file's name.

Feedback quotes what the student's code printed and raised. In every kind of file, that stays text:
it is never run, and never read as markup.
"""

import base64
import gzip
import io
import json
import tarfile
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from grader.marks.feedback import exhibit_as_text
from grader.marks.findings import INPUTS_FOLDER
from grader.marks.results import StudentResult
from grader.tables.cells import one_line, show_number
from grader.text import printable

PAGE = "feedback.html"


@dataclass(frozen=True)
class Feedback:
    title: str
    student: StudentResult
    page: bytes
    inputs: Mapping[str, bytes]
    """By name, the scripts that hold counterexamples too large to write out."""

    def linked_files(self) -> dict[str, bytes]:
        """By path from the page, the scripts that are too large for the page itself to hold."""
        files = {f"{INPUTS_FOLDER}/{name}": script for name, script in self.inputs.items()}
        return {path: script for path, script in files.items() if _link(path) in self.page}

    def lines(self) -> list[str]:
        """The page's content, without the code and the tables of values."""
        student = self.student
        lines = [
            one_line(f"{self.title}: feedback for {student.name or student.id}"),
            f"Total: {_out_of(student.points_so_far, student.max_score)}",
        ]
        for note in student.notes:
            lines += _indented(note)
        for question in student.questions:
            lines += ["", one_line(f"{question.id}: {_out_of(question.score or 0, question.max_score)}")]
            lines += _indented(question.feedback)
            if question.captured:
                lines += _indented(f"What your code printed:\n{question.captured}")
            lines += _indented(exhibit_as_text(question.exhibit))
        for penalty in student.penalties:
            lines += ["", one_line(f"Penalty, {penalty.rule}: -{show_number(penalty.points)}")]
            lines += _indented(penalty.reason)
        for name, script in self.inputs.items():
            lines += ["", f"The file {name}:"]
            lines += _indented(script.decode(errors="replace"))
        return lines


def _link(address: str) -> bytes:
    return f'href="{address}"'.encode()


def _out_of(points: float, most: float) -> str:
    return f"{show_number(points)} / {show_number(most)}"


def _indented(text: str) -> list[str]:
    return [f"    {line}" for line in printable(text).splitlines()]


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16  # An ordinary file, which anyone may read.
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _page(feedback: Feedback) -> bytes:
    """Nothing lies beside it, so it takes in the files that it links to."""
    page = feedback.page
    for path, script in feedback.linked_files().items():
        embedded = f"data:application/octet-stream;base64,{base64.b64encode(script).decode()}"
        page = page.replace(_link(path), _link(embedded))
    return page


def _zip(feedback: Feedback) -> bytes:
    return zipped({PAGE: feedback.page, **feedback.linked_files()})


def _tar(feedback: Feedback) -> bytes:
    packed = io.BytesIO()
    files = {PAGE: feedback.page, **feedback.linked_files()}
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return packed.getvalue()


def _gzipped_tar(feedback: Feedback) -> bytes:
    return gzip.compress(_tar(feedback), mtime=0)


def _prefixed(prefix: str, feedback: Feedback) -> bytes:
    lines = [f"{prefix}{line}".rstrip() + "\n" for line in feedback.lines()]
    return "".join(lines).encode()


def _python(feedback: Feedback) -> bytes:
    # Python 2 needs the declaration, and it keeps a later line from being taken for one.
    return b"# -*- coding: utf-8 -*-\n#\n" + _prefixed("# ", feedback)


def _markdown(feedback: Feedback) -> bytes:
    """An indented block, since nothing inside one can end it."""
    return b"# Feedback\n\n" + _prefixed("    ", feedback)


def _r_markdown(feedback: Feedback) -> bytes:
    """knitr runs what follows a backtick, and Quarto what follows `{{<`, even in an indented block."""
    return _markdown(feedback).replace(b"`", b"'").replace(b"{{<", b"{{ <")


def _notebook(feedback: Feedback) -> bytes:
    source = _markdown(feedback).decode().splitlines(keepends=True)
    cell = {"cell_type": "markdown", "metadata": {}, "source": source}
    notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


WRITERS: dict[str, Callable[[Feedback], bytes]] = {
    ".html": _page,
    ".htm": _page,
    ".zip": _zip,
    ".tar.gz": _gzipped_tar,
    ".tgz": _gzipped_tar,
    ".tar": _tar,
    ".ipynb": _notebook,
    ".py": _python,
    ".m": partial(_prefixed, "% "),
    ".r": partial(_prefixed, "# "),
    ".rmd": _r_markdown,
    ".qmd": _r_markdown,
    ".md": _markdown,
    ".txt": partial(_prefixed, ""),
}
"""By the end of the file's name. The best come first: they hold the whole page."""


def kind_of(file_name: str) -> str | None:
    """A key of `WRITERS`, or None if feedback cannot be written under that name."""
    for ending in WRITERS:
        if file_name.lower().endswith(ending):
            return ending
    return None
