"""The stretches of code that two students share, for the side-by-side view."""

from collections import defaultdict

from grader.marks.results import Passage
from grader.similarity.reading import Step
from grader.similarity.statements import Clause

MAX_PASSAGES = 20
MIN_TOKENS = 25
REACH = 3
"""How many statements may be moved or changed before a passage ends."""
STARTS_TRIED = 8

Matches = dict[int, int]
"""Positions in the first student's steps -> positions in the second's."""


def passages(first: list[Step], second: list[Step]) -> list[Passage]:
    """The longest passages, in the order of the first student's code."""
    places = defaultdict(list)
    for j, step in enumerate(second):
        places[step.shape].append(j)
    found: list[Matches] = []
    taken: set[int] = set()
    i = 0
    while i < len(first):
        tries = [_extend(first, second, {i: j}, taken) for j in places[first[i].shape][:STARTS_TRIED]]
        size, matches = max(((_size(first, m), m) for m in tries), key=lambda t: t[0], default=(0, {}))
        if size >= MIN_TOKENS:
            found += _by_chunk(first, second, matches)
            taken.update(matches.values())
            i = max(matches)
        i += 1
    longest = sorted(found, key=lambda matches: -_size(first, matches))[:MAX_PASSAGES]
    return [
        _passage([first[i].statement for i in matches], [second[j].statement for j in matches.values()])
        for matches in sorted(longest, key=min)
    ]


def _extend(first: list[Step], second: list[Step], matches: Matches, taken: set[int]) -> Matches:
    """Add to one match the statements after it that have a twin close by."""
    [(last, furthest)] = matches.items()
    if furthest in taken:
        return {}
    documents = first[last].document, second[furthest].document
    used = {furthest}
    for i in range(last + 1, len(first)):
        if i - last > REACH or first[i].document != documents[0]:
            break
        for j in range(max(0, furthest - REACH), min(len(second), furthest + REACH + 1)):
            twin = second[j].shape == first[i].shape and second[j].document == documents[1]
            if twin and j not in used and j not in taken:
                matches[i] = j
                used.add(j)
                last, furthest = i, max(furthest, j)
                break
    return matches


def _by_chunk(first: list[Step], second: list[Step], matches: Matches) -> list[Matches]:
    """A stretch may run through several cells, but each passage is shown with the line numbers of one."""
    pieces: dict[tuple[str, str], Matches] = defaultdict(dict)
    for i, j in matches.items():
        pieces[first[i].statement.chunk, second[j].statement.chunk][i] = j
    return list(pieces.values())


def _size(steps: list[Step], matches: Matches) -> int:
    return sum(len(steps[i].statement.tokens) for i in matches)


def _passage(ours: list[Clause], theirs: list[Clause]) -> Passage:
    return Passage(
        files=(ours[0].chunk, theirs[0].chunk),
        first_lines=(ours[0].first_line, min(s.first_line for s in theirs)),
        last_lines=(ours[-1].last_line, max(s.last_line for s in theirs)),
    )
