"""The lines of `arguments` and `properties` blocks, whose sizes, classes and validators Octave does not apply."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from grader.languages.matlab.language import MATLAB
from grader.languages.matlab.lexer import Statement
from grader.languages.matlab.outline import Routine
from grader.workers.octave.brackets import Draft

_RESHAPES = {"(:,1)": "{0} = {0}(:);", "(1,:)": "{0} = {0}(:).';"}
_SIZE_CHECKS = {"(1,1)": "isscalar({0})", "(:,1)": "isvector({0}) || isempty({0})"}
_SIZE_CHECKS["(1,:)"] = _SIZE_CHECKS["(:,1)"]
_VALIDATORS = """
Finite GreaterThan GreaterThanOrEqual InRange Integer LessThan LessThanOrEqual Member Negative NonNan Nonempty
Nonnegative Nonpositive Nonzero Numeric NumericOrLogical Positive Real ScalarOrEmpty Vector
"""
VALIDATORS = {f"mustBe{word}" for word in _VALIDATORS.split()}
"""Those that mean here what they do in MATLAB. The others turn on strings and classes."""


@dataclass(frozen=True)
class Declaration:
    name: str
    """A name-value argument's is as in options.rate."""
    shape: str
    kind: str
    validators: list[str]
    """Each as a call."""
    default: str

    @property
    def checks(self) -> str:
        """Code that converts a value as MATLAB would. It refuses one only in a question that asks for errors."""
        name = self.name
        code = ""
        if self.shape in _RESHAPES:
            code += f"if isvector({name}), {_RESHAPES[self.shape].format(name)} end, "
        if self.kind in ("double", "logical"):
            code += f"{name} = {self.kind}({name}); "
        refusals = list(self.validators)
        if self.shape in _SIZE_CHECKS and self.kind in ("double", "logical"):
            refusals.append(f"assert({_SIZE_CHECKS[self.shape].format(name)}, '{name} has the wrong size')")
        if refusals:
            code += f"if grader_may_raise(), {'; '.join(refusals)}; end, "
        return code


def declaration_in(draft: Draft, defined: Collection[str]) -> Declaration:
    """`defined` are the program's own functions, which may be validators too."""
    part = draft.groups[-1].parts[0]
    texts = [draft.tokens[at].text for at in part]
    equals = part[texts.index("=")] if "=" in texts else len(draft.tokens)
    name_end = 3 if texts[1:2] == ["."] else 1
    name = "".join(texts[:name_end])
    groups = {group.opener: group for group in draft.groups}
    shape, kind, validators = "", "", []
    for at in (at for at in part[name_end:] if at < equals):
        token = draft.tokens[at]
        if token.text == "(":
            shape = "".join(draft.texts[at : groups[at].closer + 1])
        elif token.text == "{":
            for each in filter(None, groups[at].parts):
                call = draft.joined(each[0], each[-1])
                is_usable = draft.tokens[each[0]].text in VALIDATORS or draft.tokens[each[0]].text in defined
                if is_usable and "grader_gap" not in call:
                    validators.append(call if len(each) > 1 else f"{call}({name})")
        elif token.kind != "close":
            kind += token.text
    return Declaration(name, shape, kind, validators, draft.joined(equals + 1, len(draft.tokens) - 1))


def rewrite_argument(draft: Draft, statement: Statement, defined: Collection[str]) -> None:
    texts = [token.text for token in draft.tokens]
    if statement.keyword:
        code = "grader_gap('repeating arguments')" if "Repeating" in texts else ""
    elif texts[1:3] == [".", "?"]:
        code = "grader_gap('name-value arguments that are taken from a class')"
    else:
        declared = declaration_in(draft, defined)
        owner, _, option = declared.name.partition(".")
        is_given = f"isfield({owner}, '{option}')" if option else f"exist('{owner}', 'var')"
        code = f"if ~{is_given}, {declared.name} = {declared.default}; end, " if declared.default else ""
        code += f"if {is_given}, {declared.checks} end"
    draft.texts[:] = [code, *[""] * (len(texts) - 1)]


@dataclass
class Signature:
    """Of a function that takes name-value arguments."""

    optional: list[str] = field(default_factory=list)
    """The parameters before them that have defaults."""
    options: dict[str, list[str]] = field(default_factory=dict)
    """The fields of each parameter that collects them."""

    def rewrite(self, header: Draft) -> str:
        """Makes the header take these as `varargin`, and gives the code that deals them out."""
        texts = header.texts
        taken = {*self.optional, *self.options}
        opener = texts.index("(") if "(" in texts else len(texts)
        first = next((at for at in range(opener, len(texts)) if texts[at] in taken), None)
        if first is None:
            return ""
        texts[first:] = ["varargin)", *[""] * (len(texts) - first - 1)]
        fields = MATLAB.literal(list(self.options.values()))
        code = f" [varargin, {', '.join(self.options)}] = grader_options(varargin, {len(self.optional)}, {fields});"
        for number, name in enumerate(self.optional, 1):
            code += f" if numel(varargin) >= {number}, {name} = varargin{{{number}}}; end,"
        return code


def signatures(code: Routine) -> Iterator[tuple[int, Signature]]:
    """Each with the position of its function's header among the statements."""
    found: dict[int, Signature] = {}
    header = 0
    for at, statement in enumerate(code.statements):
        if statement.keyword == "function":
            header = at
        elif statement.declares and not statement.keyword:
            name, *rest = statement.tokens
            signature = found.setdefault(header, Signature())
            if [token.kind for token in rest[1:2]] == ["field"] and rest[0].text == ".":
                signature.options.setdefault(name.text, []).append(rest[1].text)
            elif any(token.text == "=" for token in rest):
                signature.optional.append(name.text)
    return ((at, signature) for at, signature in found.items() if signature.options)
