"""Stands in for absent packages that change no result: plots, progress bars, a notebook's tools, a compiler.

A stand-in can be called and passed around. Using one as a value raises the ImportError that it hides, so a
function that really needs the package fails with the true cause.
"""

import os
import sys
import types

import numpy as np

MYPY = False
if MYPY:
    from typing import Any

_PACKAGES = "matplotlib pylab mpl_toolkits seaborn plotly tqdm IPython ipywidgets google.colab marimo numba"
_PLOTTING = (
    "plt plot scatter hist bar imshow contour contourf semilogx semilogy loglog errorbar figure subplot subplots "
    "axis grid legend title xlabel ylabel xlim ylim xticks yticks colorbar gca gcf clf close savefig show "
    "display HTML Image Markdown clear_output"
)


class StandIn(object):
    def __init__(self, package):
        # type: (str) -> None
        self._package = package

    def __getattr__(self, name):
        # type: (str) -> Any
        if name == "__all__":
            return _PLOTTING.split()
        if name.startswith("_"):
            raise AttributeError(name)
        if name == "subplots":
            return self._subplots
        return _WORKING.get(self._package, {}).get(name, self)

    def __call__(self, *arguments, **named):
        # type: (*Any, **Any) -> Any
        is_decorator = len(arguments) == 1 and isinstance(arguments[0], types.FunctionType)
        return arguments[0] if is_decorator else self

    def _subplots(self, nrows=1, ncols=1, **named):
        # type: (int, int, **Any) -> tuple[Any, Any]
        axes = np.empty((nrows, ncols), object)
        for position in np.ndindex(nrows, ncols):
            axes[position] = self
        return self, axes.squeeze()[()] if named.get("squeeze", True) else axes

    def _itself(self, *_):
        # type: (*Any) -> Any
        return self

    def _nothing(self, *_):
        # type: (*Any) -> None
        pass

    def _absent(self, *_, **__):
        # type: (*Any, **Any) -> Any
        raise ImportError("No module named '%s'" % self._package)

    __getitem__ = __enter__ = _itself
    __setitem__ = __exit__ = _nothing
    __iter__ = __len__ = __bool__ = __nonzero__ = __float__ = __int__ = __index__ = __neg__ = _absent
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = _absent
    __lt__ = __le__ = __gt__ = __ge__ = __pow__ = __matmul__ = __rmatmul__ = __array__ = _absent


class _ProgressBar(StandIn):
    def __init__(self, iterable=(), *_, **__):
        # type: (Any, *Any, **Any) -> None
        self._package = "tqdm"
        self._items = iterable

    @staticmethod
    def write(*_, **__):
        # type: (*Any, **Any) -> None
        pass

    def __iter__(self):
        # type: () -> Any
        return iter(self._items)

    def __len__(self):
        # type: () -> int
        return len(self._items)


def _progress_over_range(*arguments, **_):
    # type: (*Any, **Any) -> _ProgressBar
    return _ProgressBar(range(*arguments))


def _upload():
    # type: () -> dict[str, bytes]
    """Colab asks for files. Those that lie beside the work are the likeliest answer."""
    uploaded = {}
    for name in sorted(os.listdir(".")):
        if os.path.isfile(name) and not name.endswith((".py", ".ipynb")):
            with open(name, "rb") as file:
                uploaded[name] = file.read()
    return uploaded


class _Shell(StandIn):
    """What `get_ipython` gives. A notebook that is exported as a script keeps its cell magics as calls of this."""

    def run_cell_magic(self, magic, _options, cell):
        # type: (str, str, str) -> None
        if magic in ("time", "timeit", "capture", "prun"):
            exec(cell, sys._getframe(1).f_globals)

    def run_line_magic(self, magic, line):
        # type: (str, str) -> None
        if magic == "time":
            exec(line, sys._getframe(1).f_globals)

    def __bool__(self):
        # type: () -> bool
        return True


def _display(*values, **_):
    # type: (*Any, **Any) -> None
    for value in values:
        sys.stdout.write("%r\n" % (value,))


def _get_ipython():
    # type: () -> _Shell
    return _Shell("IPython")


NOTEBOOK_NAMES = {"display": _display, "get_ipython": _get_ipython}
"""A notebook has these without an import."""

_WORKING = {
    "tqdm": {
        "tqdm": _ProgressBar,
        "tqdm_notebook": _ProgressBar,
        "trange": _progress_over_range,
        "tnrange": _progress_over_range,
    },
    "numba": {"prange": range},
    "IPython": {"get_ipython": _get_ipython},
    "google.colab": {"upload": _upload},
}  # type: dict[str, dict[str, Any]]


def module(name, names):
    # type: (str, list[str]) -> Any
    """What an import statement takes `names` from, if its package is one that can be stood in for."""
    asked = ["%s.%s." % (name, each) for each in names or [""]]
    package = next((each for each in _PACKAGES.split() if asked[0].startswith(each + ".")), None)
    if package is None:
        return None
    if package != "pylab":
        return StandIn(package)
    pylab = types.ModuleType("pylab")  # it holds NumPy's names too
    for source in (np, np.linalg, np.random):
        vars(pylab).update({key: value for key, value in vars(source).items() if not key.startswith("_")})
    vars(pylab).update({key: getattr(StandIn("matplotlib"), key) for key in _PLOTTING.split()})
    return pylab
