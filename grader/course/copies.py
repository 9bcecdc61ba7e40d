"""Adds the ranking of similar submissions to a class's results."""

import contextlib
from collections import defaultdict
from collections.abc import Iterator, Mapping

from grader import __version__
from grader.course.parallel import meanwhile
from grader.evaluation.grading import Grading
from grader.files import decode, digest, digest_files
from grader.intake.live import code_of
from grader.intake.model import Unreadable
from grader.intake.packed import is_code
from grader.languages import notebooks
from grader.languages.notebooks.form import Malformed
from grader.marks.findings import Findings
from grader.marks.results import Results
from grader.similarity.reading import Document
from grader.workers.catalogue import runtime_class
lazy from grader.similarity.compare import Ranking, rank

_FEWEST_FOR_A_PROCESS = 10
"""Fewer submissions are compared in less time than another process takes to start."""


@contextlib.contextmanager
def adding_similar(
    results: Results, findings: Mapping[str, Findings], grading: Grading, previous: Results | None, jobs: int
) -> Iterator[None]:
    """The submissions are compared while the block runs. After it, `results` has the ranking."""
    keys = []
    for student, found in findings.items():
        keys += [student, repr([found.rules.key, *(finding.key for finding in found.questions.values())])]
    results.compared = digest(__version__, digest_files(grading.assignment.handed_out), *keys)
    if previous and previous.compared == results.compared:
        yield
        ranking = Ranking(previous.similar, previous.too_short_to_compare, previous.partly_compared)
    else:
        sources = {student: _own_documents(found) for student, found in findings.items()}
        mistakes = {student: _wrong_answers(found) for student, found in findings.items()}
        if len(findings) < _FEWEST_FOR_A_PROCESS:
            jobs = 1
        with meanwhile(grading, _rank, (sources, mistakes), jobs) as wait:
            yield
            ranking = wait()
    results.similar = ranking.pairs
    results.too_short_to_compare = ranking.too_short
    results.partly_compared = ranking.too_long
    results.warnings += [f"Only the start of {name}'s code was compared." for name in results.partly_compared]


def _rank(
    grading: Grading, sources: dict[str, list[Document]], mistakes: dict[str, dict[str, str]]
) -> Ranking:
    return rank(sources, _given_documents(grading.assignment.handed_out), mistakes)


def _wrong_answers(findings: Findings) -> dict[str, str]:
    runs = {name: finding.runs[0] for name, finding in findings.questions.items()}
    return {name: run.behaviour for name, run in runs.items() if run.verdict == "wrong-value"}


def _own_documents(findings: Findings) -> list[Document]:
    """The code that was graded, with each notebook's cells together again."""
    chunks: dict[str, dict[str, str]] = defaultdict(dict)
    languages = {}
    for name, text in findings.sources.items():
        file = notebooks.file_of(name)
        chunks[file][name] = text
        languages[file] = runtime_class(findings.runtimes[name]).language
    return [Document(file, languages[file], own) for file, own in chunks.items()]


def _given_documents(given: Mapping[str, bytes]) -> list[Document]:
    """The files that are code, read as they would be if they were handed in."""
    documents = []
    for file, data in given.items():
        if not is_code(file) and not file.endswith(".md"):
            continue
        with contextlib.suppress(Malformed, Unreadable):
            # A template often has its unfinished chunks switched off, for students to switch on.
            by_language = notebooks.chunks_by_language(file, decode(code_of(data)), switched_off=True)
            documents += [Document(file, language, chunks) for language, chunks in by_language.items()]
    return documents
