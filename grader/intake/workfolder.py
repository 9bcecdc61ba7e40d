"""Lays out the worker's folder: the chosen scripts where the rubric names them, with the files that lay near them."""

import posixpath
import re
from collections.abc import Iterator, Mapping

from grader.intake.mentions import mentioned
from grader.intake.scripts import CodeFile

_COMPILED = re.compile(r"\.(?:py[cod]|so(?:\.\d+)*|dll|dylib|exe|o|oct|mex\w*|p)$", re.IGNORECASE)
_NOT_PORTABLE = re.compile(r'[\x00-\x1f<>:"|?*\\]|(?:^|/)\.*(?:/|$)')
_NAME_BYTES = 255


def lay_out(chosen: Mapping[str, CodeFile], others: Mapping[str, bytes]) -> dict[str, bytes]:
    """`chosen` is by repaired name. The result can be written to any file system."""
    files = {name: script.data for name, script in chosen.items()}
    taken = {name.casefold() for name in files}
    folders = {key[: slash.start()] for key in taken for slash in re.finditer("/", key)}
    for path, data in _neighbours(chosen, others):
        key = path.casefold()
        parents = {key[: slash.start()] for slash in re.finditer("/", key)}
        if _usable(path) and key not in taken and key not in folders and taken.isdisjoint(parents):
            files[path] = data
            taken.add(key)
            folders |= parents
    # A script whose name was repaired may be imported by the name that it had.
    for name, script in chosen.items():
        own = posixpath.join(posixpath.dirname(name), script.stem + script.suffix)
        if own != name and script.stem.isidentifier() and script.right_extension and _usable(own):
            imports = re.compile(rb"(?:import|from)[ \t]+%b\b" % script.stem.encode())
            if script.name.casefold() not in folders and any(map(imports.search, files.values())):
                files.setdefault(own, files[name])
    return files


def _neighbours(chosen: Mapping[str, CodeFile], others: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    """A script's folder moves with it. Of the files further out, those come along that the code names."""
    moves = dict.fromkeys((script.folder, _folder_of(name)) for name, script in chosen.items())
    near = {name: script.data for name, script in chosen.items()}
    for old, new in moves:
        for path, data in others.items():
            if path.startswith(old):
                near[path] = data
                yield new + path[len(old) :], data
    outer = mentioned(near, others.keys() - near.keys(), others.__getitem__)
    for path in sorted(outer, key=lambda path: (-path.count("/"), path)):
        old, new = max(moves, key=lambda move: len(posixpath.commonpath([move[0] or ".", path])))
        while not path.startswith(old):
            old, new = _folder_of(old[:-1]), _folder_of(new[:-1])
        yield new + path[len(old) :], outer[path]


def _folder_of(path: str) -> str:
    """With its last slash, or empty for the top."""
    return path[: path.rfind("/") + 1]


def _usable(path: str) -> bool:
    short = all(len(part.encode()) <= _NAME_BYTES for part in path.split("/"))
    return short and not _COMPILED.search(path) and not _NOT_PORTABLE.search(path)
