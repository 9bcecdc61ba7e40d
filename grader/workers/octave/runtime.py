"""The runtime's interface, for MATLAB code."""

import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from grader.confinement import process
from grader.confinement.launcher import Room
from grader.errors import GraderError
from grader.languages.matlab import outline, usage
from grader.languages.matlab.language import MATLAB
from grader.languages.matlab.names import TOOLBOX_OF
from grader.languages.matlab.needs import Needs, is_function, is_variable
from grader.values import wire
from grader.values.array import widened
from grader.workers.loading import Survey
from grader.workers.octave import faults, layout, library
from grader.workers.octave.lines import as_function
from grader.workers.octave.packing import packed
from grader.workers.octave.patches import as_files
from grader.workers.octave.reading import read
from grader.workers.octave.script import runs_steps
from grader.workers.octave.survey import survey
from grader.workers.patches import Patch
from grader.workers.runtime import Fault, Installation, Program, Runtime, Source, Uses

_OLDEST = 7
_OPTIONS = ("--norc", "--quiet", "--no-history", "--no-window-system", "--no-line-editing")
_DESCRIBE = "printf('%s\\n', OCTAVE_VERSION, OCTAVE_HOME, which('repmat'))"


class Octave(Runtime):
    name = "octave"
    requirement = "GNU Octave 7 or later (free, from octave.org)"
    language = MATLAB
    commands = ("octave-cli",)
    shares_process = True
    runs_programs = True
    lends = True
    patches = True
    patch_cost = 12
    stands_in = True

    @classmethod
    def conda_packages(cls, packages: Sequence[str]) -> list[str]:
        return ["octave=10"]

    @property
    def _prefix(self) -> Path:
        return Path(self.interpreter).resolve().parent.parent

    @property
    def settings(self) -> dict[str, str]:
        # conda-forge's build finds its own functions only when it is told where they are.
        return {"OCTAVE_HOME": str(self._prefix)} if (self._prefix / "conda-meta").is_dir() else {}

    def inspect(self) -> Installation:
        command = [self.interpreter, *_OPTIONS, "--eval", _DESCRIBE]
        try:
            environment = process.environment(**self.settings)
            reply = subprocess.run(
                command, env=environment, input="", capture_output=True, text=True, timeout=120
            )
            version, home, sample = reply.stdout.splitlines()
            recent = int(version.partition(".")[0]) >= _OLDEST and bool(sample)
        except (OSError, subprocess.SubprocessError, ValueError):
            recent = False
        if not recent:
            raise GraderError(
                f"{self.interpreter} is not a working Octave {_OLDEST} or later. "
                "To install one: grader runtime install octave"
            )
        return Installation(f"Octave {version}", [home], [self.interpreter, sample])

    def prepare(self, program: Program) -> Source:
        return layout.lay_out(program)

    def launch(self, source: Source, room: Room) -> process.Process:
        overrides = str(room.folder / library.OVERRIDES)
        command = [self.interpreter, *_OPTIONS, "--path", overrides, "--eval", "grader_serve"]
        settings = self.settings | {"HOME": str(room.folder), "TMPDIR": str(room.folder)}
        return self.launcher.start(command, settings, room)

    def pack(self, calls: Sequence[Sequence[Any]]) -> bytes:
        return wire.encode(packed([list(arguments) for arguments in calls]))

    def pack_lines(self, lines: dict[str, Any]) -> dict[str, Any]:
        return as_function(lines)

    def patch(self, source: Source, patch: Patch) -> dict[str, Any]:
        assert isinstance(source, layout.Layout)
        return as_files(source, patch)

    def encode(self, value: Any) -> bytes:
        return super().encode(widened(value))

    def names_used(self, program: Program, function: str, skipped: Sequence[str] = ()) -> Uses:
        project = read(program).project
        starts = project.resolve(function, project.entry) if is_function(project, function) else []
        if not function:  # a program
            starts = project.entry.public
        elif runs_steps(program.loading) or is_variable(project, function):
            steps = Needs(project, function, skipped).steps
            starts = [*starts, *filter(project.entry.is_in_time, steps)]
        ours = [file for file in project.files if file.name in program.provided]
        return usage.names_used(project, starts, program.members or (), skipped, ours)

    def survey(self, source: Source, function: str) -> Survey:
        assert isinstance(source, layout.Layout)
        return survey(source.project, function)

    def toolboxes_used(self, program: Program, function: str) -> Uses:
        used = self.names_used(program, function)
        return [(f"{name} ({TOOLBOX_OF[name]})", place) for name, place in used if name in TOOLBOX_OF]

    def body(self, text: str) -> list[str]:
        return [
            " ".join(token.text for token in each.tokens) for each in outline.outline(text).body.statements
        ]

    def explain(self, fault: Fault, source: Source) -> Fault:
        assert isinstance(source, layout.Layout)
        return faults.explain(fault, source)
