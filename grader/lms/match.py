"""Pairs graded students with a gradebook's rows. Where two readings are possible, neither is taken."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from grader.intake.unpack import some
from grader.lms.model import SHARED_ID, Claim, Gradebook, Person, Platform, platform_named
from grader.lms.names import agree, name_keys
from grader.marks.results import StudentResult
from grader.tables.cells import loose_id

Pair = tuple[StudentResult, Person]


def pair_up(
    students: Sequence[StudentResult], book: Gradebook, platform: Platform | None
) -> tuple[list[Pair], list[str]]:
    """The pairs, and a line for each student who has none. `platform` is the gradebook's, if known."""
    finder = _Finder(students, book, platform)
    claims = [(student, finder.find(student)) for student in students]
    claimants: Counter[int] = Counter()
    for _, claim in claims:
        claimants.update(person.row.number for person in claim.people)

    pairs: list[Pair] = []
    lines = []
    by_name = []
    for student, claim in claims:
        who = label(student.id, student.name)
        rows = [person.row.number for person in claim.people]
        fits_several = len(rows) > 1 and not claim.is_team
        is_contested = any(claimants[row] > 1 for row in rows)
        if claim.doubt:
            lines.append(f"Not filled in: {who}. {claim.doubt}")
        elif not rows:
            lines.append(f"Not in the gradebook: {who}")
        elif fits_several or is_contested:
            lines.append(f"Not filled in, since the match is ambiguous: {who} (row {some(map(str, rows))})")
        else:
            pairs += [(student, person) for person in claim.people]
            if claim.by_name:
                by_name.append(who)
    if by_name:
        lines.append(f"Matched by name alone: {some(by_name)}")
    for person in book.people:
        if not claimants[person.row.number]:
            lines.append(f"No submission: {label(person.key or person.row[0], person.name)}")
    return pairs, lines


def label(student: str, name: str) -> str:
    return f"{student} ({name})" if name and name != student else student


class _Finder:
    """An LMS knows its own gradebook. Work from anywhere else is matched by account or by name."""

    def __init__(self, students: Sequence[StudentResult], book: Gradebook, platform: Platform | None) -> None:
        self.book = book
        self.platform = platform
        self.ids = {student.id for student in students}
        self.accounts: dict[str, list[tuple[int, Person]]] = defaultdict(list)
        self.names: dict[str, list[Person]] = defaultdict(list)
        for person in book.people:
            for column, account in enumerate(person.accounts):
                before_at = account.partition("@")[0]
                for key in {loose_id(account), loose_id(before_at)} - {""}:
                    self.accounts[key].append((column, person))
            for key in name_keys(person.name):
                self.names[key].append(person)
        self.lists_lms_accounts = any(self._by_account(s.lms.get("account", "")) for s in students)

    def find(self, student: StudentResult) -> Claim:
        source = student.lms.get("platform")
        if not source:
            return self._from_plain_folder(student)
        if self.platform is None:
            return self._in_other_table(student, source)
        if self.platform.name == source:
            return self.platform.find(student, self.book)
        return Claim()  # One LMS's ids mean nothing in another.

    def _from_plain_folder(self, student: StudentResult) -> Claim:
        renumbered = re.fullmatch(r"(.*) \(\d+\)", student.id)
        if renumbered and renumbered[1] in self.ids:
            return Claim(doubt=f"It is a further submission under the id {renumbered[1]}.")
        by_account = self._by_account(student.id)
        by_name = self._by_name(student.id)
        people = list(by_account)
        if not any(person in by_name for person in by_account):
            people += by_name  # One row's login may be another row's name.
        if any(flag.startswith(SHARED_ID) for flag in student.review):
            cure = "Remove the others, or put `seen` on the flag to count this one."
            return Claim(people, doubt=f"Several submissions have this id. {cure}")
        return Claim(people, by_name=not by_account)

    def _in_other_table(self, student: StudentResult, source: str) -> Claim:
        account = student.lms.get("account", "")
        if account and self.lists_lms_accounts:
            # Where the table has such accounts, a row with the name and another account is a namesake's.
            return self._with_lms_account(account, student.name)
        origin = platform_named(source)
        if origin and origin.find_translated:
            claim = origin.find_translated(student, self.book)
            if claim.people:
                return claim
        return Claim(self._by_name(student.name), by_name=True)

    def _with_lms_account(self, account: str, name: str) -> Claim:
        """The table's ids may be of another kind, which only happens to hold the same value."""
        people = self._by_account(account)
        named = self._by_name(name)
        if len(people) == 1 and named and not agree(name, people[0].name):
            return Claim(people + named)
        return Claim(people)

    def _by_account(self, account: str) -> list[Person]:
        """In one column, 007 is not 7 if both are there. Two columns that disagree give both rows."""
        hits = self.accounts.get(loose_id(account), [])
        exact_in = {column for column, person in hits if person.accounts[column] == account}
        people = {}
        for column, person in hits:
            if column not in exact_in or person.accounts[column] == account:
                people[person.row.number] = person
        return list(people.values())

    def _by_name(self, name: str) -> list[Person]:
        people = {}
        for key in sorted(name_keys(name)):
            for person in self.names.get(key, []):
                people[person.row.number] = person
        return list(people.values())
