"""Tries one question's suite on solutions whose worth is known."""

import contextlib
import dataclasses
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from grader.course.reference import RECORD
from grader.evaluation.evidence import add_evidence
from grader.evaluation.grading import Grading
from grader.evaluation.runs import try_suite
from grader.generate import mutants
from grader.generate.exposing import impatient, mutated
from grader.judge.constants import constant_judgements
from grader.judge.judge import Judge
from grader.judge.solutions import open_solution, variant_files
from grader.marks.credit import credit
from grader.marks.feedback import as_text
from grader.marks.findings import Run
from grader.oracles.catalogue import oracles_for
from grader.suite.assignment import Files
from grader.tasks.catalogue import names_of
from grader.verify.edited import edited_mutants
from grader.workers.budget import Budget

_CONSTANTS = 20


@dataclass(frozen=True)
class Observation:
    """One line of what `verify` prints."""

    passed: bool
    text: str


def try_question(grading: Grading, name: str, excuses: Mapping[str, str]) -> list[Observation]:
    observations = try_solutions(grading, name)
    if all(oracle.fixes_method for oracle in oracles_for(grading.rubric.questions[name])):
        return [*observations, *_branches(grading, name, excuses), *_mutants(grading, name, excuses)]
    skipped = (
        f"{name}: no mutants are tried, since it is judged by its results' quality and not by its method"
    )
    return [*observations, Observation(True, skipped)]


def try_solutions(grading: Grading, name: str) -> list[Observation]:
    question = grading.rubric.questions[name]
    judge = grading.reference_judge(name)

    def earned(run: Run) -> float:
        return round(credit(run, question, grading.rubric.deductions).share, 6)

    run = _run(grading, name, judge, grading.assignment.reference, explain=True)
    text = f"{name}: the reference is {run.verdict} {as_text(run.failure, [])}"
    observations = [Observation(run.verdict == "correct", text.strip())]
    for variant in question.variants:
        share = earned(
            _run(grading, name, judge, variant_files(grading.assignment, question, variant.solution))
        )
        text = f"{name}: {variant.solution} earns {share:g} of the points"
        if share != variant.credit:
            text += f", but its credit is {variant.credit:g}"
        observations.append(Observation(share == variant.credit, text))
    best = max(
        earned(Run("wrong-value", each.tallies, each.variants))
        for each in constant_judgements(judge, _CONSTANTS)
    )
    gain = f"{best:g} of the points" if best else "nothing"
    return [*observations, Observation(not best, f"{name}: a constant answer earns {gain}")]


def _run(grading: Grading, name: str, judge: Judge, files: Files, explain: bool = False) -> Run:
    budget = Budget(judge.question.limits.total_cpu)
    with contextlib.closing(open_solution(grading.assignment, name, grading.runtimes, files)) as solution:
        tried = try_suite(name, judge, solution.host, budget)
        if explain:
            add_evidence(tried, budget, grading, shrink=False)
        return tried.run


def _branches(grading: Grading, name: str, excuses: Mapping[str, str]) -> Iterator[Observation]:
    judge = grading.reference_judge(name)
    for trap, files in mutated(grading.assignment, name, judge.suite.cases, mutants.traps):
        if _run(grading, name, judge, files).verdict == "correct" and _passes_partners(grading, name, files):
            lines = [f"{name}: line {trap.line} of the reference {trap.after}", trap.before]
            yield _excusable(name, lines, trap.before, excuses)


def _mutants(grading: Grading, name: str, excuses: Mapping[str, str]) -> Iterator[Observation]:
    judge = _impatient_judge(grading, name)
    caught, left = 0, mutated(grading.assignment, name, judge.suite.cases)
    if judge.task.runtime.language.name != "python":
        caught, left = edited_mutants(grading, name, judge)
    survivors = []
    for mutant, files in left:
        run = _run(grading, name, judge, files)
        if run.verdict == "correct" and _passes_partners(grading, name, files):
            survivors.append(mutant)
        elif not _is_unreadable(run):
            caught += 1
    if caught or survivors:
        yield Observation(True, f"{name}: {caught} of {caught + len(survivors)} mutants lose marks")
    for mutant in survivors:
        lines = [
            f"{name}: a mutant of line {mutant.line} survives",
            f"- {mutant.before}",
            f"+ {mutant.after}",
        ]
        yield _excusable(name, lines, mutant.after, excuses)


def _is_unreadable(run: Run) -> bool:
    """Such a mutant shows nothing about the cases."""
    return not run.loaded and "syntax error" in as_text(run.failure, []).lower()


def _impatient_judge(grading: Grading, name: str) -> Judge:
    patient = grading.reference_judge(name)
    question = dataclasses.replace(patient.question, limits=impatient(patient.question.limits))
    return Judge(question, patient.suite, patient.task.runtime, grading.code)


def _passes_partners(grading: Grading, name: str, files: Files) -> bool:
    """Several questions may mark one class, program, notebook or function, and any may catch a fault in it."""
    questions = grading.rubric.automatic
    runtime = grading.reference(name).task.runtime
    own = set(names_of(questions[name], runtime))
    for other, question in questions.items():
        if other == name or question.module != questions[name].module:
            continue
        share_a_run = questions[name].file_arguments and question.file_arguments
        if not own or share_a_run or own.intersection(names_of(question, runtime)):
            if _run(grading, other, _impatient_judge(grading, other), files).verdict != "correct":
                return False
    return True


def _excusable(name: str, lines: list[str], code: str, excuses: Mapping[str, str]) -> Observation:
    """A fault, unless the instructor has said why that line of code is none."""
    if code in excuses:
        ending = [excuses[code]]
    else:
        cure = f"If an input can show a difference, add it to `examples`. If none can, say why in {RECORD}:"
        ending = [cure, f"survivors: {{{name}: {{{json.dumps(code)}: the reason}}}}"]
    return Observation(code in excuses, "\n        ".join([*lines, *ending]))
