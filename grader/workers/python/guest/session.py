"""Loads one program and answers requests to call its functions. `Worker` describes the protocol."""

import functools
import importlib
import os
import re
import sys
import traceback
import types
import warnings

import numpy as np

from grader.languages.python import scan, statements, survey
from grader.values import objects, wire
from grader.workers.python.guest import libraries, lines, old_numpy, pytorch, seeds, standins
from grader.workers.python.guest.channel import Channel
from grader.workers.python.guest.command import Command
from grader.workers.python.guest.console import Console
from grader.workers.python.guest.figures import Figures, absent_packages
from grader.workers.python.guest.imports import Importer
from grader.workers.python.guest.lending import HANDLE, Borrowed, Lender
from grader.workers.python.guest.loader import Loader
from grader.workers.python.guest.patches import PatchedCall
from grader.workers.python.guest.paths import Paths
from grader.workers.python.guest.project import Project, module_name

MYPY = False
if MYPY:
    from typing import Any, Callable

_KEPT_FRAMES = 8
_TORCH_OUT_OF_MEMORY = "DefaultCPUAllocator: "
_OF_PROGRAMS = ("nothing", "past imports")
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
        self.loader = Loader({"way": "whole", "stopped": []}, self._announce)
        self.stdout, self.stderr = Console(self, 1), Console(self, 2)
        self._is_loading = self._has_main = False
        self._asking = ""
        """The question whose reference has last been borrowed from."""
        self._first_main = sys.modules["__main__"]
        """Python 2 empties a module that nothing holds, and this one holds all of the worker's own."""
        self._figures = None  # type: Any
        self._namespaces = {}  # type: dict[str, dict[str, Any]]
        """By the name of a file or a cell."""
        self._patched = None  # type: PatchedCall | None
        self._doubts = []  # type: list[dict[str, Any]]

    def serve(self):
        # type: () -> None
        vars(sys).update(dict.fromkeys(["stdout", "__stdout__"], self.stdout.stream()))
        vars(sys).update(dict.fromkeys(["stderr", "__stderr__"], self.stderr.stream()))
        while True:
            try:
                operation, request = self.receive()
            except ImportError:  # the arguments are tables or tensors, and their library is absent
                self.channel.send(("error", dict(self._fault(*sys.exc_info()[1:]), kind="load"), None))
                continue
            getattr(self, operation)(request)

    def receive(self):
        # type: () -> Any
        return wire.decode(self.channel.read(), self._revive)

    def scan(self, request):
        # type: (dict[str, Any]) -> None
        modules = {module_name(path): chunks for path, chunks in request["modules"].items()}
        project = Project(self.folder, [], self._run)
        self.attempt(scan.names_used, [modules, module_name(request["entry"]), request, project.is_installed])

    def survey(self, request):
        # type: (dict[str, Any]) -> None
        self.attempt(_survey, [request])

    def load(self, program):
        # type: (dict[str, Any]) -> None
        self.program, self.output_limit = program, program["output_limit"]
        self.loader = Loader(program, self._announce)
        self.project = Project(self.folder, list(program["modules"]), self._run)
        self.project.install()
        Importer(self.project).install()
        old_numpy.install(self.project.owns)
        if "torch" in program["preload"] and not wire.PY2:
            sys.meta_path.insert(0, pytorch.LateImports(lambda: self.channel.send(("importing", None, None))))
        texts = [text for chunks in program["modules"].values() for _, text in chunks]
        if self.loader.goes_on:
            Paths(self.folder).install(texts)
        pytorch.expect(texts)
        sys.argv = [program["entry"]]
        seeds.reseed(program["seed"], False)
        if "figures" in program:
            self._figures = Figures(
                program["figures"], [name for name, _ in program["modules"][program["entry"]]]
            )
        self._is_loading = True
        self.attempt(self._load if program["way"] not in _OF_PROGRAMS else dict, [])
        self._is_loading = False
        if self._figures:
            self._figures.end_loading()

    def figures(self, _):
        # type: (dict[str, Any]) -> None
        self.attempt(self._figures.places, [])

    def figure(self, request):
        # type: (dict[str, Any]) -> None
        self.attempt(self._figures.picture, [request["number"]])

    def failures(self, _):
        # type: (dict[str, Any]) -> None
        failed = [
            [file, line, _in_words(error)[:500]] for file, line, error in self.loader.failed_statements()
        ]
        absent = [["", 0, "%s is not installed." % name] for name in absent_packages(vars(self.module))]
        self.attempt(list, [absent + failed[:1000]])

    def _load(self):
        # type: () -> None
        self.module = self.project.load(module_name(self.program["entry"]))
        self._lender = Lender(vars(self.module), self._is_own)
        for question, path, function in self.program["ask"]:
            if path not in self.program["modules"]:  # not handed in, but the code may import it
                name = module_name(path)
                setattr(sys.modules.setdefault(name, types.ModuleType(name)), function, self._asker(question))

    def _run(self, path, module):
        # type: (str, types.ModuleType) -> None
        """Fills in one of the student's modules, or one that was provided."""
        namespace = vars(module)
        self._namespaces.update((file, namespace) for file, _ in self.program["modules"][path])
        asked = {name: self._asker(question) for question, at, name in self.program["ask"] if at == path}
        for question, at, name in self.program["borrow"]:
            if at == path:
                asked[name] = self._borrower(question)("get", name, "", [], {})
        for name, value in standins.NOTEBOOK_NAMES.items():
            if name not in self.program["functions"]:
                namespace.setdefault(name, value)
        try:
            if path == self.program["entry"] and not self._has_main:
                self._run_entry(module, asked)
            else:
                self.loader.run_module(self.program["modules"][path], namespace)
        except BaseException:
            if not asked or path == self.program["entry"]:  # else the grader answers for what it lacks
                raise
        namespace.update(asked)

    def _run_entry(self, module, replacements):
        # type: (types.ModuleType, dict[str, Any]) -> None
        namespace = vars(module)
        if self.program["variables"] is not None or self.program["way"] in ("past failures",) + _OF_PROGRAMS:
            # As with any script, a module that imports it gets a second copy.
            if sys.modules.get(module.__name__) is module and "." not in module.__name__:
                del sys.modules[module.__name__]
            sys.modules["__main__"] = module
            namespace.update(self.program["variables"] or {}, __name__="__main__")
            self._has_main = True
        for provided in self.program["shared"]:
            everything = vars(self.project.load(module_name(provided)))
            namespace.update(
                {name: value for name, value in everything.items() if _defined_in(value, everything)}
            )
        self.loader.run_entry(self.program["modules"][self.program["entry"]], namespace, replacements)

    def _announce(self, file, line):
        # type: (str, int) -> None
        if self._is_loading and self._figures:
            self._figures.step(file, line)
        if self._is_loading:
            self.stdout.size = min(self.stdout.size, 1)  # each step may print as much as a call
            self.stderr.size = 0
            self.channel.send(("step", (file, line), None))

    def call(self, request):
        # type: (dict[str, Any]) -> None
        namespace = vars(self.module)
        names = request["function"].split()
        if request["command"]:
            names = []
            function = Command(request["command"], self._load, {"stdout": self.stdout, "stderr": self.stderr})  # type: Any
        elif request["lines"]:
            function = lines.Lines(request["lines"], namespace)
        else:
            function = namespace.get(names[0])
        for name in names:
            if name not in namespace or not callable(function):
                self.channel.send(("error", self._absence(name, bool(request["lines"])), None))
                return
        self._doubts = [self._fault(*failure) for failure in self.loader.failures_behind(names)]
        patching = request["patching"]
        self._patched = PatchedCall(patching, self._namespaces, self.file_of) if patching else None
        is_by_name = not request["command"] and not request["lines"]
        for number, arguments in enumerate(request["calls"]):
            if request["seeds"]:
                seeds.reseed(request["seeds"][number], request["salt"])
            if self._patched:
                fetch = (lambda: namespace[names[0]]) if is_by_name else (lambda: function)
                patched = functools.partial(self._call_patched, patching["patches"][number], fetch)
                self.attempt(patched, arguments, request["echo"])
            else:
                self.attempt(function, arguments, request["echo"])

    def _call_patched(self, patch, fetch, *arguments):
        # type: (Any, Callable[[], Any], *Any) -> Any
        assert self._patched
        return self._patched(patch, fetch, list(arguments))

    def _absence(self, name, may_be_anything):
        # type: (str, bool) -> dict[str, Any]
        namespace = vars(self.module)
        failure = None if name in namespace else self.loader.failure_of(name)
        if failure:
            return dict(self._fault(*failure), kind="load")
        if may_be_anything:
            return {"kind": "missing", "message": " ".join(namespace), "trace": [], "name": name}
        functions = [each for each, value in namespace.items() if _defined_in(value, namespace)]
        return {"kind": "missing", "message": " ".join(functions), "trace": []}

    def lend(self, request):
        # type: (dict[str, Any]) -> None
        self.attempt(self._lender.serve, [request], simplify=self._lender.simplify)

    def attempt(self, function, arguments, echo=False, simplify=None):
        # type: (Callable[..., Any], list[Any], bool, Any) -> None
        try:
            # Encoding may run the student's code too: a generator's, say.
            reply = _VALUE_REPLY + wire.encode(function(*arguments), simplify or _simplify_result)
        except BaseException:
            reply = _ERROR_REPLY + wire.encode(self._fault(*self.loader.root_of(*sys.exc_info()[1:])))
        if sys.stdout is not sys.__stdout__:
            _flush(sys.stdout)  # the program's own wrapper may have a buffer
        extras = None
        covered = self._patched.extras() if self._patched else None
        if self.stdout.size or echo or self._doubts or libraries.stood_in or covered:
            extras = self._extras()
            extras.update(covered or {})
            if echo:
                extras["arguments"] = arguments
        self.stderr.clear()
        self.channel.write(reply + wire.encode(extras, self._simplify))

    def _extras(self):
        # type: () -> dict[str, Any]
        stood_in = [
            {"kind": "error", "message": "StandIn: " + what, "trace": []} for what in libraries.stood_in
        ]
        extras = {
            "printed": self.stdout.text()[:4000],
            "printers": sorted(self.stdout.printers)[:200],
            "doubts": self._doubts + stood_in,
        }
        self.stdout.clear()
        self._doubts = []
        libraries.stood_in.clear()
        return extras

    def _fault(self, error, stack):
        # type: (Any, Any) -> dict[str, Any]
        frames = []
        while stack:
            frames.append((stack.tb_frame.f_code.co_filename, stack.tb_lineno, stack.tb_frame.f_code.co_name))
            stack = stack.tb_next
        if isinstance(error, SyntaxError):
            frames.append((error.filename or "", error.lineno or 1, ""))
            message = "%s: %s" % (type(error).__name__, error.msg)
        elif self._patched and not self._patched.covers:
            message = type(error).__name__  # nobody reads it, and Python is slow to think of suggestions
        else:
            message = (
                _in_words(error)
                .replace(Loader.__module__ + ".", "")
                .replace(Command.__module__ + ".ExitStatus: ", "")
                .replace(self.folder, "")
            )
        trace = [(self.file_of(file), line or 1, name) for file, line, name in frames if self.file_of(file)]
        kind = "memory" if isinstance(error, MemoryError) or _TORCH_OUT_OF_MEMORY in message else "error"
        own_lines = [line for file, line, _ in frames if file == lines.FILE]
        return {
            "kind": kind,
            "message": message[:2000],
            "trace": trace[-_KEPT_FRAMES:],
            "types": [each.__name__ for each in getattr(type(error), "__mro__", ())],
            "line": own_lines[0] if own_lines else 0,
        }

    def file_of(self, path):
        # type: (str) -> str
        """The name of the student's file at this path, or nothing for anyone else's."""
        name = path[len(self.folder) :].replace(os.sep, "/") if path.startswith(self.folder) else path
        return name if name in self.program.get("sources", ()) else ""

    def provided(self, name):
        # type: (str) -> Any
        if name not in self.functions:
            module, _, function = name.rpartition(".")
            for candidate in [module] if module else map(module_name, self.program["provided"]):
                if hasattr(self.project.load(candidate), function):
                    self.functions[name] = getattr(self.project.load(candidate), function)
                    break
        return self.functions[name]

    def _revive(self, value):
        # type: (Any) -> Any
        if not isinstance(value, wire.Provided):
            return objects.revive(value)
        if not value.name.startswith(HANDLE):
            return self.provided(value.name)
        return (
            Borrowed(value, self._borrower(self._asking)) if self._asking else self._lender.revive(value.name)
        )

    def _is_own(self, code):
        # type: (Any) -> bool
        """Whether a function or a class was defined in the program's own files."""
        code = getattr(code, "__wrapped__", code)  # under a library's decorator
        module = sys.modules.get(getattr(code, "__module__", ""))
        return self.project.owns(getattr(code, "__globals__", None) or getattr(module, "__dict__", None))

    def _simplify(self, value):
        # type: (Any) -> Any
        """A provided function that was passed in goes back by its name."""
        if isinstance(value, Borrowed):
            return vars(value)["_handle"]
        for name, function in self.functions.items():
            if function is value:
                return wire.Provided(name)
        return objects.simplify_for_code(value)

    def _borrower(self, question):
        # type: (str) -> Callable[..., Any]
        ask = self._asker(question)

        def borrow(operation, target, member, arguments, named):
            # type: (str, Any, str, list[Any], dict[str, Any]) -> Any
            self._asking = question
            return ask(operation=operation, target=target, member=member, arguments=arguments, named=named)

        return borrow

    def _asker(self, question):
        # type: (str) -> Callable[..., Any]
        def ask(*arguments, **named):
            # type: (*Any, **Any) -> Any
            request = {"question": question, "arguments": list(arguments), "named": named}
            self.channel.write(wire.encode(("ask", request, None), self._simplify))
            kind, value = self.receive()
            if kind != "value":
                raise RuntimeError(value)
            return pytorch.cut_off(value, request)

        return ask


