"""Tells the student's own lines from those that were handed out."""

import itertools
import re
from collections.abc import Sequence

from grader.evaluation.manual.section import OTTER_MARK, is_heading, words_of
from grader.languages.notebooks.prose import Sort, TextLine

_WORDS_OF_A_PARAGRAPH = 6
"""Fewer could be the student's own, though the prompt holds them too."""
_PLACEHOLDER = re.compile(
    r"(?:(?:your )?answer )?(?:(?:type|write|put|enter|insert) )?your (?:written )?(?:answer|response|code|solution)"
    r"(?: goes)? here(?: replacing this text)?|double click or enter to edit"
)
_OTTER_SETTING = re.compile(r"(?:name|manual|points): *\S+ *|<!--|-->|`{3,}")


def own_lines(lines: Sequence[TextLine], template: Sequence[TextLine]) -> list[TextLine]:
    """Blank lines stay, since they part the paragraphs."""
    given = {_plain(line.text) for line in template}
    given_text = _plain(" ".join(line.text for line in template))
    own = []
    for is_blank, run in itertools.groupby(lines, key=lambda line: not line.text.strip()):
        paragraph = list(run)
        if is_blank:
            own += paragraph
            continue
        for _, in_cell in itertools.groupby(paragraph, key=lambda line: line.cell):
            own += _own_in_paragraph(list(in_cell), given, given_text)
    return own


def _own_in_paragraph(lines: list[TextLine], given: set[str], given_text: str) -> list[TextLine]:
    text = _plain(" ".join(line.text for line in lines))
    if text.count(" ") + 1 >= _WORDS_OF_A_PARAGRAPH and text in given_text:  # some editors break lines anew
        return []
    return [line for line in lines if _plain(line.text) not in given and not _is_furniture(line)]


def without_prompt(lines: Sequence[TextLine], after: str) -> Sequence[TextLine]:
    """For want of a template. What is left may still hold the prompt, unless it is plain that nothing was added."""
    written = [line for line in lines if line.sort is not Sort.CODE and line.text.strip()]
    if not written:
        return lines
    first, last = written[0], written[-1]
    if (
        last.sort is Sort.PROSE
        and _is_placeholder(last)
        and all(line.cell is first.cell for line in written[:-1])
    ):
        return [line for line in lines if line.sort is Sort.CODE]
    is_title = first is lines[0] and (is_heading(first) or words_of(first.text) == words_of(after))
    return [line for line in lines if not line.cell.is_locked and not (is_title and line is first)]


def _plain(text: str) -> str:
    """Editors also change the spacing, and choose their own signs for emphasis."""
    return " ".join(text.replace("_", "*").replace("\\", "").split())


def _is_placeholder(line: TextLine) -> bool:
    return bool(_PLACEHOLDER.fullmatch(words_of(line.text)))


def _is_furniture(line: TextLine) -> bool:
    if line.sort is Sort.CODE:
        return False
    return _is_placeholder(line) or bool(OTTER_MARK.match(line.text) or _OTTER_SETTING.fullmatch(line.text))
