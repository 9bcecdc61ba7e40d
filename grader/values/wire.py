"""Values as bytes, for both ends of a worker's pipe and for stored suites. It also runs under Python 2.7.

A value is a tag and a body. Numbers are little-endian; counts and lengths take 4 bytes.

    N, T, F     None, True, False
    i, f        a 64-bit integer, a double
    c           a complex number, as two doubles
    s           text: length, UTF-8
    I, p, u     as text: a big integer in hex, a provided function's name, an unknown type's name
    l, t, e     list, tuple, set: count, items
    d           dict: count, then each key and its value
    a           array: a code of `_DTYPES`, rank in 1 byte, each dimension, entries with the last index fastest
    x           any other kind, such as a table: its name as text, then a value that holds its content

A frame is a length and a value. Decoding trusts nothing: it runs no code and allocates no more than it reads.
"""

import struct
import sys

import numpy as np

MYPY = False
if MYPY:
    from typing import Any, Callable

    Simplifier = Callable[[Any], Any]
    Reviver = Callable[[Any], Any]

PY2 = sys.version_info[0] == 2
DEEPEST = 64
COUNT = struct.Struct("<I")

_INT = struct.Struct("<q")
_FLOAT = struct.Struct("<d")
_COMPLEX = struct.Struct("<dd")
_SHAPES = [struct.Struct("<%dI" % rank) for rank in range(33)]
_DTYPES = {
    b"b": np.dtype("?"),
    b"i": np.dtype("<i8"),
    b"f": np.dtype("<f8"),
    b"c": np.dtype("<c16"),
    # Only Python's workers know the narrow types.
    b"1": np.dtype("i1"),
    b"2": np.dtype("<i2"),
    b"4": np.dtype("<i4"),
    b"B": np.dtype("u1"),
    b"H": np.dtype("<u2"),
    b"L": np.dtype("<u4"),
    b"Q": np.dtype("<u8"),
    b"h": np.dtype("<f2"),
    b"s": np.dtype("<f4"),
    b"z": np.dtype("<c8"),
}  # type: dict[bytes, Any]
_CODES = {dtype: code for code, dtype in _DTYPES.items()}
_TEXT = type(b"".decode())
_TEXT_OR_NONE = {str, type(None)}
_LONG_LIST = 8
_LONG = type(1 << 64)
_CONSTANTS = {b"N": None, b"T": True, b"F": False}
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


class Tagged(Named):
    """A value of a kind that has no tag of its own: the kind's name, and its content as plain values."""

    __slots__ = ("content",)

    def __init__(self, name, content):
        # type: (str, Any) -> None
        self.name = name
        self.content = content


class Encoded(object):
    """A value that is bytes already, to be placed inside another."""

    def __init__(self, data):
        # type: (bytes) -> None
        self.data = data


def frame(data):
    # type: (bytes) -> bytes
    return COUNT.pack(len(data)) + data


def tuple_start(count, first):
    # type: (int, Any) -> bytes
    """How a tuple of `count` items begins, up to the end of its first."""
    return b"t" + COUNT.pack(count) + encode(first)


def _unknown(value):
    # type: (Any) -> Any
    return Unknown(type(value).__name__)


def encode(value, simplify=_unknown):
    # type: (Any, Simplifier) -> bytes
    """`simplify` turns a value of any other type into one of the format's own."""
    parts = []  # type: list[bytes]
    _encode(value, parts, 0, simplify)
    return b"".join(parts)


