"""Writes the flat, rightly named zip that a student hands in."""

import contextlib
import io
import re
import zipfile
from pathlib import Path, PurePosixPath

from grader.errors import GraderError
from grader.files import decode
from grader.intake import live
from grader.intake.locate import Located
from grader.intake.model import Submission, Unreadable
from grader.intake.packed import is_code
from grader.intake.unpack import some
from grader.languages.catalogue import LANGUAGES
from grader.languages.notebooks import pinned
from grader.reports.console import say
from grader.rubric.model import Rubric
from grader.suite.assignment import Assignment
from grader.text import printable

_SCRIPTS = (".py", ".m")
"""Code calls these by their names without the extension."""
_DOCUMENTS = (".pdf", ".docx", ".odt", ".html", ".md", ".txt")


def write_handin(name: Path, submission: Submission, located: Located, assignment: Assignment) -> Path:
    path = name if name.suffix.lower() == ".zip" else Path(f"{name}.zip")
    if path.name.startswith("."):
        raise GraderError("Give --zip a name that does not start with a dot, such as your account's.")
    if not located.entries:
        raise GraderError(f"There is nothing to put in {path}. {next(iter(located.absent.values()), '')}")
    rubric = assignment.rubric
    chosen = _wanted(located, rubric)
    main = located.entries.get(rubric.file or "")
    originals = _originals(submission)
    files = {}
    for file in chosen:
        data = originals.get(located.files[file], located.files[file])
        saved_as = _main_name(file, path.stem, rubric) if file == main else file
        if live.is_zipped_live_script(data):
            saved_as = PurePosixPath(saved_as).stem + live.SUFFIX
        files[saved_as] = data
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for file, data in files.items():
            archive.writestr(file, data)
    try:
        with path.open("xb") as out:
            out.write(buffer.getvalue())
    except FileExistsError:
        raise GraderError(f"{path} already exists, and is left as it is. Move or delete it first.") from None
    say(printable(f"Wrote {path}, holding {', '.join(files)}."))
    taken = {*files.values(), *assignment.provided.values()}
    if left := [file for file, data in submission.files.items() if data not in taken]:
        say(printable(f"Left out: {some(left, 10)}."))
    say()
    return path


def _originals(submission: Submission) -> dict[bytes, bytes]:
    """The student's own files, by what a worker is given in their place."""
    originals = {}
    for file, data in submission.files.items():
        with contextlib.suppress(Unreadable):
            if (code := live.code_of(data)) != data:
                originals[code] = data
        if is_code(file):
            text = decode(data)
            originals |= {pinned(text, language).encode(): data for language in LANGUAGES}
    return originals


def _wanted(located: Located, rubric: Rubric) -> list[str]:
    """The scripts that are asked for, the files that they name, and documents if a person is to read any."""
    chosen = list(dict.fromkeys(located.entries.values()))
    others = [name for name in located.files if "/" not in name]
    for name in chosen:  # it grows
        text = located.files[name].replace(b"\0", b"")  # enough to find ASCII names in UTF-16
        chosen += [other for other in others if other not in chosen and _is_named_in(other, text)]
    if not rubric.submission.other_files and any(
        q.manual and not q.capture for q in rubric.questions.values()
    ):
        chosen += [name for name in others if name not in chosen and name.lower().endswith(_DOCUMENTS)]
    return chosen


def _is_named_in(file: str, text: bytes) -> bool:
    word = PurePosixPath(file).stem if file.endswith(_SCRIPTS) else file
    return bool(re.search(rb"(?<!\w)%b(?!\w)" % re.escape(word.encode()), text))


def _main_name(entry: str, zip_stem: str, rubric: Rubric) -> str:
    """The name for the one file that holds every function."""
    script, rule = PurePosixPath(entry), rubric.submission.file_name
    if not rule:
        return f"{rubric.file}{script.suffix}"
    for stem in (zip_stem, script.stem):
        if re.fullmatch(rule.pattern, stem):
            return stem + script.suffix
    raise GraderError(
        f"Your file must be named like {rule.example or rule.pattern}. Give that name to --zip."
    )
