"""What lies at the top of a download, zipped or not. A folder is not listed until it is needed."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from grader.errors import GraderError
from grader.intake import limits
from grader.intake.folder import as_text, file_member, is_folder, list_folder
from grader.intake.model import Listing, Member


@dataclass(frozen=True)
class Folder:
    name: str
    members: Listing
    items: Callable[[], list[Item]]


Item = Member | Folder


def items_on_disk(folder: Path) -> list[Item]:
    try:
        names = sorted(os.listdir(folder))
    except OSError as error:
        raise GraderError(f"{folder} cannot be read: {error.strerror}.") from error
    return [_on_disk(folder / name) for name in names if not _is_hidden(name)]


def items_in_zip(members: Iterable[Member]) -> list[Item]:
    files: list[Item] = []
    folders = defaultdict(list)
    for member in members:
        top, slash, inner = member.path.partition("/")
        if slash:
            folders[top or "/"].append(replace(member, path=inner))
        elif top:
            files.append(replace(member, path=_composed(top)))
    files += [
        Folder(_composed(top), inner.copy, partial(items_in_zip, inner)) for top, inner in folders.items()
    ]
    # An entry for "/" itself, which some tools write, is no folder of anyone's.
    rooted = any(member.path for member in folders.get("/", []))
    kept = (item for item in files if not _is_hidden(item.name) and (item.name != "/" or rooted))
    return sorted(kept, key=lambda item: item.name)


def _on_disk(path: Path) -> Item:
    name = _composed(as_text(path.name)).replace("/", "\\")
    if is_folder(path):
        return Folder(name, partial(list_folder, path, limits.LISTED), partial(items_on_disk, path))
    return file_member(path, name)


def _composed(name: str) -> str:
    """macOS stores an accent apart from its letter."""
    return unicodedata.normalize("NFC", name)


def _is_hidden(name: str) -> bool:
    return name.startswith(("._", ".git")) or name.lower() in (
        ".ds_store",
        "__macosx",
        "thumbs.db",
        "desktop.ini",
    )
