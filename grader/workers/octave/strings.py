"""MATLAB's "strings", which Octave takes for rows of characters: there, "a" + "b" is silently 195."""

from grader.languages.matlab.names import GRAPHICS
from grader.languages.matlab.notation import quote
from grader.workers.octave.brackets import Bracketed, Draft, Part

_LOOSER_THAN_EQUALITY = ("=", "&", "|", "&&", "||")
_KEEP_STRINGS = {"sprintf", "strcat", "append", "upper", "lower", "strtrim", "strrep", "replace"}
_TELL_STRINGS_APART = {"length", "numel", "size", "isempty", "double", "ischar", "isstring", "class", "isa"}


class Strings:
    """Follows strings through one function, statement by statement."""

    def __init__(self) -> None:
        self._variables: set[str] = set()
        self._closers: set[int] = set()
        """The brackets in this statement that end a string."""

    def rewrite(self, draft: Draft) -> None:
        self._closers.clear()
        for at, token in enumerate(draft.tokens):
            if token.kind == "string":  # MATLAB reads no escapes in them
                draft.texts[at] = quote(token.text[1:-1].replace('""', '"'))
        for group in draft.groups:
            strings = [self._expression(draft, part) for part in group.parts]
            if group.bracket:
                self._group(draft, group, strings)
            elif draft.texts[1:2] == ["="]:
                (self._variables.add if strings[0] else self._variables.discard)(draft.tokens[0].text)

    def _group(self, draft: Draft, group: Bracketed, strings: list[bool]) -> None:
        first, last = group.opener - bool(group.callee), group.closer
        if group.callee in self._variables:
            draft.give_up(first, last, "indexing a string")
        elif group.callee in _TELL_STRINGS_APART and strings[0]:
            draft.give_up(first, last, f"{group.callee} of a string")
        elif group.bracket == "[" and any(strings):
            if group.within == "mustBeMember":
                draft.texts[first], draft.texts[last] = "{", "}"
            elif group.within in GRAPHICS or group.within in ("disp", "display"):
                draft.texts[first], draft.texts[last] = "grader_lines({", "})"
            else:
                draft.give_up(first, last, "string arrays")
        elif group.callee == "string" or (
            group.bracket == "(" and group.callee in {"", *_KEEP_STRINGS} and strings[0]
        ):
            self._closers.add(last)
            if group.callee == "strcat":  # which would trim rows of characters
                draft.texts[first] = "grader_plus"

    def _expression(self, draft: Draft, part: Part) -> bool:
        """Rewrite its sums and comparisons of strings, and tell whether it is a string."""
        string = False
        for clause in draft.split(part, _LOOSER_THAN_EQUALITY):
            sides = draft.split(clause, ("==", "~="))
            strings = [self._sum(draft, side) for side in sides]
            string = strings == [True]
            if len(sides) == 2 and all(sides) and any(strings):
                operator = sides[0][-1] + 1
                draft.wrap(clause[0], clause[-1], "~" * (draft.texts[operator] == "~=") + "strcmp(", ")")
                draft.texts[operator] = ","
        return string

    def _sum(self, draft: Draft, part: Part) -> bool:
        terms = draft.split(part, ("+",))
        if not all(terms) or not any(self._is_string(draft, term) for term in terms):
            return False
        if len(terms) > 1:
            draft.wrap(part[0], part[-1], "grader_plus(", ")")
            for term in terms[1:]:
                draft.texts[term[0] - 1] = ","
        return True

    def _is_string(self, draft: Draft, term: Part) -> bool:
        first = draft.tokens[term[0]]
        if len(term) == 1:
            return first.kind == "string" or first.text in self._variables
        return term[-1] in self._closers and len(term) == 2 + (first.kind == "name")
