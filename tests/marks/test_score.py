"""`score`, on findings that are written out."""

from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from grader.marks.entries import Entries, Timing
from grader.marks.findings import Breach, Failure, Finding, Findings, Place, RulesFinding, Run, Tally
from grader.marks.score import score
from grader.rubric.model import Late, Output, Printing, Question, Rubric, Rule, SubmissionRules, Variant

ONE_OUTPUT = Question(8)
TWO_OUTPUTS = Question(8, returns={"w": Output(share=3), "b": Output(share=1)})
MISTAKE = Variant("slip", credit=0.5, note="Divide by n - 1.")
FAIR = Variant("other", note="Another reading.")
RIGHT = Run("correct", {"result": Tally()})
WRONG = Run("wrong-value", {"result": Tally(wrong=3)}, failure=Failure("wrong on 3 of 9 inputs"))
LATE = Late(datetime(2024, 3, 5, 23, 59), "Europe/London", per_day=1)
TWO_DAYS_LATE = Timing(datetime(2024, 3, 7, 12))


def result_of(*runs, question=ONE_OUTPUT, entries=None, breaches=(), **rubric):
    findings = Findings({"f": Finding(list(runs))}, RulesFinding(list(breaches)))
    return score(findings, Rubric("reference", {"f": question}, **rubric), entries)


def mark_of(*runs, question=ONE_OUTPUT):
    return result_of(*runs, question=question).questions[0]


def penalties_of(result):
    return [(penalty.rule, penalty.points) for penalty in result.penalties]


@pytest.mark.parametrize(
    ("tally", "points", "notes"),
    [
        (Tally(), 8, []),
        (Tally(wrong=1), 0, []),
        (Tally(wrong=1, wrong_on_edges=1, other_form=1), 0, []),
        (Tally(wrong_on_edges=5), 6, ["Points lost: 2 for edge cases."]),
        (Tally(other_form=5), 6, ["Points lost: 2 for the shape or type."]),
        (
            Tally(wrong_on_edges=1, other_form=1),
            4,
            ["Points lost: 2 for edge cases; 2 for the shape or type."],
        ),
    ],
)
def test_each_way_of_falling_short_is_charged_once_and_named(tally, points, notes):
    mark = mark_of(Run("wrong-value", {"result": tally}))
    assert (mark.score, mark.notes) == (points, notes)


def test_a_wrong_value_and_a_wrong_shape_are_both_named():
    run = Run("wrong-value", {"w": Tally(other_form=9), "b": Tally(wrong=9)}, failure=Failure("wrong"))
    mark = mark_of(run, question=TWO_OUTPUTS)
    assert mark.score == 4.5
    assert mark.feedback == "wrong\nPoints lost: 1.5 for the shape or type of w; 2 for wrong values of b."


def test_a_known_mistake_earns_its_credit_less_its_own_deductions():
    question = replace(ONE_OUTPUT, variants=[MISTAKE])
    mark = mark_of(replace(WRONG, variants={0: {"result": Tally(other_form=1)}}), question=question)
    assert mark.score == 3
    assert mark.notes == ["Divide by n - 1.", "Points lost: 4 for this mistake; 1 for the shape or type."]


@pytest.mark.parametrize(("variant", "points"), [(MISTAKE, 0), (FAIR, 6)])
def test_only_a_fair_variant_may_be_missed_on_edge_cases(variant, points):
    run = replace(WRONG, variants={0: {"result": Tally(wrong_on_edges=1)}})
    assert mark_of(run, question=replace(ONE_OUTPUT, variants=[variant])).score == points


def test_a_known_mistake_that_earns_nothing_is_still_named():
    question = replace(ONE_OUTPUT, variants=[replace(MISTAKE, credit=0)])
    mark = mark_of(replace(WRONG, variants={0: {"result": Tally()}}), question=question)
    assert (mark.score, mark.notes) == (0, ["Divide by n - 1."])


def test_follow_through_counts_and_is_told():
    mark = mark_of(WRONG, replace(RIGHT, helped_by=["g"]))
    assert (mark.score, mark.failure) == (8, None)
    assert "Graded with a right g in place of yours" in mark.feedback


def test_a_run_that_could_not_be_graded_leaves_the_mark_to_a_person_unless_another_is_right():
    result = result_of(WRONG, Run("ungraded"))
    assert (result.score, result.review) == (None, ["f: it could not be graded"])
    result = result_of(Run("ungraded", review=["no such package"]), RIGHT)
    assert (result.score, result.review) == (8, [])


@pytest.mark.parametrize(
    ("rule", "points", "review"), [(Rule(1.5), 6.5, []), (Rule(), 8, ["A folder."]), (None, 8, [])]
)
def test_the_rubric_says_what_a_breach_costs(rule, points, review):
    result = result_of(RIGHT, breaches=[Breach("flat", "A folder.")], submission=SubmissionRules(flat=rule))
    assert (result.score, result.review) == (points, review)


def test_printing_is_charged_for_each_statement_that_is_not_allowed():
    lines = ["print(x)", "print(y)", "print('done')"]
    places = [Place("f.py", number, "f", text) for number, text in enumerate(lines)]
    rules = SubmissionRules(printing=Printing(0.5, allow=["done"]))
    assert result_of(replace(RIGHT, printing=places * 2), submission=rules).score == 7


@pytest.mark.parametrize(("must_load", "points"), [("question", 8), ("assignment", 0)])
def test_a_file_that_does_not_load_costs_what_the_rubric_says(must_load, points):
    findings = Findings({"f": Finding([RIGHT]), "g": Finding([Run("error", loaded=False)])})
    rubric = Rubric("reference", {"f": ONE_OUTPUT, "g": ONE_OUTPUT})
    assert score(findings, replace(rubric, submission=SubmissionRules(must_load=must_load))).score == points


@pytest.mark.parametrize(
    ("entries", "penalties"),
    [
        (Entries(), []),
        (Entries(timing=TWO_DAYS_LATE), [("late", 2)]),
        (Entries(timing=replace(TWO_DAYS_LATE, lms_says_late=True)), [("late", 2)]),
        (Entries(timing=replace(TWO_DAYS_LATE, extension=timedelta(1))), [("late", 1)]),
        (Entries(timing=TWO_DAYS_LATE, lms={"extension": "2024-03-06T23:59"}), [("late", 1)]),
        (Entries(timing=TWO_DAYS_LATE, penalties={"late": 0.5}), [("late", 0.5)]),
        (Entries(timing=TWO_DAYS_LATE, penalties={"late": 0}), []),
    ],
)
def test_lateness_is_charged_once(entries, penalties):
    result = result_of(RIGHT, entries=entries, late=LATE)
    assert penalties_of(result) == penalties
    assert result.score == 8 - sum(points for _, points in penalties)


def test_a_typed_mark_is_charged_for_lateness_and_a_typed_total_is_final():
    entries = Entries(timing=TWO_DAYS_LATE, marks={"f": 5})
    assert result_of(WRONG, entries=entries, late=LATE).score == 3
    assert result_of(WRONG, entries=replace(entries, total=7), late=LATE).score == 7


def test_only_the_questions_asked_for_are_marked():
    rubric = Rubric("reference", {"f": ONE_OUTPUT, "g": ONE_OUTPUT})
    result = score(Findings({"g": Finding([RIGHT])}), rubric, only=["g"])
    assert ([mark.id for mark in result.questions], result.score, result.max_score) == (["g"], 8, 8)
