"""What a starter file must define, in no particular language."""

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass
class Stub:
    """A function, a method, a class or a variable. Each question that uses it adds what it asks of it."""

    name: str
    calls: list[list[str]] = field(default_factory=list)
    """The names of the arguments in each call. A variable has no calls, and a class has its constructor's."""
    outputs: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Paragraphs for its comment."""
    is_class: bool = False
    is_torch_module: bool = False
    methods: dict[str, Stub] = field(default_factory=dict)
    attributes: list[str] = field(default_factory=list)

    def add_call(self, positional: Sequence[str], named: Sequence[str] = ()) -> None:
        """An argument keeps the name that its place was first given."""
        known = self.parameters
        call: list[str] = []
        for place, name in enumerate(positional):
            if place < len(known) and known[place] not in named:
                name = known[place]
            elif name in (*call, *named):
                name = f"{name}{place + 1}"
            call.append(name)
        self.calls.append([*call, *named])

    def add_notes(self, notes: Sequence[str]) -> None:
        self.notes += [note for note in notes if note not in self.notes]

    def method(self, name: str) -> Stub:
        return self.methods.setdefault(name, Stub(name))

    @property
    def parameters(self) -> list[str]:
        return list(dict.fromkeys(name for call in self.calls for name in call))

    @property
    def required(self) -> int:
        """How many of the parameters, from the first, every call passes."""
        for place, name in enumerate(self.parameters):
            if any(name not in call for call in self.calls):
                return place
        return len(self.parameters)

    @property
    def comment(self) -> list[str]:
        lines = [line for note in self.notes for line in note.split("\n")]
        if self.attributes:
            lines.append(f"It must have: {', '.join(dict.fromkeys(self.attributes))}.")
        return lines
