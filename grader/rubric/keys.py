"""What each key of a rubric affects, and who may see it. Cache keys and kits follow from that.

A field that says nothing is private, and changing it rebuilds the cases: the safe side of both.
"""

import dataclasses
import enum
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class Affects(enum.IntEnum):
    """What must be worked out again when a key changes. Each includes those before it."""

    MARKS = 0
    FINDINGS = 1
    CASES = 2


def key(
    default: Any = dataclasses.MISSING,
    *,
    factory: Any = dataclasses.MISSING,
    affects: Affects = Affects.CASES,
    through: Callable[[Any], object] | None = None,
    public: bool | Callable[[Any], bool] = False,
    **bounds: float,
) -> Any:
    """A field of a rubric's section.

    With `through`, only that function of the value affects the cases and findings. `public` lets kits carry it,
    or decides that from the section. `bounds` are pydantic's.
    """
    metadata = {"affects": affects, "through": through, "public": public, **bounds}
    return dataclasses.field(default=default, default_factory=factory, metadata=metadata)


def fingerprint(value: Any, level: Affects) -> str:
    """Text that changes whenever something that affects `level` does.

    A key at its default is left out, so that adding a key to grader outdates nobody's stored cases.
    """
    if isinstance(value, dict):
        return repr([(name, fingerprint(item, level)) for name, item in value.items()])
    if isinstance(value, list):
        return repr([fingerprint(item, level) for item in value])
    if not dataclasses.is_dataclass(value):
        return repr(value)
    parts = []
    for field in dataclasses.fields(value):
        if field.metadata.get("affects", Affects.CASES) < level:
            continue
        through = field.metadata.get("through") or _itself
        text = fingerprint(through(getattr(value, field.name)), level)
        default = _default(field)
        if default is dataclasses.MISSING or text != fingerprint(through(default), level):
            parts.append(f"{field.name}={text}")
    return f"({', '.join(parts)})"


def public_copy(value: T) -> T:
    """The value with every private key at its default, or empty if it has none."""
    copied: Any = value
    if isinstance(value, dict):
        copied = {name: public_copy(item) for name, item in value.items()}
    elif isinstance(value, list):
        copied = [public_copy(item) for item in value]
    elif dataclasses.is_dataclass(value):
        section: Any = type(value)
        parts = {field.name: _public_part(value, field) for field in dataclasses.fields(value)}
        copied = section(**parts)
    result: T = copied
    return result


def _public_part(section: Any, field: dataclasses.Field[Any]) -> Any:
    value = getattr(section, field.name)
    public = field.metadata.get("public", False)
    if public is True or (callable(public) and public(section)):
        return public_copy(value)
    default = _default(field)
    return type(value)() if default is dataclasses.MISSING else default


def _default(field: dataclasses.Field[Any]) -> Any:
    if field.default_factory is not dataclasses.MISSING:
        return field.default_factory()
    return field.default


def _itself(value: Any) -> Any:
    return value
