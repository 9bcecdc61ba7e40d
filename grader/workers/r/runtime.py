"""Starts R, confined, on the driver that the .R files of this package make up."""

import dataclasses
import functools
import os
import pkgutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from grader.confinement.launcher import Room
from grader.confinement.process import Process, environment
from grader.errors import GraderError
from grader.files import decode
from grader.languages.notebooks import chunks, why_unreadable
from grader.languages.python.scan import DOUBTFUL
from grader.languages.r import language as r_language
from grader.languages.r.names import GENERICS
from grader.languages.r.outline import holds_only_functions, neighbours
from grader.rubric.model import Limits
from grader.values.array import widened
from grader.workers.loading import Survey
from grader.workers.r import errors
from grader.workers.runtime import Fault, Installation, Program, Runtime, Source, Uses
from grader.workers.worker import Worker

_DRIVER = ".driver.R"
# The driver lives below base R's environment, where nothing that a student defines can be seen.
_START = f"eval(parse('{_DRIVER}'),new.env(parent=baseenv()))"
_PARTS = (
    "wire",
    "tables",
    "statements",
    "code",
    "script",
    "neighbours",
    "steps",
    "definitions",
    "libraries",
    "faults",
    "members",
    "recursion",
    "scan",
    "survey",
    "paths",
    "desktop",
    "surroundings",
    "lines",
    "lending",
    "command",
    "figures",
    "patches",
    "session",
)
# R cannot duplicate a descriptor, so a shell moves the pipes to where the student's printing cannot reach.
_SHELL = 'exec "$0" --vanilla --no-echo --no-readline -e "$1" 3<&0 4>&1 0<>.stdin >>.console'
_SETTINGS = ("R_HOME", "R_SHARE_DIR", "R_INCLUDE_DIR", "R_DOC_DIR", "R_ARCH", "LD_LIBRARY_PATH")
_BUILT_IN = "base compiler datasets graphics grDevices grid methods parallel splines stats stats4 tools utils"


@dataclass(frozen=True)
class _Home:
    version: str
    settings: dict[str, str]
    libraries: list[str]

    @property
    def folder(self) -> Path:
        return Path(self.settings["R_HOME"])

    @property
    def binary(self) -> str:
        """What the `R` command, a script that forks, ends by running."""
        return f"{self.folder}/bin/exec{self.settings['R_ARCH']}/R"


