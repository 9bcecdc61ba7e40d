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
    """The files at the top of the reference's folder, and those below that they name. A kit has none."""
    modules: Files
    """The files in which check functions, measures and generators are looked up."""
    variants: dict[str, Files] = field(default_factory=dict)
    """Each variant's files, by its `solution`."""
    suites: dict[str, Suite] = field(default_factory=dict)
    folder: dict[str, str] = field(default_factory=dict)
    """A digest of every file under the reference's folder, any of which a generator or a check may read."""
    materials: Files = field(default_factory=dict)
    """Further files from the reference's subfolders, which only generators and checks get."""

    @property
    def instructor_files(self) -> Files:
        """The folder as generators and checks see it."""
        return self.materials | self.reference | self.modules | self.provided

    def is_solution(self, file: str) -> bool:
        questions = self.rubric.automatic.values()
        stems = {stem for question in questions for stem in (question.module, question.function)}
        return file.rpartition(".")[0] in stems and file not in self.provided

    @property
    def handed_out(self) -> Files:
        return self.provided | self.starters

    def providers_of(self, function: str) -> Files:
        """The provided files that may define a function."""
        word = function.rpartition(".")[2].encode()
        return {name: data for name, data in self.provided.items() if word in data}
