"""The other fair ways of loading a file, for a question on which the usual way gave less than full marks.

Passing the suite is proof, so any of them may count.
"""

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.files import decode
from grader.languages.notebooks import order_of_running
from grader.marks.findings import Place
from grader.workers.host import Host
from grader.workers.loading import Loading, Survey, Way
from grader.workers.runtime import Fault, Program

_MOST_EARLIER_DEFINITIONS = 3


@dataclass(frozen=True)
class OtherWay:
    loading: Loading
    words: str
    """Completes "Graded with ..." for the student."""
    flag: str = ""
    """For a person, if it earns more: it may take another definition of the function than the last."""
    must_be_right: bool = False
    """Part credit is not enough, or a student could gain by leaving every attempt in the file."""
    counts: bool = True
    """If not, that it is right is only flagged."""


def other_ways(program: Program, host: Host, function: str, faults: Sequence[Fault]) -> Iterator[OtherWay]:
    """From the cheapest to the dearest. The `faults` are those of the usual way."""
    if not any(function in text for text in host.source.texts.values()):
        return
    survey = host.survey(function)
    usual = program.loading
    definitions = Loading(Way.DEFINITIONS, usual.functions)
    is_blocked = any(fault.blocks for fault in faults)
    may_differ = is_blocked or not survey.self_contained
    # The analysis may have spoiled something that no name shows, such as a stream or a library's settings.
    may_be_spoiled = may_differ or any(fault.verdict == "error" for fault in faults)
    if usual.way is Way.WHOLE and (is_blocked or (may_be_spoiled and survey.has_analysis)):
        yield OtherWay(definitions, "only the definitions loaded, and not the rest of the file")
    for moment in survey.moments:
        until = Loading(Way.DEFINITIONS, (function,), moment)
        yield OtherWay(until, f"the names as they stood at {_place(moment)}, since later code changes them")
    order = order_of_running(program.entry, decode(program.files[program.entry])) if may_differ else ()
    if order:
        words = "the cells in the order in which they were last run"
        flag = _defined_twice(function, survey, f"It does better with {words}.")
        yield OtherWay(dataclasses.replace(definitions, order=order), words, flag)
    yield from _earlier_definitions(program, host, function, survey)
    if may_differ and survey.has_analysis and (is_blocked or usual.way is not Way.WHOLE):
        whole = Loading(Way.PAST_FAILURES, usual.functions)
        yield OtherWay(whole, "the whole file run, going past any statement that fails")


def _earlier_definitions(program: Program, host: Host, function: str, survey: Survey) -> Iterator[OtherWay]:
    """Cells are run in any order, and exercises reuse names. In a script, the last definition is plainly meant."""
    is_script = program.entry in host.source.texts
    for place in survey.definitions[-2::-1][:_MOST_EARLIER_DEFINITIONS]:
        outcome = "the last was graded" if is_script else "was graded"
        flag = _defined_twice(function, survey, f"The one at {_place(place)} is right, and {outcome}.")
        loading = Loading(Way.DEFINITIONS, (function,), place)
        words = f"the definition at {_place(place)}, and not a later one"
        yield OtherWay(loading, words, flag, must_be_right=True, counts=not is_script)


def _defined_twice(function: str, survey: Survey, finding: str) -> str:
    if len(survey.definitions) < 2:
        return ""
    places = " and at ".join(map(_place, survey.definitions[-1 - _MOST_EARLIER_DEFINITIONS :]))
    return f"{function} is defined at {places}, and the last one fails. {finding}"


def note_on(way: OtherWay, obstacle: Fault | None) -> str:
    """`obstacle` is what kept the usual way from loading. That came before any input, so it may be shown."""
    note = f"Graded with {way.words}."
    if obstacle:
        where = "".join(f" at {_place(place)}" for place in obstacle.trace[-1:])
        note += f" Loading it in the usual way fails{where}: {obstacle.message[:300]}"
    return note


def _place(place: Place) -> str:
    return f"{place.file}, line {place.line}"
