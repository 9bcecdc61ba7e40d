"""Seeded property tests of `score`."""

import copy
import re
from dataclasses import replace
from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.marks.entries import Entries, Timing
from grader.marks.findings import Breach, Failure, Finding, Findings, RulesFinding, Run, Tally
from grader.marks.score import score
from grader.rubric.model import Deductions, Late, Output, Question, Rubric, Rule, SubmissionRules, Variant

DEADLINE = datetime(2024, 1, 5, 23, 59)
OUTPUTS = ("w", "b")
SHORTFALLS = ("wrong", "wrong_on_edges", "other_form")

# Mostly 0, or nearly every run would earn nothing.
COUNTS = st.sampled_from([0, 0, 0, 1, 7])
TALLIES = st.fixed_dictionaries(dict.fromkeys(OUTPUTS, st.builds(Tally, COUNTS, COUNTS, COUNTS)))
SHARES = st.sampled_from([0.25, 0, 0.1, 0.5, 0.9, 1])
VARIANTS = st.builds(Variant, st.just("other"), SHARES, st.sampled_from(["", "A note."]))
QUESTIONS = st.builds(
    Question,
    points=st.sampled_from([1, 0, 0.1, 2.5, 40]),
    returns=st.fixed_dictionaries(dict.fromkeys(OUTPUTS, st.builds(Output, share=st.integers(1, 3)))),
    variants=st.lists(VARIANTS, max_size=2),
)
RUBRICS = st.builds(
    Rubric,
    reference=st.just("reference"),
    questions=st.builds(lambda f, g: {"f": f, "g": g}, QUESTIONS, QUESTIONS),
    deductions=st.builds(Deductions, SHARES, SHARES),
    submission=st.builds(SubmissionRules, flat=st.none() | st.builds(Rule, SHARES)),
    late=st.builds(Late, st.just(DEADLINE), st.just("Europe/London"), per_day=SHARES),
)


def judged(tallies, variants):
    if all(tally.right for tally in tallies.values()):
        return Run("correct", tallies, variants)
    return Run("wrong-value", tallies, variants, failure=Failure("wrong"))


JUDGED = st.builds(judged, TALLIES, st.dictionaries(st.integers(0, 1), TALLIES))
UNJUDGED = st.builds(Run, st.sampled_from(["error", "timeout", "missing"]))
FINDING = st.builds(Finding, st.lists(JUDGED | UNJUDGED, min_size=1, max_size=3))
FINDINGS = st.builds(
    Findings,
    questions=st.fixed_dictionaries({"f": FINDING, "g": FINDING}),
    rules=st.builds(RulesFinding, st.lists(st.just(Breach("flat", "A folder.")), max_size=1)),
    review=st.lists(st.just("Two files."), max_size=1),
)
ENTRIES = st.builds(
    Entries,
    timing=st.builds(Timing, st.none() | st.just(DEADLINE + timedelta(2)), st.booleans()),
    marks=st.dictionaries(st.just("f"), SHARES),
    comments=st.dictionaries(st.just("g"), st.just(["A comment."])),
    remarks=st.lists(st.just("A remark."), max_size=1),
    penalties=st.dictionaries(st.sampled_from(["late", "flat"]), SHARES),
    total=st.none() | SHARES,
    seen=st.lists(st.just("Two files."), max_size=1),
)


def with_runs(findings, runs):
    """The same findings, with these runs for the first question."""
    return replace(findings, questions=findings.questions | {"f": Finding(runs)})


@given(FINDINGS, RUBRICS, ENTRIES)
def test_it_changes_nothing_that_it_is_given_and_gives_the_same_again(findings, rubric, entries):
    before = copy.deepcopy((findings, rubric, entries))
    first = copy.deepcopy(score(findings, rubric, entries))
    assert (findings, rubric, entries) == before
    assert score(findings, rubric, entries) == first


