"""Looks for work that was handed in but is not graded, so that no mark is lost to a file's form in silence."""

import posixpath
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from grader.files import decode
from grader.intake import kinds
from grader.intake.locate import Located
from grader.intake.packed import is_code
from grader.intake.recognise import title_of
from grader.intake.scripts import CodeFile, Likeness, likeness, mentions, sort_out
from grader.intake.unpack import some
from grader.languages.catalogue import LANGUAGES
from grader.languages.notebooks import chunks
from grader.languages.notebooks.form import functions_in


@dataclass
class Unread:
    flags: list[str] = field(default_factory=list)
    absent: dict[str, str] = field(default_factory=dict)
    """For modules that were not found, the true cause in words for the student."""


@dataclass
class _Sought:
    functions: set[str]
    modules: Collection[str]
    lacking: set[str] = field(default_factory=set)
    """Functions that are surely not in the code that is graded."""
    absent: set[str] = field(default_factory=set)
    """The names of the files that would have held some of those."""
    nothing_graded: bool = False


def find_unread(
    files: Mapping[str, bytes],
    located: Located,
    wanted: Mapping[str, Sequence[str]],
    suffixes: Sequence[str],
    handed_out: Collection[bytes],
) -> Unread:
    functions = {name for names in wanted.values() for name in names}
    scripts, unreadable = sort_out(files, suffixes, functions)
    by_data = {script.data: script for script in scripts}
    graded = {key: by_data.get(located.files[name]) for key, name in located.entries.items()}
    sought = _Sought(functions, wanted.keys(), nothing_graded=not graded)
    for module, names in wanted.items():
        lacking = {name for name in names if name not in graded}
        if script := graded.get(module):
            lacking = _not_in(script, lacking, scripts)
        elif lacking:
            sought.absent |= {module, *lacking}
        sought.lacking |= lacking

    read = {script.path for script in scripts}
    causes = {}
    for path, data in files.items():
        if path not in read and data not in handed_out:
            if cause := _cause(path, data, unreadable.get(path), sought):
                causes[path] = f"{path} {cause}"

    unread = Unread()
    if causes:
        unread.flags.append(f"Work may be in a file that was not graded: {some(causes.values())}.")
    for module in located.absent:
        own = [cause for path, cause in causes.items() if len(wanted) == 1 or _is_named(path, [module])]
        if own:
            unread.absent[module] = f"{some(own)}. Hand in the source file, such as {module}{suffixes[0]}."
    for script in {script.path: script for script in graded.values() if script}.values():
        unread.flags += _left_in(script, sought)
    return unread


def _not_in(script: CodeFile, functions: set[str], scripts: Sequence[CodeFile]) -> set[str]:
    """A function can be made in many ways, but it is missing if the code never names it and no helper has it."""
    for other in scripts:
        if other.language is script.language:
            functions = functions - other.defined[other.language]
    if not functions:
        return functions
    code = "\n".join(chunks(script.suffix, decode(script.data)).values())
    return {function for function in functions if function.rpartition(".")[2] not in code}


def _cause(path: str, data: bytes, problem: str | None, sought: _Sought) -> str | None:
    """Why a file that may hold work is not graded. `problem` is that of a file with the name of a script.

    A report beside the code is not such a file. It is one if it has a missing file's name, or no code came.
    """
    if not sought.lacking and not is_code(path):
        return None
    kind = kinds.kind_of(data) or kinds.kind_by_name(path)
    if problem:
        is_rival = _is_named(path, sought.modules) if kind else _defined_in(data, sought.functions)
        return problem if sought.lacking or is_rival else None
    if kind:
        is_suspect = sought.nothing_graded or _is_named(path, sought.absent)
        is_opaque = kind in kinds.ARCHIVES or kind == kinds.LIVE_SCRIPT
        is_foreign = kind.endswith(" code") and mentions(data, sought.lacking)
        if is_suspect or is_foreign or (is_opaque and sought.lacking and _is_named(path, sought.modules)):
            return f"is {kind}, which this assignment does not take"
        return None
    if defined := _defined_in(data, sought.functions if is_code(path) else sought.lacking):
        return f"defines {some(defined)}, but is not a kind of file that this assignment takes"
    if is_code(path) and sought.nothing_graded:
        return "is not a kind of file that this assignment takes"
    return None


def _defined_in(data: bytes, functions: set[str]) -> list[str]:
    """In any language. A notebook's JSON is put back into lines first."""
    if not mentions(data, functions):
        return []
    lines = decode(data).replace("\\n", "\n").replace('"', "\n")
    return sorted({name for language in LANGUAGES for name in functions_in(lines, language)} & functions)


def _is_named(path: str, stems: Collection[str]) -> bool:
    stem = posixpath.basename(path).partition(".")[0]
    return any(likeness(stem, each)[0] >= Likeness.CONTAINS for each in stems)


def _left_in(script: CodeFile, sought: _Sought) -> Iterator[str]:
    """What a document that is graded defines outside the code that is run."""
    if script.suffix == script.language.suffix:
        return
    graded = title_of(script.language)
    elsewhere: set[str] = set()
    for language, names in script.defined.items():
        if language is not script.language and (shared := names & sought.functions):
            elsewhere |= shared
            found = f"{script.path} defines {some(sorted(shared))} in {title_of(language)}"
            yield f"{found}, and only its {graded} was graded. The runtime column of the marks file can choose."
    if outside := _defined_in(script.data, sought.lacking - elsewhere):
        yield f"{script.path} defines {some(outside)} only in its text, and not in a cell or chunk of {graded}."
