"""Finds the packages that a submission uses and that grading will not have."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence

from grader.evaluation.plan import Plan
from grader.files import decode
from grader.intake.mentions import mentioned
from grader.intake.unpack import some
from grader.languages.notebooks import chunks, language_of
from grader.languages.python.ipython import written_module
from grader.languages.python.language import PYTHON
from grader.languages.r.language import R
from grader.suite.assignment import Assignment
from grader.workers.catalogue import runtime_class
from grader.workers.python.guest import standins

_R_LOADERS = ("library", "require", "requireNamespace", "loadNamespace")
_R_PACKAGE = re.compile(r"[A-Za-z][A-Za-z0-9.]*")
_LONGEST_NAME = 100


def notes_on_packages(
    plan: Plan, assignment: Assignment, installed: Mapping[str, Sequence[str]]
) -> Iterator[str]:
    """`installed` is what each of the course's interpreters has."""
    for runtime in sorted({entry.runtime for entry in plan.entries.values()} & installed.keys()):
        promised = [name.partition(".")[0] for name in assignment.rubric.packages.get(runtime, [])]
        code = _own_code(plan, assignment, runtime)
        if runtime_class(runtime).language is R:
            used = {name for text in code for name in r_packages(text)}
        else:
            used = {name for text in code for name in _python_packages(text)}
            used -= _handed_in([*plan.located.files, *assignment.provided, *map(written_module, code)])
        absent = sorted(name[:_LONGEST_NAME] for name in used - {*installed[runtime], *promised})
        if absent:
            yield (
                f"Your code uses {some(absent, 10)}, which the course's computer does not have. Whatever needs "
                "that may work here, but will not run in grading. Do without it, or ask the staff."
            )


def _own_code(plan: Plan, assignment: Assignment, runtime: str) -> list[str]:
    """The chunks of the files that answer questions, and of those that they name."""
    language = runtime_class(runtime).language
    files = plan.located.files
    own = {entry.name: files[entry.name] for entry in plan.entries.values() if entry.runtime == runtime}
    scripts = [name for name in files if name.lower().endswith(language.suffix.lower())]
    own |= mentioned(own, [name for name in scripts if name not in assignment.provided], files.__getitem__)
    names = [name for name, data in own.items() if language_of(name, data) is language]
    return [text for name in names for text in chunks(name, decode(own[name])).values()]


def _handed_in(paths: Sequence[str | None]) -> set[str]:
    """Any script or folder may be imported by its name, once the code has changed sys.path."""
    scripts = [path for path in paths if path and path.endswith((".py", ".ipynb"))]
    return {part for path in scripts for part in posixpath.splitext(path)[0].split("/")}


def _python_packages(text: str) -> Iterator[str]:
    """Other than those that a worker stands in for. The text need not be valid in this Python."""
    for words in _python_statements(text):
        if words[0] == "import":
            modules = [each.split(" as ")[0] for each in " ".join(words[1:]).split(",")]
        elif words[0] == "from" and "import" in words:
            modules = [" ".join(words[1 : words.index("import") + 2]).replace(" import ", ".")]
        else:
            continue
        for module in (each.replace(" ", "") for each in modules):
            top = module.partition(".")[0]
            if top.isidentifier() and standins.module(module, []) is None:
                yield top


def _python_statements(text: str) -> Iterator[list[str]]:
    words: list[str] = []
    for token in [*PYTHON.tokens(text), "\n"]:
        if token.startswith(("\n", ";", ":")):
            if words:
                yield words
            words = []
        elif not token.startswith(("#", "\\")):
            words.append(token)


def r_packages(text: str) -> set[str]:
    """Those that it loads by name, or takes a function from."""
    tokens = [token for token in R.tokens(text) if not token.startswith(("\n", "#"))]
    names = set()
    for place, token in enumerate(tokens):
        following = tokens[place + 1 : place + 5]
        if following[:1] in (["::"], [":::"]):
            names.add(token)
        elif token in _R_LOADERS and len(following) > 2 and following[0] == "(" and following[2] in ",)":
            is_variable = "character.only" in following or token.endswith("Namespace")
            if following[1].startswith(("'", '"')) or not is_variable:
                names.add(following[1].strip("'\""))
    return set(filter(_R_PACKAGE.fullmatch, names))
