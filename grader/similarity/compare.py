"""Ranks the pairs of students whose code is most alike. The ranking never changes a mark."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from grader.marks.results import SimilarPair
from grader.similarity.evidence import by_wording, rarely_shared
from grader.similarity.index import Fingerprint, Index, fingerprint
from grader.similarity.passages import passages
from grader.similarity.reading import Document, Reading, Step, read

MIN_TOKENS = 80
NEVER_BELOW, ABOVE_USUAL, ALWAYS_FROM = 0.3, 0.1, 0.6
"""A listed score is above the class's usual closest match. Bounded, as that may itself be a copy."""
PARTNERS = 2
"""A pair is listed only if it is among the best of one of the two, so a large ring cannot fill the list."""
CLUE_SHARE = 0.1
"""Each shared comment or mistake, up to MAX_CLUES of a kind, closes this much of a score's gap to 1."""
MAX_CLUES = 3
SHOWN_COMMENTS = 10

Pair = tuple[int, int]


@dataclass
class Ranking:
    pairs: list[SimilarPair] = field(default_factory=list)
    """The pairs worth a look, the most alike first."""
    too_short: list[str] = field(default_factory=list)
    """Students with too little code of their own to tell."""
    too_long: list[str] = field(default_factory=list)
    """Students of whose code only a part was compared."""


class _Given:
    """The starter and provided code, which is evidence of nothing."""

    def __init__(self, documents: Sequence[Document]) -> None:
        readings = [read([document]) for document in documents]
        self._shapes = {step.shape for one in readings for step in one.steps}
        self._features = {feature for one in readings for step in one.steps for feature in step.features}
        self._comments = by_wording(comment for one in readings for comment in one.comments)

    def own_steps(self, reading: Reading) -> list[Step]:
        return [step for step in reading.steps if step.shape not in self._shapes]

    def own_features(self, steps: list[Step]) -> Fingerprint:
        live: set[int] = set()
        dead: set[int] = set()
        for step in steps:
            (live if step.statement.live else dead).update(step.features)
        return fingerprint(live - self._features, dead - self._features)

    def own_comments(self, reading: Reading) -> dict[str, str]:
        return {key: text for key, text in by_wording(reading.comments).items() if key not in self._comments}

    def own_live_steps(self, documents: Sequence[Document]) -> list[Step]:
        return [step for step in self.own_steps(read(documents)) if step.statement.live]


def rank(
    sources: Mapping[str, Sequence[Document]],
    given: Sequence[Document],
    mistakes: Mapping[str, Mapping[str, str]],
) -> Ranking:
    """Compare a class.

    `sources` holds each student's files, and `given` the starter and provided files.
    `mistakes` is student -> question -> a digest of the wrong outputs.
    """
    ranking = Ranking()
    starter = _Given(given)
    students, prints, comments = [], [], []
    for student in sorted(sources):
        reading = read(sources[student])
        steps = starter.own_steps(reading)
        if not reading.complete:
            ranking.too_long.append(student)
        if sum(len(step.statement.tokens) for step in steps) < MIN_TOKENS:
            ranking.too_short.append(student)
            continue
        students.append(student)
        prints.append(starter.own_features(steps))
        comments.append(starter.own_comments(reading))
    if len(students) < 2:
        return ranking

    same_comments = rarely_shared(comments)
    same_mistakes = rarely_shared([_labelled(mistakes.get(student, {})) for student in students])
    clues: Counter[Pair] = Counter()
    for evidence in (same_comments, same_mistakes):
        clues.update({pair: min(MAX_CLUES, len(items)) for pair, items in evidence.items()})
    scores = _scores(prints, clues)
    for pair in _worth_a_look(scores, clues)[: max(50, len(students) // 4)]:
        first, second = students[pair[0]], students[pair[1]]
        # Reading these few again costs less than keeping everybody's statements in memory.
        shared = passages(starter.own_live_steps(sources[first]), starter.own_live_steps(sources[second]))
        odd_comments = same_comments.get(pair, [])[:SHOWN_COMMENTS]
        ranking.pairs.append(
            SimilarPair(
                (first, second), scores[pair], shared, odd_comments, sorted(same_mistakes.get(pair, []))
            )
        )
    return ranking


def _labelled(mistakes: Mapping[str, str]) -> dict[str, str]:
    return {f"{question} {digest}": question for question, digest in mistakes.items() if digest}


def _scores(prints: list[Fingerprint], clues: Counter[Pair]) -> dict[Pair, float]:
    index = Index(prints)
    pairs = {(min(a, b), max(a, b)) for a in range(len(prints)) for b in index.candidates(a)}
    return {
        pair: round(1 - (1 - index.score(*pair)) * (1 - CLUE_SHARE) ** clues[pair], 3)
        for pair in pairs.union(clues)
    }


def _worth_a_look(scores: dict[Pair, float], clues: Counter[Pair]) -> list[Pair]:
    ranked = sorted(scores, key=lambda pair: (-scores[pair], pair))
    best = sorted({student: scores[pair] for pair in reversed(ranked) for student in pair}.values())
    usual = best[len(best) // 2] if best else 0
    bar = min(max(usual + ABOVE_USUAL, NEVER_BELOW), ALWAYS_FROM)
    better_pairs: Counter[int] = Counter()
    listed = []
    for pair in ranked:
        if (scores[pair] >= bar or clues[pair] > 1) and min(better_pairs[s] for s in pair) < PARTNERS:
            listed.append(pair)
        better_pairs.update(pair)
    return listed
