"""The search for one edit to one version of the code."""

import dataclasses
import functools
import itertools
from collections.abc import Callable, Iterator, Sequence

from grader.edits.edit import Edit, Line
from grader.slips.allowance import Allowance
from grader.slips.bench import Bench, Try
from grader.slips.order import in_order
from grader.slips.pairs import pairs
from grader.slips.progress import Progress, progress, total_progress
from grader.slips.subject import Subject, Texts
from grader.suite.model import Case, spread

_SEEN = 14
_SHARE_FOR_LOOKING = 0.05
_AT_A_TIME = 32
_MOST_FAILING = 3
_MOST_EDITS = 20_000
_MOST_WEIGHED = 60
_MOST_ALIKE = 4

Confirm = Callable[[Edit], tuple[bool, Case | None]]


class Round:
    """Edits are sifted on a few cases, starting with one that the code fails. Whatever is left is graded in full.

    The sifting sees at most half of the suite, besides the cases that it is shown to fail. So an edit that only
    fits what it was sifted on is caught.
    """

    def __init__(self, subject: Subject, texts: Texts, allowance: Allowance) -> None:
        self._subject = subject
        self._texts = texts
        self._allowance = allowance
        self._bench = Bench(subject, texts, allowance)
        self._seen: list[Try] = []
        """What the code does as it is."""
        self._failing: list[Try] = []
        self._probes: list[Case] = []
        self._edits: list[Edit] = []
        self._on_first: dict[int, Try] = {}
        """What each edit did on the first failing case."""

    def close(self) -> None:
        self._bench.close()

    # Looking at the code as it is

    def _observe(self) -> None:
        cases = self._subject.judge.suite.cases
        floor = self._allowance.left * (1 - _SHARE_FOR_LOOKING)
        seen = spread(cases[::2], _SEEN)
        for some in (seen[:1], seen[1:4], seen[4:]):  # the first few show whether the code is slow
            if some and self._allowance.left > floor:
                self._seen += self._bench.observe(some)
        others = [case for case in cases if not any(case is each.result.case for each in self._seen)]
        failed = [each for each in self._seen if not each.is_right]
        while others and not failed and self._allowance.left > 0:
            failed = [each for each in self._bench.observe(others[:_AT_A_TIME]) if not each.is_right][:1]
            self._seen += failed
            others = others[_AT_A_TIME:]
        ways: dict[object, Try] = {}
        for each in sorted(failed, key=lambda each: each.result.case.edge):
            ways.setdefault(_way_of_failing(each), each)
        self._failing = list(ways.values())[:_MOST_FAILING]
        # A large case rules out more edits than a small one, and one that passes rules out others again.
        rest = [each for each in reversed(self._seen) if not any(each is one for one in self._failing)]
        rest.sort(key=lambda each: not each.is_right)
        self._probes = [each.result.case for each in [*self._failing, *rest]]

    def _propose(self) -> list[Edit]:
        editor = self._subject.editor(self._texts)
        edits: list[Edit] = []
        fault = self._failing[0].result.fault
        if fault:
            place = (fault.trace[-1].file, fault.trace[-1].line) if fault.trace else None
            edits += editor.repairs(fault.message, place)
        if not (fault and fault.verdict == "missing"):
            pieces = editor.pieces(self._reached)
            if self._subject.is_attempt(editor, pieces):
                proposed = itertools.chain.from_iterable(map(editor.edits, pieces))
                edits += itertools.islice(proposed, _MOST_EDITS)
        if fault and fault.loading:
            edits = [dataclasses.replace(edit, reloads=True) for edit in edits]
        failure = self._subject.run.failure
        hints = failure.hints if failure and self._texts is self._subject.texts else []
        distinct: dict[tuple[int, int, int, str], Edit] = {}
        for edit in in_order(filter(self._subject.is_own, edits), [*self._failing, *self._seen], hints):
            distinct.setdefault((id(edit.piece), edit.start, edit.end, edit.text), edit)
        return list(distinct.values())

    @functools.cached_property
    def _reached(self) -> frozenset[Line] | None:
        known = [each.reached for each in self._seen if each.reached is not None]
        return frozenset().union(*known) if known else None

    # One edit

    def mend(self, confirm: Confirm, until: float) -> Edit | None:
        """It stops when the allowance is down to `until`."""
        self._observe()
        if not self._failing:
            return None
        self._edits = self._propose()
        possible = [edit for edit in self._edits if all(_may_change(edit, each) for each in self._failing)]
        return self._first_right(possible, confirm, until)

    def mend_with_pairs(self, confirm: Confirm, until: float) -> Edit | None:
        return self._first_right(pairs(self._edits), confirm, until) if self._failing else None

    def _first_right(self, edits: Sequence[Edit], confirm: Confirm, until: float) -> Edit | None:
        for some in self._affordable(edits, self._probes[0], until):
            left = self._sifted(some, self._probes)
            while left and self._allowance.left > 0:
                is_right, failing = confirm(left[0])
                if is_right:
                    return left[0]
                left = left[1:]
                if failing:
                    self._probes.insert(1, failing)
                    left = self._sifted(left, [failing])
        return None

    def _affordable(self, edits: Sequence[Edit], case: Case, until: float) -> Iterator[Sequence[Edit]]:
        """A few at first, since the slip is mostly among those."""
        at = 0
        while at < len(edits):
            cost = self._bench.cost(edits[at], case)
            count = int(min((_AT_A_TIME + at // 2) / cost**0.5 + 1, (self._allowance.left - until) / cost))
            if count < 1:
                return
            yield edits[at : at + count]
            at += count

    def _sifted(self, edits: Sequence[Edit], cases: Sequence[Case]) -> Sequence[Edit]:
        for case in cases:
            if not edits or self._allowance.left <= 0:
                return []
            tries = self._bench.try_edits(edits, case)
            if case is self._failing[0].result.case:
                self._on_first.update(zip(map(id, edits), tries, strict=True))
            edits = [edit for edit, each in zip(edits, tries, strict=True) if each.is_right]
        return edits

    # The first of two edits

    def promising(self, until: float) -> list[Edit]:
        """Edits that may be the first of two, starting with those that make the code better."""
        better: dict[int, tuple[bool, Edit]] = {}
        for failing in self._failing:
            before = progress(failing)
            for edit, after in self._each_on(failing, until):
                if progress(after) > before and (after.is_right or id(edit) not in better):
                    better[id(edit)] = (after.is_right, edit)
        ranked = sorted(better.values(), key=lambda pair: (not pair[0], pair[1].rarity))
        mending = [edit for is_right, edit in ranked if is_right][:_MOST_WEIGHED]
        advancing = [edit for is_right, edit in ranked if not is_right][: _MOST_WEIGHED // 2]
        chosen = self._weighed([*mending, *advancing], until)
        # Two slips can hide each other's mending, so the commonest edits are worth a try without any sign.
        for edit in self._edits:
            tried = self._on_first.get(id(edit))
            if edit.rarity == 0 and tried and not tried.result.fault and edit not in chosen:
                chosen.append(edit)
        return chosen

    def _each_on(self, failing: Try, until: float) -> Iterator[tuple[Edit, Try]]:
        known = self._on_first if failing is self._failing[0] else {}
        edits = [edit for edit in self._edits if _may_change(edit, failing)]
        yield from ((edit, known[id(edit)]) for edit in edits if id(edit) in known)
        untried = [edit for edit in edits if id(edit) not in known]
        for some in self._affordable(untried, failing.result.case, until):
            yield from zip(some, self._bench.try_edits(some, failing.result.case), strict=True)

    def _weighed(self, edits: list[Edit], until: float) -> list[Edit]:
        rows: list[list[Try]] = [[] for _ in edits]
        before: list[Try] = []
        for each in [*self._failing, *self._seen] if edits else []:
            case = each.result.case
            if before and self._allowance.left - len(edits) * self._bench.cost(edits[0], case) < until / 2:
                break
            before.append(each)
            for row, after in zip(rows, self._bench.try_edits(edits, case), strict=True):
                row.append(after)
        chosen = []
        alike: dict[tuple[Progress, ...], int] = {}
        for row, edit in sorted(
            zip(rows, edits, strict=True), key=lambda pair: total_progress(pair[0]), reverse=True
        ):
            behaviour = tuple(map(progress, row))
            alike[behaviour] = alike.get(behaviour, 0) + 1
            if total_progress(row) > total_progress(before) and alike[behaviour] <= _MOST_ALIKE:
                chosen.append(edit)
        return chosen


def _way_of_failing(failed: Try) -> tuple[object, ...]:
    fault = failed.result.fault
    return failed.result.case.edge, failed.result.statuses, fault.message.partition(":")[0] if fault else ""


def _may_change(edit: Edit, failed: Try) -> bool:
    return not edit.needs or failed.reached is None or (edit.piece.file, edit.needs) in failed.reached
