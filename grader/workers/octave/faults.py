"""Tells a mistake in the code from a gap in Octave, and words both for a student."""

import dataclasses
import functools
import itertools
import re
from collections.abc import Collection, Mapping

from grader.languages.matlab.names import BASE_MATLAB, GRAPHICS, MATLAB_OPTIONS, TOOLBOX_OF
from grader.languages.matlab.outline import Routine, assigned, outline
from grader.marks.findings import Place
from grader.workers.octave.layout import TOO_LARGE, Layout
from grader.workers.octave.reading import MOST_READ
from grader.workers.runtime import Cause, Fault

_UNDEFINED = re.compile(r"'(\w+)' (?:undefined|not found)|unable to find function for @(\w+)")
_COMPLAINER = re.compile(r"Invalid call to (\w+)|(\w+): ")
_MEMBER = re.compile(r"member '(\w+)' in package '(matlab[\w.]*)' does not exist")
_POSITION = re.compile(r" near line \d+, column \d+")
_PACKAGE = re.compile(r"belongs to the (?!control)(\w+) package")  # that one has `step`, `margin` and `sigma`
_NOT_IMPLEMENTED = re.compile(r"not (yet )?(implemented|supported)|(mod|rem): wrong type argument 'bool")
_LACKING = re.compile(r"the (\w+) function is not yet implemented|invalid types found in range")
_NO_SCREEN = re.compile(r"graphics toolkit|gnuplot|(axes|figure|graphics) (handle|object)")
_STUDENTS_OWN = re.compile(r"nonconformant|out of bound|dimensions? mismatch")
_SLIPS = re.compile(
    r"^('\w+'|element number \d+|value on .* is) undefined"
    r"|function called with too many|^subs\w+: unknown |^no such method"
)
_OF_OBJECTS = {
    re.compile(r"'object'|invalid type in for loop"): "arrays of objects",
    re.compile(r"max_stack_depth"): "a property whose default uses its own class",
}
_NO_CLASS = re.compile(r"class not found: ([\w.]+)")
_HINTS = {
    _UNDEFINED: "Check its spelling, and that it is set before this line.",
    re.compile(r"unable to (find|open)|invalid stream|denied"): "Graded code may use only its own folder.",
    re.compile(r"max_recursion_depth"): "Does the recursion ever stop?",
}
_MOST_SUSPECTS = 50
_OF_AN_EDIT = "grader:edit"
_NO_MISTAKE = "That is not counted as a mistake: a person will mark this."
_GRAPHICS_OBJECTS = "MATLAB's graphics objects"
_LOADED_OBJECTS = "MATLAB's strings and objects in data files"


@dataclasses.dataclass(frozen=True)
class _Words:
    """What the statements on one line hold."""

    tokens: set[str]
    called: set[str]
    """The names that are used as only a function or a package is."""
    option: str | None
    """The first that is an option of MATLAB's functions."""


def explain(fault: Fault, layout: Layout) -> Fault:
    identifier, _, rest = fault.message.partition("\n")
    if identifier == _OF_AN_EDIT:  # nobody reads it, and a gap in Octave must not end the request
        identifier, _, message = rest.partition("\n")
        fault = dataclasses.replace(fault, message=message)
    else:
        fault = _in_words(fault, layout)
    # For `raises`: a misspelt name or an output that was never set is no refusal of the input.
    is_slip = identifier.startswith("grader:") or _SLIPS.search(fault.message)
    return dataclasses.replace(fault, errors=[] if is_slip else [identifier])


