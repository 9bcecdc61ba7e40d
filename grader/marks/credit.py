"""A question's mark from its finding."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from grader.marks import hidden
from grader.marks.feedback import as_text
from grader.marks.findings import Finding, Run, Slip, Tally
from grader.marks.results import QuestionMark, SlipLines, tidy
from grader.rubric.model import Deductions, Question, Variant
from grader.tables.cells import show_number


@dataclass(frozen=True)
class Loss:
    share: float
    """Of the question's points."""
    reason: str


@dataclass(frozen=True)
class Credit:
    """What a run earns: everything, less the losses."""

    losses: Sequence[Loss]
    note: str | None = None
    """That of the variant which it matches."""

    @property
    def share(self) -> float:
        return max(0.0, round(1 - sum(loss.share for loss in self.losses), 12))


def mark_question(
    name: str, question: Question, finding: Finding | None, deductions: Deductions
) -> QuestionMark:
    if question.manual:
        return _manual_mark(name, question, finding)
    assert finding
    run = best_run(finding.runs, question, deductions)
    withholds = question.hidden and not question.reveal
    if run.verdict == "ungraded":
        score = None
        notes = ["This could not be graded automatically. A person will mark it."]
    else:
        earned = credit(run, question, deductions)
        score = tidy(question.points * earned.share)
        # A mark of 0 needs no sum where the failure says why.
        needs_sum = earned.share or (withholds and len(run.tallies) > 1)
        notes = list(
            filter(None, [earned.note, _losses_in_words(earned, question.points) if needs_sum else None])
        )
    if run.slip:
        notes.insert(0, _slip_in_words(run.slip))
    if run.way:
        notes.append(hidden.way_for_student(run) if withholds else run.way)
    if run.helped_by:
        helpers = " and ".join(run.helped_by)
        notes.append(
            f"Graded with a right {helpers} in place of yours, so that one mistake is not charged twice."
        )
    failure = hidden.failure_for_student(run, question) if withholds else run.failure
    mark = QuestionMark(
        name, score, question.points, run.verdict, as_text(failure, notes), failure, notes, run.behaviour
    )
    if failure != run.failure:
        mark.withheld = run.failure
    if run.slip:
        file = run.slip.places[0].file
        mark.slip = SlipLines(file, sorted({place.line for place in run.slip.places if place.file == file}))
        mark.mend = run.slip
    return mark


def _slip_in_words(slip: Slip) -> str:
    """The lines, and not the cure."""
    first, last = slip.places[0], slip.places[-1]
    if len(slip.places) == 1:
        return f"One change on line {first.line} makes this right. It is in {first.file}."
    if first.file != last.file:
        return f"Two changes make this right: {first.file}, line {first.line}, and {last.file}, line {last.line}."
    where = f"line {first.line}" if first.line == last.line else f"lines {first.line} and {last.line}"
    return f"Two changes on {where} make this right. They are in {first.file}."


def _manual_mark(name: str, question: Question, finding: Finding | None) -> QuestionMark:
    notes = list(filter(None, [question.about, "A person marks this question."]))
    mark = QuestionMark(name, None, question.points, "manual", as_text(None, notes), notes=notes)
    if finding:
        run = finding.runs[0]
        mark.captured = f"[{run.failure.headline}]" if run.failure else run.captured
        mark.exhibit = run.exhibit
    return mark


def best_run(runs: Sequence[Run], question: Question, deductions: Deductions) -> Run:
    """A run that we failed to grade outranks all but a right one. Of equals, values say more than an error."""

    def rank(run: Run) -> tuple[bool, bool, float, bool]:
        share = credit(run, question, deductions).share
        return run.verdict == "correct", run.verdict == "ungraded", share, run.verdict != "error"

    return max(runs, key=rank)


def credit(run: Run, question: Question, deductions: Deductions) -> Credit:
    earned = _by_results(run, question, deductions)
    if run.slip and deductions.slip is not None and 1 - deductions.slip > earned.share:
        return Credit([Loss(deductions.slip, "this slip")], earned.note)
    return earned


def _by_results(run: Run, question: Question, deductions: Deductions) -> Credit:
    """The better of what its own outputs earn and what a variant that it matches does."""
    if not run.tallies:
        return Credit([Loss(1, "no result")])
    own = Credit(list(_losses(run.tallies, question, deductions)))
    best = None
    for number, variant in enumerate(question.variants):
        if number not in run.variants:
            continue
        matched = _as_variant(run.variants[number], variant, question, deductions)
        # A known mistake is worth naming even where it earns nothing.
        is_telling = matched and (matched.share > own.share or not variant.fair)
        if matched and is_telling and (best is None or matched.share > best.share):
            best = matched
    if best is None:
        return own
    return best if best.share > own.share else Credit(own.losses, best.note)


def _as_variant(
    tallies: Mapping[str, Tally], variant: Variant, question: Question, deductions: Deductions
) -> Credit | None:
    """A fair variant is judged as the reference is. A known mistake must be matched on every case."""
    if not variant.fair and not all(tally.values_right for tally in tallies.values()):
        return None
    losses = (
        []
        if variant.fair
        else [Loss(1 - variant.credit, "this mistake" if variant.note else "a known mistake")]
    )
    for loss in _losses(tallies, question, deductions):
        losses.append(Loss(loss.share * variant.credit, loss.reason))
    return Credit(losses, variant.note)


def _losses(tallies: Mapping[str, Tally], question: Question, deductions: Deductions) -> Iterator[Loss]:
    all_shares = sum(output.share for output in question.returns.values())
    for name, tally in tallies.items():
        weight = question.returns[name].share / all_shares
        of_output = f" of {name}" if len(question.returns) > 1 else ""
        if tally.wrong:
            yield Loss(weight, f"wrong values{of_output}")
            continue
        for_edges = deductions.edge if tally.wrong_on_edges else 0
        for_form = min(deductions.form, 1 - for_edges) if tally.other_form else 0
        if for_edges:
            yield Loss(weight * for_edges, f"edge cases{of_output}")
        if for_form:
            yield Loss(weight * for_form, f"the shape or type{of_output}")


def _losses_in_words(earned: Credit, points: float) -> str | None:
    losses = [loss for loss in earned.losses if loss.share]
    if not losses or not points:
        return None
    parts = [f"{show_number(loss.share * points)} for {loss.reason}" for loss in losses]
    return f"Points lost: {'; '.join(parts)}."
