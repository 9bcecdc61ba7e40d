"""Reads a question's `run` lines, in any language, for the calls that they make of the work."""

from collections.abc import Mapping

from grader.languages.language import Language
from grader.scaffold.signatures import Signatures
from grader.scaffold.stubs import Stub

_OPENING = ("(", "[", "{")
_CLOSING = (")", "]", "}")
_BEFORE_MEMBER = (".", "$")
_ASSIGNING = ("=", "<-")
_USED_BY_SYNTAX = {
    "__len__": "len",
    "__contains__": "in",
    "__iter__": "list",
    "__getitem__": "[",
    "__setitem__": "[",
    "__str__": "str",
    "__repr__": "repr",
    "__eq__": "==",
    "__lt__": "<",
    "__add__": "+",
    "__sub__": "-",
    "__mul__": "*",
    "__matmul__": "@",
}
"""Python's special methods, each with a token by which the lines may reach it."""


class Usage:
    """Adds to the stubs what the lines pass to each, and what they do with the objects that they make."""

    def __init__(
        self, lines: str, language: Language, stubs: Mapping[str, Stub], reference: Signatures
    ) -> None:
        tokens = [token for token in language.tokens(lines) if not token.startswith(language.syntax.comment)]
        self._tokens = ["\n", *(token.strip(" \t") for token in tokens), "\n", "\n"]
        self._stubs = stubs
        self._reference = reference
        self._objects: dict[str, Stub] = {}
        """The class of each variable that holds an object."""

    def read(self) -> None:
        for at, token in enumerate(self._tokens):
            if self._tokens[at - 1] in _BEFORE_MEMBER:
                continue
            if token in self._objects:
                self._follow(self._objects[token], at + 1)
            elif token in self._stubs and self._tokens[at + 1] == "(":
                self._call(self._stubs[token], at)
            elif token in self._stubs and self._tokens[at + 1 : at + 4] == ["$", "new", "("]:  # a class in R
                self._objects |= dict.fromkeys(self._targets(at), self._stubs[token])
                self._follow(self._stubs[token], at + 1)
        for stub in self._stubs.values():
            self._add_unnamed_methods(stub)

    def _call(self, stub: Stub, at: int) -> None:
        if stub.name in self._reference.variables - self._reference.functions and not stub.is_class:
            return  # MATLAB indexes a variable in the same way
        end = self._add_call(stub, stub.name, at, at + 1)
        if stub.is_class:
            self._objects |= dict.fromkeys(self._targets(at), stub)
            self._follow(stub, end)

    def _follow(self, owner: Stub, at: int) -> None:
        """Reads what is done to an object, which ends just before `at`."""
        start = at - 1
        known = self._reference.classes.get(owner.name)
        if self._tokens[at] == "(":
            name = "forward" if owner.is_torch_module else "__call__"
            self._add_call(owner.method(name), f"{owner.name}.{name}", start, at)
        if self._tokens[at] in _BEFORE_MEMBER and self._tokens[at + 2] != "(":
            owner.attributes.append(self._tokens[at + 1])
        while self._tokens[at] in _BEFORE_MEMBER and self._tokens[at + 2] == "(":
            name = self._tokens[at + 1]
            if known and name not in known:
                return  # it is inherited from a library, or belongs to what the last call gave
            at = self._add_call(owner.method(name), f"{owner.name}.{name}", start, at + 2)

    def _add_unnamed_methods(self, stub: Stub) -> None:
        """Those that the lines reach by an operator, by a name that is generated, or through an object handed on."""
        for name in self._reference.classes.get(stub.name, []):
            is_public = not name.startswith("_")
            is_reached = _USED_BY_SYNTAX.get(name) in self._tokens or (is_public and name in self._tokens)
            is_implied = (is_public and "getattr" in self._tokens) or (
                name == "forward" and stub.is_torch_module
            )
            if (is_reached or is_implied) and name not in (*stub.methods, *stub.attributes):
                self._add_method(stub, name)

    def _add_method(self, stub: Stub, name: str) -> None:
        """As the lines call it on an object of unknown class, if they do, and otherwise as the reference has it."""
        full_name = f"{stub.name}.{name}"
        calls = [at for at in range(len(self._tokens)) if self._tokens[at : at + 3] == [".", name, "("]]
        for at in calls:
            self._add_call(stub.method(name), full_name, at - 1, at + 2)
        if not calls:
            stub.method(name).add_call(self._reference.parameters[full_name])

    def _add_call(self, stub: Stub, full_name: str, start: int, bracket: int) -> int:
        """Gives the place after the call."""
        arguments, end = self._arguments(bracket)
        own_names = self._reference.parameters.get(full_name, [])
        positional: list[str] = []
        named = []
        for tokens in arguments:
            if tokens[1:2] == ["="]:
                named.append(tokens[0])
            elif tokens[0] in ("*", "**"):
                positional += own_names[len(positional) :]
            elif len(positional) < len(own_names):
                positional.append(own_names[len(positional)])
            elif tokens[0] in self._stubs:
                positional.append("object")
            else:
                positional.append(next(filter(str.isidentifier, reversed(tokens)), "value"))
        stub.add_call(positional, named)
        stub.outputs = max(stub.outputs, self._targets(start) or ["result"], key=len)
        return end

    def _arguments(self, bracket: int) -> tuple[list[list[str]], int]:
        """The tokens of each argument, and the place after the closing bracket."""
        arguments: list[list[str]] = [[]]
        depth = 1
        at = bracket + 1
        while depth and at < len(self._tokens) - 2:
            token = self._tokens[at]
            depth += (token in _OPENING) - (token in _CLOSING)
            if token == "," and depth == 1:
                arguments.append([])
            elif depth and token != "\n":
                arguments[-1].append(token)
            at += 1
        return [tokens for tokens in arguments if tokens], at

    def _targets(self, start: int) -> list[str]:
        """The variables that are set to the expression which starts here."""
        if self._tokens[start - 1] not in _ASSIGNING:
            return []
        targets: list[str] = []
        for token in reversed(self._tokens[: start - 1]):
            if token in ("\n", ";"):
                break
            if token.isidentifier() or token == "~":
                targets.insert(0, "unused" if token == "~" else token)
        return targets
