"""Takes the code out of MATLAB's live scripts: the zip of XML that `.mlx` is, and the plain-text `.m`."""

import contextlib
import io
import re
from collections.abc import Mapping
from xml.parsers import expat

from grader.intake import kinds, limits
from grader.intake.archive import read
from grader.intake.model import DAMAGED, Unreadable
from grader.intake.zips import list_zip

SUFFIX = ".mlx"
_APPENDIX = b'\n%[appendix]{"version"'
_MOST_ELEMENTS = 100_000
_MOST_HELPERS = 50
_FUNCTION = re.compile(rb"^[ \t]*function\b", re.MULTILINE)


def is_zipped_live_script(data: bytes) -> bool:
    return data.startswith(b"PK") and kinds.kind_of(data) == kinds.LIVE_SCRIPT


def code_of(data: bytes) -> bytes:
    """Any other file is given back as it is."""
    if not is_zipped_live_script(data):
        return data.partition(_APPENDIX)[0]  # which holds the outputs, as comments of any size
    members = {member.path: member for member in list_zip(io.BytesIO(data), limits.FILES)}
    document = members[kinds.LIVE_DOCUMENT]
    if document.size > limits.FILE_BYTES:
        raise Unreadable(f"is too large (its text is over {limits.FILE_BYTES // limits.MEGABYTE} MB)")
    return _CodeReader().read(read(document)).encode()


class _CodeReader:
    """The document is WordprocessingML, in which code is a style of paragraph."""

    def __init__(self) -> None:
        self._code = io.StringIO()
        self._is_code = False
        self._in_text = False
        self._in_fallback = False
        """There, what was just given is given again for older releases."""
        self._elements = 0

    def read(self, document: bytes) -> str:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.StartDoctypeDeclHandler = self._doctype
        try:
            parser.Parse(document, True)
        except (expat.ExpatError, ValueError, LookupError) as error:  # the last two for its encoding
            raise Unreadable(DAMAGED) from error
        return self._code.getvalue()

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        if self._elements > _MOST_ELEMENTS:
            raise Unreadable(f"is too large (its text has over {_MOST_ELEMENTS:,} parts)")
        if name == "mc:Fallback":
            self._in_fallback = True
        elif name == "w:pStyle" and not self._in_fallback:
            self._is_code = attributes.get("w:val") == "code"
        elif name == "w:t":
            self._in_text = True

    def _end(self, name: str) -> None:
        if name == "mc:Fallback":
            self._in_fallback = False
        elif name == "w:t":
            self._in_text = False
        elif name == "w:p" and self._is_code:
            self._code.write("\n")
            self._is_code = False

    def _text(self, text: str) -> None:
        if self._is_code and self._in_text and not self._in_fallback:
            self._code.write(text)

    def _doctype(self, *_: object) -> None:
        """MATLAB writes none, and the entities in one can grow without bound."""
        raise Unreadable(DAMAGED)


def with_callable_helpers(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """A worker's folder, with a `.m` file for each live function that another file in it names."""
    live = [name for name in files if name.lower().endswith(SUFFIX) and "/" not in name]
    code = {name: data for name, data in files.items() if name.endswith(".m")}
    for name in live[:_MOST_HELPERS]:
        with contextlib.suppress(Unreadable):
            code[name] = code_of(files[name])
    helpers = {}
    for name in code.keys() & live:
        stem = name[: -len(SUFFIX)]
        is_function = _FUNCTION.search(code[name])
        if is_function and any(stem.encode() in text for other, text in code.items() if other != name):
            helpers[f"{stem}.m"] = code[name]
    return {**dict(sorted(helpers.items())), **files}
