"""Lists the packages that the course's interpreters have, for a kit to carry."""

from collections.abc import Iterable

from grader.errors import GraderError
from grader.kit.asking import ask
from grader.reports.console import say
from grader.text import printable
from grader.workers.catalogue import Runtimes, runtime_class

# pkgutil leaves out a folder that has no __init__.py, and a package that is installed in editable form.
_IN_PYTHON = b"""
import os, pkgutil, sys

def answer():
    folders = [path for path in sys.path if os.path.isdir(path) and not os.path.samefile(path, ".")]
    names = set(sys.builtin_module_names)
    for folder in folders:
        if os.access(folder, os.R_OK):
            names.update(name for name in os.listdir(folder) if os.path.isdir(os.path.join(folder, name)))
    names.update(module[1] for module in pkgutil.iter_modules(folders))
    if sys.version_info >= (3, 10):
        from importlib import metadata
        names.update(metadata.packages_distributions())
    return [name for name in names if name.replace("_", "a").isalnum()]
"""
_IN_R = b"answer <- function() as.list(.packages(all.available = TRUE))"
_LISTERS = {"python": _IN_PYTHON, "r": _IN_R}


def installed_packages(names: Iterable[str], runtimes: Runtimes) -> dict[str, list[str]]:
    """The top-level packages of each of these runtimes. Making a kit does not need them all to be here."""
    installed = {}
    for name in dict.fromkeys(names):
        lister = _LISTERS.get(runtime_class(name).language.name)
        if not lister:
            continue
        try:
            installed[name] = sorted(set(ask(runtimes[name], lister)))
        except GraderError as error:
            say(printable(f"The kit cannot tell students which packages {name} has. {error}"), error=True)
    return installed
