"""Two edits that are tried together, since neither need show any progress without the other."""

import dataclasses
import itertools
from collections.abc import Hashable, Sequence

from grader.edits.edit import Edit, Sort

_LARGEST_GROUP = 8


def pairs(edits: Sequence[Edit]) -> list[Edit]:
    """Someone who slips in one place often slips alike in another, or makes up for it on the same line."""
    groups: dict[Hashable, list[Edit]] = {}
    for edit in edits:
        if edit.start < edit.end and edit.rarity < 3:
            old = edit.piece.text[edit.start : edit.end]
            groups.setdefault((id(edit.piece), old, edit.text), []).append(edit)
    for edit in edits:
        if (edit.sort, edit.rarity) in ((Sort.FUNCTION, 1), (Sort.OPERATOR, 0)):
            groups.setdefault((id(edit.piece), edit.lines), []).append(edit)
    found = []
    for group in groups.values():
        in_order = sorted(group[:_LARGEST_GROUP], key=lambda edit: edit.start)
        for first, second in itertools.combinations(in_order, 2):
            if first.end <= second.start:
                found.append(_joined(first, second))
    return sorted(found, key=lambda edit: edit.rarity)


def _joined(first: Edit, second: Edit) -> Edit:
    return dataclasses.replace(
        first,
        end=second.end,
        text=first.text + first.piece.text[first.end : second.start] + second.text,
        lines=(*first.lines, *second.lines),
        label="; ".join(sorted({first.label, second.label})),
        rarity=first.rarity + second.rarity,
        needs=0,
    )
