"""Adds the ranking of similar submissions to a class's results."""

from collections import defaultdict
from collections.abc import Mapping

from grader import __version__
from grader.examine.plan import runtime_for
from grader.files import decode, digest, digest_files
from grader.languages import notebooks
from grader.marks.findings import Findings
from grader.marks.results import Results
from grader.similarity.reading import Document
from grader.suite.model import Assignment
from grader.workers import catalogue


def add_similar(
    results: Results, findings: Mapping[str, Findings], assignment: Assignment, previous: Results | None
) -> None:
    given = assignment.provided | assignment.starters
    keys = (part for student, found in findings.items() for part in (student, *found.keys.values()))
    results.compared = digest(__version__, digest_files(given), *keys)
    if previous and previous.compared == results.compared:
        results.similar, results.too_short_to_compare = previous.similar, previous.too_short_to_compare
        results.partly_compared = previous.partly_compared
    else:
        _rank(results, findings, given)
    results.warnings += [f"Only the start of {name}'s code was compared." for name in results.partly_compared]


def _rank(results: Results, findings: Mapping[str, Findings], given: Mapping[str, bytes]) -> None:
    from grader.similarity.compare import rank

    sources = {student: _own_documents(found) for student, found in findings.items()}
    mistakes = {
        student: {
            name: runs[0].behaviour
            for name, runs in found.questions.items()
            if runs[0].verdict == "wrong-value"
        }
        for student, found in findings.items()
    }
    ranking = rank(sources, _given_documents(given), mistakes)
    results.similar, results.too_short_to_compare = ranking.pairs, ranking.too_short
    results.partly_compared = ranking.too_long


def _own_documents(findings: Findings) -> list[Document]:
    """The code that was graded, with each notebook's cells together again."""
    chunks: dict[str, dict[str, str]] = defaultdict(dict)
    runtimes = {}
    for name, text in findings.sources.items():
        file = notebooks.file_of(name)
        chunks[file][name] = text
        runtimes[file] = findings.runtimes[name]
    return [Document(file, runtimes[file], own) for file, own in chunks.items()]


def _given_documents(given: Mapping[str, bytes]) -> list[Document]:
    """The files that are code, read as they would be if they were handed in."""
    documents = []
    for file, data in given.items():
        if runtime := runtime_for(file, data, catalogue.NAMES):
            # A template often has its unfinished chunks switched off, for students to switch on.
            chunks = notebooks.chunks(file, decode(data), switched_off=True)
            documents.append(Document(file, runtime, chunks))
    return documents