def _in_words(fault: Fault, layout: Layout) -> Fault:
    """The driver sends an error's identifier, its own notes, and the message, each starting a line.

    Every case may fail, so whatever takes a pass over the code is remembered from one fault to the next.
    """
    texts = layout.texts
    identifier, _, rest = fault.message.partition("\n")
    notes, _, message = rest.partition("\n")
    message = _POSITION.sub("", message).partition("  Correct usage is")[0].strip()
    fault = dataclasses.replace(fault, message=message)
    if identifier == "grader:unset":
        return dataclasses.replace(fault, message="the function ended without giving its output a value")
    if identifier == "grader:gap":
        return _ungraded(fault, message)
    if file := _needed_but_left_out(message, layout.left_out):
        return _not_read(fault, file)
    if identifier == "grader:refusal":
        return dataclasses.replace(fault, review=message)
    if identifier == "grader:stopped" and fault.trace:
        step = fault.trace[-1]
        review = f"it needs the statement at {step.file}, line {step.line}, which was stopped: {message}"
        return dataclasses.replace(fault, review=review)
    if not layout.runs_steps and any(map(_declares_global, texts.values())):
        fault = dataclasses.replace(fault, cause=Cause.SURROUNDINGS)  # the script's body may set one
    if feature := _gap_in_classes(identifier, fault, layout):
        return _ungraded(fault, feature)
    places = fault.trace[-1:] or _suspects(message, texts)
    for place in places:
        parsed = outline(texts[place.file])
        code = parsed.at(place.line)
        if identifier == "grader:syntax":
            return dataclasses.replace(fault, message=": ".join(["syntax error", *(code.fault or ())[1:]]))
        own = _complainer(message) in parsed.definitions
        if not own and (feature := _gap(message, notes, code, place.line)):
            return _ungraded(dataclasses.replace(fault, trace=fault.trace or [place]), feature)
    hint = next((hint for pattern, hint in _HINTS.items() if pattern.search(message)), "")
    return dataclasses.replace(fault, trace=fault.trace or places * (len(places) == 1), hint=hint)


def _gap_in_classes(identifier: str, fault: Fault, layout: Layout) -> str | None:
    if not any(file.kind == "classdef" for file in layout.project.files):
        return None
    place = fault.trace[-1] if fault.trace else None
    if identifier == "grader:syntax" and place:
        parsed = outline(layout.texts[place.file])
        is_declaration = parsed.kind == "classdef" and parsed.at(place.line) is parsed.body
        return "this form of classdef" if is_declaration and not parsed.body.fault else None
    if absent := _NO_CLASS.match(fault.message):
        return f"what the class {absent[1]} needs" if layout.project.file_called(absent[1]) else None
    if "max_recursion_depth" in fault.message and place and "isequal" in place.text:
        return "isequal of objects that hold each other"
    if fault.own_line and not place:
        return None  # the rubric's lines work with the reference's objects
    return next((feature for sign, feature in _OF_OBJECTS.items() if sign.search(fault.message)), None)


@functools.lru_cache(maxsize=256)
def _declares_global(text: str) -> bool:
    return any(each.keyword == "global" for code in outline(text).functions for each in code.statements)


def _needed_but_left_out(message: str, left_out: Collection[str]) -> str | None:
    if message == TOO_LARGE:
        return next(iter(left_out), None)  # the entry comes first
    undefined = _UNDEFINED.search(message)
    if not undefined:
        return None
    wanted = f"{undefined[1] or undefined[2]}.m"
    return next((file for file in left_out if file.rpartition("/")[2] == wanted), None)


def _not_read(fault: Fault, file: str) -> Fault:
    """The limit is ours, and the code may well be right."""
    reason = f"{file} was not read: a submission may not hold more than {MOST_READ}"
    return dataclasses.replace(
        fault,
        verdict="ungraded",
        fatal=True,
        message=reason,
        hint=_NO_MISTAKE,
        review=reason,
    )


def _complainer(message: str) -> str:
    match = _COMPLAINER.match(message)
    return match[1] or match[2] if match else ""


def _suspects(message: str, texts: Mapping[str, str]) -> list[Place]:
    """Octave gives no line for an argument of the wrong type, so it may be any that calls that function."""
    name = _complainer(message)
    if not name or "wrong type argument" not in message:
        return []
    places = [place for file, text in texts.items() for place in _calls_of(name, file, text)]
    return places[:_MOST_SUSPECTS]


@functools.lru_cache(maxsize=256)
def _calls_of(name: str, file: str, text: str) -> list[Place]:
    call = re.compile(rf"\b{name}\s*\(")
    places: list[Place] = []
    for number, line in enumerate(text.split("\n"), 1):
        if len(places) < _MOST_SUSPECTS and call.search(line.partition("%")[0]):
            places.append(Place(file, number, outline(text).at(number).name, line.strip()[:200]))
    return places


