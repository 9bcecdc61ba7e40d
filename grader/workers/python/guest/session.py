"""Loads one program and answers requests to call its functions. `Worker` describes the protocol."""

import importlib
import os
import re
import sys
import traceback
import types
import warnings

import numpy as np

from grader.languages.python import definitions, scan
from grader.values import objects, wire
from grader.workers.python.guest import seeds
from grader.workers.python.guest.channel import Channel
from grader.workers.python.guest.console import Console

MYPY = False
if MYPY:
    from typing import Any, Callable

_KEPT_FRAMES = 8
_VALUE_REPLY = wire.tuple_start(3, "value")
_ERROR_REPLY = wire.tuple_start(3, "error")


class Session(object):
    def __init__(self, channel):
        # type: (Channel) -> None
        self.channel = channel
        self.folder = os.getcwd() + os.sep
        self.output_limit = 0
        self.program = {}  # type: dict[str, Any]
        self.module = types.ModuleType("student")
        self.functions = {}  # type: dict[str, Any]
        self.stdout, self.stderr = Console(self, True), Console(self, False)

    def serve(self):
        # type: () -> None
        sys.stdout, sys.stderr = self.stdout, self.stderr
        while True:
            operation, request = self.receive()
            getattr(self, operation)(request)

    def receive(self):
        # type: () -> Any
        return wire.decode(self.channel.read(), self._revive)

    def scan(self, request):
        # type: (dict[str, Any]) -> None
        arguments = [request["modules"], request["module"], request["function"], request["skipped"]]
        self.attempt(scan.names_used, arguments)

    def survey(self, request):
        # type: (dict[str, Any]) -> None
        self.attempt(lambda: dict(self_contained=True, has_analysis=False, definitions=[], moments=[]), [])

    def load(self, program):
        # type: (dict[str, Any]) -> None
        self.program, self.output_limit = program, program["output_limit"]
        sys.path.insert(0, self.folder[:-1])
        sys.argv = [program["module"]]
        seeds.reseed(program["seed"], False)
        self.attempt(self._load, [])

    def _load(self):
        # type: () -> None
        name, script = self.program["module"], self.program["variables"] is not None
        self.module = types.ModuleType("__main__" if script else name)
        namespace = vars(self.module)
        namespace.update(self.program["variables"] or {}, __file__=self.folder + name + ".py")
        sys.modules.setdefault(name, self.module)
        for provided in self.program["provided"] if self.program["share_provided"] else []:
            own = [
                (k, v) for k, v in vars(importlib.import_module(provided)).items() if _defined_in(v, provided)
            ]
            namespace.update(own)
        for question, module, function in self.program["ask"]:
            if module != name:
                setattr(_import_or_blank(module), function, self._asker(question))
        if self.program["way"] == "definitions":
            definitions.load(self.program["chunks"], self.program["functions"], namespace)
        else:
            for file, source in self.program["chunks"]:
                exec(compile(source, file, "exec", dont_inherit=True), namespace)
        for question, module, function in self.program["ask"]:
            if module == name:
                namespace[function] = self._asker(question)

    def call(self, request):
        # type: (dict[str, Any]) -> None
        function = vars(self.module).get(request["function"])
        if not callable(function):
            names = [
                name for name, value in vars(self.module).items() if _defined_in(value, self.module.__name__)
            ]
            fault = definitions.failure(vars(self.module), request["function"])
            missing = {"kind": "missing", "message": " ".join(names), "trace": []}
            self.channel.send(("error", dict(self._fault(*fault), kind="load") if fault else missing, None))
            return
        for number, arguments in enumerate(request["calls"]):
            if request["seeds"]:
                seeds.reseed(request["seeds"][number], request["salt"])
            self.attempt(function, arguments, request["echo"])

    def attempt(self, function, arguments, echo=False):
        # type: (Callable[..., Any], list[Any], bool) -> None
        try:
            # Encoding may run the student's code too: a generator's, say.
            reply = _VALUE_REPLY + wire.encode(function(*arguments), objects.simplify)
        except BaseException:
            reply = _ERROR_REPLY + wire.encode(self._fault(*sys.exc_info()[1:]))
        extras = None
        if self.stdout.size or echo:
            extras = {"printed": self.stdout.text, "printers": sorted(self.stdout.printers)[:200]}
            if echo:
                extras["arguments"] = arguments
            self.stdout.clear()
        self.stderr.size = 0
        self.channel.write(reply + wire.encode(extras, self._simplify))

    def _fault(self, error, stack):
        # type: (Any, Any) -> dict[str, Any]
        # With definitions only, a missing name is explained by the statement that should have set it.
        undefined = (
            re.search(r"name '(\w+)' is not defined", str(error)) if type(error) is NameError else None
        )
        if undefined:
            error, stack = definitions.failure(vars(self.module), undefined.group(1)) or (error, stack)
        frames = []
        while stack:
            frames.append((stack.tb_frame.f_code.co_filename, stack.tb_lineno, stack.tb_frame.f_code.co_name))
            stack = stack.tb_next
        if isinstance(error, SyntaxError):
            frames.append((error.filename or "", error.lineno or 1, ""))
            message = "%s: %s" % (type(error).__name__, error.msg)
        else:
            message = _in_words(error)
        trace = [(self.file_of(file), line or 1, name) for file, line, name in frames if self.file_of(file)]
        kind = "memory" if isinstance(error, MemoryError) else "error"
        return {"kind": kind, "message": message[:2000], "trace": trace[-_KEPT_FRAMES:]}

    def file_of(self, path):
        # type: (str) -> str
        """The name of the student's file at this path, or nothing for anyone else's."""
        name = path[len(self.folder) :].replace(os.sep, "/") if path.startswith(self.folder) else path
        return name if name in self.program.get("sources", ()) else ""

    def provided(self, name):
        # type: (str) -> Any
        if name not in self.functions:
            module, _, function = name.rpartition(".")
            for candidate in [module] if module else self.program["provided"]:
                if hasattr(importlib.import_module(candidate), function):
                    self.functions[name] = getattr(sys.modules[candidate], function)
                    break
        return self.functions[name]

    def _revive(self, value):
        # type: (Any) -> Any
        return self.provided(value.name) if isinstance(value, wire.Provided) else objects.revive(value)

    def _simplify(self, value):
        # type: (Any) -> Any
        """A provided function that was passed in goes back by its name."""
        for name, function in self.functions.items():
            if function is value:
                return wire.Provided(name)
        return objects.simplify(value)

    def _asker(self, question):
        # type: (str) -> Callable[..., Any]
        def ask(*arguments, **named):
            # type: (*Any, **Any) -> Any
            request = {"question": question, "arguments": list(arguments), "named": named}
            self.channel.write(wire.encode(("ask", request, None), self._simplify))
            kind, value = self.receive()
            if kind != "value":
                raise RuntimeError(value)
            return value

        return ask


def _in_words(error):
    # type: (BaseException) -> str
    try:
        return "".join(traceback.format_exception_only(type(error), error)).strip()
    except Exception:  # its suggestions import modules and read folders, which may be impossible by now
        return "%s: %s" % (type(error).__name__, error)


def _defined_in(value, module):
    # type: (Any, str) -> bool
    return isinstance(value, types.FunctionType) and value.__module__ == module


def _import_or_blank(name):
    # type: (str) -> types.ModuleType
    try:
        return importlib.import_module(name)
    except BaseException:
        return sys.modules.setdefault(name, types.ModuleType(name))


def warm_up():
    # type: () -> None
    """Pay once, before forking, for what nearly every child would load or set up."""
    for name in ("math", "copy", "itertools", "collections", "time", "numpy.linalg", "encodings.utf_8_sig"):
        importlib.import_module(name)
    warnings.simplefilter("ignore")
    seeds.install()
    square = np.eye(3)
    np.linalg.pinv(np.dot(square, square))
    np.setdiff1d(np.unique(square), square)  # imports numpy.ma
    repr(square)
    _in_words(NameError("for the modules that this imports"))
