"""Takes the code out of MATLAB's live scripts: the zip of XML that `.mlx` is, and the plain-text `.m`."""

import contextlib
import io
from collections.abc import Mapping
from pathlib import PurePosixPath
from xml.parsers import expat

from grader.intake import kinds, limits
from grader.intake.archive import read
from grader.intake.model import DAMAGED, Unreadable
from grader.intake.zips import list_zip

SUFFIX = ".mlx"
_APPENDIX = b'\n%[appendix]{"version"'
_MOST_ELEMENTS = 50_000


def is_zipped_live_script(data: bytes) -> bool:
    return data.startswith(b"PK") and kinds.kind_of(data) == kinds.LIVE_SCRIPT


def code_of(data: bytes) -> bytes:
    """Any other file is given back as it is."""
    if not is_zipped_live_script(data):
        return data.partition(_APPENDIX)[0]  # which holds the outputs, as comments of any size
    members = {member.path: member for member in list_zip(io.BytesIO(data), limits.FILES)}
    document = members[kinds.LIVE_DOCUMENT]
    if document.size > limits.LIVE_SCRIPT_BYTES:
        raise Unreadable(f"is too large (its text is over {limits.LIVE_SCRIPT_BYTES // limits.MEGABYTE} MB)")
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


def callable_helpers(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """A `.m` file for each live script that another file names, since Octave can call no other kind."""
    live = [name for name in files if name.lower().endswith(SUFFIX)]
    helpers = {}
    for name in live[: limits.LIVE_SCRIPTS]:
        with contextlib.suppress(Unreadable):
            helpers[name[: -len(SUFFIX)] + ".m"] = code_of(files[name])
    if not helpers:
        return {}
    code = helpers | {name: data for name, data in files.items() if name.endswith(".m")}
    return {name: data for name, data in helpers.items() if _is_named_by_another(name, code)}


def _is_named_by_another(name: str, code: Mapping[str, bytes]) -> bool:
    stem = PurePosixPath(name).stem.encode()
    return any(stem in text for other, text in code.items() if other != name)
