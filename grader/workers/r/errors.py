"""What an R error message says about its cause."""

import dataclasses
import re
from collections.abc import Sequence
from dataclasses import dataclass

from grader.languages.r.language import UNWRITTEN
from grader.workers.loading import Way
from grader.workers.runtime import Cause, Fault, Source

_NO_PACKAGE = re.compile(r"there is no package called [‘'\"]([\w.]+)")
_NO_NAME = re.compile(
    r"""could not find function "([^"]+)"|object '([^']+)' (?:of mode '\w+' was )?not found"""
)
_NO_FILE = re.compile(
    r"cannot open|could not open|cannot change working directory|does not exist|file choice cancelled"
    r"|unable to start|RStudio not running"
)
_STOPPED = re.compile(r"(?:it needs (.{1,300}), which failed: )?this statement was stopped: ([^;]{0,200})")
_REFUSED = re.compile(
    r"Permission denied|Operation not permitted|URL '|cannot popen|unable to fork|server socket"
    r"|cannot start another program|not resolve host"
)
_ONLY_RS_OWN = re.compile(r"there is nothing named (\S{1,80}), other than R's own function")
_WITHDRAWN = re.compile(r"is defunct|is now defunct")
_NEWER_FUNCTIONS = {
    "array2DF": (4, 3),
    "%||%": (4, 4),
    "Exec": (4, 4),
    "Tailcall": (4, 4),
    "sort_by": (4, 4),
    "grepv": (4, 5),
    "%notin%": (4, 6),
}
_NEWER_SYNTAX = {r"\\\(|\|>": (4, 1), r"=\s*_\s*[,)]": (4, 2), r"\|>\s*_[$\[@]": (4, 3)}
_CONFINED = "While it is graded, code may use only its own folder, with no network or other programs."
_DROPPED = "One row or column of a matrix becomes a vector, unless you add drop = FALSE."
_OWN_FUNCTION = "Without a package's name before it, such as base::, it means a function in this file."
_ENDLESS = "Does the recursion ever stop?"
_HINTS = {
    UNWRITTEN: "This function has not been written yet.",
    "stack usage": _ENDLESS,
    "could not find function": "Check the spelling, and that the file has the library() call for it.",
    "incorrect number of dimensions": _DROPPED,
    "must be an array of at least two": _DROPPED,
    "$ operator is invalid for atomic": "Tables arrive as matrices. Use [, j], or as.data.frame() first.",
    "subscript out of bounds": "R counts from 1, and so do the indices that a function is given.",
    "infinite recursion": _ENDLESS,
    "cannot open": _CONFINED,
    "is not a valid field or method name": "Your class must have this field or method. Check its spelling.",
    "is not the name of a field": "Your class must take the arguments that it is made with.",
}


@dataclass(frozen=True)
class Setting:
    interpreter: str
    version: str
    lacking: Sequence[str]
    """The packages that the rubric promises and the interpreter does not have."""


def explain(fault: Fault, source: Source, setting: Setting) -> Fault:
    hints = (hint for sign, hint in _HINTS.items() if sign in fault.message)
    cause = Cause.SURROUNDINGS if _is_about_surroundings(fault.message, source) else Cause.OWN
    fault = dataclasses.replace(fault, hint=next(hints, ""), cause=cause, errors=_errors(fault))
    if absent := _NO_PACKAGE.findall(fault.message):
        return _about_packages(fault, list(dict.fromkeys(absent)), setting)
    if own := _ONLY_RS_OWN.match(fault.message):
        review = (
            f"has no {own[1]}. If the rubric's lines mean R's own, they must name its package, as in base::"
        )
        return dataclasses.replace(fault, hint=_OWN_FUNCTION, review=review)
    where = "".join(f"{place.file}, line {place.line}" for place in fault.trace[-1:])
    if stopped := _STOPPED.search(fault.message):
        review = f"needs a statement that was stopped ({stopped[1] or where}): {stopped[2]}"
        return dataclasses.replace(fault, cause=Cause.SURROUNDINGS, hint="", review=review)
    if _REFUSED.search(fault.message):
        review = f"confinement refused it a file, the network or another process ({where}); it may be right"
        return dataclasses.replace(fault, cause=Cause.SURROUNDINGS, hint=_CONFINED, review=review)
    if other := _other_version(fault, setting.version):
        review = f"may be written for {other} ({where}), and was run by {setting.version}"
        return dataclasses.replace(fault, cause=Cause.VERSION, hint="", review=review)
    return fault


def _errors(fault: Fault) -> Sequence[str]:
    """An accident has no classes, so that it is no answer under `raises`."""
    is_accident = _NO_NAME.search(fault.message) or _NO_PACKAGE.search(fault.message)
    return () if is_accident or UNWRITTEN in fault.message else fault.errors


def _is_about_surroundings(message: str, source: Source) -> bool:
    name = _absent_name(message)
    if name and source.request.get("way") == Way.WHOLE.value:
        # The whole file has run, so a name that it never sets is a slip, and no other way need be tried.
        setting = re.compile(
            rf"(?<![\w.]){re.escape(name)}\s{{0,20}}(?:<<?-|=)|->\s{{0,20}}{re.escape(name)}"
        )
        return any(setting.search(text) for text in source.texts.values())
    return bool(name or _NO_FILE.search(message))


def _absent_name(message: str) -> str:
    absent = _NO_NAME.search(message)
    return "".join(absent.groups("")) if absent else ""


def _about_packages(fault: Fault, absent: Sequence[str], setting: Setting) -> Fault:
    fault = dataclasses.replace(fault, cause=Cause.SURROUNDINGS)
    if ours := [package for package in absent if package in setting.lacking]:
        review = (
            f"the rubric promises {ours[0]}, which {setting.interpreter} lacks; install it and grade again"
        )
        hint = f"{ours[0]} is allowed but is not installed here. That costs you nothing."
        return dataclasses.replace(fault, verdict="ungraded", hint=hint, review=review)
    return dataclasses.replace(
        fault, hint="", review=f"loads {', '.join(absent)}, which R does not have here"
    )


def _other_version(fault: Fault, version: str) -> str:
    """In words, the version that the failing code asks for, if that is not ours."""
    if _WITHDRAWN.search(fault.message):
        return "another version of R or of a package"
    needed = [_NEWER_FUNCTIONS.get(_absent_name(fault.message), (0, 0))]
    if fault.message.startswith("Syntax error") and fault.trace:
        needed += [since for form, since in _NEWER_SYNTAX.items() if re.search(form, fault.trace[-1].text)]
    ours = tuple(map(int, re.findall(r"\d+", version)[:2]))
    major, minor = max(needed)
    return f"R {major}.{minor} or later" if (major, minor) > ours else ""
