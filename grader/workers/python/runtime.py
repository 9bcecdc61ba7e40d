"""Python 3 and the real Python 2.7."""

import codecs
import dataclasses
import pkgutil
import re
import subprocess
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import ClassVar

from grader.confinement.launcher import Launcher, Room
from grader.confinement.process import Process
from grader.files import decode
from grader.languages.notebooks import chunks, why_unreadable
from grader.languages.python.language import PYTHON
from grader.rubric.model import Limits
from grader.workers.python import errors, forks
from grader.workers.runtime import Fault, Installation, Program, Runtime, Source, Uses
from grader.workers.worker import Calls, Worker

_CODING_LINE = re.compile(r"\A((?:.*\n)?[ \t]*#).*coding[:=].*")
_BODY_READER = "body.py"
_CONDA_NAMES = {"sklearn": "scikit-learn", "skimage": "scikit-image", "PIL": "pillow", "yaml": "pyyaml"}


class Python3(Runtime):
    name = "python3"
    requirement = "Python 3 with NumPy"
    language = PYTHON
    suffixes: ClassVar[tuple[str, ...]] = (".py", ".ipynb")
    commands: ClassVar[tuple[str, ...]] = ("python3",)
    conda_python = "python=3.15"

    def __init__(self, interpreter: str, packages: Sequence[str], launcher: Launcher) -> None:
        super().__init__(interpreter, packages, launcher)
        self._servers: dict[tuple[str, ...], forks.ForkServer] = {}

    @classmethod
    def conda_packages(cls, packages: Sequence[str]) -> list[str]:
        names = {package.partition(".")[0] for package in packages} | {"numpy", "scipy"}
        return [cls.conda_python, *sorted(_CONDA_NAMES.get(name, name) for name in names)]

    def inspect(self) -> Installation:
        if forks.can_fork():
            return Installation(**self._server(()).description)
        process, description = forks.start_fresh(self.interpreter, ())
        process.end()
        return Installation(**description)

    def prepare(self, program: Program) -> Source:
        entry = chunks(program.entry, decode(program.files[program.entry]))
        others = {
            name: _CODING_LINE.sub(r"\1", decode(data))
            for name, data in program.files.items()
            if name.endswith(".py") and name != program.entry and name not in program.provided
        }
        request = {
            "module": PurePosixPath(program.entry).stem,
            "chunks": [
                (name, self._compilable(text)) for name, text in program.loading.arranged(entry).items()
            ],
            "sources": [*entry, *others],
            "provided": [name.removesuffix(".py") for name in program.provided if name.endswith(".py")],
            "share_provided": program.share_provided,
            **program.loading.request(),
            "ask": program.ask,
            "variables": program.variables,
        }
        # The mark tells Python 2.7 too that the text is UTF-8.
        files = {**program.files, **{name: codecs.BOM_UTF8 + text.encode() for name, text in others.items()}}
        return Source(entry | others, files, request)

    def _compilable(self, text: str) -> str:
        return text

    def launch(self, source: Source, room: Room) -> Process:
        # A server for each set of packages, so that one student's imports never change another's run.
        preload = tuple(
            package
            for package in self.packages
            if any(package.partition(".")[0] in text for text in source.texts.values())
        )
        if forks.can_fork():
            process = self._server(preload).fork()
        else:
            process, _ = forks.start_fresh(self.interpreter, preload)
        self.launcher.admit(process, room)
        return process

    def _server(self, preload: tuple[str, ...]) -> forks.ForkServer:
        if preload not in self._servers or not self._servers[preload].alive:
            self._servers[preload] = forks.warm_server(self.interpreter, preload)
        return self._servers[preload]

    def names_used(self, program: Program, function: str, skipped: Sequence[str] = ()) -> Uses:
        source = self.prepare(program)
        module, entry = source.request["module"], source.request["chunks"]
        others = source.texts.keys() - dict(entry).keys()
        modules = {_module_name(name): [(name, self._compilable(source.texts[name]))] for name in others}
        # In the student's interpreter, which alone knows its syntax; none of their code runs.
        with Worker(self, source, Limits()) as worker:
            request = {"modules": modules | {module: entry}, "module": module, "function": function}
            return worker.scan(request | {"skipped": list(skipped)}, program.entry)

    def body(self, text: str) -> list[str]:
        code = pkgutil.get_data("grader.languages.python", _BODY_READER) or b""
        reader = self.prepare(Program({_BODY_READER: code}, _BODY_READER))
        arguments = self.pack([[self._compilable(text)]])
        with Worker(self, reader, Limits()) as worker:
            worker.load()
            (outcome,) = worker.call(Calls("body", 1, arguments))
        return list(outcome.value or [])  # what cannot be parsed cannot be run whole either

    def explain(self, fault: Fault, source: Source) -> Fault:
        if reason := why_unreadable(source.texts.values()):
            return dataclasses.replace(fault, review=reason)
        fault = errors.explain(fault, self.packages, self.interpreter)
        if self.name == Python3.name and errors.is_typical_of_python2(fault):
            return dataclasses.replace(fault, hint=errors.PYTHON2_HINT, review=errors.PYTHON2_REVIEW)
        return fault

    def close(self) -> None:
        while self._servers:
            self._servers.popitem()[1].close()


def _module_name(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


class Python2(Python3):
    name = "python2.7"
    requirement = "Python 2.7 with NumPy"
    suffixes = (".py",)
    commands = ("python2.7",)
    conda_python = "python=2.7"

    @classmethod
    def usable(cls, interpreter: str) -> bool:
        return subprocess.run([interpreter, "-c", "import numpy"], capture_output=True).returncode == 0

    def _compilable(self, text: str) -> str:
        # Compiled from a string, 2.7 takes any bytes in comments and needs no coding line.
        return _CODING_LINE.sub(r"\1", text) + "\n"
