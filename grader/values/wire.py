"""Values as bytes, for both ends of a worker's pipe and for stored suites.

A value is a tag and a body. Numbers are little-endian; counts and lengths take 4 bytes.

    N, T, F     None, True, False
    i, f        a 64-bit integer, a double
    c           a complex number, as two doubles
    s           text: length, UTF-8
    I, p, u     as text: a big integer in hex, a provided function's name, an unknown type's name
    l, t, e     list, tuple, set: count, items
    d           dict: count, then each key and its value
    a           array: kind (b, i, f or c), rank in 1 byte, each dimension, entries with the last index fastest

A frame is a length and a value. Decoding trusts nothing: it runs no code and allocates no more than it reads.
"""

import struct
import sys

import numpy as np

MYPY = False
if MYPY:
    from typing import Any, Callable

PY2 = sys.version_info[0] == 2
DEEPEST = 64
COUNT = struct.Struct("<I")
VALUE_REPLY = b"t\x03\0\0\0s\x05\0\0\0value"  # how ("value", result, extras) begins

_INT, _FLOAT, _COMPLEX = struct.Struct("<q"), struct.Struct("<d"), struct.Struct("<dd")
_SHAPES = [struct.Struct("<%dI" % rank) for rank in range(33)]
_DTYPES = {b"b": np.dtype("u1"), b"i": np.dtype("<i8"), b"f": np.dtype("<f8"), b"c": np.dtype("<c16")}  # type: Any
_KINDS = {"b": b"b", "i": b"i", "u": b"i", "f": b"f", "c": b"c"}
_TEXT, _LONG = type(b"".decode()), type(1 << 64)
_CONSTANTS = {b"N": None, b"T": True, b"F": False}
_BASES = (float, int, complex, str, list, tuple, dict, set, frozenset)  # type: tuple[Any, ...]
_TAGS = {list: b"l", tuple: b"t", set: b"e", frozenset: b"e"}  # type: dict[type, bytes]


class WireError(Exception):
    """The bytes are not a value."""


class Named(object):
    __slots__ = ("name",)

    def __init__(self, name):
        # type: (str) -> None
        self.name = name

    def __repr__(self):
        # type: () -> str
        return self.name


class Provided(Named):
    """A provided function, as an argument."""


class Unknown(Named):
    """A value of a type that cannot cross. It equals nothing."""


def frame(data):
    # type: (bytes) -> bytes
    return COUNT.pack(len(data)) + data


def encode(value, name_of=None):
    # type: (Any, Callable[[Any], Any] | None) -> bytes
    parts = []  # type: list[bytes]
    _encode(value, parts, 0, name_of)
    return b"".join(parts)


def _encode(value, parts, depth, name_of):
    # type: (Any, list[bytes], int, Any) -> None
    kind = type(value)
    if depth >= DEEPEST:
        raise WireError("it is nested more than %d deep" % (DEEPEST - 8))
    if kind is np.ndarray and value.dtype.kind in _KINDS and value.ndim:
        code = _KINDS[value.dtype.kind]
        parts.append(b"a" + code + struct.pack("<B%dI" % value.ndim, value.ndim, *value.shape))
        parts.append(value.astype(_DTYPES[code], copy=False).tobytes())
    elif kind is float:
        parts.append(b"f" + _FLOAT.pack(value))
    elif kind is int or kind is _LONG:
        parts.append(b"i" + _INT.pack(value) if -(1 << 63) <= value < 1 << 63 else _text(b"I", "%x" % value))
    elif kind in _TAGS:
        parts.append(_TAGS[kind] + COUNT.pack(len(value)))
        # Sets are sorted so that equal values have equal bytes.
        for item in sorted(value, key=repr) if _TAGS[kind] == b"e" else value:
            _encode(item, parts, depth + 1, name_of)
    elif value is None or kind is bool:
        parts.append(b"N" if value is None else b"T" if value else b"F")
    elif kind is str or kind is _TEXT:
        parts.append(_text(b"s", value))
    elif kind is dict:
        parts.append(b"d" + COUNT.pack(len(value)))
        for pair in value.items():
            _encode(pair[0], parts, depth + 1, name_of)
            _encode(pair[1], parts, depth + 1, name_of)
    elif kind is complex:
        parts.append(b"c" + _COMPLEX.pack(value.real, value.imag))
    elif kind is Provided or kind is Unknown:
        parts.append(_text(b"p" if kind is Provided else b"u", value.name))
    else:
        _encode(_plain(value, name_of), parts, depth + 1, name_of)


