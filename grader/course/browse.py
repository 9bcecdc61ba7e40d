"""Shows a question's cases."""

import contextlib
from pathlib import Path

from grader.course.assignment import open_assignment, require_questions
from grader.course.setup import Options, setup_for
from grader.course.suites import find_or_build_suites
from grader.evaluation.grading import Grading
from grader.feedback.showing import show_value
from grader.judge.solutions import find_reference
from grader.reports.console import say
from grader.reports.terminal import announce_building
from grader.suite.model import spread
from grader.text import printable


def print_cases(rubric: Path, name: str, count: int, options: Options) -> None:
    with (
        open_assignment(rubric) as loaded,
        contextlib.closing(Grading(setup_for(loaded, options))) as grading,
    ):
        require_questions([name], list(grading.rubric.automatic))
        find_or_build_suites(grading, options.jobs, announce=announce_building)
        runtime = options.runtime or find_reference(grading.assignment, grading.rubric.questions[name])[0]
        task = grading.judges(name, grading.runtimes[runtime])[0].task
        cases = list(enumerate(grading.assignment.suites[name].cases, 1))
        edges = sum(case.edge for _, case in cases)
        say(f"{name} has {len(cases)} cases, {edges} of them edge cases. From small to large:")
        first = (count + 1) // 2
        for number, case in cases[:first] + spread(cases[first:], count - first):
            label = f"{number} (edge)" if case.edge else str(number)
            lines = [f"\n{label}: {task.show(case)}"]
            for output, value in zip(
                task.outputs.names, task.outputs.in_language(case, case.expected), strict=True
            ):
                lines.append(f"    {output}: {show_value(value, task.language.notation)}")
            say(printable("\n".join(lines)))
