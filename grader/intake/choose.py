"""Chooses the script for each module."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from grader.intake.scripts import CodeFile, Likeness, likeness

Wanted = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Choice:
    script: CodeFile
    well_named: bool
    candidates: Sequence[CodeFile]
    rivals: list[CodeFile]
    """Other candidates, with different code."""


def choose_modules(scripts: Sequence[CodeFile], wanted: Wanted) -> dict[str, Choice]:
    """A script stands for at most one module: the one that its name is nearest to."""
    owners = [(script, _owner(script, wanted)) for script in scripts]
    choices = {}
    for module, functions in wanted.items():
        candidates = [script for script, owner in owners if owner == module]
        if not candidates:
            candidates = [s for s, owner in owners if not owner and _only_fits(s, module, wanted)]
        if candidates:
            choices[module] = _best(candidates, _named(module, None), functions)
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
            s for s in scripts if s.stem in functions and s.stem != module and s.defines(functions) <= few
        ]
        for function in sorted({script.stem for script in apart}):
            named = [script for script in apart if script.stem == function]
            choices[function] = _best(named, _named(function, None), [function])
        taken = {script.path for script in apart}
        candidates = [s for s in scripts if s.path not in taken and (s.defines(functions) or not apart)]
        if candidates:
            choices[module] = _best(candidates, _named(module, fitting), functions)
    return choices


def _owner(script: CodeFile, wanted: Wanted) -> str | None:
    (near, module), *others = sorted(((likeness(script.stem, m), m) for m in wanted), reverse=True)
    if near[0] == Likeness.NONE or (others and others[0][0] == near):
        return None
    return module if near[0] >= Likeness.RESPELLED or script.defines(wanted[module]) else None


def _only_fits(script: CodeFile, module: str, wanted: Wanted) -> bool:
    return [m for m, functions in wanted.items() if script.defines(functions)] == [module]


def _named(module: str, fitting: Collection[str] | None) -> Callable[[CodeFile], Likeness]:
    if fitting is None:
        return lambda script: likeness(script.stem, module)[0]
    return lambda script: Likeness.EXACT if script.stem in fitting else Likeness.NONE


def _best(
    candidates: Sequence[CodeFile], named: Callable[[CodeFile], Likeness], functions: Sequence[str]
) -> Choice:
    def well_named(script: CodeFile) -> bool:
        return named(script) == Likeness.EXACT and script.right_extension

    def merit(script: CodeFile) -> tuple[int, ...]:
        return (
            well_named(script) and not script.folder,
            named(script) if named(script) >= Likeness.RESPELLED else 0,
            script.defines(functions),
            well_named(script),
            named(script),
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
    return Choice(best, well_named(best), candidates, rivals)
