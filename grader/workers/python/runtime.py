"""Python 3 and the real Python 2.7."""

import dataclasses
import pkgutil
import re
import subprocess
from collections.abc import Sequence
from typing import ClassVar

from grader.confinement.launcher import Launcher, Room
from grader.confinement.process import Process
from grader.languages.notebooks import why_unreadable
from grader.languages.python.ipython import plain_script
from grader.languages.python.language import PYTHON
from grader.rubric.model import Limits
from grader.workers.loading import Way
from grader.workers.python import errors, forks, versions
from grader.workers.python.modules import as_module, modules_of
from grader.workers.python.preload import libraries_to_preload
from grader.workers.runtime import Fault, Installation, Program, Runtime, Source, Uses
from grader.workers.worker import Calls, Worker

_CODING_LINE = re.compile(r"\A((?:.*\n)?[ \t]*#).*coding[:=].*")
_PLOTS = "matplotlib.pyplot"
_BODY_READER = "body.py"
_DISTRIBUTIONS = {"sklearn": "scikit-learn", "skimage": "scikit-image", "PIL": "pillow", "yaml": "pyyaml"}
_CONDA_NAMES = _DISTRIBUTIONS | {"torch": "pytorch-cpu"}


class Python3(Runtime):
    name = "python3"
    requirement = "Python 3 with NumPy"
    language = PYTHON
    commands: ClassVar[tuple[str, ...]] = ("python3",)
    runs_programs = True
    lends = True
    patches = True
    has_tensors = True
    draws = True
    lists_failures = True
    conda_python = "python=3.15"

    def __init__(self, interpreter: str, packages: Sequence[str], launcher: Launcher) -> None:
        super().__init__(interpreter, packages, launcher)
        self._servers: dict[tuple[str, ...], forks.ForkServer] = {}

    @classmethod
    def conda_packages(cls, packages: Sequence[str]) -> list[str]:
        names = {package.partition(".")[0] for package in packages} | {"numpy", "scipy"}
        return [cls.conda_python, *sorted(_CONDA_NAMES.get(name, name) for name in names)]

    @classmethod
    def distribution(cls, package: str) -> str:
        """What pip calls it."""
        return _DISTRIBUTIONS.get(package, package)

    def inspect(self) -> Installation:
        if forks.can_fork():
            return Installation(**self._server(()).description)
        process, description = forks.start_fresh(self.interpreter, ())
        process.end()
        return Installation(**description)

    def prepare(self, program: Program) -> Source:
        entry = as_module(program.entry)
        documents = modules_of(program)
        if program.loading.way not in (Way.WHOLE, Way.NOTHING):
            documents = {path: _as_exported(path, each) for path, each in documents.items()}
        for path, each in documents.items() if program.edited else ():
            documents[path] = {name: program.edited.get(name, text) for name, text in each.items()}
        texts: dict[str, str] = {}
        for path, each in documents.items():
            if path not in program.provided:
                texts |= each
        documents[entry] = program.loading.arranged(documents[entry])
        provided = [name for name in program.provided if name.endswith(".py")]
        request = {
            "entry": entry,
            "modules": {
                path: [(name, self._compilable(text)) for name, text in each.items()]
                for path, each in documents.items()
            },
            "sources": list(texts),
            "provided": provided,
            "shared": [name for name in provided if "/" not in name] if program.share_provided else [],
            **program.loading.request(),
            "ask": [(question, f"{module}.py", function) for question, module, function in program.ask],
            "borrow": [(question, f"{module}.py", name) for question, module, name in program.borrow],
            "members": program.members,
            "variables": program.variables,
            "preload": libraries_to_preload(program, documents, self.packages),
        }
        return Source(texts, program.files, request)

    def _compilable(self, text: str) -> str:
        return text

    def launch(self, source: Source, room: Room) -> Process:
        # A server for each set of packages, so that one student's imports never change another's run.
        preload = tuple(source.request["preload"])
        if "figures" in source.request and _PLOTS not in preload:  # pandas and seaborn draw with it too
            preload += (_PLOTS,)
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
        own = {path: each for path, each in source.request["modules"].items() if path not in program.provided}
        request = source.request | {"modules": own, "function": function, "skipped": list(skipped)}
        # In the student's interpreter, which alone knows its syntax; none of their code runs.
        with Worker(self, source, Limits()) as worker:
            return worker.scan(request, program.entry)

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
        return versions.explain(fault, source.texts, self.installation.version)

    def close(self) -> None:
        while self._servers:
            self._servers.popitem()[1].close()


def _as_exported(path: str, chunks: dict[str, str]) -> dict[str, str]:
    """A script may have been a notebook, and still hold its magics."""
    return {name: plain_script(text) if name == path else text for name, text in chunks.items()}


class Python2(Python3):
    name = "python2.7"
    requirement = "Python 2.7 with NumPy"
    commands = ("python2.7",)
    conda_python = "python=2.7"

    @classmethod
    def usable(cls, interpreter: str) -> bool:
        return subprocess.run([interpreter, "-c", "import numpy"], capture_output=True).returncode == 0

    def _compilable(self, text: str) -> str:
        # Compiled from a string, 2.7 takes any bytes in comments and needs no coding line.
        return _CODING_LINE.sub(r"\1", text) + "\n"
