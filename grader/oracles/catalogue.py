"""The oracles that there are, in the order in which they judge."""

from collections.abc import Sequence

from grader.oracles.bounds import Bounds
from grader.oracles.check import Check
from grader.oracles.distribution.oracle import Distribution
from grader.oracles.form import FormOnly
from grader.oracles.oracle import Oracle
from grader.oracles.quality import Quality
from grader.oracles.reference import Reference
from grader.rubric.model import Question
from grader.tasks.task import Terms

ORACLES: list[type[Oracle]] = [Reference, FormOnly, Distribution, Check, Quality, Bounds]


def oracles_for(question: Question) -> list[type[Oracle]]:
    return [oracle for oracle in ORACLES if oracle.takes(question)] or [Reference]


def oracles_named(names: Sequence[str]) -> list[type[Oracle]]:
    return [oracle for oracle in ORACLES if oracle.name in names]


def functions_of(question: Question) -> dict[str, str]:
    """The instructor's functions that judge a question, by the key that names each."""
    functions: dict[str, str] = {}
    for oracle in oracles_for(question):
        functions |= oracle.functions(question)
    return functions


def terms_for(question: Question, oracles: Sequence[type[Oracle]]) -> Terms:
    limits = question.limits
    for oracle in oracles:
        limits = oracle.limits(question, limits)
    single_answer = all(oracle.single_answer for oracle in oracles)
    # Where there are many right answers, a solution may choose one at random, and marks must still repeat.
    return Terms(limits, seeded=not single_answer, single_answer=single_answer)
