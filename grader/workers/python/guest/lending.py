"""Both ends of follow-through on classes, closures and variables.

The reference's objects stay in its worker. The student's worker gets a numbered handle for each, and whatever is
done to the handle is asked of the reference. Only values and handles cross.
"""

import types

from grader.values import objects, tensors, wire

MYPY = False
if MYPY:
    from typing import Any, Callable

HANDLE = "#"
"""Starts the name of a `Provided` that is a handle."""


class Lender(object):
    """In the reference's worker. Requests come from student code, so it lends nothing but the reference's own."""

    def __init__(self, namespace, owns):
        # type: (dict[str, Any], Callable[[Any], bool]) -> None
        """`owns` tells whether a function or a class was defined by the reference."""
        self._namespace = namespace
        self._owns = owns
        self._lent = []  # type: list[Any]

    def serve(self, request):
        # type: (dict[str, Any]) -> Any
        operation, target = request["operation"], request["target"]
        if operation == "get":
            return self._namespace[target]
        if not any(target is each for each in self._lent):
            raise TypeError("that is not the reference's")
        if operation == "call":
            return target(*request["arguments"], **request["named"])
        if request["member"].startswith("_") or isinstance(target, (types.FunctionType, types.MethodType)):
            raise AttributeError(request["member"])
        if operation == "set":
            return setattr(target, request["member"], request["arguments"][0])
        return getattr(target, request["member"])

    def revive(self, handle):
        # type: (str) -> Any
        return self._lent[int(handle[len(HANDLE) :])]

    def simplify(self, value):
        # type: (Any) -> Any
        if tensors.is_tensor(value) and value.requires_grad and value.is_leaf:
            return wire.Unknown("Parameter")  # whatever was done to a copy of it would be lost
        owner = value.__self__ if isinstance(value, types.MethodType) else value
        if not self._owns(owner if isinstance(owner, (type, types.FunctionType)) else type(owner)):
            return objects.simplify_for_code(value)
        self._lent.append(value)
        return wire.Provided("%s%d" % (HANDLE, len(self._lent) - 1))


class Borrowed(object):
    """In the student's worker: one of the reference's objects."""

    def __init__(self, handle, ask):
        # type: (wire.Provided, Callable[..., Any]) -> None
        vars(self).update(_handle=handle, _ask=ask)

    def __call__(self, *arguments, **named):
        # type: (*Any, **Any) -> Any
        return self._ask("call", self, "", list(arguments), named)

    def __getattr__(self, name):
        # type: (str) -> Any
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            return self._ask("attribute", self, name, [], {})
        except RuntimeError as error:  # so that hasattr works
            raise AttributeError(str(error))

    def __setattr__(self, name, value):
        # type: (str, Any) -> None
        self._ask("set", self, name, [value], {})
