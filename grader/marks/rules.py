"""The submission rules that can be judged from findings alone."""

import dataclasses
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from grader.cpu_limit import PATTERN_SECONDS, cpu_limit
from grader.marks.credit import best_run
from grader.marks.findings import Breach, Findings, Place
from grader.rubric.model import Printing, Rubric

Body = tuple[str, Breach]
"""A runtime, and the breach of the `body` rule that tells one body from another."""


def whole_file_breaches(findings: Findings) -> Iterator[Breach]:
    run = findings.rules.whole_file
    if run and run.failure and run.verdict != "ungraded":
        where = "".join(f" on line {place.line}" for place in run.failure.trace[-1:])
        yield Breach("whole_file", f"Running the whole file fails{where}: {' '.join(run.failure.details)}")


def printing_breaches(findings: Findings, rubric: Rubric) -> list[Breach]:
    """One for each statement that prints. Raises TooSlow if the rubric's patterns do not finish."""
    rule = rubric.submission.printing
    if not rule:
        return []
    charged: dict[tuple[str, int], Place] = {}
    meant_to_print = set()
    for name, finding in findings.questions.items():
        question = rubric.questions[name]
        for place in best_run(finding.runs, question, rubric.deductions).printing:
            if question.capture:
                meant_to_print.add((place.file, place.line))
            else:
                charged[place.file, place.line] = place
    # The whole file calls the functions that are meant to print, too.
    for place in findings.rules.whole_file.printing if findings.rules.whole_file else []:
        if (place.file, place.line) not in meant_to_print:
            charged[place.file, place.line] = place
    captured = {question.function for question in rubric.questions.values() if question.capture}
    places = [place for _, place in sorted(charged.items()) if place.function not in captured]
    with cpu_limit(PATTERN_SECONDS):
        forbidden = [place for place in places if not _may_print(place, rule)]
    return [
        Breach("printing", f"Line {place.line} of {place.file} prints: {place.text}") for place in forbidden
    ]


def _may_print(place: Place, rule: Printing) -> bool:
    in_body = place.function in ("", "<module>")
    patterns = [*rule.allow, *rule.allow_in_body] if in_body else rule.allow
    return any(re.search(pattern, place.text) for pattern in patterns)


def not_loaded(findings: Findings) -> list[str]:
    """The questions whose file is missing or cannot be loaded in the usual way."""
    return [
        name
        for name, finding in findings.questions.items()
        if not any((run.loaded and run.loaded_usually) or run.verdict == "ungraded" for run in finding.runs)
    ]


def common_bodies(everyone: Sequence[Findings], rubric: Rubric) -> dict[Body, int]:
    """A body that most of a language's students share is the template that they were given. Each has its count."""
    if not rubric.submission.body or rubric.submission.body.penalty:  # a mark never depends on classmates
        return {}
    students = Counter(findings.runtime for findings in everyone)
    bodies: Counter[Body] = Counter()
    for findings in everyone:
        bodies.update((findings.runtime, each) for each in findings.rules.breaches if each.rule == "body")
    return {body: count for body, count in bodies.items() if count > max(1, students[body[0]] / 2)}


def excused(findings: Findings, bodies: Collection[Body]) -> Findings:
    breaches = [breach for breach in findings.rules.breaches if (findings.runtime, breach) not in bodies]
    return dataclasses.replace(findings, rules=dataclasses.replace(findings.rules, breaches=breaches))
