"""Finds the wanted scripts in a submission, and notes the rules that it breaks."""

import keyword
import posixpath
import re
import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from grader.cpu_limit import PATTERN_SECONDS, TooSlow, cpu_limit
from grader.intake.choose import PACKAGE_FILE, Choice, Wanted, choose
from grader.intake.live import callable_helpers
from grader.intake.model import Submission
from grader.intake.scripts import CodeFile, Likeness, find_scripts, likeness
from grader.intake.unpack import id_of, some
from grader.intake.unread import find_unread
from grader.intake.workfolder import lay_out
from grader.languages.catalogue import language_of_script
from grader.marks.findings import Breach
from grader.rubric.model import SubmissionRules

_LIBRARIES = {*sys.stdlib_module_names, *keyword.kwlist, "numpy", "scipy", "pandas", "sklearn", "matplotlib"}


@dataclass
class Located:
    files: dict[str, bytes] = field(default_factory=dict)
    """What goes in the worker's folder."""
    entries: dict[str, str] = field(default_factory=dict)
    """For each module found, and each function with a file to itself, a key of `files`."""
    absent: dict[str, str] = field(default_factory=dict)
    """For each module not found, what to tell the student."""
    breaches: list[Breach] = field(default_factory=list)
    review: list[str] = field(default_factory=list)
    """Besides the submission's own."""
    originals: dict[str, bytes] = field(default_factory=dict)
    """Each entry as it was handed in. Of a live script, for one, a worker gets only the code."""


def locate(
    submission: Submission,
    wanted: Wanted,
    suffixes: Sequence[str],
    rules: SubmissionRules,
    handed_out: Collection[str],
    single_file: str | None,
    is_asked_for: Callable[[str], bool] = lambda path: False,
) -> Located:
    """`wanted` gives each module's functions. The module `single_file` may be in a file of any name.

    A file that `is_asked_for`, such as a report, breaks no rule against other files.
    """
    if submission.refused:
        return Located(absent=dict.fromkeys(wanted, submission.refused))
    files = _own_files(submission, wanted, suffixes, handed_out)
    functions = {name for names in wanted.values() for name in names}
    scripts, unreadable = find_scripts(files, suffixes, functions)
    scripts = _with_packages(scripts, wanted)
    review = []
    fitting = None
    if single_file and rules.file_name:
        try:
            fitting = _fitting_stems(scripts, rules.file_name.pattern)
        except TooSlow:
            fitting = {script.stem for script in scripts}  # no breach is proven
            names = some(script.name for script in scripts)
            review.append(f"The rubric's file_name pattern takes too long on {names}. Check the name by eye.")
    choices = choose(scripts, wanted, single_file, fitting)
    entries = {key: _entry(key, choice, key == single_file) for key, choice in choices.items()}
    graded = {choice.script.path for choice in choices.values()}
    others = {path: data for path, data in files.items() if path not in graded}
    unasked = [path for path in (*others, *submission.left_out) if not is_asked_for(path)]
    reasons = {
        **dict(_naming(submission, choices, rules, [single_file] if single_file else [])),
        **dict(_packaging(submission, choices, entries, unasked)),
    }
    chosen = {key: choice.script for key, choice in choices.items()}
    unread = find_unread(files, scripts, unreadable, chosen, wanted)
    absent = {}
    for module in wanted:
        if module not in choices:
            absent[module] = _absence(module, submission, others, suffixes, unread.causes.get(module))
    laid_out = lay_out({entries[key]: script for key, script in chosen.items()}, others)
    doubts = _doubts(choices, {module: wanted[module] for module in absent}, scripts)
    return Located(
        files=callable_helpers(laid_out) | laid_out,
        entries=entries,
        absent=absent,
        breaches=[Breach(rule, reason) for rule, reason in reasons.items() if getattr(rules, rule)],
        review=[*review, *unread.flags, *doubts],
        originals={entries[key]: files[script.path] for key, script in chosen.items()},
    )


def _with_packages(scripts: Sequence[CodeFile], wanted: Wanted) -> list[CodeFile]:
    """A package stands for the module of its name, unless there is a file of that name too."""
    free = {posixpath.basename(module) for module in wanted} - {script.stem for script in scripts}
    named = []
    for script in scripts:
        package = posixpath.basename(script.folder[:-1])
        is_package = script.name == PACKAGE_FILE and package in free
        named.append(replace(script, stem=package) if is_package else script)
    return named


def _fitting_stems(scripts: Sequence[CodeFile], pattern: str) -> set[str]:
    with cpu_limit(PATTERN_SECONDS):
        return {script.stem for script in scripts if re.fullmatch(pattern, script.stem)}


