"""Turns templates into pages."""

import base64
import functools
import hashlib
from importlib import resources

from markupsafe import Markup
lazy import jinja2

from grader import __version__
from grader.files import digest
from grader.reports.overview import standing
from grader.reports.terminal import points
from grader.text import printable

_MOST_TEXT = 12_000
"""Room for the longest call that feedback writes out."""
_MOST_OF_AN_ANSWER = 40_000
"""More than a finding keeps of one."""


def render(template: str, **values: object) -> bytes:
    return _environment().get_template(f"{template}.html").render(values).encode()


@functools.cache
def version() -> str:
    """A digest of the templates and of the code that fills them."""
    package = resources.files("grader.reports")
    files = [*package.iterdir(), *(package / "templates").iterdir()]
    return digest(__version__, *sorted(file.read_bytes() for file in files if file.is_file()))


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("grader.reports"),
        autoescape=True,
        finalize=_as_text,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(points=points, standing=standing, clip=_clip, whole=_whole, allowed=_allowed)
    environment.globals.update(asset=_asset)
    return environment


def _as_text(value: object) -> object:
    """Every string that a template shows passes here, before it is escaped."""
    return printable(_clip(value, _MOST_TEXT)) if type(value) is str else value


def _whole(text: str) -> Markup:
    """For an answer, which a person must read to its end."""
    return Markup.escape(printable(_clip(text, _MOST_OF_AN_ANSWER)))


def _clip(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}… [cut short]"


@functools.cache
def _asset(*names: str) -> Markup:
    folder = resources.files("grader.reports") / "templates"
    return Markup("".join((folder / name).read_text(encoding="utf-8") for name in names))


@functools.cache
def _allowed(asset: str) -> Markup:
    """The Content-Security-Policy source that admits this inline style or script, and no other."""
    return Markup(f"'sha256-{base64.b64encode(hashlib.sha256(asset.encode()).digest()).decode()}'")
