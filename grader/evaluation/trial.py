"""The runs of one question under one way of loading: its bans, each order of its arguments, and follow-through."""

import contextlib
import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader.evaluation import bans
from grader.evaluation.follow import StandIn, is_lent
from grader.evaluation.runs import Tried, try_suite
from grader.evaluation.work import Work
from grader.marks.findings import Finding, Run
from grader.workers.budget import Budget
from grader.workers.host import Host
from grader.workers.loading import Loading
from grader.workers.runtime import Fault, Program, Uses


@dataclass
class Trial:
    """What came of one way of loading. Its runs have their verdicts, but no counterexamples yet."""

    tries: list[Tried]
    budget: Budget

    @property
    def runs(self) -> list[Run]:
        return [tried.run for tried in self.tries]

    @property
    def faults(self) -> list[Fault]:
        """Those of the student's own code, unaided, in the first order of the arguments."""
        judgement = self.tries[0].judgement
        return [result.fault for result in judgement.results if result.fault] if judgement else []

    @property
    def is_right(self) -> bool:
        return any(run.verdict == "correct" for run in self.runs)

    @property
    def is_blocked(self) -> bool:
        """Something around the function failed, so nothing is proven about the function itself."""
        return any(fault.blocks for fault in self.faults)

    @property
    def ran_out_of_time(self) -> bool:
        first = self.tries[0]
        if first.judgement is None:
            return not first.run.banned
        return first.run.verdict == "timeout" and not first.run.loaded

    def gets_further_than(self, blocked: "Trial") -> bool:
        if self.ran_out_of_time or self.runs[0].verdict == "missing":
            return False
        return not self.is_blocked or (self.runs[0].loaded and not blocked.runs[0].loaded)

    def may_earn_more_than(self, other: "Trial") -> bool:
        known = {run.behaviour for run in other.runs}
        for run in self.runs:
            has_merit = run.variants or any(not tally.wrong for tally in run.tallies.values())
            if has_merit and run.behaviour not in known and run.verdict != "ungraded":
                return True
        return False

    def flag(self, reason: str) -> None:
        for run in self.runs:
            if reason and reason not in run.review:
                run.review.append(reason)


def hold_trial(
    work: Work,
    name: str,
    loading: Loading | None,
    earlier: Mapping[str, Finding],
    budget: Budget,
    stack: contextlib.ExitStack,
) -> Trial:
    """Without `loading`, in the usual way. `stack` closes any host that it makes for itself."""
    grading = work.grading
    question = grading.rubric.questions[name]
    program = work.program_for(name, loading)
    host = work.host_for(name, loading)
    uses = _uses(work, name, program) if question.ban else []
    banned = bans.banned_run(uses, question.ban)
    if banned and not _is_charged_elsewhere(work, name, program, earlier):
        return Trial([Tried(name, banned, grading.judges(name, host.runtime)[0], host, None)], budget)
    wrong = [used for used in _helpers(work, name) if not _is_right_unaided(earlier.get(used))]
    if not grading.assignment.reference:
        wrong = []  # a kit has nothing to stand in with
    if banned and wrong:
        tries = _follow_through(work, name, program, wrong, budget, stack)
    else:
        tries = _each_order(work, name, host, budget)
        if wrong and tries[0].run.verdict not in ("correct", "missing"):
            helped = _follow_through(work, name, program, wrong, budget, stack)
            if not tries[0].run.loaded or any(each.run.helped_by or not each.judgement for each in helped):
                tries += helped
    for tried in tries:
        tried.run.loading = loading.as_record() if loading else None
        if tried.run.loaded and tried.run.verdict != "missing":
            tried.run.review += bans.doubts(uses, question.ban)
        if tried.run.verdict not in ("correct", "missing"):
            tried.run.review += tried.judge.task.doubts(host)
    return Trial(tries, budget)


def _uses(work: Work, name: str, program: Program, skipped: Sequence[str] = ()) -> Uses:
    """An empty name stands for the whole file, as a program is."""
    runtime = work.host_for(name).runtime
    return [
        use for each in work.names_for(name) or [""] for use in runtime.names_used(program, each, skipped)
    ]


def _each_order(work: Work, name: str, host: Host, budget: Budget) -> list[Tried]:
    tries: list[Tried] = []
    for order, judge in enumerate(work.grading.judges(name, host.runtime)):
        if tries:
            host.close()
        tried = try_suite(name, judge, host, budget)
        tried.run.order = order
        if tried.run.verdict == "correct":
            return [tried]
        tries.append(tried)
        if not tried.run.loaded or tried.run.verdict in ("timeout", "missing"):
            break
    return tries


def _follow_through(
    work: Work, name: str, program: Program, wrong: list[str], budget: Budget, stack: contextlib.ExitStack
) -> list[Tried]:
    """Runs in which the reference stands in for the `wrong` questions' functions."""
    host, stand_in = helped_host(work, name, program, wrong, budget)
    stack.callback(host.close_all)
    tries = _each_order(work, name, host, budget)
    for tried in tries:
        tried.run.helped_by = [used for used in wrong if used in stand_in.asked]
        if stand_in.refusal and tried.run.verdict != "correct":
            tried.run.review.append(f"follow-through was not possible: {stand_in.refusal}")
    return tries


def helped_host(
    work: Work, name: str, program: Program, wrong: Sequence[str], budget: Budget
) -> tuple[Host, StandIn]:
    """The program, with its calls of the `wrong` questions answered by the reference."""
    runtime = work.host_for(name).runtime
    replaced = {used: _replaceable(work, name, used) for used in wrong}
    ask, borrow = [], []
    for used, names in replaced.items():
        entries = [(used, _module_of(work, used), each) for each in names]
        if is_lent(work.grading.rubric.questions[used]):
            borrow += entries
        else:
            ask += entries
    stand_in = StandIn(work.grading, replaced, runtime.language.dialect, budget)
    source = runtime.prepare(dataclasses.replace(program, ask=ask, borrow=borrow))
    return Host(runtime, source, stand_in.answer), stand_in


def _helpers(work: Work, name: str) -> list[str]:
    """The questions that it may use, and for which the reference could stand in."""
    return [used for used in work.grading.rubric.all_uses(name) if _replaceable(work, name, used)]


def _replaceable(work: Work, name: str, used: str) -> list[str]:
    """The names of a question that is `used`. The reference never stands in for the very thing that is being marked."""
    questions = work.grading.rubric.questions
    runtime = work.host_for(name).runtime
    if is_lent(questions[used]) and not runtime.lends:
        return []
    is_same_file = questions[used].module == questions[name].module
    marked = work.names_for(name) if is_same_file or not questions[name].calls_function else []
    return [each for each in work.names_for(name, used) if each not in marked]


def _module_of(work: Work, name: str) -> str:
    entry = work.plan.entries.get(name)
    return entry.name.rpartition(".")[0] if entry else work.grading.rubric.questions[name].module


def _is_right_unaided(finding: Finding | None) -> bool:
    return finding is not None and any(run.verdict == "correct" and not run.helped_by for run in finding.runs)


def _is_charged_elsewhere(work: Work, name: str, program: Program, earlier: Mapping[str, Finding]) -> bool:
    """Whether it reaches banned names only through functions that have lost their own marks for one."""
    questions = work.grading.rubric.questions
    banned = [used for used in _helpers(work, name) if earlier[used].runs[0].banned]
    charged = [each for used in banned for each in _replaceable(work, name, used)]
    if not charged:
        return False
    uses = _uses(work, name, program, charged)
    return not bans.banned_run(uses, questions[name].ban)
