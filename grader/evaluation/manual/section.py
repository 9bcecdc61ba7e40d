"""Finds a question's part of a document: from its heading, prompt or label to the next question.

Where it is unsure of the end it goes on, since a marker can pass over what is too much but cannot see what is cut.
"""

import bisect
import itertools
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from grader.languages.notebooks.prose import Sort, TextLine

_LONGEST_COMPARED = 2000
_MOST_PLACES = 100
_WORDS_OF_A_PROMPT = 4
"""Fewer could be a passing mention, as in "see Question 3"."""
_NO_HEADING = 7

_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,200}>")
_WORD = re.compile(r"\d{1,9}(?:\.\d{1,9}){0,5}|[^\W\d_]+")
_SHORT = {"q": "question", "ex": "exercise"}
_HEADING = re.compile(r" {0,3}(?:(#{1,6})(?!#)|<h([1-6]))", re.IGNORECASE)
_DECORATION = re.compile(r"\W*")
_NUMBERED = re.compile(r"(?:(?P<word>[^\d ]+) )?(?P<number>\d+(?:\.\d+)*)(?: (?P<letter>[a-z])\b)?")
_TITLE = re.compile(r"[^\d]{0,30}[\d.]{1,20}[a-z]?(?:[.:)*]| ?[-–(\[]| *$)")
_OF_QUESTIONS = ("question", "exercise", "problem", "task", "part", "section")
_OF_ANSWERS = re.compile(r"(?:(?:your|my|our|written) )?(?:answer|solution|response|explanation)")
OTTER_MARK = re.compile(r"\W{0,10}(?:BEGIN|END) QUESTION\b")
_OTTER_NAME = re.compile(r"\W{0,10}name: *(\S+)")


def words_of(text: str) -> str:
    """Without markup, case or punctuation, so that **Q3.** and "Question 3" are the same."""
    words = _WORD.findall(_TAG.sub(" ", text[:_LONGEST_COMPARED]).casefold())
    return " ".join(_SHORT.get(word, word) for word in words)


def level_of(line: TextLine) -> int:
    heading = _HEADING.match(line.text) if line.sort is not Sort.CODE else None
    if not heading:
        return _NO_HEADING
    return len(heading[1]) if heading[1] else int(heading[2])


def is_heading(line: TextLine) -> bool:
    return level_of(line) < _NO_HEADING


@dataclass(frozen=True)
class _Start:
    first: int
    sure_until: int
    """The lines before this one are the question's, whatever they hold."""
    is_label: bool = False
    rivals: int = 0


@dataclass(frozen=True)
class Section:
    lines: list[TextLine]
    following: TextLine | None = None
    """The line that ends it."""
    rivals: int = 0
    """How many later places could as well have been its start."""


