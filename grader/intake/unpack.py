"""Reads one submission into memory. Whatever a student sent, the result is a `Submission`."""

import io
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from grader.errors import GraderError
from grader.intake import limits
from grader.intake.archive import ARCHIVE_SUFFIX, list_archive, read
from grader.intake.clutter import without_clutter
from grader.intake.folder import as_text, file_member, list_folder
from grader.intake.model import Listing, Member, Submission, Unreadable
from grader.intake.outputs import without_outputs
from grader.intake.packed import archives_among, holds_code, is_zip

OUTSIDE = re.compile(r"^/|^[A-Za-z]:|(?:^|/)\.\.(?:/|$)")


def read_submission(path: Path) -> Submission:
    """One archive, folder or single file."""
    if not os.path.exists(path):
        raise GraderError(f"{path} does not exist. Give the path of a zip, a folder or a file.")
    name = as_text(Path(os.path.abspath(path)).name)
    if path.is_dir():
        return read_folder(name, partial(list_folder, path, limits.LISTED))
    return read_file(id_of(name), file_member(path.resolve(), name))


def id_of(file_name: str) -> str:
    stem = ARCHIVE_SUFFIX.sub("", file_name)
    return stem if stem and stem != file_name else os.path.splitext(file_name)[0]


def read_file(student: str, file: Member) -> Submission:
    return read_uploads(Submission(student, bare=True), lambda: [file])


def read_folder(student: str, listing: Listing) -> Submission:
    """A folder that holds nothing but an archive stands for it."""
    return _Unpacker(Submission(student)).unpack(listing, uploaded=False)


def read_uploads(submission: Submission, listing: Listing) -> Submission:
    """Add files that were uploaded together. One archive among them is unpacked at the top."""
    return _Unpacker(submission).unpack(listing, uploaded=True)


def some(items: Iterable[str], most: int = 5) -> str:
    """The first few, for a message."""
    shown = [item if len(item) <= 200 else f"{item[:60]}…{item[-130:]}" for item in items]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most:,} more" if len(shown) > most else "")


