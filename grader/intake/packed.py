"""Tells the archives that hold a student's work from the data and documents that are packed in the same ways."""

import re
from collections.abc import Iterable, Sequence

from grader.intake import kinds, limits
from grader.intake.archive import ARCHIVE_SUFFIX, read
from grader.intake.model import Member, Unreadable
from grader.languages.catalogue import LANGUAGES
from grader.languages.notebooks.catalogue import suffixes_of

CODE_SUFFIXES = tuple(suffix.lower() for suffix in suffixes_of(LANGUAGES) if suffix != ".md")

_COMPRESSED_ALONE = re.compile(r"(.+\.(?!tar\.|zip\.)\w+)\.(?:gz|bz2|xz|zst)", re.IGNORECASE)
_DISGUISE = re.compile(r"^[^.]*$|\.(?:zip|tar|tgz)|\.(?:txt|pdf)$", re.IGNORECASE)
"""A lost extension, a mangled one, or one that an LMS lets through."""
_PACKED_BY_NATURE = (".rdata", ".rda", ".rds", ".mlx", ".docx", ".npz")


def archives_among(members: Sequence[Member], by_contents: bool) -> set[str]:
    """Their paths. Looking at contents is left to the top level, where opening a file costs next to nothing."""
    is_alone = len(members) == 1
    paths = set()
    for member in members:
        if ARCHIVE_SUFFIX.search(member.name):
            single = _COMPRESSED_ALONE.fullmatch(member.name[-200:])
            if is_alone or not single or is_code(single[1]):
                paths.add(member.path)
        elif by_contents and (is_alone or is_code(member.name) or _DISGUISE.search(member.name)):
            if _is_archive_inside(member):
                paths.add(member.path)
    return paths


def is_code(name: str) -> bool:
    return name.lower().endswith(CODE_SUFFIXES)


def is_zip(member: Member) -> bool:
    return member.name.lower().endswith(".zip")


def holds_code(members: Iterable[Member]) -> bool:
    return any(is_code(member.name) or ARCHIVE_SUFFIX.search(member.name) for member in members)


def _is_archive_inside(member: Member) -> bool:
    if member.name.lower().endswith(_PACKED_BY_NATURE):
        return False
    try:
        kind = kinds.kind_of_start(read(member, kinds.START))
        if kind == kinds.ZIP and member.size <= limits.FILE_BYTES:
            kind = kinds.kind_of(read(member))
    except Unreadable:
        return False  # which is reported when it is read
    return kind in kinds.ARCHIVES