def _encode(value, parts, depth, simplify):
    # type: (Any, list[bytes], int, Simplifier) -> None
    kind = type(value)
    if depth >= DEEPEST:
        raise WireError("it is nested more than %d deep" % (DEEPEST - 8))
    if kind is np.ndarray and value.ndim and value.dtype in _CODES:
        parts.append(b"a" + _CODES[value.dtype] + struct.pack("<B%dI" % value.ndim, value.ndim, *value.shape))
        parts.append(value.tobytes())
    elif kind is float:
        parts.append(b"f" + _FLOAT.pack(value))
    elif kind is int or kind is _LONG:
        is_small = -(1 << 63) <= value < 1 << 63
        parts.append(b"i" + _INT.pack(value) if is_small else _text(b"I", "%x" % value))
    elif kind is list and len(value) > _LONG_LIST and set(map(type, value)) <= _TEXT_OR_NONE:
        # A column of text, whose entries mostly recur.
        encoded = {item: b"N" if item is None else _text(b"s", item) for item in set(value)}
        parts.append(b"l" + COUNT.pack(len(value)))
        parts.extend(map(encoded.__getitem__, value))
    elif kind in _TAGS:
        parts.append(_TAGS[kind] + COUNT.pack(len(value)))
        # Sets are sorted so that equal values have equal bytes.
        items = sorted(value, key=repr) if _TAGS[kind] == b"e" else value
        for item in items:
            _encode(item, parts, depth + 1, simplify)
    elif value is None:
        parts.append(b"N")
    elif kind is bool:
        parts.append(b"T" if value else b"F")
    elif kind is str or kind is _TEXT:
        parts.append(_text(b"s", value))
    elif kind is dict:
        parts.append(b"d" + COUNT.pack(len(value)))
        for key, item in value.items():
            _encode(key, parts, depth + 1, simplify)
            _encode(item, parts, depth + 1, simplify)
    elif kind is complex:
        parts.append(b"c" + _COMPLEX.pack(value.real, value.imag))
    elif kind is Encoded:
        parts.append(value.data)
    elif kind is Provided:
        parts.append(_text(b"p", value.name))
    elif kind is Unknown:
        parts.append(_text(b"u", value.name))
    elif kind is Tagged:
        parts.append(_text(b"x", value.name))
        _encode(value.content, parts, depth + 1, simplify)
    else:
        _encode(simplify(value), parts, depth + 1, simplify)


def _text(tag, text):
    # type: (bytes, Any) -> bytes
    data = text if isinstance(text, bytes) else text.encode("utf-8", "replace")
    return tag + frame(data)


def _as_it_is(named):
    # type: (Any) -> Any
    return named


def decode(data, revive=_as_it_is):
    # type: (bytes, Reviver) -> Any
    """`revive` turns each `Provided` and `Tagged` into what it stands for."""
    return decode_rest(data, 0, 1, revive)[0]


def decode_rest(data, at, count, revive=_as_it_is):
    # type: (bytes, int, int, Reviver) -> list[Any]
    """The `count` values that fill the data from `at` on."""
    values = []
    try:
        for _ in range(count):
            value, at = _decode(data, at, 0, revive)
            values.append(value)
    except (struct.error, ValueError, TypeError, KeyError, IndexError, OverflowError) as error:
        raise WireError(str(error))
    if at != len(data):
        raise WireError("bytes are left over")
    return values


def _decode(data, at, depth, revive):
    # type: (bytes, int, int, Reviver) -> tuple[Any, int]
    """The value that starts at `at`, and where it ends."""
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
            item, at = _decode(data, at, depth + 1, revive)
            items.append(item)
        return _collect(tag, items), at
    raw = data[at : at + count]  # type: Any
    text = raw if PY2 else raw.decode("utf-8", "replace")
    at += count
    if tag == b"s":
        return text, at
    if tag == b"I":
        return int(text, 16), at
    if tag == b"u":
        return Unknown(text), at
    if tag == b"p":
        return revive(Provided(text)), at
    if tag == b"x":
        content, at = _decode(data, at, depth + 1, revive)
        return revive(Tagged(text, content)), at
    raise WireError("a tag is not known")


def _collect(tag, items):
    # type: (bytes, list[Any]) -> Any
    if tag == b"l":
        return items
    if tag == b"t":
        return tuple(items)
    written = items[::2] if tag == b"d" else items
    keys = [frozenset(key) if isinstance(key, set) else key for key in written]
    if len(keys) > 64 + 2 * len(set(map(hash, keys))):
        raise WireError("too many keys collide")  # building the table would take quadratic time
    if tag == b"e":
        return set(keys)
    return {key: items[2 * number + 1] for number, key in enumerate(keys)}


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
    end = at + array.nbytes
    if code == b"b":
        return array.view("u1") != 0, end
    return array.copy(), end