class _Unpacker:
    """Nested archives share one set of limits."""

    def __init__(self, submission: Submission) -> None:
        self.submission = submission
        self.found: list[Member] = []
        self.files = 0
        self.listed = 0
        self.archive_bytes = 0
        self.notebook_bytes = 0

    def unpack(self, listing: Listing, uploaded: bool) -> Submission:
        try:
            members = without_clutter(listing())
            self._gather(members, "", 0, may_have_top=uploaded or len(members) == 1)
        except Unreadable as problem:
            self.submission.refuse(f"The submission {problem}.")
        else:
            self._limit_folders()
            self._read_files()
            self._report()
        return self.submission

    def _gather(self, members: Sequence[Member], folder: str, depth: int, may_have_top: bool = False) -> None:
        self.files += len(members)
        if self.files > limits.FILES:
            raise Unreadable(f"holds more than {limits.FILES:,} files. Hand in only the files asked for")
        archives = archives_among(members, by_contents=depth == 0)
        at_the_top = [member for member in members if member.path in archives and "/" not in member.path]
        top = at_the_top[0] if may_have_top and len(at_the_top) == 1 else None
        for member in members:
            placed = replace(member, path=folder + member.path)
            problem = _problem_with_path(member, placed)
            if problem:
                self.submission.left_out[placed.path] = problem
            elif member.path in archives:
                self._add_archive(placed, depth, member is top, is_alone=len(members) == 1)
            else:
                self.found.append(placed)

    def _add_archive(self, member: Member, depth: int, is_top: bool, is_alone: bool) -> None:
        inside = self._open(member, depth)
        if inside and not (is_alone or is_zip(member) or holds_code(inside)):
            self.found.append(member)  # It is data, which the code may open for itself.
        elif is_top:
            self.submission.archive = member.name
            self.submission.bare = False
            self._gather(inside, "", depth + 1)
        else:
            folder = member.path.removesuffix(member.name) + id_of(member.name)
            self._gather(inside, f"{folder}/", depth + 1)

    def _open(self, member: Member, depth: int) -> list[Member]:
        scratch = io.BytesIO()
        try:
            if depth >= limits.NESTING:
                raise Unreadable(f"is nested too deeply: the limit is {limits.NESTING} levels of archives")
            if self.archive_bytes + member.size > limits.ZIP_BYTES:
                raise Unreadable(_too_large(member, limits.ZIP_BYTES, "archives"))
            self.archive_bytes += member.size
            room = limits.ZIP_BYTES - self.archive_bytes
            inside = list_archive(io.BytesIO(read(member)), member.name, limits.LISTED, scratch, room)
        except Unreadable as problem:
            self.submission.left_out[member.path] = str(problem)
            return []
        finally:
            self.archive_bytes += scratch.seek(0, os.SEEK_END)  # also if it failed, or each bomb had its turn
        self.listed += len(inside)
        if self.listed > limits.LISTED:
            raise Unreadable(f"holds more than {limits.LISTED:,} entries")
        return without_clutter(inside)

    def _limit_folders(self) -> None:
        """The shallowest files are kept, so that a deep tree cannot crowd out code."""
        folders: set[str] = set()
        too_many = set()
        for path in sorted((member.path for member in self.found), key=lambda path: path.count("/")):
            new = {path[: slash.start()] for slash in re.finditer("/", path)} - folders
            if len(folders) + len(new) <= limits.FOLDERS:
                folders |= new
            else:
                too_many.add(path)
                self.submission.left_out[path] = f"lies beyond the limit of {limits.FOLDERS:,} folders"
        self.found = [member for member in self.found if member.path not in too_many]

    def _slim_notebooks(self) -> None:
        """A notebook that fits is left as it is, so that a kit hands it in with its outputs."""
        all_fit = sum(member.size for member in self.found) <= limits.TOTAL_BYTES
        largest = limits.FILE_BYTES if all_fit else limits.MEGABYTE
        found = []
        for member in self.found:
            try:
                is_heavy = member.size > largest and ".ipynb" in member.name.lower()
                found.append(self._slimmed(member) if is_heavy else member)
            except Unreadable as problem:
                self.submission.left_out[member.path] = str(problem)
        self.found = found

    def _slimmed(self, member: Member) -> Member:
        if self.notebook_bytes + member.size > limits.NOTEBOOK_BYTES:
            raise Unreadable(_too_large(member, limits.NOTEBOOK_BYTES, "notebooks with their outputs"))
        self.notebook_bytes += member.size
        data = without_outputs(read(member))
        return Member(member.path, len(data), partial(io.BytesIO, data))

    def _read_files(self) -> None:
        contents: dict[int, bytes] = {}
        room = limits.TOTAL_BYTES
        self._slim_notebooks()
        for index, member in sorted(enumerate(self.found), key=lambda pair: pair[1].size):
            try:
                if member.size > limits.FILE_BYTES:
                    raise Unreadable(_too_large(member, limits.FILE_BYTES, "one file"))
                if member.size > room:
                    raise Unreadable(_too_large(member, limits.TOTAL_BYTES, "all files together"))
                room -= member.size
                contents[index] = read(member)
            except Unreadable as problem:
                self.submission.left_out[member.path] = str(problem)
        self._keep((self.found[index].path, data) for index, data in sorted(contents.items()))

    def _keep(self, contents: Iterable[tuple[str, bytes]]) -> None:
        files: dict[str, bytes] = {}
        clashes = set()
        for path, data in contents:
            if files.get(path, data) != data:
                clashes.add(path)
            files[path] = data
        self.submission.files = dict(sorted(files.items()))
        if clashes:
            self.submission.review.append(
                f"Different files have the same name, and the last was used: {some(sorted(clashes))}."
            )

    def _report(self) -> None:
        submission = self.submission
        problems = some(f"{path} {problem}" for path, problem in submission.left_out.items())
        if not submission.files:
            empty = f"{submission.archive or 'The submission'} is empty: it holds no files"
            submission.refuse(f"{problems or empty}.")
        elif problems:
            submission.review.append(f"Graded without some files: {problems}.")


def _problem_with_path(member: Member, placed: Member) -> str | None:
    """`placed` is the same file, by its path from the top of the submission."""
    if OUTSIDE.search(member.path):
        return "has a path that leads outside the submission"
    if len(placed.path) > limits.PATH_LENGTH:
        return f"has a path over {limits.PATH_LENGTH} characters long"
    if placed.path.count("/") > limits.DEPTH:
        return f"lies more than {limits.DEPTH} folders deep"
    return None


def _too_large(member: Member, limit: int, what: str) -> str:
    size = member.size / limits.MEGABYTE
    return f"is too large ({size:,.1f} MB; the limit for {what} is {limit // limits.MEGABYTE} MB)"
