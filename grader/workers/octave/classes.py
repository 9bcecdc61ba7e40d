"""Turns a `classdef` file into one that Octave reads.

Attributes such as `Access` are dropped: Octave keeps from a class's local functions what MATLAB lets them see.
"""

import itertools
from collections.abc import Collection, Iterator

from grader.languages.matlab.lexer import SECTIONS, Statement
from grader.languages.matlab.outline import Routine
from grader.languages.matlab.project import MFile
from grader.workers.octave.brackets import Draft
from grader.workers.octave.declarations import Declaration, declaration_in
from grader.workers.octave.rewrite import rewritten
from grader.workers.octave.strings import Strings

_KEPT = ("Static", "Constant", "Dependent")
_HANDLES = {"handle", "matlab.mixin.Copyable", "matlab.mixin.SetGet", "dynamicprops"}
_WITHOUT_EFFECT = {"matlab.mixin.CustomDisplay", "matlab.mixin.Heterogeneous"}
_EMPTY = {"cell": "{}", "char": "''", "string": "''", "struct": "struct([])", "logical": "false(0)"}
_SCALAR = {"": "0", "double": "0", "single": "0", "logical": "false", "struct": "struct()"}
_EMPTY_VECTOR = {"(1,:)": "zeros(1, 0)", "(:,1)": "zeros(0, 1)"}


def lacking(file: MFile) -> str | None:
    """What the class is built on, if Octave has nothing like it."""
    statements = file.bodies[0].code.statements
    if any(statement.keyword == "enumeration" for statement in statements):
        return "enumerations"
    for name in _superclasses(statements[0]):
        if name.startswith("matlab.") and name not in _HANDLES | _WITHOUT_EFFECT:
            return f"MATLAB's {name}"
    return None


def declarations(file: MFile, defined: Collection[str]) -> Iterator[tuple[Routine, str]]:
    """Each statement outside the class's functions, with its text for Octave."""
    methods = {block.code.name for block in file.methods}
    section = ""
    attributes: set[str] = set()
    setters = ""
    body = file.bodies[0].code
    for statement in body.statements:
        text = ""
        if body.fault and body.fault[0] in Routine("", [statement]).lines:
            text = ")"  # which Octave too refuses
        elif statement.keyword == "classdef":
            text = _header(file.stem, statement)
        elif statement.keyword in SECTIONS:
            section, attributes = statement.keyword, _attributes(statement)
            kept = ", ".join(word for word in _KEPT if word in attributes)
            text = f"{section} ({kept})" if kept else section
        elif section == "properties" and not statement.keyword:
            declared = declaration_in(rewritten(statement, defined, (), Strings()), defined)
            text = _property(declared, attributes)
            if f"set.{declared.name}" not in methods and attributes.isdisjoint([*_KEPT, "Abstract"]):
                setters += _setter(declared)
        else:
            text = Draft(statement.tokens).joined(0, len(statement.tokens) - 1)
        if section == "events" or "Abstract" in attributes:
            text = ""
        if statement.keyword.startswith("end"):
            text += f"\nmethods\n{setters}end" if setters else ""
            section, attributes, setters = "", set(), ""
        yield Routine("", [statement]), f"{text}\n"


def _superclasses(header: Statement) -> list[str]:
    text = "".join(token.text for token in header.tokens)
    return text.partition("<")[2].split("&") if "<" in text else []


def _header(name: str, header: Statement) -> str:
    names = [each for each in _superclasses(header) if each not in _WITHOUT_EFFECT]
    parents = dict.fromkeys("grader_comparable" if each in _HANDLES else each for each in names)
    return f"classdef {name} < {' & '.join(parents)}" if parents else f"classdef {name}"


def _attributes(section: Statement) -> set[str]:
    """Those that are true."""
    texts = [token.text for token in section.tokens]
    negated = {after for before, after in itertools.pairwise(texts) if before == "~"}
    negated |= {name for name, value in zip(texts, texts[2:], strict=False) if value == "false"}
    return set(texts) - negated


def _property(declared: Declaration, attributes: set[str]) -> str:
    default = declared.default
    if not default and declared.shape == "(1,1)":
        default = _SCALAR.get(declared.kind, "")
    default = default or _EMPTY.get(declared.kind) or _EMPTY_VECTOR.get(declared.shape, "")
    return f"{declared.name} = {default};" if default and "Dependent" not in attributes else declared.name


def _setter(declared: Declaration) -> str:
    name = declared.name
    if not declared.checks:
        return ""
    return f"function grader_it = set.{name}(grader_it, {name}), {declared.checks}grader_it.{name} = {name}; end\n"
