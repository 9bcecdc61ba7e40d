"""From a submission to its findings."""

import contextlib
from collections.abc import Collection, Iterator, Mapping

from grader.errors import GraderError, WorkerError
from grader.evaluation import rules
from grader.evaluation.grading import Grading
from grader.evaluation.plan import Plan
from grader.evaluation.question import runs_of
from grader.evaluation.work import Work
from grader.marks.findings import Failure, Finding, Findings, RulesFinding, Run
from grader.rubric.model import Rubric

_UNDISTURBING = ("correct", "manual", "missing")


def evaluate(
    work: Work, known: Findings | None = None, only: Collection[str] | None = None
) -> Iterator[tuple[str, Finding]]:
    """A finding for each question that runs code or shows the work, or for `only` these and what they use.

    One that is `known` and still true is kept, and none of its code is run.
    """
    found: dict[str, Finding] = {}
    for name in in_order(work.grading.rubric, work.plan, only):
        key = work.plan.keys[name]
        earlier = known.questions.get(name) if known else None
        if earlier and earlier.key == key:
            found[name] = earlier
        else:
            found[name] = Finding(_runs(work, name, found), key)
        yield name, found[name]


def findings_of(
    grading: Grading, plan: Plan, known: Findings | None = None, only: Collection[str] | None = None
) -> Findings:
    """Everything about one submission. With `only`, the rules that need its code are not applied."""
    try:
        with contextlib.closing(Work(grading, plan)) as work:
            findings = no_findings_yet(work)
            findings.questions = dict(evaluate(work, known, only))
            if known and known.rules.key == plan.rules_key:
                findings.rules = known.rules
            elif only is None:
                findings.rules = rules.apply_rules(work)
            return findings
    except Exception as error:
        run = _our_fault(error)
        return Findings({name: Finding([run]) for name in in_order(grading.rubric, plan, only)})


def no_findings_yet(work: Work) -> Findings:
    """What is known before any code has run."""
    located = work.plan.located
    findings = Findings(rules=RulesFinding(list(located.breaches)), review=located.review)
    for host in work.hosts.values():
        findings.sources |= host.source.texts
        findings.runtimes |= dict.fromkeys(host.source.texts, host.runtime.name)
    return findings


def in_order(rubric: Rubric, plan: Plan, only: Collection[str] | None = None) -> list[str]:
    """What a manual question prints is shown, so it goes first, while its worker has met no input."""
    wanted = set(plan.keys)
    if only is not None:
        wanted = {each for name in only for each in (name, *rubric.all_uses(name))}
    names = [name for name in plan.keys if name in wanted]
    return sorted(names, key=lambda name: not rubric.questions[name].manual)


def _runs(work: Work, name: str, earlier: Mapping[str, Finding]) -> list[Run]:
    question = work.grading.rubric.questions[name]
    if not question.runs_code:
        try:
            return runs_of(work, name, earlier)
        except Exception as error:
            return [_our_fault(error)]
    if name not in work.plan.entries:
        reason = work.plan.located.absent.get(question.module, f"{question.function} was not found.")
        return [Run("missing", failure=Failure(reason), loaded=False)]
    try:
        try:
            runs = runs_of(work, name, earlier)
        except WorkerError:  # a fork server that has died is replaced when it is next needed
            for host in work.hosts_for(name):
                host.reset()
            work.grading.end_references()
            runs = runs_of(work, name, earlier)
        rules.annotate(runs, work, name)
    except Exception as error:
        runs = [_our_fault(error)]
    is_disturbed = any(run.verdict not in _UNDISTURBING for run in runs)
    for host in work.hosts_for(name):
        if is_disturbed or not host.runtime.shares_process:
            host.close()
    return runs


def _our_fault(error: Exception) -> Run:
    """A bug of ours must neither cost a mark nor stop the class. Trouble with the machine does stop it."""
    if isinstance(error, GraderError | OSError):
        raise error
    return Run("ungraded", review=[f"grader itself failed on this: {error!r:.300}"])
