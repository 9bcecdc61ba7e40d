"""Gathers what a question's `show` asks for. Whatever is absent or left out, the exhibit says so."""

import itertools
from collections.abc import Mapping, Sequence

from grader.evaluation.manual.attachments import Pictures, attach, from_base64
from grader.evaluation.manual.documents import Answer, find_answer, nearness
from grader.evaluation.manual.drawing import draw_answer
from grader.evaluation.work import Work
from grader.files import digest
from grader.intake.scripts import Likeness
from grader.intake.unpack import some
from grader.languages.notebooks.prose import Sort, TextLine
from grader.marks.findings import Attachment, Exhibit, Writing
from grader.rubric.model import SHOWN_FILES

_MOST_CHARACTERS = 30_000
_UNSHOWN_PICTURES = (".svg", ".heic", ".tif", ".tiff", ".bmp")


def gather(exhibit: Exhibit, work: Work, name: str) -> None:
    question = work.grading.rubric.questions[name]
    files = work.plan.handed_in
    if question.shows_document:
        _from_document(exhibit, work, name)
    lacking = [
        sort for sort in SHOWN_FILES if sort in question.show and not _files(exhibit, work, name, sort)
    ]
    if lacking and not (exhibit.writings or exhibit.attachments):
        exhibit.state = "not found"
    if exhibit.state == "not found":
        exhibit.note(f"The submission holds {some([*files, *work.plan.left_out], 12) or 'nothing'}.")
        for path, reason in list(work.plan.left_out.items())[:5]:
            exhibit.note(f"{path} {reason}.")
        if "pdf" not in question.show:  # the answer may well have been written there
            for path in _ending_in(SHOWN_FILES["pdf"], files):
                attach(exhibit, path, files[path])
    elif exhibit.state == "unanswered" and exhibit.attachments:
        exhibit.state = "partly" if "answer" in question.show else "found"
    _limit_length(exhibit)


def _files(exhibit: Exhibit, work: Work, name: str, sort: str) -> bool:
    """Says whether there were any."""
    files = work.plan.handed_in
    paths = _ending_in(SHOWN_FILES[sort] + (_UNSHOWN_PICTURES if sort == "images" else ()), files)
    wanted = work.grading.rubric.questions[name].file
    if wanted:
        paths = [path for path in paths if nearness(path, wanted)[0] >= Likeness.CONTAINS] or paths
    attached = [attach(exhibit, path, files[path]) for path in paths]
    if not any(attached):
        exhibit.note("No PDF was found." if sort == "pdf" else "No image was found.")
    return any(attached)


def _ending_in(suffixes: tuple[str, ...], files: Mapping[str, bytes]) -> list[str]:
    return [path for path in files if path.lower().endswith(suffixes)]


def _from_document(exhibit: Exhibit, work: Work, name: str) -> None:
    question = work.grading.rubric.questions[name]
    problems: list[str] = []
    answer = find_answer(work.plan.handed_in, name, work.grading.assignment, problems)
    for problem in problems:
        exhibit.note(problem)
    if answer is None:
        exhibit.state = "not found"
        exhibit.note("No notebook, script or text could be read.")
        return
    _say_where(exhibit, answer, question.after or name)
    exhibit.writings = _writings(exhibit, answer.own, answer, work.plan.handed_in)
    if "figures" in question.show and not question.capture:
        _stored_figures(exhibit, answer)
        if not exhibit.attachments:
            draw_answer(exhibit, work, answer, question.limits)
        if not exhibit.attachments:
            exhibit.note("No figure was found.")
    is_answered = answer.is_written if "answer" in question.show else bool(exhibit.attachments)
    if answer.is_found and not is_answered:
        # Code that gave no figure here may have given one to its author.
        has_tried = "answer" not in question.show and any(line.text.strip() for line in answer.own)
        exhibit.state = "not found" if has_tried else "unanswered"
    if exhibit.state == "unanswered" and "answer" in question.show:
        # One may answer by deleting the wrong choices, which adds nothing.
        whole = "\n".join(line.text for line in answer.section.lines).strip()
        exhibit.writings.append(Writing(whole, "as handed in"))


def _say_where(exhibit: Exhibit, answer: Answer, after: str) -> None:
    if not answer.is_found:
        exhibit.state = "not found"
        exhibit.place = answer.path
        exhibit.note(f'"{after}" was not found, so all that was written in {answer.path} is shown.')
        return
    section = answer.section
    exhibit.place = f"{answer.path}, from {section.lines[0].place}"
    if section.following:
        exhibit.place += f" until {section.following.place}"
        title = section.following.text.strip("#*_<!-> \t")[:60]
        exhibit.place += f" ({title})" if title else ""
    if section.rivals:
        exhibit.note(f'"{after}" is there {section.rivals + 1} times, and the first was taken.')


def _writings(
    exhibit: Exhibit, lines: Sequence[TextLine], answer: Answer, files: Mapping[str, bytes]
) -> list[Writing]:
    """The prose and comments as one text, and then the code."""
    pictures = Pictures(exhibit, answer.path, files)
    texts: dict[bool, list[str]] = {False: [], True: []}
    for (is_code, _), run in itertools.groupby(lines, key=lambda line: (line.sort is Sort.CODE, line.cell)):
        text = "\n".join(map(pictures.taken_from, run))
        if text.strip():
            texts[is_code].append(text.strip("\n").rstrip())
    writings = [Writing("\n\n".join(texts[False]), "prose")]
    if answer.is_found:
        writings.append(Writing("\n".join(texts[True]), "code"))
    return [writing for writing in writings if writing.text]


def _stored_figures(exhibit: Exhibit, answer: Answer) -> None:
    """Outputs come after a cell's code, so they belong to the question in which the cell ends."""
    following = answer.section.following
    for cell in dict.fromkeys(line.cell for line in answer.section.lines):
        if not following or cell is not following.cell or cell is answer.section.lines[0].cell:
            for figure in cell.figures:
                if figure in answer.given_figures:
                    continue
                attach(exhibit, f"figure saved in {cell.place}", from_base64(figure))


def _limit_length(exhibit: Exhibit) -> None:
    for number, writing in enumerate(exhibit.writings):
        if len(writing.text) > _MOST_CHARACTERS:
            data = writing.text.encode("utf-8-sig", "replace")
            title = f"all {len(writing.text):,} characters"
            exhibit.attachments.append(Attachment(f"{digest(data)}.txt", title, data))
            exhibit.writings[number] = Writing(writing.text[:_MOST_CHARACTERS] + "…", writing.sort)
            exhibit.note(
                f"Only the first {_MOST_CHARACTERS:,} characters are shown here. A file holds {title}."
            )
