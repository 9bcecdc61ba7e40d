"""Writes the zips that carry the grader's own code."""

import io
import os
import zipfile
from collections.abc import Iterable, Mapping
from importlib import metadata, resources
from pathlib import Path

from grader.errors import GraderError
from grader.files import write_whole
from grader.intake.unpack import some

_LIBRARIES = ("charset_normalizer", "platformdirs")
_PORTABLE = (".py", ".m", ".R")
_TIME = (2020, 1, 1, 0, 0, 0)
"""Fixed, so that the same assignment gives the same file."""
_ALWAYS_PACKED = {"__main__.py", "grader/__init__.py", "public/assignment.pickle"}


def code(parts: Iterable[str]) -> dict[str, bytes]:
    """These files and folders of the package, and the pure-Python libraries that they import."""
    files = {name: data for part in parts for name, data in _sources(f"grader/{part}".rstrip("/")).items()}
    for library in _LIBRARIES:
        files |= _sources(library)
        for file in metadata.files(library) or []:
            if file.name.upper().startswith("LICEN"):
                files[f"{library}/{file.name}"] = file.read_binary()
    return files


def template(package: str, name: str) -> bytes:
    return (resources.files(f"grader.{package}") / "templates" / name).read_text("utf-8").encode()


def _sources(path: str) -> dict[str, bytes]:
    package, _, inside = path.partition("/")
    found = resources.files(package) / inside
    if found.is_dir():
        return {
            name: data for child in found.iterdir() for name, data in _sources(f"{path}/{child.name}").items()
        }
    return {path: found.read_bytes()} if path.endswith(_PORTABLE) else {}


def require_destination(out: Path, suffix: str) -> None:
    """Call it before the cases are built, which can take long."""
    if out.suffix.lower() != suffix or out.is_dir():
        raise GraderError(f"--out must name a file that ends in {suffix}, not {out}.")
    _require_replaceable(out)


def _require_replaceable(out: Path) -> None:
    """Only an earlier kit or bundle may be replaced, and only as grader wrote it."""
    if not os.path.lexists(out) or (out.is_file() and out.stat().st_size == 0):
        return
    entries = _entries(out)
    if not _ALWAYS_PACKED.issubset(entry.filename for entry in entries):
        raise GraderError(
            f"{out} exists, and grader did not write it. Choose another --out, or move it away."
        )
    # An editor or a zip program dates what it changes or adds.
    edited = [entry.filename for entry in entries if entry.date_time != _TIME and not entry.is_dir()]
    if edited:
        raise GraderError(
            f"{out} has been changed since grader wrote it ({some(edited)}). "
            "Choose another --out, or move it away."
        )


def _entries(path: Path) -> list[zipfile.ZipInfo]:
    """Empty for anything but a readable zip."""
    if not path.is_file():
        return []
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return []


def write_archive(out: Path, files: Mapping[str, bytes]) -> None:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(files.items()):
            entry = zipfile.ZipInfo(name, _TIME)
            entry.create_system = 3  # Unix, or the mode would be ignored
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    out.parent.mkdir(parents=True, exist_ok=True)
    _require_replaceable(out)
    write_whole(out.resolve(), buffer.getvalue())  # a link to the earlier one stays a link