def _own_files(
    submission: Submission, wanted: Wanted, suffixes: Sequence[str], handed_out: Collection[str]
) -> dict[str, bytes]:
    """Without what was handed out, and with the LMS's numbers taken off the names of scripts."""
    names = [posixpath.basename(module) for module in wanted]
    expected = {(name + suffix).casefold() for name in names for suffix in suffixes}
    ours = {name.casefold() for name in handed_out} - expected
    endings = (*(suffix.casefold() for suffix in suffixes), *map(posixpath.basename, ours))
    files = dict(submission.files)
    for path, plain in submission.unnumbered.items():
        renamed = path.casefold() not in expected and plain.casefold().endswith(endings)
        if renamed and path in files and plain not in files:
            files[plain] = files.pop(path)
    return {path: data for path, data in files.items() if ours.isdisjoint(_endings(path.casefold()))}


def _endings(path: str) -> list[str]:
    """The path from each of its folders on: a/b/c, b/c and c."""
    parts = path.split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]


def _entry(module: str, choice: Choice, may_keep_name: bool) -> str:
    stem = choice.script.stem
    if choice.script.name == PACKAGE_FILE and stem != "__init__":
        return f"{module}/{PACKAGE_FILE}"
    around = posixpath.basename(choice.script.folder[:-1])
    if (
        around.startswith("@") and choice.script.suffix == ".m"
    ):  # MATLAB's methods work only in their class's folder
        return f"{around}/{stem}.m"
    usable = re.fullmatch(r"[A-Za-z]\w{0,62}", stem, re.ASCII) and stem not in _LIBRARIES
    return (stem if may_keep_name and usable and "/" not in module else module) + choice.script.suffix


def _naming(
    submission: Submission, choices: Mapping[str, Choice], rules: SubmissionRules, any_name: Collection[str]
) -> Iterator[tuple[str, str]]:
    misnamed = []
    for module, choice in choices.items():
        script = choice.script
        if choice.well_named:
            continue
        if module in any_name and rules.file_name:
            example = rules.file_name.example
            form = f"like {example}" if example else f"by the pattern {rules.file_name.pattern}"
            yield "file_name", f"{script.name} should be named {form}."
        elif not (module in any_name and submission.bare):
            misnamed.append(f"{script.name} should be named {posixpath.basename(module)}{script.suffix}")
    if misnamed:
        yield "misnamed", f"{some(misnamed)}."


def _packaging(
    submission: Submission, choices: Mapping[str, Choice], entries: Mapping[str, str], others: Sequence[str]
) -> Iterator[tuple[str, str]]:
    is_project = any("/" in entry for entry in entries.values())
    misplaced = {
        choice.script.folder
        for key, choice in choices.items()
        if choice.script.folder[:-1] not in ("", posixpath.dirname(entries[key]))
    }
    inner = [path for path in others if "/" in path and path in submission.files]
    if misplaced:
        place = "with no folder around the package" if is_project else "in no folder"
        yield "flat", f"Your files are inside {some(sorted(misplaced))} and should be at the top, {place}."
    elif submission.archive and choices and inner and not is_project:
        yield "flat", f"The zip should hold no folder, but holds {some(inner)}."
    archive, account = submission.archive, submission.account
    if archive and account and id_of(archive).casefold() != account.casefold():
        yield "zip_name", f"{archive} should be named {account}.zip."
    extra = [path for path in others if not (is_project and path.endswith(PACKAGE_FILE))]
    if extra and choices:
        yield "other_files", f"Other files were handed in as well: {some(extra)}."


def _absence(
    module: str, submission: Submission, others: Collection[str], suffixes: Sequence[str], cause: str | None
) -> str:
    def is_it(path: str) -> bool:
        return (
            likeness(posixpath.basename(path).partition(".")[0], posixpath.basename(module))[0]
            >= Likeness.RESPELLED
        )

    name = " or ".join(module + suffix for suffix in suffixes if language_of_script(suffix))
    for path in filter(is_it, submission.left_out):
        return f"{path} {submission.left_out[path]}."
    if cause:
        return f"{cause}. Hand in the source file, {name}."
    for path in filter(is_it, others):
        return f"Found {path}, which is another kind of file. Hand in the source file, {name}."
    held = some([*submission.files, *submission.left_out], 8)
    return f"{name} was not found. The submission holds {held}."


def _doubts(choices: Mapping[str, Choice], absent: Wanted, scripts: Sequence[CodeFile]) -> Iterator[str]:
    for module, choice in choices.items():
        if choice.rivals:
            rivals = some(script.path for script in choice.rivals)
            yield f"Different files could be {module}: {choice.script.path} was graded, and not {rivals}."
    placed = {script.path for choice in choices.values() for script in choice.candidates}
    functions = {name for names in absent.values() for name in names}
    if unused := [s.path for s in scripts if s.path not in placed and functions and s.defines(functions)]:
        yield f"No file was found for {some(absent)}, and {some(unused)} was not graded."