def _text(tag, text):
    # type: (bytes, Any) -> bytes
    return tag + frame(text if isinstance(text, bytes) else text.encode("utf-8", "replace"))


def _plain(value, name_of):
    # type: (Any, Any) -> Any
    """The same data in one of the wire's own types; a subclass's methods never cross."""
    kind = type(value)
    if kind is np.ndarray:
        if value.dtype.kind == "O" and all(isinstance(x, (int, float, np.number)) for x in value.flat):
            numbers = np.array(value.tolist())
            return numbers if numbers.dtype.kind != "O" else value.tolist()
        return value.tolist()
    if isinstance(value, np.generic):
        return float(value) if isinstance(value, np.floating) else value.item()
    if isinstance(value, np.ndarray):
        return np.asarray(value)
    if kind.__module__.startswith("pandas") and hasattr(value, "__array__"):
        return np.asarray(value)
    for base in _BASES:
        if isinstance(value, base):
            return base(value)
    name = name_of and name_of(value)
    return Provided(name) if name else Unknown(kind.__name__)


def decode(data, resolve=Provided):
    # type: (bytes, Callable[[str], Any]) -> Any
    return decode_rest(data, 0, 1, resolve)[0]


def decode_rest(data, at, count, resolve=Provided):
    # type: (bytes, int, int, Callable[[str], Any]) -> list[Any]
    """The `count` values that fill the data from `at` on."""
    values = []
    try:
        for _ in range(count):
            value, at = _decode(data, at, 0, resolve)
            values.append(value)
    except (struct.error, ValueError, TypeError, KeyError, IndexError, OverflowError) as error:
        raise WireError(str(error))
    if at != len(data):
        raise WireError("bytes are left over")
    return values


def _decode(data, at, depth, resolve):
    # type: (bytes, int, int, Any) -> tuple[Any, int]
    tag = data[at : at + 1]
    at += 1
    if tag == b"a":
        return _decode_array(data, at)
    if tag == b"f":
        return _FLOAT.unpack_from(data, at)[0], at + 8
    if tag == b"i":
        return _INT.unpack_from(data, at)[0], at + 8
    if tag in _CONSTANTS:
        return _CONSTANTS[tag], at
    if tag == b"c":
        return complex(*_COMPLEX.unpack_from(data, at)), at + 16
    count = COUNT.unpack_from(data, at)[0]
    at += 4
    if count > len(data) - at or depth > DEEPEST:
        raise WireError("a length or depth is too large")
    if tag in b"ltde":
        items = []
        for _ in range(2 * count if tag == b"d" else count):
            item, at = _decode(data, at, depth + 1, resolve)
            items.append(item)
        return items if tag == b"l" else _collect(tag, items), at
    raw = data[at : at + count]  # type: Any
    text = raw if PY2 else raw.decode("utf-8", "replace")
    if tag == b"s":
        return text, at + count
    return {b"I": lambda digits: int(digits, 16), b"p": resolve, b"u": Unknown}[tag](text), at + count


def _collect(tag, items):
    # type: (bytes, list[Any]) -> Any
    if tag == b"t":
        return tuple(items)
    keys = [frozenset(key) if isinstance(key, set) else key for key in (items[::2] if tag == b"d" else items)]
    if len(keys) > 64 + 2 * len(set(map(hash, keys))):
        raise WireError("too many keys collide")  # building the table would take quadratic time
    return {key: items[2 * i + 1] for i, key in enumerate(keys)} if tag == b"d" else set(keys)


def _decode_array(data, at):
    # type: (bytes, int) -> tuple[Any, int]
    code = data[at : at + 1]
    layout = _SHAPES[ord(data[at + 1 : at + 2])]
    shape = layout.unpack_from(data, at + 2)
    at += 2 + layout.size
    # The constructor checks that the buffer is long enough.
    array = np.ndarray(shape, _DTYPES[code], data, at)  # type: Any
    # An empty array costs no bytes, yet listing its rows takes time.
    if not shape or (not array.size and np.prod([length or 1 for length in shape], dtype=float) > 4096):
        raise WireError("an array's shape is impossible")
    return array != 0 if code == b"b" else array.copy(), at + array.nbytes
