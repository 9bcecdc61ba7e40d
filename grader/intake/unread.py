"""Looks for work that was handed in but is not graded, so that no mark is lost to a file's form in silence."""

import posixpath
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from grader.files import decode
from grader.intake import kinds
from grader.intake.choose import Wanted
from grader.intake.packed import is_code
from grader.intake.recognise import title_of
from grader.intake.scripts import CodeFile, Likeness, likeness, mentions
from grader.intake.unpack import some
from grader.languages.catalogue import LANGUAGES, language_of_script
from grader.languages.notebooks import chunks
from grader.languages.notebooks.form import functions_in


@dataclass
class Unread:
    flags: list[str] = field(default_factory=list)
    causes: dict[str, str] = field(default_factory=dict)
    """By module, the files that may have been meant for it and why they were not graded."""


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
    scripts: Sequence[CodeFile],
    unreadable: Mapping[str, str],
    graded: Mapping[str, CodeFile],
    wanted: Wanted,
) -> Unread:
    """`graded` is by module, or by function for one with a file to itself."""
    sought = _sought(scripts, graded, wanted)
    read = {script.path for script in scripts}
    causes = {}
    for path, data in files.items():
        if path not in read and (cause := _cause(path, data, unreadable.get(path), sought)):
            causes[path] = f"{path} {cause}"

    unread = Unread()
    if causes:
        unread.flags.append(f"Work may be in a file that was not graded: {some(causes.values())}.")
    for module in wanted:
        own = [cause for path, cause in causes.items() if len(wanted) == 1 or _is_named(path, [module])]
        if own:
            unread.causes[module] = some(own)
    for script in {script.path: script for script in graded.values()}.values():
        unread.flags += _left_in(script, sought)
    return unread


def _sought(scripts: Sequence[CodeFile], graded: Mapping[str, CodeFile], wanted: Wanted) -> _Sought:
    functions = {name for names in wanted.values() for name in names}
    sought = _Sought(functions, wanted.keys(), nothing_graded=not graded)
    for module, names in wanted.items():
        lacking = {name for name in names if name not in graded}
        if module in graded:
            lacking = _not_in(graded[module], lacking, scripts)
        elif lacking:
            sought.absent |= {module, *lacking}
        sought.lacking |= lacking
    return sought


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
    is_in_place_of_code = sought.nothing_graded or _is_named(path, sought.absent)
    if kind:
        is_foreign = kind.endswith(" code") and mentions(data, sought.lacking)
        is_opaque = kind in (*kinds.ARCHIVES, kinds.LIVE_SCRIPT) and _is_named(path, sought.modules)
        if is_in_place_of_code or is_foreign or (is_opaque and sought.lacking):
            why = "but is not named as one" if kind == kinds.ZIP else "which this assignment does not take"
            return f"is {kind}, {why}"
        return None
    language = language_of_script(posixpath.splitext(path)[1])
    not_taken = "is not a kind of file that this assignment takes"
    if language:
        not_taken = f"is in {title_of(language)}, which this assignment does not take"
    if defined := _defined_in(data, sought.functions if is_code(path) else sought.lacking):
        return f"defines {some(defined)}, but {not_taken}"
    # A language or a format that we do not know at all.
    may_be_work = is_code(path) or b"\0" in data or mentions(data, sought.lacking)
    if is_in_place_of_code and may_be_work:
        return not_taken
    return None


def _defined_in(data: bytes, functions: set[str]) -> list[str]:
    """In any language. A notebook's JSON is put back into lines first."""
    if not mentions(data, functions):
        return []
    lines = decode(data).replace("\\n", "\n").replace('"', "\n")
    return sorted({name for language in LANGUAGES for name in functions_in(lines, language)} & functions)


def _is_named(path: str, stems: Collection[str]) -> bool:
    stem = posixpath.basename(path).partition(".")[0]
    return any(likeness(stem, posixpath.basename(each))[0] >= Likeness.CONTAINS for each in stems)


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
