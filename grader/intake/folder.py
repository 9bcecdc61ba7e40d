"""Lists a folder without following links or opening anything."""

import os
import stat
from functools import partial
from pathlib import Path
from typing import IO

from grader.intake.clutter import is_clutter
from grader.intake.model import Member, Unreadable

LINK = "is a link, and links are never followed"
NOT_ORDINARY = "is not an ordinary file"


def list_folder(folder: Path, most: int) -> list[Member]:
    members = []
    pending = [(folder, "")]
    listed = 0
    while pending:
        here, prefix = pending.pop()
        try:
            names = os.listdir(here)
        except OSError as error:
            members.append(Member(prefix[:-1] or folder.name, 0, partial(_open, here), _denied(error)))
            continue
        listed += len(names)
        if listed > most:
            raise Unreadable(f"holds more than {most:,} entries")
        for name in names:
            if is_folder(here / name) and not is_clutter(name):
                pending.append((here / name, f"{prefix}{as_text(name)}/"))
            else:
                members.append(file_member(here / name, prefix + as_text(name)))
    return sorted(members, key=lambda member: member.path)


def file_member(file: Path, path: str) -> Member:
    opener = partial(_open, file)
    try:
        status = file.lstat()
    except OSError as error:
        return Member(path, 0, opener, _denied(error))
    if stat.S_ISREG(status.st_mode):
        return Member(path, status.st_size, opener)
    return Member(path, 0, opener, LINK if stat.S_ISLNK(status.st_mode) else NOT_ORDINARY)


def is_folder(path: Path) -> bool:
    return os.path.isdir(path) and not os.path.islink(path)


def as_text(name: str) -> str:
    """A name that can be written as UTF-8. Some tools unpack a Windows zip's backslashes into names."""
    return os.fsencode(name.replace("\\", "/")).decode(errors="backslashreplace").replace("\\x", "%")


def _open(file: Path) -> IO[bytes]:
    return file.open("rb")


def _denied(error: OSError) -> str:
    return f"cannot be read ({error.strerror})"
