"""Which statements of a script's body are run as it loads, and what the worker must know of them."""

from collections.abc import Collection
from typing import Any

from grader.languages.matlab.needs import SET_ANYTHING, Needs, changed_by, is_variable, read_by
from grader.languages.matlab.project import Block, Project
from grader.workers.loading import Loading, Way


def runs_steps(loading: Loading) -> bool:
    """Whether the statements of the script's body that the functions need are run."""
    return loading.way is Way.PAST_FAILURES or bool(loading.until or loading.order)


class Script:
    def __init__(self, project: Project, loading: Loading) -> None:
        self._project = project
        entry = project.entry
        # A variable, unlike a function, does not exist until the body has run.
        self.is_run = runs_steps(loading) or any(is_variable(project, name) for name in loading.functions)
        self._needs = {name: Needs(project, name) for name in loading.functions} if self.is_run else {}
        wanted = {step for each in self._needs.values() for step in each.steps if entry.is_in_time(step)}
        self.steps: list[Block] = []
        if wanted or loading.for_variables:
            self.steps = [step for step in entry.steps if loading.for_variables or step in wanted]

    def plan(self, borrowed: Collection[str]) -> dict[str, Any]:
        """A `borrowed` variable gets the reference's value after the last step that changes it."""
        last = {name: step for step in self.steps for name in changed_by(step.code) if name in borrowed}
        return {
            "steps": [[step.chunk, step.line] for step in self.steps],
            "flow": [self._flow(step) for step in self.steps],
            "needs": [
                [
                    name,
                    [n for n, step in enumerate(self.steps, 1) if step in each.reached],
                    sorted(each.globals),
                ]
                for name, each in self._needs.items()
            ],
            "replaced": [[self.steps.index(step) + 1, name] for name, step in last.items()],
        }

    def _flow(self, step: Block) -> list[str]:
        """The names that it reads, and those that it changes. A star is for whatever a file or a script may set."""
        changed = set(changed_by(step.code))
        files = filter(None, map(self._project.file_called, step.code.mentions))
        if step.code.mentions & {*SET_ANYTHING, "run"} or any(file.kind == "script" for file in files):
            changed.add("*")
        return [" ".join(sorted(read_by(step.code))), " ".join(sorted(changed))]
