"""Opens a class's submissions: an LMS's bulk download or a plain folder, zipped or not."""

import itertools
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO

from grader.errors import GraderError
from grader.intake import limits
from grader.intake.archive import list_archive
from grader.intake.model import Member, Unreadable
from grader.intake.unpack import some
from grader.lms import plain
from grader.lms.items import Folder, Item, items_in_zip, items_on_disk
from grader.lms.model import SHARED_ID, Download, Entry, platforms
from grader.tables.cells import one_line

__all__ = ["Download", "Entry", "open_download"]

MOST_ENTRIES = 500_000
MOST_UNPACKED = 4096 * limits.MEGABYTE
"""For a download that is a compressed tar, which is unpacked into a temporary file."""


@contextmanager
def open_download(path: Path) -> Iterator[Download]:
    """The entries can be read until the block ends."""
    if not path.is_dir() and not path.is_file():
        raise GraderError(f"{path} does not exist. Give a folder of submissions, or the LMS's download.")
    with ExitStack() as stack:
        try:
            download = _from_folder(path, stack) if path.is_dir() else _from_archive(path, stack)
        except (Unreadable, OSError) as problem:
            reason = f"cannot be read ({problem.strerror})" if isinstance(problem, OSError) else problem
            cure = (
                "Give a folder of submissions or the LMS's download; for one submission, use `grader check`."
            )
            raise GraderError(f"{path} {reason}. {cure}") from problem
        if not download.entries:
            held = f", only {some(download.unplaced)}" if download.unplaced else ""
            raise GraderError(
                f"{path} holds no submissions{held}. Put a zip, folder or file there for each student."
            )
        yield Download(_distinct(download.entries), sorted(download.unplaced))


def _items_in(file: IO[bytes], name: str, stack: ExitStack) -> list[Item]:
    """The stack takes the file over."""
    stack.enter_context(file)
    scratch = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115 - the stack closes it
    return items_in_zip(list_archive(file, name, MOST_ENTRIES, scratch, MOST_UNPACKED))


def _from_archive(path: Path, stack: ExitStack) -> Download:
    items = _items_in(path.open("rb"), path.name, stack)
    if download := _from_lms(items):
        return download
    if isinstance(wrapper := _sole(items), Folder):
        items = _opened(wrapper, wrapper.items(), items)
    return _from_plain(items)


def _from_folder(path: Path, stack: ExitStack) -> Download:
    items = items_on_disk(path)
    if download := _from_lms(items):
        return download
    sole = _sole(items)
    if isinstance(sole, Member) and not sole.problem:
        # The download may lie there still zipped, perhaps with the gradebook beside it.
        try:
            inside = _items_in(sole.open(), sole.name, stack)
        except Unreadable, OSError:
            inside = []
        download = _from_lms(_opened(sole, inside, items))
    return download or _from_plain(items)


def _from_lms(items: Sequence[Item], wrappers: int = 2) -> Download | None:
    """An LMS's layout counts if it accounts for at least half of what could be submissions."""
    for platform in platforms():
        entries, left = platform.place(items)
        if entries and len(items) - len(left) >= sum(not plain.is_paperwork(item) for item in left):
            return _download(entries, left, f"not named as {platform.name} names a student's files")
    if wrappers and isinstance(wrapper := _sole(items), Folder):
        return _from_lms(_opened(wrapper, wrapper.items(), items), wrappers - 1)
    return None


def _from_plain(items: Sequence[Item]) -> Download:
    return _download(*plain.place(items), "not a submission")


def _download(entries: list[Entry], left: Sequence[Item], reason: str) -> Download:
    return Download(
        entries, [f"{one_line(item.name)}{'/' * isinstance(item, Folder)}: {reason}" for item in left]
    )


def _sole(items: Sequence[Item]) -> Item | None:
    others = [item for item in items if not plain.is_paperwork(item)]
    return others[0] if len(others) == 1 else None


def _opened(wrapper: Item, inside: Sequence[Item], items: Sequence[Item]) -> list[Item]:
    return [*inside, *(item for item in items if item is not wrapper)]


def _distinct(entries: Sequence[Entry]) -> list[Entry]:
    """Entries that share an id are numbered, and all of them flagged."""
    sharing = defaultdict(list)
    for entry in entries:
        sharing[one_line(entry.id) or "unnamed"].append(entry)
    distinct = []
    for student, group in sharing.items():
        free = (name for number in itertools.count(2) if (name := f"{student} ({number})") not in sharing)
        flag = f"{SHARED_ID} {student}: {some(e.source for e in group)}."
        for entry, name in zip(group, itertools.chain([student], free), strict=False):
            distinct.append(
                replace(entry, id=name, review=(*entry.review, flag) if len(group) > 1 else entry.review)
            )
    return sorted(distinct, key=lambda entry: entry.id)
