"""Tells what form and language a file of code is really in, whatever it is called."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from grader.files import decode
from grader.intake import kinds, live
from grader.intake.model import DAMAGED, Unreadable
from grader.languages.catalogue import LANGUAGES, language_of_script
from grader.languages.language import Language
from grader.languages.notebooks import chunks_by_language, pinned
from grader.languages.notebooks.catalogue import FORMS, form_of
from grader.languages.notebooks.form import Form, Malformed, functions_in


class NotCode(Exception):
    """It is prose, under a name that prose may have."""


@dataclass(frozen=True)
class Code:
    suffix: str
    """The one that it should have."""
    language: Language
    data: bytes
    """As a worker is given it."""
    defined: dict[Language, set[str]]
    """The names of the functions in it, for each language that it has code in."""


def recognise(suffix: str, data: bytes, languages: Sequence[Language], functions: Collection[str]) -> Code:
    """`languages` are those that the assignment takes, the preferred first. Raises `Unreadable` or `NotCode`."""
    if live.is_zipped_live_script(data):
        suffix = live.SUFFIX
    data = live.code_of(data)
    kind = kinds.kind_of(data)
    if kind == kinds.ZIP and suffix == live.SUFFIX:
        raise Unreadable(DAMAGED)
    if kind:
        raise Unreadable(f"is {kind}, not source code")
    own = language_of_script(suffix)
    code = _script(own, data) if own else None
    if not code or _needs_a_closer_look(code, functions):
        text = decode(data)
        if "\0" in text and not _has_definitions(text):
            raise Unreadable("is not text")
        code = _by_contents(suffix, data, text, languages, functions)
    if code.language not in languages:
        raise Unreadable(f"is in {title_of(code.language)}, which this assignment does not take")
    return code


def title_of(language: Language) -> str:
    return "MATLAB" if language.name == "matlab" else language.name.title()


def _script(language: Language, data: bytes) -> Code:
    plain = data.replace(b"\0", b"")  # Enough to find ASCII names in UTF-16.
    names = {name.decode() for name in language.definition.findall(plain)}
    return Code(language.suffix, language, data, {language: names})


def _needs_a_closer_look(script: Code, functions: Collection[str]) -> bool:
    """Nearly every script is what its name says, and is spared the decoding."""
    has_marks = any(mark in script.data for mark in (b"cell_type", b"```", b">>=", b"marimo", b"\0"))
    return has_marks or script.defined[script.language].isdisjoint(functions)


def _by_contents(
    suffix: str, data: bytes, text: str, languages: Sequence[Language], functions: Collection[str]
) -> Code:
    named = form_of(suffix, text)
    own = language_of_script(suffix)
    if named is None and own is None:
        raise NotCode
    if named is None or not named.has_sign(text):
        for form in FORMS:
            if _is_really(form, text, own):
                return _document(form.suffixes[0], data, text, languages, functions)
    if named is None:
        assert own
        return _script(_language_of_script(text, own, functions), data)
    if named.has_sign(text) or suffix == live.SUFFIX or "```" in text:
        return _document(suffix, data, text, languages, functions)
    language = _language_of_code(text, [*languages, *LANGUAGES], functions)
    if language:
        return _script(language, data)
    return _document(suffix, data, text, languages, functions)


def _is_really(form: Form, text: str, own: Language | None) -> bool:
    """A script in its `own` language may quote a form's sign. It then defines functions outside the chunks."""
    if not form.has_sign(text):
        return False
    if form.sign_is_sure:
        return True
    try:
        chunks = form.read(text).chunks
    except Malformed:
        return False
    inside = "\n".join(chunk.code for chunk in chunks)
    if own and len(functions_in(text, own)) > len(functions_in(inside, own)):
        return False
    return _has_definitions(inside)


def _has_definitions(text: str) -> bool:
    return any(functions_in(text, language) for language in LANGUAGES)


def _language_of_script(text: str, own: Language, functions: Collection[str]) -> Language:
    """Its name is believed unless the signs are strong, since a line of prose can read as a definition."""
    if functions_in(text, own):
        return own
    for language in LANGUAGES:
        if set(functions_in(text, language)).intersection(functions):
            return language
    return own


def _language_of_code(
    text: str, languages: Sequence[Language], functions: Collection[str]
) -> Language | None:
    """The first in which it defines a wanted function, or else any function."""
    defined = {language: set(functions_in(text, language)) for language in dict.fromkeys(languages)}
    best = max(defined, key=lambda each: (not defined[each].isdisjoint(functions), bool(defined[each])))
    return best if defined[best] else None


def _document(
    suffix: str, data: bytes, text: str, languages: Sequence[Language], functions: Collection[str]
) -> Code:
    try:
        by_language = chunks_by_language(suffix, text)
    except Malformed as reason:
        raise Unreadable(f"cannot be read: {str(reason).removesuffix('.')}") from None
    defined = {}
    for language, chunks in by_language.items():
        defined[language] = set(functions_in("\n".join(chunks.values()), language))
    usual = next(iter(by_language))

    def merit(language: Language) -> tuple[bool, bool, bool, int, bool]:
        wanted = len(defined[language].intersection(functions))
        is_taken = language in languages and bool(by_language[language])
        return is_taken and wanted > 0, wanted > 0, is_taken, wanted, language is usual

    best = max(by_language, key=merit)
    if not any(by_language.values()):
        best = languages[0]  # It has no code, and so no language that could be the wrong one.
    if best is not usual:
        data = pinned(text, best).encode()
    return Code(suffix, best, data, {best: set()} | defined)
