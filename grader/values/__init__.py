"""The kinds of value. Each fits, compares, describes, writes and generates its own."""

from grader.values.array import Array
from grader.values.columns import Category, Date
from grader.values.kind import register
from grader.values.other import Anything, Function, Nothing, Opaque
from grader.values.raised import Error
from grader.values.record import Dict
from grader.values.scalar import Scalar
from grader.values.sequence import Sequence
from grader.values.table import Series, Table
from grader.values.tensor import TensorKind
from grader.values.text import String
from grader.values.text_column import TextColumn
from grader.values.words import Text

register(Scalar)
register(Array)
register(TensorKind)
register(String)
register(Sequence)
register(Dict)
register(Table)
register(Series)
register(TextColumn)
register(Date)
register(Category)
register(Text)
register(Error)
register(Anything)
register(Nothing)
register(Function)
register(Opaque)
