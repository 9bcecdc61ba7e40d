"""Keeps PyTorch code working on one thread of the CPU, though it was written for a GPU or several processes."""

import functools
import re
import sys

from grader.values import tensors
from grader.workers.python.guest import seeds

MYPY = False
if MYPY:
    from typing import Any, Callable

NO_GRADIENT = "a gradient cannot pass through the reference, which stood in for an earlier question"

_MENTIONS_GPU = re.compile(r"cuda|\bmps\b|pin_memory")
_GPU = re.compile(r"(cuda|mps)(:\d+)?$")
_IMPORTED_LATE = ("torch._dynamo", "sympy")
_state = {"adapted": False, "wants_gpu": False}


def expect(texts):
    # type: (list[str]) -> None
    """Sending a GPU's work to the CPU slows every operation a little, so it is done only for code that names one."""
    _state["wants_gpu"] = any(_MENTIONS_GPU.search(text) for text in texts)
    if _state["wants_gpu"] and _state["adapted"]:
        _redirect(sys.modules["torch"])


class LateImports(object):
    """For `sys.meta_path`. It finds nothing, but tells when torch starts on a part that takes seconds to import."""

    def __init__(self, tell):
        # type: (Callable[[], None]) -> None
        self._tell = tell

    def find_spec(self, name, _path=None, _target=None):
        # type: (str, Any, Any) -> None
        if name in _IMPORTED_LATE:
            self._tell()


def adapt(torch):
    # type: (Any) -> None
    if _state["adapted"] or not hasattr(torch, "Tensor"):  # it may be a student's own file of that name
        return
    _state["adapted"] = True
    torch.set_num_threads(1)
    torch.set_num_threads = _doing_nothing()
    torch.set_num_interop_threads = _doing_nothing()
    for name in ("synchronize", "empty_cache", "set_device"):
        setattr(torch.cuda, name, _doing_nothing())
        setattr(torch.mps, name, _doing_nothing())
    torch.compile = _uncompiled
    torch.nn.Module.compile = _doing_nothing()
    _load_in_this_process(torch.utils.data.DataLoader)
    seeds.install_in_torch(torch)
    if _state["wants_gpu"]:
        _redirect(torch)


def _load_in_this_process(loader):
    # type: (Any) -> None
    construct = loader.__init__

    @functools.wraps(construct)
    def without_workers(self, *arguments, **named):
        # type: (Any, *Any, **Any) -> None
        construct(self, *arguments, **named)
        vars(self).update(num_workers=0, timeout=0, pin_memory=False)

    loader.__init__ = without_workers


def _uncompiled(model=None, **_):
    # type: (Any, **Any) -> Any
    """Compiling needs other programs, and changes no result."""
    return _uncompiled if model is None else model


def _redirect(torch):
    # type: (Any) -> None
    def on_cpu(device):
        # type: (Any) -> Any
        return "cpu" if isinstance(device, (str, torch.device)) and _GPU.match(str(device)) else device

    class OnTheCpu(torch.overrides.TorchFunctionMode):  # type: ignore[misc]
        def __torch_function__(self, function, _types, arguments=(), named=None):
            # type: (Any, Any, Any, Any) -> Any
            name = getattr(function, "__name__", "")
            if name in ("cuda", "pin_memory"):
                return arguments[0]
            if name == "to":
                arguments = [on_cpu(each) for each in arguments]
            if named and "device" in named:
                named = dict(named, device=on_cpu(named["device"]))
            return function(*arguments, **(named or {}))

    OnTheCpu().__enter__()
    set_default = torch.set_default_device
    torch.set_default_device = lambda device: set_default(on_cpu(device))


def cut_off(answer, given):
    # type: (Any, Any) -> Any
    """The reference's answer for the `given` values, made to say why if a gradient is ever asked of it."""
    sources = [each for each in _tensors_in(given) if each.requires_grad]
    if not sources:
        return answer

    class CutOff(sys.modules["torch"].autograd.Function):  # type: ignore[misc]
        @staticmethod
        def forward(_context, result, *_):
            # type: (Any, Any, *Any) -> Any
            return result.clone()

        @staticmethod
        def backward(*_):
            # type: (*Any) -> None
            raise RuntimeError(NO_GRADIENT)

    for result in _tensors_in(answer):
        if result.is_floating_point():
            result.copy_(CutOff.apply(result.clone(), *sources))
    return answer


def _tensors_in(value):
    # type: (Any) -> list[Any]
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, (list, tuple)):
        return [tensor for item in value for tensor in _tensors_in(item)]
    return [value] if tensors.is_tensor(value) else []


def _doing_nothing():
    # type: () -> Callable[..., None]
    """A new function each time, since torch._dynamo refuses to load if two of torch's names hold the same one."""
    return lambda *_, **__: None
