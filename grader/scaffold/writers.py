"""Writes stubs as the code of each language. Whatever they define fails, or is empty, until it is filled in."""

import posixpath
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from grader.languages.language import Language
from grader.languages.matlab.language import MATLAB
from grader.languages.python.language import PYTHON
from grader.languages.r.language import UNWRITTEN, R
from grader.scaffold.stubs import Stub


class Writer(ABC):
    language: ClassVar[Language]
    nothing: ClassVar[str]
    """What a variable holds until it is filled in."""

    def files(self, module: str, stubs: Sequence[Stub], program: Stub | None) -> dict[str, str]:
        """The files for one module of the rubric."""
        parts = [self._definition(stub) for stub in stubs]
        if program:
            parts.append(self._program(program))
        return {module + self.language.suffix: "\n\n".join(parts)}

    def _definition(self, stub: Stub) -> str:
        if stub.is_class:
            return self._class(stub)
        if stub.calls:
            return self._function(stub, stub.name)
        name = self.language.identifier(stub.name)
        return self._comment(stub.comment) + self.language.assignment.format(name, self.nothing)

    def _function(self, stub: Stub, name: str, first: Sequence[str] = ()) -> str:
        return self.language.starter(name, [*first, *self._parameters(stub)], stub.outputs, stub.comment)

    def _parameters(self, stub: Stub) -> list[str]:
        return stub.parameters

    def _comment(self, lines: Sequence[str]) -> str:
        return "".join(f"{self.language.syntax.comment[0]} {line}\n" for line in lines)

    @abstractmethod
    def _class(self, stub: Stub) -> str: ...

    def _program(self, stub: Stub) -> str:
        return self._comment(stub.comment)


class PythonWriter(Writer):
    language = PYTHON
    nothing = "None"

    def files(self, module: str, stubs: Sequence[Stub], program: Stub | None) -> dict[str, str]:
        ((path, code),) = super().files(module, stubs, program).items()
        imports = ["import sys\n"] if program else []
        if any(stub.is_torch_module for stub in stubs):
            imports.append("import torch\nfrom torch import nn\n")
        files = {path: "\n".join([*imports, "", code]) if imports else code}
        while stubs and (module := posixpath.dirname(module)):
            files[f"{module}/__init__.py"] = ""
        return files

    def _parameters(self, stub: Stub) -> list[str]:
        optional = [f"{self.language.identifier(name)}=None" for name in stub.parameters[stub.required :]]
        return [*stub.parameters[: stub.required], *optional]

    def _class(self, stub: Stub) -> str:
        constructor = self._function(Stub(stub.name, stub.calls), "__init__", ["self"])
        base = ""
        if stub.is_torch_module:
            base = "(nn.Module)"
            constructor = constructor.replace("\n", "\n    super().__init__()\n", 1)
        methods = [self._function(method, name, ["self"]) for name, method in stub.methods.items()]
        body = "\n".join(filter(None, [self._comment(stub.comment), constructor, *methods]))
        return f"class {stub.name}{base}:\n{textwrap.indent(body, '    ')}"

    def _program(self, stub: Stub) -> str:
        main = self.language.starter("main", ["arguments"], [], stub.comment)
        return f'{main}\n\nif __name__ == "__main__":\n    main(sys.argv[1:])\n'


class RWriter(Writer):
    language = R
    nothing = "NULL"

    def _class(self, stub: Stub) -> str:
        """A list of closures, which needs no package. Its functions keep their state with <<-."""
        methods = dict(stub.methods)
        members = [self._member(name, method) for name, method in methods.items() if name != "new"]
        listed = textwrap.indent(",\n".join(members), "    ")
        constructor = methods.get("new", stub)
        parameters = ", ".join(map(self.language.identifier, constructor.parameters))
        function = f"function({parameters}) {{\n  list(\n{listed}\n  )\n}}"
        value = f"list(new = {function})" if "new" in methods else function
        return f"{self._comment(stub.comment)}{self.language.identifier(stub.name)} <- {value}\n"

    def _member(self, name: str, method: Stub) -> str:
        return self._function(Stub(name, method.calls), name).replace(" <- ", " = ", 1).rstrip()

    def _program(self, stub: Stub) -> str:
        return f'{self._comment(stub.comment)}arguments <- commandArgs(trailingOnly = TRUE)\nstop("{UNWRITTEN}")\n'


class MatlabWriter(Writer):
    language = MATLAB
    nothing = "[]"

    def files(self, module: str, stubs: Sequence[Stub], program: Stub | None) -> dict[str, str]:
        """A class needs a file of its own, and a script's statements come before its functions."""
        folder = posixpath.dirname(module)
        files = {
            posixpath.join(folder, f"{stub.name}.m"): self._class(stub) for stub in stubs if stub.is_class
        }
        others = sorted((stub for stub in stubs if not stub.is_class), key=lambda stub: bool(stub.calls))
        return (super().files(module, others, None) if others else {}) | files

    def _class(self, stub: Stub) -> str:
        methods = [self._function(Stub(stub.name, stub.calls, ["obj"]), stub.name)]
        methods += [
            self._function(each, name, ["obj"]) for name, each in stub.methods.items() if name[0] != "_"
        ]
        properties = "".join(f"    {name}\n" for name in dict.fromkeys(stub.attributes))
        functions = textwrap.indent("\n".join(methods), "    ")
        body = f"{self._comment(stub.comment)}properties\n{properties}end\nmethods\n{functions}end\n"
        return f"classdef {stub.name} < handle\n{textwrap.indent(body, '    ')}end\n"


WRITERS: dict[Language, Writer] = {
    writer.language: writer for writer in (PythonWriter(), RWriter(), MatlabWriter())
}
