"""The runs that one question needs: the usual way of loading its file, and then any other that may do better."""

import contextlib
from collections.abc import Mapping

from grader.evaluation.evidence import add_evidence
from grader.evaluation.losses import telling_results
from grader.evaluation.manual.run import manual_run
from grader.evaluation.provided import unprovided_run
from grader.evaluation.trial import Trial, hold_trial
from grader.evaluation.ways import OtherWay, note_on, other_ways
from grader.evaluation.work import Work
from grader.marks.credit import best_run
from grader.marks.findings import Finding, Run
from grader.values.status import FIRST_WRONG
from grader.workers.budget import Budget, OutOfTime
from grader.workers.runtime import Cause


def runs_of(work: Work, name: str, earlier: Mapping[str, Finding]) -> list[Run]:
    """`earlier` holds the findings of the questions that it may use."""
    grading = work.grading
    question = grading.rubric.questions[name]
    if question.manual:
        return [manual_run(work, name)]
    runtime = work.host_for(name).runtime
    if question.program and not runtime.runs_programs:
        return [
            Run("ungraded", review=[f"it is written for {runtime.name}, which cannot run it as a program"])
        ]
    unprovided = unprovided_run(question, grading.assignment, runtime.language)
    if unprovided:
        return [unprovided]
    with contextlib.ExitStack() as stack:
        usual = hold_trial(work, name, None, earlier, Budget(question.limits.total_cpu), stack)
        trials = [usual]
        if not usual.is_right and not usual.runs[0].banned:
            trials = _with_other_ways(work, name, usual, earlier, stack)
        runs = [run for trial in trials for run in trial.runs]
        best = best_run(runs, question, grading.rubric.deductions)
        if best.verdict == "correct":
            return [best]
        for trial in trials:  # any of them may come to count if the rubric's credits change
            for tried in trial.tries:
                add_evidence(tried, trial.budget, grading, shrink=tried.run is best)
    return runs


def _with_other_ways(
    work: Work, name: str, usual: Trial, earlier: Mapping[str, Finding], stack: contextlib.ExitStack
) -> list[Trial]:
    """The trial that got furthest, and any other that may earn more."""
    question = work.grading.rubric.questions[name]
    budget = Budget(question.limits.total_cpu)
    furthest = usual
    rivals = []
    for way in other_ways(work.program_for(name), work.host_for(name), work.names_for(name), usual.faults):
        if not usual.is_blocked and _fails_at_once(work, name, way, usual, budget):
            continue
        trial = hold_trial(work, name, way.loading, earlier, budget, stack)
        _say_which_way(trial, way, usual)
        if trial.is_right and way.counts:
            return [trial]
        if trial.is_right:
            furthest.flag(way.flag)
        elif way.must_be_right:
            continue
        elif furthest.is_blocked and trial.gets_further_than(furthest):
            furthest = trial
        elif trial.may_earn_more_than(furthest):
            trial.flag(way.flag)
            rivals.append(trial)
        elif trial.ran_out_of_time:
            furthest.flag(f"it might be right with {way.words}, but that takes too long")
    for fault in usual.faults:
        if fault.cause is Cause.VERSION:  # which may be why it is wrong in any way of loading
            furthest.flag(fault.review)
    return [furthest, *rivals]


def _fails_at_once(work: Work, name: str, way: OtherWay, usual: Trial, budget: Budget) -> bool:
    """Where each case needs a process, a way is first tried on the one case that cost most."""
    tried = usual.tries[0]
    if not tried.judge.task.is_dear or not tried.judgement or tried.judgement.failure:
        return False
    failing = telling_results(tried.judgement.results)[0]
    host = work.host_for(name, way.loading)
    budget.begin_run()
    with host.charging(budget), contextlib.suppress(OutOfTime):
        return tried.judge.try_alone(host, failing.case).worst >= min(failing.worst, FIRST_WRONG)
    return False


def _say_which_way(trial: Trial, way: OtherWay, usual: Trial) -> None:
    obstacle = next((fault for fault in usual.faults if fault.loading), None)
    printed = [place for run in usual.runs for place in run.printing]
    for run in trial.runs:
        run.way = "" if trial.is_blocked else note_on(way, obstacle)
        run.loaded_usually = any(each.loaded or each.verdict == "ungraded" for each in usual.runs)
        run.printing = list(dict.fromkeys([*printed, *run.printing]))
    if trial.is_right:
        trial.flag(way.flag)
