"""Chooses which of a program's files Octave is given, and in what order they hide one another."""

import functools
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass

from grader.files import decode
from grader.languages.matlab.project import MFile, Project
from grader.languages.notebooks import chunks
from grader.workers.runtime import Program

_MOST_FILES, _MOST_BYTES, _MOST_FUNCTIONS = 200, 500_000, 1000
MOST_READ = f"{_MOST_BYTES // 1000} kB or {_MOST_FUNCTIONS} functions of MATLAB, or {_MOST_FILES} .m files"

_WORD = re.compile(r"\w+")
_decoded = functools.lru_cache(maxsize=256)(decode)


@dataclass(frozen=True)
class Reading:
    project: Project
    left_out: list[str]
    """The files that were past the limits, starting with the entry if that is one. It is then left empty."""


def read(program: Program) -> Reading:
    """The entry, ours, and then the smallest, as far as the limits allow."""
    loading = program.loading
    written = chunks(program.entry, _decoded(program.files[program.entry]))
    entry = loading.arranged({chunk: program.edited.get(chunk, text) for chunk, text in written.items()})
    others = [name for name in program.files if name.endswith(".m") and name != program.entry]
    others.sort(key=lambda name: (name not in program.provided, len(program.files[name]), name))
    near = [name for name in others if _is_near(name, program)]
    room = _Room()
    if not room.takes("".join(entry.values())):
        return Reading(Project([MFile(program.entry, {program.entry: ""})]), [program.entry, *near])
    on_path = [MFile(program.entry, entry, loading.until)]
    left_out = []
    for name in near:
        if room.takes_file(program.files[name]):
            on_path.append(_file(program, name))
        else:
            left_out.append(name)
    spare = []
    far = [name for name in others if not _is_near(name, program)]
    added = _added_folders(on_path) if far else set()
    far.sort(key=lambda name: (not _is_added(name, added), name.count("/")))
    for name in _mentioned(program, far, on_path, left_out):
        if not room.takes_file(program.files[name]):
            left_out.append(name)
        elif _is_added(name, added) or "/+" in f"/{name}" or "/@" in f"/{name}" or _is_wanted(name, program):
            on_path.append(_file(program, name))
        else:
            spare.append(_file(program, name))
    return Reading(Project(on_path, spare), left_out)


class _Room:
    """Once one file has not fitted, no other does."""

    def __init__(self) -> None:
        self._files = self._size = self._functions = 0

    def takes(self, text: str) -> bool:
        self._files += 1
        self._size += len(text)
        self._functions += text.count("function")
        return self._files <= _MOST_FILES and self._size <= _MOST_BYTES and self._functions <= _MOST_FUNCTIONS

    def takes_file(self, data: bytes) -> bool:
        return self._size + len(data) <= _MOST_BYTES and self.takes(_decoded(data))


def _file(program: Program, name: str) -> MFile:
    return MFile(name, {name: _text(program, name)})


def _text(program: Program, name: str) -> str:
    return program.edited.get(name, _decoded(program.files[name]))


def _is_near(name: str, program: Program) -> bool:
    folder = posixpath.dirname(name)
    if posixpath.basename(folder) == "private":
        folder = posixpath.dirname(folder)
    return folder in ("", posixpath.dirname(program.entry)) or name in program.provided


def _is_wanted(name: str, program: Program) -> bool:
    return posixpath.basename(name).removesuffix(".m") in program.loading.functions


def _added_folders(files: list[MFile]) -> set[str]:
    """The words of the lines that call addpath."""
    lines = (line for file in files for text in file.chunks.values() for line in text.split("\n"))
    code = (line.partition("%")[0] for line in lines)
    return {word for line in code if "addpath" in line for word in _WORD.findall(line)}


def _is_added(name: str, added: set[str]) -> bool:
    return any(added.issuperset(_WORD.findall(folder)) for folder in name.split("/")[:-1])


def _mentioned(program: Program, far: list[str], near: list[MFile], left_out: list[str]) -> Iterator[str]:
    """The files of other folders whose names the code holds. Of several with one name, only the first."""
    taken = {file.public_name for file in near}
    by_word: dict[str, list[str]] = {}
    for name in far:
        unread = MFile(name, {})
        if unread.public_name not in taken:
            taken.add(unread.public_name)
            by_word.setdefault(unread.class_folder or unread.stem, []).append(name)
    pending = [text for file in near for text in file.chunks.values()]
    pending += program.loading.functions
    while pending and by_word:
        for word in _WORD.findall(pending.pop()):
            for name in by_word.pop(word, []):
                yield name
                if name not in left_out[-1:]:
                    pending.append(_text(program, name))
