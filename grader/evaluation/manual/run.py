"""The run of a manual question."""

import contextlib

from grader.evaluation.manual.drawing import attach_drawn, drawing_host
from grader.evaluation.manual.exhibit import gather
from grader.evaluation.ways import other_ways
from grader.evaluation.work import Work
from grader.marks.findings import Exhibit, Run
from grader.suite.model import Case
from grader.tasks.catalogue import task_type
from grader.tasks.task import Terms
from grader.workers.loading import Loading
from grader.workers.replies import MOST_PRINTED, Outcome

_MOST_RETURNED = 30_000


def manual_run(work: Work, name: str) -> Run:
    question = work.grading.rubric.questions[name]
    run = Run("manual")
    exhibit = Exhibit()
    if question.capture:
        outcome = _call(work, name, exhibit)
        run.printing = list(outcome.printers)
        run.captured = _captured(outcome)
    if question.show:
        gather(exhibit, work, name)
        run.exhibit = exhibit
    return run


def _call(work: Work, name: str, exhibit: Exhibit) -> Outcome:
    """In the usual way of loading, or else in the first that gets as far as the function."""
    question = work.grading.rubric.questions[name]
    outcome = _call_in(None, work, name, exhibit)
    if outcome.fault and outcome.fault.blocks:
        for way in other_ways(
            work.program_for(name), work.host_for(name), [question.function], [outcome.fault]
        ):
            if way.must_be_right:
                continue
            other = _call_in(way.loading, work, name, exhibit)
            if not (other.fault and other.fault.blocks):
                outcome = other
                break
    if "figures" in question.show and not exhibit.attachments:
        exhibit.state = "unanswered"
        exhibit.note(f"{question.function} drew no figure.")
    return outcome


def _call_in(loading: Loading | None, work: Work, name: str, exhibit: Exhibit) -> Outcome:
    question = work.grading.rubric.questions[name]
    host = work.host_for(name, loading)
    task = task_type(question)(question, host.runtime, Terms(question.limits))
    batch = task.batch([Case({})])
    if "figures" not in question.show:
        return task.perform(host, batch)[0]
    with contextlib.closing(drawing_host(host.runtime, work.program_for(name, loading))) as drawing:
        outcome = task.perform(drawing, batch)[0]
        if not (outcome.fault and outcome.fault.blocks):
            title = f"drawn by {question.function}"
            attach_drawn(exhibit, drawing, question.limits, title, lambda file, _: not file)
    return outcome


def _captured(outcome: Outcome) -> str:
    parts = [outcome.printed.strip()]
    if len(outcome.printed) >= MOST_PRINTED:
        parts.append(f"[Only the first {MOST_PRINTED:,} characters that it printed are kept.]")
    if isinstance(outcome.value, str):
        parts.append(outcome.value[:_MOST_RETURNED])
        if len(outcome.value) > _MOST_RETURNED:
            parts.append(f"[Only the first {_MOST_RETURNED:,} characters that it returned are kept.]")
    if outcome.fault:
        parts.append(f"[{outcome.fault.message}]")
    return "\n".join(parts).strip()
