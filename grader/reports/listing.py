"""A student's code as numbered lines of HTML, of bounded size whatever was handed in."""

import itertools
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from markupsafe import Markup, escape

from grader.files import digest
from grader.marks.findings import Place
from grader.marks.results import Passage, QuestionMark
from grader.reports.colours import coloured, language_of
from grader.text import printable

_FILES, _LINES, _CHARACTERS = 200, 3000, 150_000
"""For one student's listings together."""
_LINE_LENGTH = 300
_PASSAGE_LINES = 120
_COLOURED_LISTINGS, _COLOURED_STRETCH = 1200, 3000
"""In characters: of one student's listings together, and of any one excerpt or passage."""
_TELLING_LENGTH = 10
"""Shorter lines, such as `else:`, are the same in everybody's code."""
_BEFORE, _AFTER, _RUN_UP = 3, 2, 30


@dataclass
class Listing:
    file: str
    html: Markup
    lines: int
    cut: bool
    suspect: bool = False
    """Whether a question that failed points at this file."""


class Sources:
    """One student's files."""

    def __init__(self, files: Mapping[str, str], runtime: str) -> None:
        self.files = files
        self._runtime = runtime
        self.key = digest(runtime, *itertools.chain.from_iterable(files.items()))

    def around(self, file: str, line: int) -> Markup:
        return self.excerpt(Place(file, line))

    def excerpt(self, place: Place) -> Markup:
        """The failing line among its neighbours."""
        start = max(1, place.line - _RUN_UP)
        lines = self._lines(place.file, start, place.line + _AFTER)
        at = place.line - start
        if not 0 <= at < len(lines):
            return (
                _numbered(_plain([_shown(place.text)]), place.line, {place.line}) if place.text else Markup()
            )
        first = max(0, at - _BEFORE)
        # Colour from an unindented line, which is seldom inside a string.
        top = next((n for n in range(first, -1, -1) if lines[n][:1].strip()), first)
        return _numbered(
            self._html(place.file, lines[top:], True)[first - top :], start + first, {place.line}
        )

    def listings(self, marks: Sequence[QuestionMark]) -> list[Listing]:
        """The files in their own order. Those that failed, then the smallest, have first call on the room."""
        failed = [mark for mark in marks if mark.failure]
        places = [place for mark in failed if mark.failure for place in mark.failure.trace[-1:]]
        places += [Place(mark.slip.file, line) for mark in marks if mark.slip for line in mark.slip.lines]
        suspects = {place.file for place in places} | {mark.id for mark in failed}
        suspects = {file for file in self.files if suspects & {file, PurePosixPath(file).stem}}
        found, lines_left, room, colour_left = {}, _LINES, _CHARACTERS, _COLOURED_LISTINGS
        for file in sorted(self.files, key=lambda f: (f not in suspects, len(self.files[f])))[:_FILES]:
            every = self._lines(file, 1, lines_left + 1)
            lines = list(_within(every[:lines_left], room))
            size = sum(map(len, lines))
            colour = file in suspects and size <= colour_left
            lines_left, room, colour_left = lines_left - len(lines), room - size, colour_left - size * colour
            html = _numbered(self._html(file, lines, colour), 1, {p.line for p in places if p.file == file})
            found[file] = Listing(file, html, len(lines), len(lines) < len(every), file in suspects)
        return [found[file] for file in self.files if file in found]

    def beside(self, other: Sources, passage: Passage, colour: bool) -> list[Listing]:
        """Both sides of a passage, with the lines marked that are the same letter for letter."""
        sides = list(zip((self, other), passage.files, passage.first_lines, passage.last_lines, strict=True))
        texts = [
            c._lines(file, first, min(last, first + _PASSAGE_LINES - 1)) for c, file, first, last in sides
        ]
        ours, theirs = ({line.strip() for line in lines} for lines in texts)
        shared = {line for line in ours & theirs if len(line) >= _TELLING_LENGTH}
        listings = []
        for (code, file, first, last), lines in zip(sides, texts, strict=True):
            same = {number for number, line in enumerate(lines, first) if line.strip() in shared}
            html = _numbered(code._html(file, lines, colour), first, same)
            listings.append(Listing(file, html, len(lines), last - first >= _PASSAGE_LINES))
        return listings

    def _lines(self, file: str, first: int, last: int) -> list[str]:
        text = self.files.get(file, "")
        start, stop = (min(max(0, number), len(text)) for number in (first - 1, last))
        lines = text.split("\n", stop)
        if not lines[-1]:  # a final newline starts no line
            lines.pop()
        return [_shown(line[: _LINE_LENGTH + 1]) for line in lines[start:stop]]

    def _html(self, file: str, lines: list[str], colour: bool) -> Sequence[str]:
        if colour and 0 < sum(map(len, lines)) <= _COLOURED_STRETCH:
            return coloured("\n".join(lines), language_of(file, self._runtime))
        return _plain(lines)


def _shown(line: str) -> str:
    line = line if line.isprintable() else printable(line[: _LINE_LENGTH + 1])
    return line if len(line) <= _LINE_LENGTH else f"{line[:_LINE_LENGTH]}…"


def _within(lines: list[str], room: int) -> Iterator[str]:
    for line, size in zip(lines, itertools.accumulate(map(len, lines)), strict=True):
        if size <= room:
            yield line


def _plain(lines: list[str]) -> list[str]:
    return str(escape("\n".join(lines))).split("\n") if lines else []


def _numbered(html: Sequence[str], first: int, marked: Collection[int]) -> Markup:
    tags = ((number, "mark" if number in marked else "span", line) for number, line in enumerate(html, first))
    return Markup("".join(f'<{tag} data-line="{number}">{line}\n</{tag}>' for number, tag, line in tags))
