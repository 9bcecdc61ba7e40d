"""Puts the likeliest edits first: by the diagnosis, and by the lines that the failing cases reach."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from grader.edits.edit import Edit, Line, Sort
from grader.slips.bench import Try
from grader.values.status import Status

_BY_ERROR = {
    r"IndexError|out of bound": {Sort.BOUND, Sort.GUARD},
    r"NameError|not found|undefined": {Sort.NAME},
    r"UnboundLocalError|ZeroDivisionError": {Sort.GUARD, Sort.RETURN},
    r"TypeError|AttributeError": {Sort.TYPE, Sort.SYNTAX, Sort.FUNCTION},
    r"ValueError|non-?conform": {Sort.SHAPE},
}
_BY_HINT = {
    r"times|factor": {Sort.FACTOR},
    r"by one|Only the": {Sort.BOUND},
    r"wrong sign": {Sort.OPERATOR},
    r"transposed": {Sort.SHAPE},
    r"whole numbers": {Sort.TYPE},
    r"reverse order|swapped": {Sort.ORDER},
}
_BY_STATUS = {
    Status.OTHER_SHAPE: {Sort.SHAPE},
    Status.WRONG_SHAPE: {Sort.SHAPE, Sort.BOUND},
    Status.OTHER_TYPE: {Sort.TYPE},
    Status.WRONG_TYPE: {Sort.TYPE, Sort.RETURN},
}


def in_order(edits: Iterable[Edit], tries: Sequence[Try], hints: Sequence[str]) -> list[Edit]:
    """`tries` are those of the code as it is."""
    failed = [each for each in tries if not each.is_right]
    favoured = _favoured(failed, hints)
    suspicion = _suspicion(tries)
    faults = [each.result.fault for each in failed if each.result.fault]
    blamed = {(place.file, place.line) for fault in faults for place in fault.trace[-1:]}

    def rank(edit: Edit) -> tuple[int, int, float]:
        line = (edit.piece.file, edit.lines[0])
        rarity = edit.rarity - (edit.sort in favoured) - (line in blamed)
        # Of two edits that both work, the one that adds less is more often the slip itself.
        is_addition = len(edit.text) > edit.end - edit.start + 1
        return rarity, is_addition, -suspicion.get(line, 0)

    return sorted(edits, key=rank)


def _favoured(failed: Sequence[Try], hints: Sequence[str]) -> set[Sort]:
    favoured: set[Sort] = set()
    result = failed[0].result
    for table, text in (
        (_BY_ERROR, result.fault.message if result.fault else ""),
        (_BY_HINT, " ".join(hints)),
    ):
        for pattern, sorts in table.items():
            if re.search(pattern, text):
                favoured |= sorts
    favoured |= _BY_STATUS.get(result.worst, set())
    if result.changed_argument:
        favoured.add(Sort.COPY)
    if all(each.result.case.edge for each in failed):
        favoured.add(Sort.GUARD)
    return favoured


def _suspicion(tries: Sequence[Try]) -> dict[Line, float]:
    """Ochiai's measure: a line is suspect if the failing cases reach it and the others do not."""
    by_failing: Counter[Line] = Counter()
    by_any: Counter[Line] = Counter()
    for each in tries:
        by_any.update(each.reached or ())
        if not each.is_right:
            by_failing.update(each.reached or ())
    return {line: count / math.sqrt(by_any[line]) for line, count in by_failing.items()}
