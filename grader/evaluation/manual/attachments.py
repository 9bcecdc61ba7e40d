"""The pictures and PDFs of an exhibit. Only kinds that can run no script in a page are taken, by their bytes."""

import base64
import posixpath
import re
from collections.abc import Mapping
from urllib.parse import unquote

from grader.files import digest
from grader.languages.notebooks.prose import TextLine
from grader.marks.findings import Attachment, Exhibit

_MOST_FILES = 24
"""For one question."""
_MOST_BYTES = 50 << 20
_SIGNS = {
    ".png": re.compile(rb"\x89PNG\r\n\x1a\n"),
    ".jpg": re.compile(rb"\xff\xd8\xff"),
    ".gif": re.compile(rb"GIF8[79]a"),
    ".webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
    ".pdf": re.compile(rb"\s{0,100}(?:\xef\xbb\xbf)?%PDF-"),
}
_PICTURE = re.compile(
    r"!\[[^\[\]]{0,300}\]\(<?(?P<markdown>data:[^()]*|[^()<>\"]{1,500}(?:\(\d{1,9}\)[^()<>\"]{0,20})?)>?(?:\"[^\"]{0,200}\")?\)"
    r"|<img\b[^<>]{0,300}?src=[\"'](?P<html>[^\"'<>]*)[\"'][^<>]{0,300}>"
    r"|\b(?:include_graphics|Image)\((?:filename ?= ?)?[\"'](?P<code>[^\"']{1,500})[\"']"
)
_MOST_REFERENCES = 100
_TOO_MANY = f"There are more files than are shown: the limits are {_MOST_FILES} and {_MOST_BYTES >> 20} MB."


def attach(exhibit: Exhibit, title: str, data: bytes | None) -> bool:
    """Says whether it could be. If not, the exhibit says why."""
    suffix = next((suffix for suffix, sign in _SIGNS.items() if data and sign.match(data)), None)
    if not data or not suffix:
        exhibit.note(f"Not shown: {title}. It is no PNG, JPEG, GIF, WebP or PDF.")
        return False
    name = digest(data) + suffix
    if any(each.file == name for each in exhibit.attachments):
        return True
    size = len(data) + sum(len(each.data or b"") for each in exhibit.attachments)
    if len(exhibit.attachments) >= _MOST_FILES or size > _MOST_BYTES:
        exhibit.note(_TOO_MANY)
        return False
    exhibit.attachments.append(Attachment(name, title, data))
    return True


def from_base64(text: str | None) -> bytes | None:
    try:
        return base64.b64decode(f"{text}==") if text else None
    except ValueError:
        return None


class Pictures:
    """Attaches those that the lines of one document refer to."""

    def __init__(self, exhibit: Exhibit, path: str, files: Mapping[str, bytes]) -> None:
        self._exhibit = exhibit
        self._path = path
        self._files = files
        self._count = 0

    def taken_from(self, line: TextLine) -> str:
        """Its text, with their titles in their place."""
        return _PICTURE.sub(lambda found: self._replacement(found, line), line.text)

    def _replacement(self, found: re.Match[str], line: TextLine) -> str:
        self._count += 1
        if self._count > _MOST_REFERENCES:  # each may name a large file, which would be read again
            self._exhibit.note(_TOO_MANY)
            return "[picture]"
        address = found[found.lastgroup or 0].strip()
        if address.startswith("data:"):
            title = f"picture pasted in {line.place}"
            attach(self._exhibit, title, from_base64(address.partition(",")[2]))
            return f"[{title}]"
        name = unquote(address.removeprefix("attachment:"))
        title = name[:200]
        if name in line.cell.attachments:
            attach(self._exhibit, title, from_base64(line.cell.attachments[name]))
        elif address.startswith("attachment:"):
            reason = "It is not attached, or the notebook was too large to keep it."
            self._exhibit.note(f"Not shown: the picture {title}. {reason}")
        elif data := _file_at(name, self._path, self._files):
            attach(self._exhibit, title, data)
        else:
            self._exhibit.note(f"Not shown: the picture {title}, which is not in the submission.")
        return found[0] if found["code"] else f"[picture: {title}]"


def _file_at(address: str, document: str, files: Mapping[str, bytes]) -> bytes | None:
    """A path on the student's own machine still tells the file's name."""
    address = address.replace("\\", "/")
    path = posixpath.normpath(posixpath.join(posixpath.dirname(document), address))
    if path in files:
        return files[path]
    name = posixpath.basename(address).casefold()
    return next((data for each, data in files.items() if posixpath.basename(each).casefold() == name), None)
