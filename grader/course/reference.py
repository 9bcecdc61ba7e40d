"""The files in the reference's folder: those of the solution, those that are handed out, and all the rest."""

import glob
import os
import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path

from grader.errors import RubricError
from grader.files import digest
from grader.intake.mentions import mentioned
from grader.judge.solutions import reference_stems
from grader.languages.catalogue import language_of_script
from grader.oracles.catalogue import functions_of
from grader.rubric.model import Argument, Question, Rubric
from grader.suite.assignment import Files
from grader.suite.instructor.code import candidates, modules_among
from grader.suite.instructor.imports import foreign_packages

RECORD = "verify.yaml"
"""Beside the reference: what `grader verify` should expect."""
_MOST_BYTES = 100 << 20
_MOST_MENTIONED = 10 << 20
"""Each of the reference's workers gets a copy, so a larger file comes along only if it is provided."""
_DATA = (".csv", ".tsv", ".txt", ".dat", ".json", ".mat", ".rds", ".rdata", ".npy", ".npz", ".xlsx")
_LEFT_BY_TOOLS = re.compile(
    r"__pycache__|\.(git|hg|svn|DS_Store|ipynb_checkpoints|hypothesis|\w+_cache|.*\.sw.)"
)


def solution_files(folder: Path, rubric: Rubric) -> Files:
    """Those at the top. Of those below, which may be many, the questions' own and those that are named."""
    files = files_in(folder)
    files.pop(RECORD, None)
    stems = {stem for question in rubric.questions.values() for stem in reference_stems(question)}
    named = {argument.data for question in rubric.questions.values() for argument in _arguments(question)}
    named |= _function_files(rubric)
    variants = tuple(_variant_paths(rubric))
    below = []
    for name in _names_under(folder, folder):
        if posixpath.splitext(name)[0] in stems or name in named:
            files[name] = (folder / name).read_bytes()
        elif (
            "/" in name
            and not _is_among(name, variants)
            and (folder / name).stat().st_size <= _MOST_MENTIONED
        ):
            below.append(name)
    for name in below:
        package = name.removesuffix("__init__.py")
        if package != name and any(each.startswith(package) for each in files):
            files[name] = (folder / name).read_bytes()
    return files | mentioned(files, below, lambda name: (folder / name).read_bytes())


def material_files(folder: Path, rubric: Rubric, reference: Files) -> Files:
    """Each subfolder that generators or checks name in a path, since they may list it or work out a file's name."""
    modules = modules_among(reference)
    scripts = {name: modules[name] for name in _function_files(rubric) & modules.keys()}
    scripts |= mentioned(scripts, modules, modules.__getitem__)
    if not any(_works_in_a_copy(name, reference) for name in scripts):
        return {}
    code = b"\n".join(scripts.values())
    files: Files = {}
    room = _MOST_BYTES
    for subfolder in sorted(path for path in folder.iterdir() if path.is_dir()):
        in_a_path = rb"""["'/]%b["'/\\]""" % re.escape(os.fsencode(subfolder.name))
        if _is_left_by_tools(subfolder.name) or not re.search(in_a_path, code):
            continue
        names = [name for name in _names_under(subfolder, folder) if name not in reference]
        size = sum((folder / name).stat().st_size for name in names)
        if size <= room:
            files |= {name: (folder / name).read_bytes() for name in names}
            room -= size
    return files


def _works_in_a_copy(script: str, files: Files) -> bool:
    """Other Python runs in the grader's own process and folder."""
    return not script.endswith(".py") or b"__file__" in files[script] or bool(foreign_packages(script, files))


def provided_files(folder: Path, rubric: Rubric, rubric_path: Path) -> Files:
    """A folder or a pattern keeps its paths, and never takes in a file that would give answers away."""
    files: Files = {}
    singles = []
    for number, written in enumerate(rubric.provide):
        path = folder / portable(written)
        if path.is_file():
            singles.append(path)
            continue
        names = [name for name in _matches(folder, portable(written)) if not _is_secret(name, rubric)]
        names = [name for name in names if not (folder / name).samefile(rubric_path)]
        if not names:
            raise RubricError(
                f"there is no file {path}, nor any there that may be handed out", "provide", number
            )
        _require_room([folder / name for name in names], "these files")
        files |= {_inside(name): (folder / name).read_bytes() for name in names}
    namesakes = Counter(path.name for path in singles)
    for path in singles:
        name = _inside(os.path.relpath(path, folder).replace(os.sep, "/"))
        is_in_package = (path.parent / "__init__.py").exists() or _is_beside_solution(name, rubric)
        needs_path = is_in_package or namesakes[path.name] > 1
        if needs_path or not language_of_script(path.suffix):
            files[name] = path.read_bytes()
        if not needs_path:
            files[path.name] = path.read_bytes()
    return files


def starter_files(folder: Path, rubric: Rubric) -> Files:
    """Each goes where the module of its name belongs, and otherwise at the top."""
    modules = {posixpath.basename(question.module): question.module for question in rubric.questions.values()}
    files = {}
    for number, written in enumerate(rubric.starters):
        path = folder / portable(written)
        if not path.is_file():
            raise RubricError(f"there is no file {path}", "starters", number)
        files[modules.get(path.stem, path.stem) + path.suffix] = path.read_bytes()
    return files


