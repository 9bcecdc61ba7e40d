"""Keeps the figures that matplotlib draws, each as it stood before it was cleared or closed."""

import binascii
import io
import sys

from grader.workers.python.guest.standins import StandIn

MYPY = False
if MYPY:
    from typing import Any, Callable

_USUAL_DPI = 100
_MOST_BYTES = 3 << 20


def absent_packages(namespace):
    # type: (dict[str, Any]) -> list[str]
    """Those that would have drawn, and for which a stand-in did nothing."""
    stood_in = {vars(value)["_package"] for value in namespace.values() if isinstance(value, StandIn)}
    return sorted(stood_in & {"seaborn", "plotly"})


class _Drawing(object):
    def __init__(self, figure, place):
        # type: (Any, tuple[str, int]) -> None
        self.figure = figure
        self.place = place
        self.picture = None  # type: bytes | None


class Figures(object):
    def __init__(self, settings, chunks):
        # type: (dict[str, int], list[str]) -> None
        """`chunks` are those of the document itself. What a module draws belongs to the statement that imports it."""
        self._settings = settings
        self._chunks = set(chunks)
        self._drawings = []  # type: list[_Drawing]
        self._place = ("loading", 0)
        pyplot = sys.modules.get("matplotlib.pyplot")  # type: Any
        self._is_watching = pyplot is not None
        if self._is_watching:
            self._watch(pyplot)

    def _watch(self, pyplot):
        # type: (Any) -> None
        figure = pyplot.Figure
        figure.clf = self._after_keeping(figure.clf)
        figure.clear = self._after_keeping(figure.clear)
        pyplot.close = self._after_noticing(pyplot.close)
        pyplot.show = lambda *_, **__: self._show()  # matplotlib sets attributes on it, which a method lacks

    def step(self, file, line):
        # type: (str, int) -> None
        """A statement is about to run. A notebook shows and closes its figures at the end of each cell."""
        if file in self._chunks:
            self._notice()
            if file != self._place[0]:
                self._show()
            self._place = (file, line)

    def end_loading(self):
        # type: () -> None
        self._show()
        self._place = ("", 0)

    def places(self):
        # type: () -> list[list[Any]]
        if not self._is_watching:
            raise ImportError("matplotlib is not installed")
        self._notice()
        return [list(drawing.place) for drawing in self._drawings]

    def picture(self, number):
        # type: (int) -> str | None
        """Drawing takes time, so it is put off until a question asks for this figure."""
        drawing = self._drawings[number]
        self._render(drawing)
        return binascii.hexlify(drawing.picture).decode("ascii") if drawing.picture else None

    def _notice(self):
        # type: () -> None
        """A figure is begun by the statement that first gives it axes."""
        if not self._is_watching:
            return
        for manager in sys.modules["matplotlib._pylab_helpers"].Gcf.get_all_fig_managers():
            figure = manager.canvas.figure
            is_known = any(drawing.figure is figure for drawing in self._drawings)
            if figure.axes and not is_known and len(self._drawings) <= 2 * self._settings["most"]:
                is_kept = len(self._drawings) < self._settings["most"]
                self._drawings.append(_Drawing(figure if is_kept else None, self._place))

    def _show(self):
        # type: () -> None
        self._notice()
        if self._is_watching:
            sys.modules["matplotlib._pylab_helpers"].Gcf.destroy_all()

    def _after_noticing(self, function):
        # type: (Callable[..., Any]) -> Callable[..., Any]
        def noticing(*arguments, **named):
            # type: (*Any, **Any) -> Any
            self._notice()
            return function(*arguments, **named)

        return noticing

    def _after_keeping(self, clear):
        # type: (Callable[..., Any]) -> Callable[..., Any]
        def keeping(figure, *arguments, **named):
            # type: (Any, *Any, **Any) -> Any
            self._notice()
            for drawing in self._drawings:
                if drawing.figure is figure:
                    self._render(drawing)
            return clear(figure, *arguments, **named)

        return keeping

    def _render(self, drawing):
        # type: (_Drawing) -> None
        figure, drawing.figure = drawing.figure, None
        if figure is None:
            return
        picture = io.BytesIO()
        try:
            dpi = min(_USUAL_DPI, float(self._settings["pixels"]) / max(figure.get_size_inches()))
            figure.savefig(picture, format="png", dpi=dpi, bbox_inches="tight", facecolor="white")
        except Exception:
            return  # the grader tells the marker that it could not be drawn
        if picture.tell() <= _MOST_BYTES:
            drawing.picture = picture.getvalue()
