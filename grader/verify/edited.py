"""Mutants of a reference in R or MATLAB, made by that language's editor. They play no part in choosing cases."""

import contextlib
from collections.abc import Mapping, Sequence

from grader.edits.catalogue import editor_for
from grader.edits.edit import Edit, Editor, Piece
from grader.evaluation.grading import Grading
from grader.generate.exposing import Mutated
from grader.generate.mutants import Mutant
from grader.judge.judge import Judge
from grader.judge.solutions import code_in, find_reference, open_solution, with_code
from grader.suite.assignment import Files
from grader.suite.model import Case, spread
from grader.tasks.catalogue import names_of
from grader.tasks.results import CaseResult
from grader.workers.host import Host
from grader.workers.patches import Patch, Patching, steps_allowed

_SIFTING_CASES = 4
_MOST_STEPS = 20_000_000


def edited_mutants(grading: Grading, name: str, judge: Judge) -> tuple[int, list[Mutated]]:
    """How many were caught at once, and the others with their files, which are yet to meet the whole suite."""
    assignment = grading.assignment
    language = judge.task.runtime.language
    editor = editor_for(language)
    entry = find_reference(assignment, judge.question)[1]
    # A document becomes one chunk, so that the edited text is all that its file holds.
    whole = with_code(entry, code_in(entry, assignment.reference[entry]), language)
    files = assignment.reference | {entry: whole}
    solution = open_solution(assignment, name, grading.runtimes, files, for_patching=True)
    with contextlib.closing(solution):
        texts = solution.host.source.texts
        edits = _faults(grading, judge, editor, texts) if editor else []
        left = _sifted(judge, solution.host, edits)

    def files_with(edit: Edit) -> Files:
        text = edit.applied(texts)[edit.piece.file]
        file = edit.piece.file if edit.piece.file in files else entry
        return files | {file: with_code(file, text, language)}

    comment = language.syntax.comment[0]
    return len(edits) - len(left), [(_as_mutant(edit, comment), files_with(edit)) for edit in left]


def _faults(grading: Grading, judge: Judge, editor: type[Editor], texts: Mapping[str, str]) -> list[Edit]:
    question, runtime = judge.question, judge.task.runtime
    own = editor(texts, names_of(question, runtime))
    pieces = own.pieces(None)
    # What it builds on is left to the question that asks for that.
    left_alone: set[Piece] = set()
    for other in grading.rubric.automatic.values():
        names = names_of(other, runtime)
        theirs = set(editor(texts, names).pieces(None)) if names else set()
        if theirs < set(pieces):
            left_alone |= theirs
    distinct: dict[tuple[Piece, str], Edit] = {}
    for piece in pieces:
        for edit in own.faults(piece, bool(question.raises)) if piece not in left_alone else ():
            distinct.setdefault((piece, edit.edited), edit)
    return list(distinct.values())


def _as_mutant(edit: Edit, comment: str) -> Mutant:
    at = edit.lines[0] - edit.piece.line
    before = edit.piece.text.split("\n")[at].strip()
    after = edit.edited.split("\n")[at].strip() or f"{comment} {before}"
    return Mutant(edit.edited, edit.lines[0], before, after)


def _sifted(judge: Judge, host: Host, edits: Sequence[Edit]) -> list[Edit]:
    """Most mutants fail on almost any case, which one worker can show for them all."""
    if not host.runtime.patches or judge.task.is_dear:
        return list(edits)
    left = list(edits)
    for case in spread(judge.suite.cases, _SIFTING_CASES) if edits else []:
        for piece in dict.fromkeys(edit.piece for edit in left if not edit.reloads):
            some = [edit for edit in left if edit.piece == piece and not edit.reloads]
            caught = _caught(judge, host, case, some)
            left = [edit for edit in left if edit not in caught]
    return left


def _caught(judge: Judge, host: Host, case: Case, edits: Sequence[Edit]) -> list[Edit]:
    """Of some edits to one piece."""
    piece = edits[0].piece

    def run(texts: Sequence[str], steps: int) -> list[CaseResult]:
        patches = [Patch(piece.file, piece.line, text) for text in texts]
        batch = judge.batch([case] * len(patches), judge.task.terms.limits)
        return judge.task.run(host, batch.patched(Patching(patches, steps, covers=True), host))

    # If the piece fails as a patch even as it is, a failure says nothing about an edit.
    unchanged = run([piece.text], _MOST_STEPS)[0]
    if not unchanged.outcome or not judge.accepts(unchanged):
        return []
    results = run([edit.edited for edit in edits], steps_allowed(unchanged.outcome.steps))
    caught = []
    for edit, result in zip(edits, results, strict=False):
        # An error at no line of the code may be that it cannot be parsed, which a whole run will tell.
        is_unclear = result.fault and not result.fault.trace
        if not is_unclear and not judge.accepts(result):
            caught.append(edit)
    return caught
