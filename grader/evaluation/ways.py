"""The other fair ways of loading a file, for a question on which the usual way gave less than full marks.

Passing the suite is proof, so any of them may count.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.files import decode
from grader.languages.notebooks import order_of_running
from grader.marks.findings import Place
from grader.workers.host import Host
from grader.workers.loading import Loading, Survey, Way
from grader.workers.runtime import Fault, Program

_MOST_EARLIER_DEFINITIONS = 3
_MOST_MOMENTS = 5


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


def other_ways(
    program: Program, host: Host, names: Sequence[str], faults: Sequence[Fault]
) -> Iterator[OtherWay]:
    """From the cheapest to the dearest. The question needs these `names`; the `faults` are those of the usual way."""
    if program.loading.way is Way.NOTHING:
        if any(fault.verdict in ("error", "ungraded") for fault in faults):
            yield OtherWay(Loading(Way.PAST_IMPORTS), "its imports and paths mended where they fail here")
        return
    texts = host.source.texts.values()
    surveys = {name: host.survey(name) for name in names if any(name in text for text in texts)}
    if not surveys:
        return
    usual = program.loading
    wanted = tuple(dict.fromkeys([*usual.functions, *names]))
    definitions = Loading(Way.DEFINITIONS, wanted)
    is_blocked = any(fault.blocks for fault in faults)
    may_differ = is_blocked or not all(survey.self_contained for survey in surveys.values())
    has_analysis = any(survey.has_analysis for survey in surveys.values())
    # The analysis may have spoiled something that no name shows, such as a stream or a library's settings.
    may_be_spoiled = may_differ or any(fault.verdict == "error" for fault in faults)
    if usual.way is not Way.DEFINITIONS and (is_blocked or (may_be_spoiled and has_analysis)):
        yield OtherWay(definitions, "only the definitions loaded, and not the rest of the file")
    moments = dict.fromkeys(moment for survey in surveys.values() for moment in survey.moments)
    for moment in list(moments)[:_MOST_MOMENTS]:
        until = Loading(Way.DEFINITIONS, tuple(names), moment)
        yield OtherWay(until, f"the names as they stood at {_place(moment)}, since later code changes them")
    order = order_of_running(program.entry, decode(program.files[program.entry])) if may_differ else ()
    if order:
        words = "the cells in the order in which they were last run"
        flags = [
            _defined_twice(name, survey, f"It does better with {words}.") for name, survey in surveys.items()
        ]
        way = Way.PAST_FAILURES if usual.way is Way.PAST_FAILURES else Way.DEFINITIONS
        yield OtherWay(Loading(way, wanted, order=order), words, " ".join(filter(None, flags)))
    for name, survey in surveys.items():
        yield from _earlier_definitions(program, host, name, names, survey)
    has_run = usual.way is Way.PAST_FAILURES or (usual.way is Way.WHOLE and not is_blocked)
    if may_differ and has_analysis and not has_run:
        yield OtherWay(
            Loading(Way.PAST_FAILURES, wanted), "the whole file run, going past any statement that fails"
        )


def _earlier_definitions(
    program: Program, host: Host, function: str, names: Sequence[str], survey: Survey
) -> Iterator[OtherWay]:
    """Cells are run in any order, and exercises reuse names. In a script, the last definition is plainly meant."""
    is_script = program.entry in host.source.texts
    for place in survey.definitions[-2::-1][:_MOST_EARLIER_DEFINITIONS]:
        outcome = "the last was graded" if is_script else "was graded"
        flag = _defined_twice(function, survey, f"The one at {_place(place)} is right, and {outcome}.")
        loading = Loading(Way.DEFINITIONS, tuple(names), place)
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