class R(Runtime):
    name = "r"
    requirement = "R (free, from r-project.org; on Windows, inside WSL)"
    language = r_language.R
    commands: ClassVar[tuple[str, ...]] = ("R",)
    shares_process = True
    runs_programs = True
    lends = True
    draws = True
    patches = True
    patch_cost = 4

    @classmethod
    def conda_packages(cls, packages: Sequence[str]) -> list[str]:
        return ["r-base", *sorted(f"r-{name.lower()}" for name in {*packages} - {*_BUILT_IN.split()})]

    @functools.cached_property
    def _home(self) -> _Home:
        if os.name != "posix":
            raise GraderError("The r runtime needs Linux or macOS. On Windows, run it under WSL.")
        names = ", ".join(f"'{name}'" for name in _SETTINGS)
        code = f"writeLines(c('', R.version.string, Sys.getenv(c({names})), .libPaths()))"
        libraries = {name: value for name, value in os.environ.items() if name.startswith("R_LIBS")}
        try:
            lines = subprocess.run(
                [self.interpreter, "--no-echo", "--no-restore", "--no-init-file"],
                input=code + "\n",
                env=environment(R_DEFAULT_PACKAGES="NULL", **libraries),
                capture_output=True,
                encoding="utf-8",
                timeout=120,
            ).stdout.partition("\nR ")[2]
            version, *rest = lines.splitlines()
        except (OSError, ValueError, subprocess.SubprocessError):
            raise GraderError(
                f"{self.interpreter} does not work as R. Name the R command, not Rscript, "
                "or run: grader runtime install r"
            ) from None
        return _Home(f"R {version}", dict(zip(_SETTINGS, rest, strict=False)), rest[len(_SETTINGS) :])

    def inspect(self) -> Installation:
        home = self._home
        readable = [*home.libraries, *(path for value in home.settings.values() for path in value.split(":"))]
        readable += map(str, (home.folder / "etc").iterdir())  # Debian links these into /etc
        if (prefix := home.folder.parent.parent).joinpath("conda-meta").exists():
            readable += [str(prefix / "lib"), str(prefix / "share")]
        return Installation(home.version, list(filter(os.path.isabs, readable)), [home.binary])

    def prepare(self, program: Program) -> Source:
        handed_in = chunks(program.entry, decode(program.files[program.entry]))
        entry = {name: program.edited.get(name, text) for name, text in handed_in.items()}
        scripts = {
            name: program.edited.get(name, decode(data))
            for name, data in program.files.items()
            if name.lower().endswith(".r") and name != program.entry
        }
        others = {name: text for name, text in scripts.items() if name not in program.provided}
        request = {
            "chunks": list(program.loading.arranged(entry).items()),
            "entry": program.entry,
            "others": others,
            "neighbours": neighbours(program.entry, entry.values(), others),
            "handed_in": sorted(program.files.keys() - set(program.provided)),
            "provided": [name for name in program.provided if name in scripts],
            "promised": list(self.packages),
            "unreadable": why_unreadable(entry.values()),
            **program.loading.request(),
            "ask": program.ask,
            "borrow": program.borrow,
            "members": program.members,
            "generics": sorted(GENERICS),
            "variables": program.variables,
        }
        files = {**program.files, **{name: text.encode() for name, text in scripts.items()}}
        return Source(entry | others, files | {_DRIVER: _driver()}, request)

    def launch(self, source: Source, room: Room) -> Process:
        settings = self._home.settings | {
            "R_LIBS": ":".join(self._home.libraries),
            "R_DEFAULT_PACKAGES": "NULL",  # the driver attaches them, once system() is harmless
            "R_ENABLE_JIT": "0",  # compiling the driver would cost more than it saves
            "LANGUAGE": "en",
            "TZ": "UTC",
            "HOME": str(room.folder),
            "TMPDIR": str(room.folder),
        }
        return self.launcher.start(["/bin/sh", "-c", _SHELL, self._home.binary, _START], settings, room)

    def pack(self, calls: Sequence[Sequence[Any]]) -> bytes:
        return self.encode([list(arguments) for arguments in calls])

    def encode(self, value: Any) -> bytes:
        return super().encode(widened(value))

    def names_used(self, program: Program, function: str, skipped: Sequence[str] = ()) -> Uses:
        source = self.prepare(program)
        with Worker(self, source, Limits(cpu=30)) as worker:
            question = {"function": function, "skipped": list(skipped), "doubtful": DOUBTFUL}
            return worker.scan(source.request | question, program.entry)

    def survey(self, source: Source, function: str) -> Survey | None:
        """A worker that a call has ended would have to be started again just for this."""
        if not source.request["neighbours"] and holds_only_functions(source.texts.values()):
            return Survey(self_contained=True, has_analysis=False)
        return None

    def body(self, text: str) -> list[str]:
        with Worker(self, Source({}, {_DRIVER: _driver()}, {}), Limits()) as worker:
            return list(worker.request("body", {"text": text}).value or [])

    def explain(self, fault: Fault, source: Source) -> Fault:
        if reason := why_unreadable(source.texts.values()):
            return dataclasses.replace(fault, review=reason)
        libraries = self._home.libraries
        lacking = [name for name in self.packages if not any(Path(at, name).is_dir() for at in libraries)]
        return errors.explain(fault, source, errors.Setting(self.interpreter, self._home.version, lacking))


@functools.cache
def _driver() -> bytes:
    parts = [pkgutil.get_data("grader.workers.r", f"{part}.R") or b"" for part in _PARTS]
    return b"\n".join([*parts, b"serve()\n"])
