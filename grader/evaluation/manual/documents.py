"""Chooses the document of a submission that answers a question, and the part of it."""

import functools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from grader.evaluation.manual.section import Outline, Section, words_of
from grader.evaluation.manual.template import own_lines, without_prompt
from grader.files import decode
from grader.intake.scripts import Likeness, likeness
from grader.languages.notebooks.form import Malformed
from grader.languages.notebooks.prose import Sort, TextLine, is_document, lines_of
from grader.suite.assignment import Assignment

_MOST_DOCUMENTS = 20


@dataclass(frozen=True)
class Answer:
    path: str
    section: Section
    """The whole document, if the question was not found in it."""
    is_found: bool
    own: list[TextLine]
    """Those of its lines that are not the template's."""
    given_figures: set[str]
    """Those that were saved in the template."""

    @property
    def is_written(self) -> bool:
        return any(line.sort is not Sort.CODE and line.text.strip() for line in self.own)


def find_answer(
    files: Mapping[str, bytes], name: str, assignment: Assignment, problems: list[str]
) -> Answer | None:
    """None if there is no document. Each that cannot be read adds to `problems`."""
    question = assignment.rubric.questions[name]
    wanted = question.file or assignment.rubric.file or name
    paths = [path for path in files if is_document(path)]
    paths.sort(key=lambda path: nearness(path, wanted), reverse=True)
    answers = []
    for path in paths[:_MOST_DOCUMENTS]:
        try:
            answers.append(_answer_in(path, _outline(path, files[path]), name, assignment))
        except Malformed as reason:
            problems.append(f"{path} cannot be read: {reason}")

    def merit(answer: Answer) -> tuple[bool, ...]:
        """An untouched template may lie beside the work, and so may an export of it, which has no figures."""
        has_prose = any(line.sort is Sort.PROSE for line in answer.section.lines)
        return answer.is_found, any(line.text.strip() for line in answer.own), answer.is_written, has_prose

    best = max(answers, key=merit, default=None)
    if best and best.is_found and best.is_written:
        text = _text(best)
        rivals = [each.path for each in answers if each.is_found and each.is_written and _text(each) != text]
        problems += [
            f"{path} has a different answer to this question, which is not shown." for path in rivals
        ]
    return best


def nearness(path: str, wanted: str) -> tuple[Likeness, float]:
    """Of two files' names, whatever their folders and extensions."""
    return likeness(PurePosixPath(path).stem, PurePosixPath(wanted).stem)


def _text(answer: Answer) -> str:
    return " ".join(words_of(line.text) for line in answer.own if line.sort is not Sort.CODE).replace(" ", "")


def _answer_in(path: str, outline: Outline, name: str, assignment: Assignment) -> Answer:
    questions = assignment.rubric.questions
    after = questions[name].after or name
    others = {each.after or other for other, each in questions.items() if each.show} - {after}
    templates = list(_templates(assignment))
    everything = [line for template in templates for line in template.lines]
    given = {words_of(line.text) for line in everything if line.sort is not Sort.CODE}
    # Only a template that holds this question can say which headings come after it.
    parts = list(filter(None, (template.section(after, others, given) for template in templates)))
    section = outline.section(after, others, given if parts else ())
    if section is None:
        own = own_lines(outline.lines, everything)
    elif parts:
        has_title = words_of(section.lines[0].text) in given - {""}  # perhaps in other markup
        lines = section.lines[1:] if has_title else section.lines
        # Only its own part, or an answer of "False" would vanish because another question offers that.
        own = own_lines(lines, [line for part in parts for line in part.lines])
    else:
        own = own_lines(without_prompt(section.lines, after), everything)
    figures = {figure for cell in {line.cell for line in everything} for figure in cell.figures if figure}
    return Answer(path, section or Section(outline.lines), section is not None, own, figures)


def _templates(assignment: Assignment) -> Iterator[Outline]:
    for path, data in assignment.starters.items():
        try:
            if is_document(path):
                yield _outline(path, data)
        except Malformed:
            continue  # its text is then shown with the student's


@functools.lru_cache(maxsize=8)
def _outline(path: str, data: bytes) -> Outline:
    """Each question of a submission asks for it again, and each submission for the template's."""
    return Outline(lines_of(path, decode(data)))
