"""R Markdown, Quarto and Sweave, which mark their chunks differently and share their options."""

import re

from grader.languages.notebooks.fences import blocks
from grader.languages.notebooks.form import (
    MOST_CHUNKS,
    Chunk,
    Contents,
    Form,
    Malformed,
    language_named,
    require_few,
)
from grader.languages.python.language import PYTHON
from grader.languages.r.language import R

HEADER = re.compile(r"\{(?P<engine>\w[\w-]*)(?P<options>[ ,].*)?\}")
_FENCED_HEADER = re.compile(r"^[ \t]*```+[ \t]*\{\w", re.MULTILINE)
_SWEAVE_HEADER = re.compile(r"^[ \t]*<<(?P<options>.*)>>=.*\n?", re.MULTILINE)
_SWEAVE_END = re.compile(r"^[ \t]*@(?:[ \t%].*)?$", re.MULTILINE)

_LABEL = re.compile(r"[\w .-]{1,200}")
_LABEL_OPTION = re.compile(r"^(?:#|%%?)\|[ \t]*label[ \t]*:(.*)", re.MULTILINE)
_ENGINE_OPTION = re.compile(r"""\bengine[ \t]*=[ \t]*["'](\w+)""")
_NOT_RUN = re.compile(
    r"\beval\s*=\s*F(ALSE)?\b|^(#|%%?)\|\s*eval\s*:\s*(false|False|FALSE|no)\b", re.MULTILINE
)
_REFERENCE = re.compile(r"^(?P<indent>[ \t]*)<<(?P<label>[\w .-]{1,200})>>[ \t]*$", re.MULTILINE)
_MOST_INSERTED = 1_000_000
"""Characters that references may add to a document, since each can double it."""


class RMarkdown(Form):
    suffixes = (".Rmd", ".qmd", ".Rmarkdown")

    def has_sign(self, text: str) -> bool:
        return bool(_FENCED_HEADER.search(text))

    def read(self, text: str) -> Contents:
        reader = _Reader()
        for block in blocks(text, HEADER):
            code = "\n".join(block.lines)
            header = HEADER.fullmatch(block.info)
            if header:
                reader.add(header["engine"], header["options"] or "", code)
            elif block.language:
                # Without braces it is only shown, and editors give it no number.
                reader.chunks.append(Chunk(block.place, block.language, code, switched_off=True))
        return reader.contents()


class Sweave(Form):
    suffixes = (".Rnw",)
    languages = (R, PYTHON)

    def has_sign(self, text: str) -> bool:
        return bool(_SWEAVE_HEADER.search(text))

    def read(self, text: str) -> Contents:
        reader = _Reader()
        _, *pieces = _SWEAVE_HEADER.split(text, maxsplit=MOST_CHUNKS + 1)
        for options, rest in zip(pieces[::2], pieces[1::2], strict=True):
            code = _SWEAVE_END.split(rest, maxsplit=1)[0]
            reader.add("r", options, code.removesuffix("\n"))
        return reader.contents()


class _Reader:
    """Numbers the chunks as editors do, whatever their engines, and keeps those in a language that we know."""

    def __init__(self) -> None:
        self.chunks: list[Chunk] = []
        self._count = 0
        self._other_engines: list[str] = []
        self._labelled: dict[str, str] = {}
        self._inserted = 0

    def add(self, engine: str, options: str, code: str) -> None:
        self._count += 1
        require_few(self._count)
        if chosen := _ENGINE_OPTION.search(options):
            engine = chosen[1]
        language = language_named(engine)
        if language is None:
            self._other_engines.append(engine)
            return
        place = f"chunk {self._count}"
        switched_off = bool(_NOT_RUN.search(f"{options}\n{code}"))
        code = _REFERENCE.sub(self._referred_to, code)
        if label := label_of(options, code):
            place += f" ({label})"
            self._labelled[label] = code
        self.chunks.append(Chunk(place, language, code, switched_off))

    def contents(self) -> Contents:
        if self._other_engines and not self.chunks:
            engine = self._other_engines[0][:40]
            raise Malformed(f"its chunks are in {engine}. Hand in a document in the course's language.")
        languages = [chunk.language for chunk in self.chunks if not chunk.switched_off]
        return Contents(R if R in languages or not languages else languages[0], self.chunks)

    def _referred_to(self, reference: re.Match[str]) -> str:
        """`<<label>>` stands for that chunk. At the margin it adds nothing, since every chunk is read anyway."""
        if not reference["indent"]:
            return ""
        code = self._labelled.get(reference["label"].strip(), reference[0])
        self._inserted += len(code)
        if self._inserted > _MOST_INSERTED:
            raise Malformed(f"its references to other chunks come to over {_MOST_INSERTED:,} characters.")
        return code


def label_of(options: str, code: str) -> str:
    """Quarto's `#| label:`, or else the first option, unless that is a setting such as `echo=FALSE`."""
    stated = _LABEL_OPTION.search(code)
    first = stated[1] if stated else options.lstrip(" ,").partition(",")[0]
    label = first.strip().removeprefix("label=").strip("'\"")
    return label if _LABEL.fullmatch(label) else ""
