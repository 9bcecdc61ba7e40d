"""A rubric with its files and suites."""

from dataclasses import dataclass, field

from grader.rubric.model import Rubric
from grader.suite.model import Suite

Files = dict[str, bytes]


@dataclass
class Assignment:
    """All that grading needs, as plain data that can be sent to another machine or packed in a kit."""

    name: str
    rubric: Rubric
    provided: Files
    starters: Files
    reference: Files
    """The files at the top of the reference's folder. A kit has none."""
    modules: Files
    """The files in which check functions, measures and generators are looked up."""
    variants: dict[str, Files] = field(default_factory=dict)
    """Each variant's files, by its `solution`."""
    suites: dict[str, Suite] = field(default_factory=dict)
    folder: dict[str, str] = field(default_factory=dict)
    """A digest of every file under the reference's folder, any of which a generator or a check may read."""
    hosted: list[str] = field(default_factory=list)
    """In a kit or a bundle, the Python `modules` that ran in the course's own Python, and so run in a worker."""

    @property
    def handed_out(self) -> Files:
        return self.provided | self.starters

    def providers_of(self, function: str) -> Files:
        """The provided files that may define a function."""
        word = function.rpartition(".")[2].encode()
        return {name: data for name, data in self.provided.items() if word in data}