class Outline:
    """A document, ready to be searched."""

    def __init__(self, lines: list[TextLine]) -> None:
        self.lines = lines
        self._words = ["" if line.sort is Sort.CODE else words_of(line.text) for line in lines]
        # In one text, so that a prompt is found however its lines are broken.
        padded = [f" {words}" if words else "" for words in self._words]
        self._text = "".join(padded) + " "
        self._ends = list(itertools.accumulate(map(len, padded)))

    def section(self, after: str, others: Iterable[str], given: Collection[str]) -> Section | None:
        """`others` start the rubric's other questions. `given` are the words of each of the template's lines."""
        start = self._start(after)
        if not start:
            return None
        later = [each.first for each in map(self._start, others) if each and each.first >= start.sure_until]
        end = min(later, default=len(self.lines))
        number = None if start.is_label else self._number(start, after)
        has_open_cell = not self.lines[start.first].cell.is_locked
        for index in range(start.sure_until, end):
            line = self.lines[index]
            is_next_task = start.is_label and has_open_cell and line.cell.grade_id
            if is_next_task or self._begins_another(index, start, number, given):
                end = index
                break
            is_last_of_cell = index + 1 < end and self.lines[index + 1].cell is not line.cell
            has_open_cell = has_open_cell or (is_last_of_cell and not line.cell.is_locked)
        following = self.lines[end] if end < len(self.lines) else None
        return Section(self.lines[start.first : end], following, start.rivals)

    def _start(self, after: str) -> _Start | None:
        return self._labelled(after.casefold()) or self._worded(words_of(after))

    def _labelled(self, label: str) -> _Start | None:
        cells = {line.cell for line in self.lines}
        cells = {cell for cell in cells if label in map(str.casefold, [*cell.labels, cell.grade_id])}
        inside = [index for index, line in enumerate(self.lines) if line.cell in cells]
        if inside:
            return _Start(inside[0], inside[-1] + 1, is_label=True)
        for index, line in enumerate(self.lines):
            named = _OTTER_NAME.match(line.text)
            if named and named[1].casefold() == label:
                return _Start(index, self._past_otters_prompt(index), is_label=True)
        return None

    def _past_otters_prompt(self, index: int) -> int:
        """A heading that comes straight after Otter's settings is the question's own."""
        for later in range(index + 1, min(index + 10, len(self.lines))):
            if OTTER_MARK.match(self.lines[later].text):
                break
            if is_heading(self.lines[later]):
                return later + 1
        return index + 1

    def _worded(self, wanted: str) -> _Start | None:
        if not wanted:
            return None
        ranked: dict[int, list[_Start]] = {}
        places = re.finditer(f" {re.escape(wanted)}(?=[ .])", self._text)
        for place in itertools.islice(places, _MOST_PLACES):
            first = bisect.bisect_right(self._ends, place.start())
            last = bisect.bisect_right(self._ends, place.end() - 1)
            begins_line = place.start() == (self._ends[first - 1] if first else 0)
            rank = _rank(self.lines[first], begins_line, wanted)
            if rank is not None:
                is_subpart = self._text[place.end()] == "."
                ranked.setdefault(rank, []).append(_Start(first, last + 1, rivals=not is_subpart))
        if not ranked:
            return None
        best, *rest = ranked[min(ranked)]
        return _Start(best.first, best.sure_until, rivals=sum(each.rivals for each in rest))

    def _number(self, start: _Start, after: str) -> "_Number | None":
        of_line = _Number.of(self._words[start.first], with_letter=False)
        is_titled = of_line and (of_line.word in _OF_QUESTIONS or is_heading(self.lines[start.first]))
        return _Number.of(words_of(after), with_letter=True) or (of_line if is_titled else None)

    def _begins_another(
        self, index: int, start: _Start, number: "_Number | None", given: Collection[str]
    ) -> bool:
        line, words, first = self.lines[index], self._words[index], self.lines[start.first]
        if not words:
            return False
        if OTTER_MARK.match(line.text):
            # Early versions put it below the prompt, in the same cell.
            return "END" in line.text or line.cell is not first.cell or not line.cell.place
        other = _Number.of(words, with_letter=bool(number and number.has_letter))
        if number and other and other.word == number.word:
            return other.follows(number) and (words in given or _is_titled_like(line, first, other))
        is_question = bool(other and other.word in _OF_QUESTIONS)
        if not is_heading(line):
            return is_question and not number and bool(_TITLE.match(line.text))
        if level_of(line) > level_of(first) or _OF_ANSWERS.match(words):
            return False
        if given:
            return words in given
        # The heading may be the student's own.
        return is_question or not number


def _rank(line: TextLine, begins_line: bool, wanted: str) -> int | None:
    """The lower, the likelier that this is the question itself, and not a table of contents or a mention."""
    if is_heading(line):
        return 0 if begins_line else 2
    if not begins_line:
        return 5 if wanted.count(" ") + 1 >= _WORDS_OF_A_PROMPT else None
    if "](#" in line.text:
        return 6
    if line.text.lstrip().startswith(("**", "__", "<")):
        return 1
    return 3 if line.sort is Sort.PROSE else 4


def _is_titled_like(line: TextLine, first: TextLine, number: "_Number") -> bool:
    """As against an item of the student's own list, or a sentence that starts "Question 4 shows"."""
    if is_heading(line):
        return bool(number.word) or level_of(line) <= level_of(first)
    decoration = _decoration(line)
    if decoration and decoration == _decoration(first):
        return True
    return bool(number.word and _TITLE.match(line.text))


def _decoration(line: TextLine) -> str:
    found = _DECORATION.match(line.text[:_LONGEST_COMPARED])
    return found[0].strip() if found else ""


@dataclass(frozen=True)
class _Number:
    """Such as "Question 3.1" or "2b"."""

    word: str
    parts: tuple[int, ...]
    has_letter: bool

    @staticmethod
    def of(words: str, with_letter: bool) -> "_Number | None":
        found = _NUMBERED.match(words)
        if not found:
            return None
        parts = [int(part) for part in found["number"].split(".")]
        letter = found["letter"] if with_letter else None
        if letter:
            parts.append(ord(letter))
        return _Number(found["word"] or "", tuple(parts), bool(letter))

    def follows(self, other: "_Number") -> bool:
        """3.1 is a part of 3, and does not follow it."""
        return self.parts[: len(other.parts)] > other.parts