@functools.lru_cache(maxsize=64)
def _words(code: Routine, line: int) -> _Words:
    tokens = [token for at in code.on_line(line) for token in code.statements[at].tokens]
    called = set()
    for at in code.on_line(line):
        for token, following in itertools.pairwise(code.statements[at].tokens):
            if following.text in ("(", ".") or following.kind == "words":
                called.add(token.text)
            if token.text == "@":
                called.add(following.text)
    quoted = [token.text.strip("'\"") for token in tokens if token.kind in ("string", "characters")]
    named = [token.text for token, following in itertools.pairwise(tokens[1:]) if following.text == "="]
    return _Words({token.text for token in tokens}, called, _first_option(quoted + named))


def _first_option(words: list[str]) -> str | None:
    return next((word for word in words if word.lower() in MATLAB_OPTIONS), None)


def _gap(message: str, notes: str, code: Routine, line: int) -> str | None:
    if member := _MEMBER.match(message):
        return f"MATLAB's {member[2]}.{member[1]}"
    if lacking := _LACKING.match(message):
        return f"MATLAB's {lacking[1]}" if lacking[1] else "ranges of logicals"
    if _NO_SCREEN.search(message):
        return "a screen to draw on"
    if undefined := _UNDEFINED.search(message):
        return _missing_function(undefined[1] or undefined[2], notes, code, line)
    if form := _missing_form(message, _words(code, line)):
        return form
    return _imitations(frozenset(notes.split()), code).get(line)


def _ungraded(fault: Fault, feature: str) -> Fault:
    where = f" ({fault.trace[-1].file}, line {fault.trace[-1].line})" if fault.trace else ""
    return dataclasses.replace(
        fault,
        verdict="ungraded",
        fatal=True,
        message=f"Octave, which runs the code here, lacks {feature}",
        hint=_NO_MISTAKE,
        review=f"uses {feature}, which Octave lacks{where}; run it in MATLAB",
    )


def _missing_function(name: str, notes: str, code: Routine, line: int) -> str | None:
    """A bare name such as `alpha` or `range` is far more likely a variable that was never set."""
    if name in code.variables:
        return None
    words = _words(code, line)
    bare = name in words.tokens and name not in words.called
    if bare and name not in ("table", "datetime", "dictionary", "missing", "strings"):
        return None
    if name in TOOLBOX_OF:
        return f"the toolbox function {name} ({TOOLBOX_OF[name]})"
    if name in BASE_MATLAB or ("belongs to" not in notes and _NOT_IMPLEMENTED.search(notes)):
        return f"MATLAB's {name}"
    return f"the toolbox function {name}" if _PACKAGE.search(notes) else None


def _missing_form(message: str, words: _Words) -> str | None:
    """A function that Octave has, but refuses an option that MATLAB's takes."""
    name = _complainer(message)
    if name not in words.tokens or _STUDENTS_OWN.search(message):
        return None
    if option := words.option or _first_option(re.findall(r"""['"](\w+)['"]""", message)):
        return f"the option '{option}' of {name}"
    return f"this form of {name}" if _NOT_IMPLEMENTED.search(message) else None


@functools.lru_cache(maxsize=64)
def _imitations(opaque: frozenset[str], code: Routine) -> dict[int, str]:
    """The lines that use something that is only imitated: a graphics object, or strings from a file."""
    found: dict[int, str] = {}
    graphics: set[str] = set()
    drawing = {name for name in GRAPHICS if name not in code.variables}
    loaded = {name for name in opaque if name not in code.variables}
    for statement in code.statements:
        names = {token.text for token in statement.tokens}
        if names & graphics or names & loaded:
            feature = _GRAPHICS_OBJECTS if names & graphics else _LOADED_OBJECTS
            for line in range(statement.line, statement.tokens[-1].line + 1):
                found.setdefault(line, feature)
        if names & graphics or names & drawing:
            graphics.update(assigned(statement))
        if "load" in names or names & loaded:
            loaded.update(name for name in assigned(statement) if name in opaque)
    return found
