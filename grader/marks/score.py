"""A student's marks: a pure function of the findings, the rubric and what people have typed."""

from collections.abc import Collection

from grader.cpu_limit import TooSlow
from grader.marks import rules
from grader.marks.credit import mark_question
from grader.marks.entries import Entries, with_entries
from grader.marks.findings import Finding, Findings
from grader.marks.results import Penalty, QuestionMark, StudentResult, tidy, total
from grader.rubric.model import Rubric


def score(
    findings: Findings, rubric: Rubric, entries: Entries | None = None, only: Collection[str] | None = None
) -> StudentResult:
    """Marks for every question, or for `only` these. None of its arguments is changed."""
    automatic = StudentResult("", review=list(findings.review), runtime=findings.runtime)
    for name, question in rubric.questions.items():
        if only is None or name in only:
            finding = findings.questions.get(name)
            mark = mark_question(name, question, finding, rubric.deductions)
            automatic.questions.append(mark)
            automatic.review += _flags(mark, finding)
            if finding and finding.search == "cut short" and rubric.deductions.slip is not None:
                automatic.review.append(
                    f"{name}: the search for a slip could not be finished, so it may be one"
                )
    _charge_breaches(automatic, findings, rubric)
    broken = rules.not_loaded(findings) if rubric.submission.must_load == "assignment" else []
    if broken:
        earned = total(mark.score or 0 for mark in automatic.questions)
        reason = f"Every script must run, and {', '.join(broken)} does not."
        automatic.penalties.append(Penalty("must-load", earned, reason))
    return with_entries(automatic, entries or Entries(), rubric.late)


def _flags(mark: QuestionMark, finding: Finding | None) -> list[str]:
    flags = []
    for run in finding.runs if finding else []:
        if (
            run.verdict == "correct" or mark.verdict != "correct"
        ):  # a right run settles the doubts of the others
            flags += run.review
    if mark.verdict == "ungraded" and not flags:
        flags = ["it could not be graded"]
    return [f"{mark.id}: {flag}" for flag in dict.fromkeys(flags)]


def _charge_breaches(result: StudentResult, findings: Findings, rubric: Rubric) -> None:
    breaches = [*findings.rules.breaches, *rules.whole_file_breaches(findings)]
    try:
        breaches += rules.printing_breaches(findings, rubric)
    except TooSlow:
        result.review.append("The printing rule's patterns take too long on this code. Check it by eye.")
    for breach in breaches:
        rule = getattr(rubric.submission, breach.rule)
        if rule and rule.penalty:
            result.penalties.append(Penalty(breach.rule.replace("_", "-"), tidy(rule.penalty), breach.reason))
        elif rule:
            result.review.append(breach.reason)
            result.notes.append(breach.reason)
