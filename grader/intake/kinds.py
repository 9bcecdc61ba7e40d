"""Tells what a file is, when it is not code that we read. Each kind is named as in a sentence."""

import io
import re

from grader.intake import limits
from grader.intake.model import Unreadable
from grader.intake.zips import list_zip

START = 512
"""Bytes that are enough to tell by."""

ZIP = "a zip archive"
TAR = "a tar archive"
GZIP = "a gzip archive"
BZIP2 = "a bzip2 archive"
XZ = "an xz archive"
ZSTANDARD = "a Zstandard archive"
_SEVEN_ZIP = "a 7z archive"
_RAR = "a RAR archive"
CLOSED_ARCHIVES = (_SEVEN_ZIP, _RAR)
ARCHIVES = (ZIP, TAR, GZIP, BZIP2, XZ, ZSTANDARD, *CLOSED_ARCHIVES)

_WORD = "a Word document"
_PICTURE = "a picture"
_SHORTCUT = "a shortcut to a file elsewhere"
_COMPILED = "compiled code"
_WORKSPACE = "a saved workspace"
_TEXT_START = rb"(?:\xef\xbb\xbf)?\s*"

_SIGNATURES = {
    rb"PK(?:\x03\x04|\x05\x06)": ZIP,
    rb"\x1f\x8b": GZIP,
    rb"BZh[1-9](?:1AY|\x17rE)": BZIP2,
    rb"\xfd7zXZ": XZ,
    rb"7z\xbc\xaf\x27\x1c": _SEVEN_ZIP,
    rb"Rar!\x1a\x07": _RAR,
    rb"\x28\xb5\x2f\xfd": ZSTANDARD,
    rb"(?s:.){257}ustar[\0 ][0 ][0\0]": TAR,
    rb"%PDF(?:-\d|\s*\Z)": "a PDF",
    rb"\xd0\xcf\x11\xe0": _WORD,
    rb"\{\\rtf": "rich text (RTF)",
    _TEXT_START + rb"(?i:<!doctype html|<html|<!--[^>]*>\s*<(?:!doctype )?html)": "a web page (HTML)",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": _PICTURE,
    rb"L\0\0\0\x01\x14\x02\0|book\0\0\0\0mark|\[InternetShortcut\]": _SHORTCUT,
    rb"version https://git-lfs": "a Git LFS pointer to a file elsewhere",
    rb"\0\x05\x16\x07": "macOS's note about a file, without the file",
    rb"(?s:.)[\x03\x0c-\x0f\xf3]\r\n[\0-\x03]\0\0\0|v0\d\.00v00\.00|\x7fELF": _COMPILED,
    rb"MATLAB \d\.\d MAT-file|RD[XA][23]\n": _WORKSPACE,
}
LIVE_DOCUMENT = "matlab/document.xml"
LIVE_SCRIPT = "a MATLAB live script"
_PACKAGES = {
    LIVE_DOCUMENT: LIVE_SCRIPT,
    "word/document.xml": _WORD,
    "xl/workbook.xml": "an Excel workbook",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "META-INF/manifest.xml": "an OpenDocument file",
    "Index/Document.iwa": "a Pages document",
    "simulink/blockdiagram.xml": "a Simulink model",
}
"""Documents that are zips inside, by a path that they hold."""
_SUFFIXES = {
    "pdf": "a PDF",
    "doc docx": _WORD,
    "html htm mhtml webarchive": "a web page (HTML)",
    "heic webp": _PICTURE,
    "lnk url webloc gdoc": _SHORTCUT,
    "pyc p": _COMPILED,
    "rdata rda mat": _WORKSPACE,
}
_OTHER_LANGUAGES = {
    "jl": "Julia",
    "c": "C",
    "cpp": "C++",
    "cs": "C#",
    "java": "Java",
    "js": "JavaScript",
    "ts": "TypeScript",
    "go": "Go",
    "rs": "Rust",
    "f90": "Fortran",
    "pyx": "Cython",
    "nb": "Mathematica",
    "sas": "SAS",
    "do": "Stata",
    "sce": "Scilab",
    "sci": "Scilab",
}


def kind_of(data: bytes) -> str | None:
    """By its contents. None for plain text."""
    kind = kind_of_start(data[:START])
    if kind != ZIP:
        return kind
    try:
        paths = {member.path for member in list_zip(io.BytesIO(data), limits.FILES)}
    except Unreadable:
        return ZIP
    return next((package for path, package in _PACKAGES.items() if path in paths), ZIP)


def kind_of_start(start: bytes) -> str | None:
    """This much does not tell a zip from a document that is a zip inside."""
    return next((kind for pattern, kind in _SIGNATURES.items() if re.match(pattern, start)), None)


def kind_by_name(name: str) -> str | None:
    suffix = name.rpartition(".")[2].lower() if "." in name else ""
    if suffix in _OTHER_LANGUAGES:
        return f"{_OTHER_LANGUAGES[suffix]} code"
    return next((kind for suffixes, kind in _SUFFIXES.items() if suffix in suffixes.split()), None)
