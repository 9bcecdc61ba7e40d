"""Shows a question's cases."""

import contextlib
from pathlib import Path

from grader.course.assignment import open_assignment, require_questions
from grader.course.station import Options, Station, setup_for
from grader.course.suites import obtain_suites
from grader.examine.reference import find_reference
from grader.examine.showing import show_call, show_value
from grader.generate.selection import spread
from grader.reports.console import say
from grader.reports.terminal import announce_building
from grader.text import printable


def print_cases(rubric: Path, name: str, count: int, options: Options) -> None:
    with (
        open_assignment(rubric) as loaded,
        contextlib.closing(Station(setup_for(loaded, options))) as station,
    ):
        require_questions(
            [name], [each for each, q in loaded.assignment.rubric.questions.items() if not q.manual]
        )
        obtain_suites(station, options.jobs, building=announce_building)
        runtime = (
            options.runtime or find_reference(loaded.assignment, loaded.assignment.rubric.questions[name])[0]
        )
        caller = station.examiner.papers(name, station.runtimes[runtime])[0].caller
        cases = list(enumerate(loaded.assignment.suites[name].cases, 1))
        edges = sum(case.edge for _, case in cases)
        say(f"{name} has {len(cases)} cases, {edges} of them edge cases. From small to large:")
        first = (count + 1) // 2
        for number, case in cases[:first] + spread(cases[first:], count - first):
            answer = caller.judge.in_language(case, case.expected)
            lines = [f"\n{number}{' (edge)' * case.edge}: {show_call(caller, case)}"]
            lines += [
                f"    {n}: {show_value(caller.runtime, v)}"
                for n, v in zip(caller.judge.names, answer, strict=True)
            ]
            say(printable("\n".join(lines)))
