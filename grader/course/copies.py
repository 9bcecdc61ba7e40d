"""Adds the ranking of similar submissions to a class's results."""

from collections import defaultdict
from collections.abc import Mapping

from grader import __version__
from grader.files import decode, digest, digest_files
from grader.languages import notebooks
from grader.marks.findings import Findings
from grader.marks.results import Results
from grader.similarity.reading import Document
from grader.suite.assignment import Assignment
from grader.workers.catalogue import runtime_class


def add_similar(
    results: Results, findings: Mapping[str, Findings], assignment: Assignment, previous: Results | None
) -> None:
    given = assignment.provided | assignment.starters
    keys = []
    for student, found in findings.items():
        keys += [student, repr([found.rules.key, *(finding.key for finding in found.questions.values())])]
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
    mistakes = {student: _wrong_answers(found) for student, found in findings.items()}
    ranking = rank(sources, _given_documents(given), mistakes)
    results.similar, results.too_short_to_compare = ranking.pairs, ranking.too_short
    results.partly_compared = ranking.too_long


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
        language = notebooks.language_of(file, data)
        if language:
            # A template often has its unfinished chunks switched off, for students to switch on.
            chunks = notebooks.chunks(file, decode(data), switched_off=True)
            documents.append(Document(file, language, chunks))
    return documents
