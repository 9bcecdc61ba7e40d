"""Writes the rightly named zip that a student hands in. It has no folders but those that the work needs."""

import io
import posixpath
import re
import zipfile
from pathlib import Path, PurePosixPath

from grader.errors import GraderError
from grader.intake.choose import PACKAGE_FILE
from grader.intake.locate import Located
from grader.intake.model import Submission
from grader.intake.unpack import some
from grader.reports.console import say
from grader.rubric.model import Rubric
from grader.suite.assignment import Assignment
from grader.text import printable

_SCRIPTS = (".py", ".m", ".mlx")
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
    own = set(submission.files.values())
    files = {}
    for file in chosen:
        data = located.originals.get(file, located.files[file])
        if data in own:  # and not something that was made from it for a worker
            is_renamed = file == main and "/" not in file
            files[_main_name(file, path.stem, rubric) if is_renamed else file] = data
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


def _wanted(located: Located, rubric: Rubric) -> list[str]:
    """The scripts that are asked for, the files that they use, and documents if a person is to read any."""
    chosen = list(dict.fromkeys(located.entries.values()))
    for name in chosen:  # it grows
        text = located.files[name].replace(b"\0", b"")  # enough to find ASCII names in UTF-16
        packages = [str(folder / PACKAGE_FILE) for folder in PurePosixPath(name).parents[:-1]]
        named = [other for other in located.files if other in packages or _is_named_in(other, text)]
        placed = [other for other in named if other in packages or _is_within_reach(other, name, text)]
        chosen += [other for other in placed if other not in chosen]
        # `old/hw.py` is an earlier copy of `hw.py`. A file with no such namesake may be found along a path.
        taken = {posixpath.basename(other) for other in chosen}
        chosen += [other for other in named if posixpath.basename(other) not in taken]
    if not rubric.submission.other_files and any(
        q.manual and not q.capture for q in rubric.questions.values()
    ):
        at_the_top = [name for name in located.files if "/" not in name]
        chosen += [name for name in at_the_top if name not in chosen and name.lower().endswith(_DOCUMENTS)]
    return chosen + [name for name in located.files if name not in chosen and rubric.shows_file(name)]


def _is_named_in(file: str, text: bytes) -> bool:
    """A package's own file goes by the name of its folder."""
    path = PurePosixPath(file.removesuffix(f"/{PACKAGE_FILE}"))
    return _has_word(text, path.stem if path.name.endswith(_SCRIPTS) else path.name)


def _is_within_reach(file: str, user: str, text: bytes) -> bool:
    """It lies at the top, beside its user, or in a folder that the user's text names."""
    folder = posixpath.dirname(file)
    return folder in ("", posixpath.dirname(user)) or _has_word(text, posixpath.basename(folder))


def _has_word(text: bytes, word: str) -> bool:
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
