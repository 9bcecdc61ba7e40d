"""What each LMS's module provides."""

import importlib
import pkgutil
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

import grader.lms
from grader.intake.model import Submission
from grader.lms.items import Item
from grader.marks.results import StudentResult
from grader.tables.cells import loose_id
from grader.tables.table import CsvFile, Row

SHARED_ID = "Several submissions have the id"
"""How the flag on such submissions begins."""


@dataclass(frozen=True)
class Entry:
    """A student's submission, listed but not yet read."""

    id: str
    source: str
    """Its name in the download."""
    load: Callable[[], Submission]
    review: tuple[str, ...] = ()

    def read(self) -> Submission:
        submission = self.load()
        return replace(submission, id=self.id, review=[*self.review, *submission.review])


@dataclass
class Download:
    entries: list[Entry] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)
    """Files that belong to no student, each with the reason."""


@dataclass(frozen=True)
class Person:
    """A student's row in a gradebook."""

    row: Row
    key: str
    """As in the same LMS's download."""
    name: str
    accounts: Sequence[str] = ()
    """Other ids, by which a submission from elsewhere may be named."""
    group: str = ""
    remark: str = ""
    """Something to know before uploading this mark."""
    alias: str = ""
    """What an anonymous download calls them."""


@dataclass(frozen=True)
class Claim:
    """The rows that a submission's mark could go to. Several are ambiguous, unless they are a team."""

    people: Sequence[Person] = ()
    is_team: bool = False
    by_name: bool = False
    """No id links them."""
    doubt: str = ""
    """Why the mark must not be written, in sentences."""


@dataclass(frozen=True)
class Column:
    """A column that could take the marks."""

    index: int
    title: str
    id: str = ""
    maximum: str = ""
    problem: str = ""
    """Why it cannot, with the cure."""


@dataclass(frozen=True)
class Gradebook:
    people: list[Person]
    columns: list[Column]

    def with_key(self, key: str) -> list[Person]:
        """Failing the key itself, what a spreadsheet may have made of it."""
        alike = self._by_loose_key.get(loose_id(key), [])
        exact = [person for person in alike if person.key == key]
        return exact or alike

    @cached_property
    def groups(self) -> dict[str, list[Person]]:
        groups = defaultdict(list)
        for person in self.people:
            if person.group:
                groups[person.group].append(person)
        return dict(groups)

    @cached_property
    def _by_loose_key(self) -> dict[str, list[Person]]:
        index = defaultdict(list)
        for person in self.people:
            if person.key:
                index[loose_id(person.key)].append(person)
        return dict(index)


class NoFeedback(Exception):
    """The LMS cannot take this student's feedback. The message says why, in words that suit several."""


@dataclass(frozen=True)
class Platform:
    """A module of this package that defines `PLATFORM` is found by `platforms`."""

    name: str
    place: Callable[[Sequence[Item]], tuple[list[Entry], list[Item]]]
    """The entries of a download, and the items that do not fit its layout."""
    is_header: Callable[[list[str]], bool]
    read_gradebook: Callable[[CsvFile], Gradebook]
    find: Callable[[StudentResult, Gradebook], Claim]
    """The rows of its own gradebook for a submission from its own download."""
    upload: str
    """What to do with the exported files."""
    feedback_name: Callable[[StudentResult, Person], str] | None = None
    """A file's name in the feedback zip, if the LMS takes one. Its ending decides the kind of file."""
    find_translated: Callable[[StudentResult, Gradebook], Claim] | None = None
    """As `find`, in a table that may be its gradebook with headings in another language."""


@cache
def platforms() -> list[Platform]:
    names = (module.name for module in pkgutil.iter_modules(grader.lms.__path__, "grader.lms."))
    return [module.PLATFORM for module in map(importlib.import_module, names) if hasattr(module, "PLATFORM")]


def platform_named(name: str | None) -> Platform | None:
    return next((platform for platform in platforms() if platform.name == name), None)
