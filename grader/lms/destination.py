"""Writes an export's files without replacing or deleting anything that is not an earlier export.

A hidden record beside the export holds the fingerprints of what was written. It lies there, and not
among the results, because those may be deleted and graded afresh.
"""

import json
import os
import zipfile
from collections.abc import Collection, Mapping
from pathlib import Path

from grader.errors import GraderError
from grader.files import digest, write_whole
from grader.lms.feedback import PAGE

FORMAT = 1
_CURE = "Nothing was written. Choose another --out"


class Destination:
    """The places of the filled gradebook, of the feedback zip and of their record."""

    def __init__(self, out: Path, inputs: Mapping[str, Path]) -> None:
        """`inputs`, by description, are never written, whatever they hold and even if they do not exist."""
        if out.name in ("", "..") or out.is_dir():
            raise GraderError(f"{out} is a folder. Give --out the name of a new file, such as upload.csv.")
        # `new/../hw.yaml` does not exist until `new` has been made, so such a path is resolved first.
        folder = Path(os.path.realpath(out.parent)) if ".." in out.parts else out.parent
        self.marks = folder / out.name
        self.feedback = folder / f"{out.stem}-feedback.zip"
        self.record = folder / f".{out.name}.exported"
        for description, path in inputs.items():
            if _is_same_file(self.marks, path):
                raise GraderError(f"{out} is {description}. {_CURE}, such as upload.csv.")
        of_marks, of_feedback = _read_record(self.record)
        self.recorded = {self.marks: of_marks, self.feedback: of_feedback}

    def write(self, marks: bytes, feedback: bytes | None, pages: Collection[bytes]) -> list[str]:
        """Checks everything before it writes anything. `pages` are the results' own. Returns remarks."""
        files = {self.marks: marks}
        self._check(self.marks, marks)
        if feedback is not None:
            files[self.feedback] = feedback
            if self.recorded[self.feedback] or not _holds_only(self.feedback, pages):
                self._check(self.feedback, feedback)
        # The files on disk stay in the record, in case the run is stopped before they are replaced.
        earlier = [path for path in (self.marks, self.feedback) if self._is_recorded(path)]
        fingerprints: dict[Path, list[str]] = {self.marks: [], self.feedback: []}
        for path in earlier:
            fingerprints[path].append(digest(path.read_bytes()))
        for path, data in files.items():
            fingerprints[path].append(digest(data))
        record = {
            "format": FORMAT,
            "marks": fingerprints[self.marks],
            "feedback": fingerprints[self.feedback],
        }

        self._write({self.record: json.dumps(record).encode(), **files})
        if feedback is not None or not os.path.lexists(self.feedback):
            return []
        if self.feedback in earlier:
            self.feedback.unlink()
            return [f"Deleted the earlier export's {self.feedback}: there is no feedback with these marks."]
        return [f"{self.feedback} is no part of this export, and was left as it is."]

    def _check(self, path: Path, new: bytes) -> None:
        if not os.path.lexists(path) or self._is_recorded(path):
            return
        if not _is_plain_file(path):
            raise GraderError(f"{path} is a link, a folder or a device. {_CURE}.")
        if path.stat().st_size == len(new) and path.read_bytes() == new:
            return
        if self.recorded[path]:
            cause = "is not as the last export left it"
        else:
            cause = "already exists, and grader has no record of exporting it"
        raise GraderError(f"{path} {cause}. {_CURE}, or move that file away.")

    def _write(self, files: Mapping[Path, bytes]) -> None:
        for path, data in files.items():
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_whole(path, data)
            except OSError as error:
                shown = self.marks if path == self.record else path
                raise GraderError(
                    f"{shown} cannot be written: {error.strerror}. Close it, or choose another --out."
                ) from error

    def _is_recorded(self, path: Path) -> bool:
        known = self.recorded[path]
        return bool(known) and _is_plain_file(path) and digest(path.read_bytes()) in known


def _is_plain_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def _is_same_file(first: Path, second: Path) -> bool:
    if first.exists() and second.exists():
        return first.samefile(second)
    return os.path.realpath(first) == os.path.realpath(second)


def _read_record(path: Path) -> tuple[set[str], set[str]]:
    """The fingerprints of the filled gradebook, and those of the zip."""
    if not os.path.lexists(path):
        return set(), set()
    damaged = GraderError(f"{path} is damaged, or is not grader's. {_CURE}, or move that file away.")
    if not _is_plain_file(path):
        raise damaged
    try:
        record = json.loads(path.read_bytes())
        if record["format"] > FORMAT:
            raise GraderError(f"{path} was written by a newer grader. {_CURE}, or upgrade grader.")
        return set(record["marks"]), set(record["feedback"])
    except ValueError, KeyError, TypeError:
        raise damaged from None


def _holds_only(path: Path, pages: Collection[bytes]) -> bool:
    """Whether it is a zip of these very pages, as grader packed them before it kept a record."""
    if not _is_plain_file(path):
        return False
    known = {_unsealed(page) for page in pages}
    longest = max(map(len, pages), default=0)
    try:
        with zipfile.ZipFile(path) as archive:
            entries = archive.infolist()
            for entry in entries:
                if not entry.filename.endswith((f"_{PAGE}", f"_/{PAGE}")) or entry.file_size > longest:
                    return False
                if _unsealed(archive.read(entry)) not in known:
                    return False
    except Exception:  # zipfile raises many kinds, and each means that this is not such a zip.
        return False
    return bool(entries)


def _unsealed(page: bytes) -> bytes:
    """A page ends in a comment that differs from one version of grader to the next."""
    body, start, seal = page.rpartition(b"<!-- ")
    is_sealed = bool(start) and seal.removesuffix(b" -->\n").isalnum()
    return body if is_sealed else page
