"""An editor for any language whose pieces can be given as `Code`."""

from abc import abstractmethod
from collections.abc import Collection, Iterator

from grader.edits.edit import Edit, Editor, Piece
from grader.edits.tokens.calls import call_edits
from grader.edits.tokens.code import Code
from grader.edits.tokens.constants import constant_edits
from grader.edits.tokens.faults import fault_edits
from grader.edits.tokens.names import name_edits
from grader.edits.tokens.operators import operator_edits
from grader.edits.tokens.results import result_edits
from grader.edits.tokens.statements import statement_edits
from grader.edits.tokens.tree import Form, Node

LONGEST_PIECE = 20_000
"""In characters. Each edit copies it, so `pieces` leaves out any that is longer."""
_FINDERS = (operator_edits, constant_edits, call_edits, name_edits, result_edits)


class TokenEditor(Editor):
    """A subclass finds the pieces and reads each one. It may add edits of its own in `special_edits`."""

    @abstractmethod
    def code(self, piece: Piece) -> Code:
        """For one of the `pieces`."""

    def special_edits(self, code: Code, node: Node) -> Iterator[Edit]:
        yield from ()

    def edits(self, piece: Piece) -> Iterator[Edit]:
        code = self.code(piece)
        for node in code.nodes:
            yield from self.special_edits(code, node)
            for finder in _FINDERS:
                yield from finder(code, node)
        yield from statement_edits(code)

    def faults(self, piece: Piece, raises: bool) -> Iterator[Edit]:
        return fault_edits(self.code(piece), raises)

    def computes(self, piece: Piece, own: Collection[int]) -> bool:
        code = self.code(piece)
        return any(
            node.name in code.variables and code.line(node.start) in own and _is_worked_on(code, node)
            for node in code.nodes
        )


def _is_worked_on(code: Code, variable: Node) -> bool:
    """Not if it is only returned, printed or copied, or only gives a placeholder its size."""
    if code.is_target(variable):
        return False
    is_worked_on = False
    node = variable.parent
    while node:
        called = code.called(node)
        if called in code.table.placeholders:
            return False
        is_no_work = called in (*code.table.counts, *code.table.idle, "return")
        if node.form is Form.APPLIED and not is_no_work:
            is_worked_on = True
        is_worked_on = is_worked_on or code.is_calculation(node)
        node = node.parent
    return is_worked_on
