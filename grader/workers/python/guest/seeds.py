"""Makes every usual source of random numbers follow one seed, so that marks repeat."""

import random
import sys

import numpy as np
import numpy.random

MYPY = False
if MYPY:
    from typing import Any

_seed_numpy, _seed_python = np.random.seed, random.Random.seed
_state = {"seed": 0, "handed_out": 0, "salt": False, "own": None}  # type: dict[str, Any]


_made_while_loading = []  # type: list[Any]
_torch_generators = []  # type: list[Any]


def reseed(seed, salt):
    # type: (int, bool) -> None
    """With `salt`, ours takes the place of a seed that the program sets itself, each time that it sets it."""
    _state.update(seed=seed, handed_out=0, salt=salt, own=None)
    _seed_numpy(seed)
    _seed_python(vars(random)["_inst"], seed)
    for generator in _torch_generators:
        generator.manual_seed(seed)
    for generator in _made_while_loading if salt else []:
        generator.bit_generator.state = np.random.PCG64(_chosen(None, 0)).state


def install():
    # type: () -> None
    def seed_python(self, a=None, *rest, **named):
        # type: (Any, Any, *Any, **Any) -> None
        _seed_python(self, _chosen(a, 0), *rest, **named)

    random.Random.seed = seed_python  # type: ignore[method-assign]
    vars(random)["seed"] = vars(random)["_inst"].seed
    vars(np.random)["seed"] = lambda seed=None: _seed_numpy(_chosen(seed, 0))
    if hasattr(np.random, "default_rng"):
        make = np.random.default_rng

        def default_rng(seed=None):
            # type: (Any) -> Any
            generator = make(_chosen(seed, 1))
            if sys._getframe(1).f_code.co_name == "<module>" and (seed is None or type(seed) is int):
                _made_while_loading.append(generator)
            return generator

        vars(np.random)["default_rng"] = default_rng
        # Where RandomState() and the bit generators get their entropy.
        vars(sys.modules[np.random.SeedSequence.__module__])["randbits"] = lambda _bits: _chosen(None, 0)


def install_in_torch(torch):
    # type: (Any) -> None
    usual, default = torch.Generator, torch.default_generator

    def chosen(seed, stream):
        # type: (Any, int) -> Any
        # It takes 64 bits and uses 32. NumPy, whose seeds are salted with the same number, takes only 32.
        return _chosen(int(seed) % (1 << 32), stream) if _state["salt"] else int(seed)

    class Generator(usual):  # type: ignore[misc, valid-type]
        def __new__(cls, device="cpu"):
            # type: (Any) -> Any
            return usual.__new__(cls)  # there is no GPU

        def manual_seed(self, seed):
            # type: (Any) -> Any
            return usual.manual_seed(self, chosen(seed, 1))

        def seed(self):
            # type: () -> Any
            return usual.manual_seed(self, _chosen(None, 0)).initial_seed()

    torch.Generator = Generator
    torch.manual_seed = torch.random.manual_seed = lambda seed: default.manual_seed(chosen(seed, 0))
    torch.seed = torch.random.seed = lambda: default.manual_seed(_chosen(None, 0)).initial_seed()
    _torch_generators.append(default.manual_seed(_state["seed"]))


def _chosen(seed, stream):
    # type: (Any, int) -> Any
    if seed is None:
        _state["handed_out"] += 1
        return _stream(_state["handed_out"])
    if not _state["salt"] or type(seed) is not int:
        return seed
    if _state["own"] is None:
        _state["own"] = seed
    return _stream(stream) ^ _state["own"] ^ seed


def _stream(number):
    # type: (int) -> int
    return int(_state["seed"] + 0x9E3779B1 * number) % (1 << 32)
