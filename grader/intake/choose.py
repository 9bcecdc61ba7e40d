"""Chooses the script for each module."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from grader.intake.mentions import mentioned
from grader.intake.scripts import CodeFile, Likeness, likeness

Wanted = Mapping[str, Sequence[str]]
"""The functions of each module, by its path without an extension."""

PACKAGE_FILE = "__init__.py"


@dataclass(frozen=True)
class Choice:
    script: CodeFile
    well_named: bool
    candidates: Sequence[CodeFile]
    rivals: list[CodeFile]
    """Other candidates, with different code."""


def choose(
    scripts: Sequence[CodeFile], wanted: Wanted, single: str | None, fitting: Collection[str] | None
) -> dict[str, Choice]:
    """The `single` module takes what the others leave, unless a script has its very name."""
    if not wanted:  # a person marks every question
        return {}
    if single is None or single not in wanted:
        return choose_modules(scripts, wanted)
    others = {module: functions for module, functions in wanted.items() if module != single}
    free = [script for script in scripts if script.stem != _name_of(single)]
    choices = choose_modules(free, others) if others else {}
    taken = {script.path for choice in choices.values() for script in choice.candidates}
    left = [script for script in scripts if script.path not in taken]
    return choose_single(left, {single: wanted[single]}, fitting) | choices


def choose_modules(scripts: Sequence[CodeFile], wanted: Wanted) -> dict[str, Choice]:
    """A script stands for at most one module: the one that its name is nearest to."""
    owners = [(script, _owner(script, wanted)) for script in scripts]
    choices = {}
    for module, functions in wanted.items():
        candidates = [script for script, owner in owners if owner == module]
        if not candidates:
            candidates = [s for s, owner in owners if not owner and _only_fits(s, module, wanted)]
        if not candidates and len(wanted) == len(scripts) == 1 and not owners[0][1]:
            candidates = [] if functions else list(scripts)  # a program defines nothing to know it by
        if candidates:
            choices[module] = _best(candidates, _named(module, None), functions, module)
    return choices


def choose_single(
    scripts: Sequence[CodeFile], wanted: Wanted, fitting: Collection[str] | None
) -> dict[str, Choice]:
    """The one file that holds every function, and any files that hold one function each.

    `fitting` are the stems that fit the rubric's pattern for the one file's name, if it has a pattern.
    """
    choices = {}
    for module, functions in wanted.items():
        # A file that holds most of the functions is the main one, whatever it is called.
        few = max(1, len(functions) // 2)
        apart = [
            s
            for s in scripts
            if s.stem in functions and s.stem != _name_of(module) and s.defines(functions) <= few
        ]
        for function in sorted({script.stem for script in apart}):
            named = [script for script in apart if script.stem == function]
            choices[function] = _best(named, _named(function, None), [function], function)
        taken = {script.path for script in apart}
        undefined = [name for name in functions if not any(s.defines([name]) for s in scripts)]
        left = [script for script in scripts if script.path not in taken]
        candidates = [s for s in left if s.defines(functions) or not apart or s.sets_any(undefined)]
        if candidates:
            choices[module] = _best(candidates, _named(module, fitting), functions, module)
    return choices


def _name_of(module: str) -> str:
    return module.rpartition("/")[2]


def _shared_folders(script: CodeFile, module: str) -> int:
    """How many of the folders around it, from the inside out, are the module's packages."""
    own = script.folder.split("/")[:-1]
    if script.name == PACKAGE_FILE:
        own.pop()
    count = 0
    for folder, package in zip(reversed(own), reversed(module.split("/")[:-1]), strict=False):
        if folder != package:
            break
        count += 1
    return count


def _owner(script: CodeFile, wanted: Wanted) -> str | None:
    def nearness(module: str) -> tuple[Likeness, float, int, int]:
        kind, ratio = likeness(script.stem, _name_of(module))
        # Modules of one name in different packages are told apart by their folders, and else by their functions.
        has_namesake = sum(_name_of(other) == _name_of(module) for other in wanted) > 1
        return (
            kind,
            ratio,
            _shared_folders(script, module),
            script.defines(wanted[module]) if has_namesake else 0,
        )

    (near, module), *others = sorted(((nearness(each), each) for each in wanted), reverse=True)
    if near[0] == Likeness.NONE or (others and others[0][0] == near):
        return None
    return (
        module
        if near[0] >= Likeness.RESPELLED or script.defines(wanted[module]) or not wanted[module]
        else None
    )


def _only_fits(script: CodeFile, module: str, wanted: Wanted) -> bool:
    return [m for m, functions in wanted.items() if script.defines(functions)] == [module]


def _named(module: str, fitting: Collection[str] | None) -> Callable[[CodeFile], Likeness]:
    if fitting is None:
        return lambda script: likeness(script.stem, _name_of(module))[0]
    return lambda script: Likeness.EXACT if script.stem in fitting else Likeness.NONE


def _best(
    candidates: Sequence[CodeFile],
    named: Callable[[CodeFile], Likeness],
    functions: Sequence[str],
    module: str,
) -> Choice:
    def well_named(script: CodeFile) -> bool:
        return named(script) == Likeness.EXACT and (script.right_extension or script.name == PACKAGE_FILE)

    def merit(script: CodeFile) -> tuple[int, ...]:
        return (
            well_named(script) and script.folder == module.removesuffix(_name_of(module)),
            named(script) if named(script) >= Likeness.RESPELLED else 0,
            script.defines(functions),
            well_named(script),
            named(script),
            _shared_folders(script, module),
            -script.path.count("/"),
        )

    best = max(candidates, key=merit)
    lines = best.data.splitlines()
    rivals = [
        script
        for script in candidates
        if script.data.splitlines() != lines
        and (script.defines(functions) or likeness(script.stem, best.stem)[0] >= Likeness.RESPELLED)
    ]
    if rivals and not best.defines(functions):  # it may pass them on from a file that it names
        others = {script.path: script.data for script in rivals if script.stem != best.stem}
        used = mentioned({best.path: best.data}, others, others.__getitem__)
        rivals = [script for script in rivals if script.path not in used]
    return Choice(best, well_named(best), candidates, rivals)