@given(FINDINGS, RUBRICS, ENTRIES)
def test_adding_to_a_result_changes_nothing_that_it_came_from(findings, rubric, entries):
    before = copy.deepcopy((findings, rubric, entries))
    result = score(findings, rubric, entries)
    for texts in (result.review, result.notes, *(mark.notes for mark in result.questions)):
        texts.append("More.")
    assert (findings, rubric, entries) == before


@given(FINDINGS, RUBRICS)
def test_marks_lie_between_0_and_the_points_and_a_right_answer_has_them_all(findings, rubric):
    result = score(findings, rubric)
    for mark in result.questions:
        points = rubric.questions[mark.id].points
        assert 0 <= mark.score <= mark.max_score == points
        if any(run.verdict == "correct" for run in findings.questions[mark.id].runs):
            assert mark.score == points
    assert 0 <= result.score <= result.max_score


@given(FINDINGS, RUBRICS, JUDGED, st.sampled_from(OUTPUTS), st.sampled_from(SHORTFALLS), st.booleans())
def test_a_worse_finding_never_earns_more(findings, rubric, run, output, shortfall, against_variants):
    def worsened(tallies):
        count = getattr(tallies[output], shortfall)
        return tallies | {output: replace(tallies[output], **{shortfall: count + 1})}

    variants = run.variants
    if against_variants:
        variants = {number: worsened(tallies) for number, tallies in variants.items()}
    worse = judged(worsened(run.tallies), variants)
    others = findings.questions["f"].runs[1:]
    earned = score(with_runs(findings, [run, *others]), rubric)
    less = score(with_runs(findings, [worse, *others]), rubric)
    assert less.questions[0].score <= earned.questions[0].score
    assert less.score <= earned.score


@given(FINDINGS, RUBRICS)
def test_the_best_run_counts_wherever_it_comes(findings, rubric):
    runs = findings.questions["f"].runs
    alone = [score(with_runs(findings, [run]), rubric).questions[0].score for run in runs]
    for order in (runs, runs[::-1]):
        assert score(with_runs(findings, order), rubric).questions[0].score == max(alone)


@given(FINDINGS, RUBRICS)
def test_the_deductions_that_are_named_add_up_to_what_was_lost(findings, rubric):
    for mark in score(findings, rubric).questions:
        named = [float(points) for points in re.findall(r"([\d.]+) for ", mark.feedback)]
        if mark.score:  # a mark of 0 is explained by its failure alone
            assert sum(named) == pytest.approx(mark.max_score - mark.score, abs=1e-3)


@given(FINDINGS, RUBRICS, TALLIES)
def test_each_output_is_named_for_just_what_it_lost(findings, rubric, tallies):
    rubric = replace(rubric, deductions=Deductions())
    mark = score(with_runs(findings, [judged(tallies, {})]), rubric).questions[0]
    expected = []
    for name, tally in tallies.items():
        if tally.wrong:
            expected.append(f"wrong values of {name}")
            continue
        if tally.wrong_on_edges:
            expected.append(f"edge cases of {name}")
        if tally.other_form:
            expected.append(f"the shape or type of {name}")
    assert re.findall(r" for ([^;.]+)", mark.feedback) == (expected if mark.score else [])


@given(FINDINGS, RUBRICS, st.integers(1, 5), st.booleans())
def test_lateness_is_taken_once_from_the_total_and_from_no_question(findings, rubric, days, lms_says_late):
    in_time = score(findings, rubric, Entries(timing=Timing(DEADLINE)))
    late = score(findings, rubric, Entries(timing=Timing(DEADLINE + timedelta(days), lms_says_late)))
    cost = days * rubric.late.per_day
    charged = [penalty.points for penalty in late.penalties if penalty.rule == "late"]
    assert charged == pytest.approx([cost] if cost else [])
    assert late.questions == in_time.questions
    assert late.score == pytest.approx(max(0, in_time.score - cost))
