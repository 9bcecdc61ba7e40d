"""Has a confined worker draw a document's figures."""

import contextlib
import dataclasses
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from grader.evaluation.manual.attachments import attach
from grader.evaluation.manual.documents import Answer
from grader.evaluation.work import Work
from grader.intake.scripts import find_scripts
from grader.intake.workfolder import lay_out
from grader.judge.solutions import program_of
from grader.marks.findings import Exhibit
from grader.rubric.model import Limits
from grader.workers.budget import Budget
from grader.workers.catalogue import runtime_for, suffixes_for
from grader.workers.host import Host
from grader.workers.loading import Loading, Way
from grader.workers.replies import Outcome
from grader.workers.runtime import Program, Runtime

_SETTINGS = {"most": 100, "pixels": 1200}
_MOST_FAILURES = 3
_ENTRY = "document"


@dataclass(frozen=True)
class _Drawn:
    number: int
    file: str
    line: int


def drawing_host(runtime: Runtime, program: Program) -> Host:
    source = runtime.prepare(program)
    return Host(runtime, dataclasses.replace(source, request=source.request | {"figures": _SETTINGS}))


def attach_drawn(
    exhibit: Exhibit, host: Host, limits: Limits, title: str, is_wanted: Callable[[str, int], bool]
) -> None:
    """Those figures of a running worker that were begun at a wanted file and line."""
    if not host.runtime.draws:
        exhibit.note(f"Figures cannot be drawn by running code in {host.runtime.name}.")
        return
    listed = host.request("figures", {}, limits) if host.running else Outcome()
    if listed.fault:
        exhibit.note(f"Figures cannot be drawn here: {listed.fault.message[:300]}")
    for drawn in _as_drawn(listed.value):
        if not is_wanted(drawn.file, drawn.line):
            continue
        picture: Any = (
            host.request("figure", {"number": drawn.number}, limits).value if host.running else None
        )
        try:
            attach(exhibit, title, bytes.fromhex(picture))
        except (TypeError, ValueError):
            exhibit.note("A figure is not shown: it could not be drawn, or came after too many others.")


def _as_drawn(places: Any) -> Iterator[_Drawn]:
    try:
        for number, (file, line) in enumerate((places or [])[: 2 * _SETTINGS["most"]]):
            yield _Drawn(number, str(file), int(line))
    except (TypeError, ValueError, KeyError, OverflowError):
        return  # the student's code has replaced what was to answer


def draw_answer(exhibit: Exhibit, work: Work, answer: Answer, limits: Limits) -> None:
    """Runs the document from the top, past any failure. The submission's questions share that run."""
    key = (answer.path, limits)
    if key not in work.drawing_hosts:
        made = _host_for(work, answer.path)
        if made is None:
            return
        work.drawing_hosts[key] = made
    host = work.drawing_hosts[key]
    with host.charging(Budget(limits.total_cpu)):
        fault = host.start(limits).fault if host.runtime.draws else None
        if fault:
            exhibit.note(f"{answer.path} could not be run for its figures: {fault.message[:300]}")
            return
        lines = {(line.cell.place, line.number) for line in answer.section.lines}

        def is_wanted(file: str, line: int) -> bool:
            # A marimo notebook is read by its lines, but run by its cells.
            place = file.partition(", ")[2].partition(" (")[0]
            cannot_be_placed = bool(place) and answer.path.endswith(".py")
            return not answer.is_found or cannot_be_placed or (place, line) in lines

        attach_drawn(exhibit, host, limits, "drawn by running the code", is_wanted)
        _say_what_failed(exhibit, host, limits, is_wanted)


def _say_what_failed(
    exhibit: Exhibit, host: Host, limits: Limits, is_wanted: Callable[[str, int], bool]
) -> None:
    """A figure may be absent or half drawn because of this machine, and the marker must be able to tell."""
    if not host.runtime.lists_failures or not host.running:
        return
    failures = host.request("failures", {}, limits).value
    with contextlib.suppress(TypeError, ValueError, OverflowError):
        own = [text for file, line, text in failures or [] if not file or is_wanted(str(file), int(line))]
        for text in own[:_MOST_FAILURES]:
            exhibit.note(f"When it was run here: {str(text)[:300]}")


def _host_for(work: Work, path: str) -> Host | None:
    """None if the document holds no code in one of the rubric's languages."""
    grading = work.grading
    names = work.plan.runtimes
    files = dict(work.plan.handed_in)
    scripts, _ = find_scripts({path: files.pop(path)}, suffixes_for(names), [])
    if not scripts:
        return None
    entry = _ENTRY + scripts[0].suffix
    laid_out = lay_out({entry: scripts[0]}, files)
    name = runtime_for(entry, laid_out[entry], names)
    if not name:
        return None
    runtime = grading.runtimes[name]
    program = program_of(grading.assignment, laid_out, entry, runtime)
    return drawing_host(runtime, dataclasses.replace(program, loading=Loading(Way.PAST_FAILURES)))