def _survey(request):
    # type: (dict[str, Any]) -> dict[str, Any]
    others = dict(request["modules"])
    found = survey.survey(statements.parse(others.pop(request["entry"]), {}), request["function"])
    # Modules that import each other may load only when this one is run as a script.
    imports_it = re.compile(r"(from|import) %s\b" % re.escape(module_name(request["entry"])))
    if any(imports_it.search(text) for chunks in others.values() for _, text in chunks):
        found["has_analysis"] = True
    return found


def _in_words(error):
    # type: (BaseException) -> str
    try:
        if isinstance(error, ImportError):  # what Python would suggest is some other module of ours
            return "%s: %s" % (type(error).__name__, error)
        return "".join(traceback.format_exception_only(type(error), error)).strip()
    except Exception:  # its suggestions import modules and read folders, which may be impossible by now
        return "%s: %s" % (type(error).__name__, error)


def _defined_in(value, namespace):
    # type: (Any, dict[str, Any]) -> bool
    return isinstance(value, types.FunctionType) and value.__module__ == namespace["__name__"]


def _simplify_result(value):
    # type: (Any) -> Any
    if isinstance(value, standins.StandIn):
        return list(value)  # which names the absent package, unless it is a progress bar
    return objects.simplify(value)


def _flush(stream):
    # type: (Any) -> None
    try:
        stream.flush()
    except Exception:
        return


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
