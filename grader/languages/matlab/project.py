"""A program's MATLAB files, and which code a name stands for in each."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from grader.languages.matlab.outline import Routine, outermost, outline, parameters
from grader.marks.findings import Place


@dataclass(frozen=True)
class Block:
    """A function, the body of a script, or one step of that body."""

    file: "MFile"
    chunk: str
    code: Routine

    @property
    def line(self) -> int:
        return self.code.statements[0].line

    @property
    def place(self) -> Place:
        return Place(self.chunk, self.line)

    @property
    def position(self) -> tuple[int, int]:
        return self.file.position(self.place)


class MFile:
    """A .m file, or the cells of a notebook. Each chunk is read alone, so that a broken one spoils no other."""

    def __init__(self, name: str, chunks: Mapping[str, str], until: Place | None = None) -> None:
        """With `until`, a function that is defined again later keeps the definition that it had there."""
        self.name = name
        self.chunks = chunks
        self.stem = PurePosixPath(name).stem
        self._until = until
        self._outlines = {chunk: outline(text) for chunk, text in chunks.items()}
        self._numbers = {chunk: number for number, chunk in enumerate(chunks)}
        is_plain = name in chunks and not name.lower().endswith(".mlx")
        self.kind = self._outlines[name].kind if is_plain else "script"
        """script, function or classdef."""
        if self.kind == "classdef":  # its file may have been renamed on the way here
            self.stem = self._outlines[name].class_name or self.stem

    @property
    def class_folder(self) -> str:
        """The class whose @folder it lies in, if any."""
        folders = PurePosixPath(self.name).parent.parts
        return next((folder[1:] for folder in folders[-2:] if folder.startswith("@")), "")

    @property
    def class_name(self) -> str:
        """The class that it is part of, if any."""
        return self.stem if self.kind == "classdef" else self.class_folder

    @property
    def is_method(self) -> bool:
        """It holds one method of a class, or a private function of its methods."""
        return self.class_name not in ("", self.stem)

    @functools.cached_property
    def methods(self) -> list[Block]:
        """With the constructor."""
        if self.kind != "classdef":
            return self.functions[:1] if self.class_folder else []
        inside = set(self._outlines[self.name].methods)
        return [block for block in self.functions if block.code in inside]

    @property
    def packages(self) -> list[str]:
        """The +folders that it lies in, outermost first."""
        return [folder for folder in PurePosixPath(self.name).parent.parts if folder.startswith("+")]

    @property
    def public_name(self) -> str:
        """What other files call it by."""
        own = f"@{self.class_name}/{self.stem}" if self.is_method else self.stem
        return ".".join([*(folder[1:] for folder in self.packages), own])

    def position(self, place: Place) -> tuple[int, int]:
        return self._numbers.get(place.file, -1), place.line

    def is_in_time(self, block: Block) -> bool:
        return self._until is None or block.position <= self.position(self._until)

    @functools.cached_property
    def functions(self) -> list[Block]:
        """Every definition, in order."""
        return [
            Block(self, chunk, function)
            for chunk, parsed in self._outlines.items()
            for function in parsed.functions
        ]

    @functools.cached_property
    def definitions(self) -> dict[str, Block]:
        """The definition that holds for each name. A method is none, since its object chooses it."""
        found: dict[str, Block] = {}
        methods = set(self.methods)
        for block in self.functions:
            if block in methods:
                continue
            if block.code.name and (block.code.name not in found or self.is_in_time(block)):
                found[block.code.name] = block
        # An `end` in the wrong place nests functions that were meant to stand alone, so those count too.
        nested = {
            function.name: Block(self, chunk, function)
            for chunk, parsed in self._outlines.items()
            for function in parsed.nested
            if function.name
        }
        return nested | found

    @functools.cached_property
    def bodies(self) -> list[Block]:
        """What each chunk holds outside its functions."""
        return [
            Block(self, chunk, parsed.body)
            for chunk, parsed in self._outlines.items()
            if parsed.body.statements
        ]

    @property
    def public(self) -> list[Block]:
        """What runs when another file uses its name."""
        constructors = [block for block in self.methods if block.code.name == self.stem]
        return self.functions[:1] if self.kind == "function" else [*self.bodies, *constructors]

    @property
    def has_main(self) -> bool:
        """It starts with a function without arguments, which is run as a script's body would be."""
        return self.kind == "function" and not self.class_folder and not parameters(self.functions[0].code)

    @functools.cached_property
    def steps(self) -> list[Block]:
        """The outermost statements that running it would go through."""
        runs = [(body.chunk, body.code.statements) for body in self.bodies if self.kind != "classdef"]
        if self.has_main:
            main = self.functions[0]
            runs.insert(0, (main.chunk, main.code.statements[1 : -1 if main.code.closed else None]))
        return [
            Block(self, chunk, Routine("", step))
            for chunk, statements in runs
            for step in outermost(statements)
            if step[0].keyword != "function"
        ]

    @functools.cached_property
    def by_start(self) -> dict[tuple[str, int], Block]:
        """Each function and step, by its chunk and its first line."""
        blocks = (*self.steps, *self.definitions.values(), *self.functions)
        return {(block.chunk, block.line): block for block in blocks}


class Project:
    """The entry and the files that it can call. Of two with one name, the earlier hides the later."""

    def __init__(self, on_path: Sequence[MFile], spare: Sequence[MFile] = ()) -> None:
        """The entry comes first. `spare` files serve only where the interpreter has nothing of their name."""
        self.entry = on_path[0]
        self.files = [*on_path, *spare]
        self.spare = set(spare)
        self._by_name = {file.public_name: file for file in reversed(self.files)}
        if not self.entry.is_method:
            self._by_name[self.entry.stem] = self.entry
        self.methods: dict[str, list[Block]] = {}
        """Of every class, by the member that reaches them: `get.count` is under count."""
        for file in self.files:
            for block in file.methods:
                member = file.stem if file.is_method else block.code.name.rpartition(".")[2]
                if member != file.class_name:
                    self.methods.setdefault(member, []).append(block)

    def file_called(self, name: str) -> MFile | None:
        return self._by_name.get(name)

    def resolve(self, name: str, caller: MFile) -> list[Block]:
        """The code that runs when `caller` uses this name, if it is the program's own."""
        if name in caller.definitions:
            return [caller.definitions[name]]
        file = self.file_called(name)
        return file.public if file else []
