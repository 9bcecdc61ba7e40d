"""A student's marks from the findings and the rubric."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from grader.cpu_limit import PATTERN_SECONDS, TooSlow, cpu_limit
from grader.marks.credit import best_run, mark_question
from grader.marks.findings import Breach, Findings, Place
from grader.marks.results import Penalty, StudentResult, tidy
from grader.rubric.model import Printing, Rubric


def tally(
    student: str, findings: Findings, rubric: Rubric, only: Collection[str] | None = None
) -> StudentResult:
    """Marks for every question, or for `only` these."""
    result = StudentResult(student, review=list(findings.review), runtime=findings.runtime)
    for name, question in rubric.questions.items():
        if only is not None and name not in only:
            continue
        runs = findings.questions.get(name, [])
        mark = mark_question(name, question, runs, rubric.deductions)
        result.questions.append(mark)
        solved = mark.verdict == "correct"
        flags = [flag for run in runs if run.verdict == "correct" or not solved for flag in run.review]
        if mark.verdict == "ungraded" and not flags:
            flags = ["it could not be graded"]
        result.review += [f"{name}: {flag}" for flag in dict.fromkeys(flags)]
    breaches = list(findings.breaches)
    try:
        for breach in _breaches_while_running(findings, rubric):
            breaches.append(breach)
    except TooSlow:
        result.review.append("The printing rule's patterns take too long on this code. Check it by eye.")
    for breach in breaches:
        if rule := getattr(rubric.submission, breach.rule):
            if rule.penalty:
                result.penalties.append(
                    Penalty(breach.rule.replace("_", "-"), tidy(rule.penalty), breach.reason)
                )
            else:
                result.review.append(breach.reason)
                result.notes.append(breach.reason)
    if rubric.submission.must_load == "assignment":
        _forfeit_unless_loaded(result, findings)
    result.add_up()
    return result


def excuse_common_bodies(everyone: Sequence[Findings], rubric: Rubric) -> list[str]:
    """A body that most of a language's students share is the template that they were given. Gives warnings."""
    if not rubric.submission.body or rubric.submission.body.penalty:  # a mark never depends on classmates
        return []
    students = Counter(found.runtime for found in everyone)
    bodies = Counter((found.runtime, b) for found in everyone for b in found.breaches if b.rule == "body")
    common = {key: count for key, count in bodies.items() if count > max(1, students[key[0]] / 2)}
    for found in everyone:
        found.breaches = [breach for breach in found.breaches if (found.runtime, breach) not in common]
    return [
        f"{count} students share a body that is not the starter's, and are not flagged. Were they given another?"
        for count in common.values()
    ]


def _breaches_while_running(findings: Findings, rubric: Rubric) -> Iterator[Breach]:
    whole = findings.whole_file
    if whole and whole.failure and whole.verdict != "ungraded":
        where = "".join(f" on line {place.line}" for place in whole.failure.trace[-1:])
        yield Breach("whole_file", f"Running the whole file fails{where}: {' '.join(whole.failure.details)}")
    if not (rule := rubric.submission.printing):
        return
    questions = rubric.questions
    runs = {
        name: best_run(runs, questions[name], rubric.deductions) for name, runs in findings.questions.items()
    }
    charged = {
        (p.file, p.line): p for name, run in runs.items() if not questions[name].capture for p in run.printing
    }
    # The whole file calls the functions that are meant to print, too.
    free = {(p.file, p.line) for name, run in runs.items() if questions[name].capture for p in run.printing}
    meant = {question.function for question in questions.values() if question.capture}
    charged |= {
        (p.file, p.line): p for p in (whole.printing if whole else []) if (p.file, p.line) not in free
    }
    places = [place for _, place in sorted(charged.items()) if place.function not in meant]
    with cpu_limit(PATTERN_SECONDS):
        forbidden = [place for place in places if not _may_print(place, rule)]
    for place in forbidden:
        yield Breach("printing", f"Line {place.line} of {place.file} prints: {place.text}")


def _may_print(place: Place, rule: Printing) -> bool:
    in_body = place.function in ("", "<module>")
    patterns = [*rule.allow, *rule.allow_in_body] if in_body else rule.allow
    return any(re.search(pattern, place.text) for pattern in patterns)


def _forfeit_unless_loaded(result: StudentResult, findings: Findings) -> None:
    broken = [
        name
        for name, runs in findings.questions.items()
        if not any(run.loaded or run.verdict == "ungraded" for run in runs)
    ]
    if broken:
        reason = f"Every script must run, and {', '.join(broken)} does not."
        result.penalties.append(
            Penalty("must-load", tidy(sum(mark.score or 0 for mark in result.questions)), reason)
        )
