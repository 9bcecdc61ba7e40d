"""One edit, and then two."""

import contextlib
import difflib
import functools
from collections.abc import Sequence

from grader.edits.edit import Edit
from grader.marks.findings import Place, Slip
from grader.slips.allowance import Allowance
from grader.slips.round import Round
from grader.slips.subject import Subject, Texts
from grader.suite.model import Case

_MOST_CONFIRMED = 10
"""Each is one more chance for a wrong edit to pass the whole suite by luck."""
_KEPT_FOR_TWO = 0.5
_KEPT_FOR_SECOND_EDITS = 0.35
_MOST_FIRST_EDITS = 16
_FOR_A_SECOND_EDIT = 1500
_LEAST_TOKENS_FOR_TWO = 20
"""Two edits to less code than this would write much of the answer."""


class Search:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._allowance = Allowance(subject.question.limits.total_cpu)
        self._confirmed = 0

    def find(self) -> Slip | None:
        """Raises CutShort if it runs out of time."""
        texts = self._subject.texts
        whole = self._allowance.left
        confirm = functools.partial(self._confirm, texts)
        with contextlib.closing(Round(self._subject, texts, self._allowance)) as first:
            edit = first.mend(confirm, until=whole * _KEPT_FOR_TWO)
            edit = edit or first.mend_with_pairs(confirm, until=whole * _KEPT_FOR_SECOND_EDITS)
            if edit:
                return _slip(texts, [edit])
            starts = first.promising(until=whole * _KEPT_FOR_SECOND_EDITS)
        for start in list(filter(self._leaves_room, starts))[:_MOST_FIRST_EDITS]:
            if self._allowance.left <= 0:
                break
            between = start.applied(texts)
            with contextlib.closing(Round(self._subject, between, self._allowance)) as second:
                until = max(0, self._allowance.left - _FOR_A_SECOND_EDIT)
                edit = second.mend(functools.partial(self._confirm, between), until)
            if edit:
                return _slip(texts, [start, edit])
        return None

    def _leaves_room(self, edit: Edit) -> bool:
        tokens = self._subject.runtime.language.tokens(edit.piece.text)
        return edit.reloads or sum(1 for token in tokens if token.strip()) >= _LEAST_TOKENS_FOR_TWO

    def _confirm(self, texts: Texts, edit: Edit) -> tuple[bool, Case | None]:
        edited = edit.applied(texts)
        if edit.reloads:  # until now its code may have been unreadable
            editor = self._subject.editor(edited)
            if not self._subject.is_attempt(editor, editor.pieces(None)):
                return False, None
        self._confirmed += 1
        if self._confirmed >= _MOST_CONFIRMED:
            self._allowance.charge(self._allowance.left)
        return self._subject.grade(edited)


def _slip(texts: Texts, edits: Sequence[Edit]) -> Slip:
    places = []
    edited = texts
    for edit in edits:
        file = edit.piece.file
        lines = texts[file].split("\n")
        for line in edit.lines:
            number = _as_handed_in(line, lines, edited[file].split("\n"))
            places.append(Place(file, number, text=lines[number - 1].strip()[:200]))
        edited = edit.applied(edited)
    diff: list[str] = []
    for file in dict.fromkeys(place.file for place in places):
        before, after = texts[file].split("\n"), edited[file].split("\n")
        diff += difflib.unified_diff(before, after, file, file, n=1, lineterm="")
    places.sort(key=lambda place: (list(texts).index(place.file), place.line))
    labels = sorted({edit.label for edit in edits})
    return Slip(places, "; ".join(labels), "\n".join(line[:300] for line in diff))


def _as_handed_in(line: int, original: list[str], edited: list[str]) -> int:
    """The number that a line had before an earlier edit added or moved some."""
    if len(original) != len(edited) or original[line - 1] != edited[line - 1]:
        for _, start, end, new_start, new_end in difflib.SequenceMatcher(
            None, original, edited
        ).get_opcodes():
            if new_start < line <= new_end:
                return max(1, min(start + line - new_start, end))
    return line
