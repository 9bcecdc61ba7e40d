"""The names and signatures in some files. Nothing else of the reference reaches a starter."""

import ast
import contextlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from grader.judge.solutions import code_in
from grader.languages.notebooks import language_of
from grader.languages.python.language import PYTHON

_VARIABLE = re.compile(r"^([\w.]+) *(?:<-|=)", re.MULTILINE)
_CLASS = re.compile(
    r"^(?:classdef +(\w+)|([\w.]+) *(?:<-|=) *(?:\w+::)?(?:R6Class|setRefClass)\b)", re.MULTILINE
)


@dataclass
class Signatures:
    functions: set[str] = field(default_factory=set)
    variables: set[str] = field(default_factory=set)
    classes: dict[str, list[str]] = field(default_factory=dict)
    """Each with its methods, where those are known."""
    torch_modules: set[str] = field(default_factory=set)
    parameters: dict[str, list[str]] = field(default_factory=dict)
    """By the name of a function, of a class or of Class.method."""

    def defines(self, name: str) -> bool:
        return name in self.functions or name in self.variables or name in self.classes


def signatures_in(files: Mapping[str, bytes]) -> Signatures:
    found = Signatures()
    for name, data in files.items():
        language = language_of(name, data)
        if language is None:
            continue
        code = code_in(name, data)
        if language is PYTHON:
            with contextlib.suppress(SyntaxError):  # Python 2 is read as the other languages are
                _add_python(found, ast.parse(code))
                continue
        found.functions.update(each.decode() for each in language.definition.findall(code.encode()))
        found.variables.update(_VARIABLE.findall(code))
        for in_matlab, in_r in _CLASS.findall(code):
            found.classes.setdefault(in_matlab or in_r, [])
    return found


def _add_python(found: Signatures, module: ast.Module) -> None:
    for node in module.body:
        if isinstance(node, ast.FunctionDef):
            found.functions.add(node.name)
            found.parameters[node.name] = _parameters(node)
        elif isinstance(node, ast.ClassDef):
            _add_class(found, node)
        elif isinstance(node, ast.Assign):
            found.variables.update(target.id for target in node.targets if isinstance(target, ast.Name))


def _add_class(found: Signatures, node: ast.ClassDef) -> None:
    bases = [ast.unparse(base) for base in node.bases]
    if any(base.endswith("nn.Module") or base in found.torch_modules for base in bases):
        found.torch_modules.add(node.name)
    methods: dict[str, list[str]] = {}
    for base in bases:
        methods |= {name: found.parameters[f"{base}.{name}"] for name in found.classes.get(base, [])}
    for method in node.body:
        if isinstance(method, ast.FunctionDef):
            methods[method.name] = [name for name in _parameters(method) if name not in ("self", "cls")]
    found.classes[node.name] = list(methods)
    found.parameters |= {f"{node.name}.{name}": names for name, names in methods.items()}
    found.parameters[node.name] = methods.get("__init__", [])


def _parameters(function: ast.FunctionDef) -> list[str]:
    return [each.arg for each in (*function.args.posonlyargs, *function.args.args)]
