"""From a command's options to a way of running code."""

import dataclasses
import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from grader.confinement.catalogue import confining_launcher, trusting_launcher
from grader.confinement.launcher import Launcher
from grader.confinement.unconfined import Unconfined
from grader.course.assignment import Loaded
from grader.evaluation.grading import Setup
from grader.workers.catalogue import cache_folder, runtime_class


@dataclass(frozen=True)
class Options:
    """What the commands that run code have in common."""

    runtime: str | None = None
    interpreter: str | None = None
    unconfined: bool = False
    jobs: int = 1
    slips: bool = True


def setup_for(loaded: Loaded, options: Options, secrets: Iterable[Path] | None = None) -> Setup:
    """Without `secrets` only the instructor's own code will run, so it is confined only where that is easy."""
    rubric = loaded.assignment.rubric
    runtime = runtime_class(options.runtime or rubric.runtimes[0]).name
    interpreters = dict(rubric.interpreters)
    if options.interpreter:
        interpreters[runtime] = options.interpreter
    paths = [loaded.rubric_path, loaded.reference_path, cache_folder() / "suites", *(secrets or ())]
    hidden = [path.absolute() for path in paths]
    launcher: Callable[[], Launcher]
    if options.unconfined:
        launcher = Unconfined
    elif secrets is None:
        launcher = functools.partial(trusting_launcher, hidden)
    else:
        launcher = functools.partial(confining_launcher, hidden)
    return Setup(loaded.assignment, launcher, interpreters, shrinks=True)


def reseeded(setup: Setup, seed: int) -> Setup:
    """The same assignment with other cases, which are yet to be built."""
    rubric = dataclasses.replace(setup.assignment.rubric, seed=seed)
    assignment = dataclasses.replace(setup.assignment, rubric=rubric, suites={})
    return dataclasses.replace(setup, assignment=assignment)
