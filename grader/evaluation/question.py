"""The runs that one question needs: its bans, each order of its arguments, and follow-through."""

import contextlib
import dataclasses
from collections.abc import Mapping

from grader.evaluation import bans
from grader.evaluation.evidence import add_evidence
from grader.evaluation.follow import StandIn
from grader.evaluation.provided import unprovided_run
from grader.evaluation.runs import Tried, try_suite
from grader.evaluation.work import Work
from grader.marks.credit import best_run
from grader.marks.findings import Finding, Run
from grader.suite.model import Case
from grader.tasks.catalogue import task_type
from grader.tasks.task import Terms
from grader.workers.budget import Budget
from grader.workers.host import Host

_MOST_CAPTURED = 4000


def runs_of(work: Work, name: str, earlier: Mapping[str, Finding]) -> list[Run]:
    """`earlier` holds the findings of the questions that it may use."""
    grading = work.grading
    question = grading.rubric.questions[name]
    if question.manual:
        return [_captured(work, name)]
    host = work.host_for(name)
    unprovided = unprovided_run(question, grading.assignment, host.runtime.language)
    if unprovided:
        return [unprovided]
    uses = host.runtime.names_used(work.program_for(name), question.function) if question.ban else []
    banned = bans.banned_run(uses, question.ban)
    if banned and not _is_charged_elsewhere(work, name, earlier):
        return [banned]
    budget = Budget(question.limits.total_cpu)
    with contextlib.ExitStack() as stack:
        wrong = [used for used in _helpers(work, name) if not _is_right_unaided(earlier.get(used))]
        if not grading.assignment.reference:
            wrong = []  # a kit has nothing to stand in with
        if banned and wrong:
            tries = _follow_through(work, name, wrong, budget, stack)
        else:
            tries = _each_order(work, name, host, budget)
            if wrong and tries[0].run.verdict not in ("correct", "missing"):
                helped = _follow_through(work, name, wrong, budget, stack)
                if not tries[0].run.loaded or any(
                    each.run.helped_by or not each.judgement for each in helped
                ):
                    tries += helped
        runs = [each.run for each in tries]
        best = best_run(runs, question, grading.rubric.deductions)
        if best.verdict == "correct":
            runs = [best]
        else:
            for each in tries:  # any of them may come to count if the rubric's credits change
                add_evidence(each, budget, grading, shrink=each.run is best)
    for run in runs:
        if run.loaded and run.verdict != "missing":
            run.review += bans.doubts(uses, question.ban)
    return runs


def _captured(work: Work, name: str) -> Run:
    question = work.grading.rubric.questions[name]
    host = work.host_for(name)
    task = task_type(question)(question, host.runtime, Terms(question.limits))
    outcome = task.perform(host, task.batch([Case({})]))[0]
    parts = [outcome.printed.strip()]
    if isinstance(outcome.value, str):
        parts.append(outcome.value)
    if outcome.fault:
        parts.append(f"[{outcome.fault.message}]")
    return Run("manual", printing=list(outcome.printers), captured="\n".join(parts).strip()[:_MOST_CAPTURED])


def _each_order(work: Work, name: str, host: Host, budget: Budget) -> list[Tried]:
    tries = []
    for judge in work.grading.judges(name, host.runtime):
        tried = try_suite(name, judge, host, budget)
        if tried.run.verdict == "correct":
            return [tried]
        tries.append(tried)
        if not tried.run.loaded or tried.run.verdict in ("timeout", "missing"):
            break
        host.close()
    return tries


def _follow_through(
    work: Work, name: str, wrong: list[str], budget: Budget, stack: contextlib.ExitStack
) -> list[Tried]:
    """Runs in which the reference stands in for the `wrong` questions' functions."""
    runtime = work.host_for(name).runtime
    questions = work.grading.rubric.questions
    ask = [(used, _module_of(work, used), questions[used].function) for used in wrong]
    stand_in = StandIn(work.grading, wrong, runtime.language.dialect, budget)
    host = Host(
        runtime, runtime.prepare(dataclasses.replace(work.program_for(name), ask=ask)), stand_in.answer
    )
    stack.callback(host.close)
    tries = _each_order(work, name, host, budget)
    for tried in tries:
        tried.run.helped_by = [used for used in wrong if used in stand_in.asked]
        if stand_in.refusal and tried.run.verdict != "correct":
            tried.run.review.append(f"follow-through was not possible: {stand_in.refusal}")
    return tries


def _helpers(work: Work, name: str) -> list[str]:
    """The questions that it may use. The reference never stands in for the very function that is being marked."""
    questions = work.grading.rubric.questions
    return [
        used for used in work.grading.rubric.all_uses(name) if questions[used].call != questions[name].call
    ]


def _module_of(work: Work, name: str) -> str:
    entry = work.plan.entries.get(name)
    return entry.name.rpartition(".")[0] if entry else work.grading.rubric.questions[name].module


def _is_right_unaided(finding: Finding | None) -> bool:
    return finding is not None and any(run.verdict == "correct" and not run.helped_by for run in finding.runs)


def _is_charged_elsewhere(work: Work, name: str, earlier: Mapping[str, Finding]) -> bool:
    """Whether it reaches banned names only through functions that have lost their own marks for one."""
    questions = work.grading.rubric.questions
    charged = [questions[used].function for used in _helpers(work, name) if earlier[used].runs[0].banned]
    if not charged:
        return False
    uses = work.host_for(name).runtime.names_used(work.program_for(name), questions[name].function, charged)
    return not bans.banned_run(uses, questions[name].ban)