def _matches(folder: Path, pattern: str) -> Iterator[str]:
    paths = [folder / pattern] if (folder / pattern).is_dir() else []
    for path in paths or [
        folder / name for name in sorted(glob.glob(pattern, root_dir=folder, recursive=True))
    ]:
        name = os.path.relpath(path, folder).replace(os.sep, "/")
        if path.is_dir() and not _is_left_by_tools(name):
            yield from _names_under(path, folder)
        elif path.is_file() and not _is_left_by_tools(name):
            yield name


def _is_left_by_tools(name: str) -> bool:
    return any(_LEFT_BY_TOOLS.fullmatch(part) for part in name.split("/"))


def _names_under(start: Path, folder: Path) -> list[str]:
    names = [os.path.relpath(path, folder).replace(os.sep, "/") for path in _files_under(start)]
    return [name for name in names if not posixpath.basename(name).startswith(".")]


def _inside(name: str) -> str:
    """A path that leaves the reference's folder starts where it stops going up."""
    return re.sub(r"^(?:\.\./)+", "", name)


def _is_beside_solution(name: str, rubric: Rubric) -> bool:
    packages = {
        question.module.partition("/")[0] for question in rubric.questions.values() if "/" in question.module
    }
    return "/" in name and name.removeprefix("src/").partition("/")[0] in packages


def _is_secret(name: str, rubric: Rubric) -> bool:
    """A solution in any form, a variant, a file of generators or checks, or what `verify` expects."""
    stems = [stem for question in rubric.questions.values() for stem in reference_stems(question)]
    if name == RECORD or posixpath.splitext(name)[0] in stems or _is_among(name, _variant_paths(rubric)):
        return True
    return any(_is_copy_of(name, file) for file in _function_files(rubric))


def _is_copy_of(name: str, script: str) -> bool:
    """The script itself, or a form that an editor leaves beside it. A table of the same name is neither."""
    stem = posixpath.splitext(script)[0]
    if not name.startswith(f"{stem}."):
        return False
    return name.startswith((f"{script}.", f"{script}~")) or not name.lower().endswith(_DATA)


def _functions_named(rubric: Rubric) -> list[str]:
    """Every generator, check and measure."""
    names: list[str | None] = []
    for question in rubric.questions.values():
        names += [*functions_of(question).values(), question.inputs]
        names += [example.inputs for example in question.examples]
        names += [bound.inputs for bound in question.bounds]
        names += [argument.strategy for argument in _arguments(question)]
    return [name for name in names if name]


def _function_files(rubric: Rubric) -> set[str]:
    """The paths at which they may lie."""
    return {file for name in _functions_named(rubric) for file, _ in candidates(name)}


def _variant_paths(rubric: Rubric) -> list[str]:
    return [
        portable(variant.solution) for question in rubric.questions.values() for variant in question.variants
    ]


def _is_among(name: str, paths: Collection[str]) -> bool:
    """Whether it is one of these files, which may be named without an extension, or lies in one of these folders."""
    return any(
        path in (name, posixpath.splitext(name)[0]) or name.startswith(f"{path.rstrip('/')}/")
        for path in paths
    )


def _arguments(question: Question) -> Iterator[Argument]:
    pending = list(question.args.values())
    while pending:
        argument = pending.pop()
        yield argument
        pending += (argument.fields or {}).values()


def files_in(folder: Path) -> Files:
    paths = sorted(path for path in folder.iterdir() if path.is_file() and not path.name.startswith("."))
    _require_room(paths, f"the files in {folder}")
    return {path.name: path.read_bytes() for path in paths}


def _require_room(paths: list[Path], what: str) -> None:
    if sum(path.stat().st_size for path in paths) > _MOST_BYTES:
        raise RubricError(f"{what} hold more than 100 MB. Give the reference a folder of its own")


def fingerprints(folder: Path) -> dict[str, str]:
    paths = {path.relative_to(folder).as_posix(): path for path in _files_under(folder)}
    return {name: _fingerprint(path) for name, path in paths.items() if name != RECORD}


def _files_under(folder: Path) -> Iterator[Path]:
    """In a fixed order, without what editors, version control and grader itself leave there."""
    visited = set()
    for place, folders, files in os.walk(folder, followlinks=True):
        here = Path(place)
        is_results = (here / "findings" / ".grader").exists()
        is_environment = (here / "pyvenv.cfg").exists() or (here / "conda-meta").exists()
        if here.resolve() in visited or (here != folder and (is_results or is_environment)):
            folders.clear()
            continue
        visited.add(here.resolve())
        folders[:] = sorted(name for name in folders if not _LEFT_BY_TOOLS.fullmatch(name))
        for name in sorted(files):
            if not _LEFT_BY_TOOLS.fullmatch(name) and (here / name).is_file():
                yield here / name


def _fingerprint(path: Path) -> str:
    status = path.stat()
    if status.st_size > _MOST_BYTES:  # reading a large data set at every command would be slow
        return f"{status.st_size} {status.st_mtime_ns}"
    return digest(path.read_bytes())


def portable(path: str) -> str:
    return path.replace("\\", "/")
