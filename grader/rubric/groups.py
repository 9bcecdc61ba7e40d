"""Spells out a question's groups of cases. Each becomes a question of its own, named question.group."""

from typing import Any

from grader.errors import RubricError, under

_MERGED = ("sizes", "args", "tolerance", "limits")
"""A group changes only the entries of these that it names."""
_OF_THE_WHOLE = ("points", "groups", "manual", "capture")


def without_groups(data: dict[str, Any]) -> dict[str, Any]:
    """The rubric as it was written, but with its groups as questions. What is malformed is left to the reader."""
    questions = data.get("questions")
    if not isinstance(questions, dict):
        return data
    parts: dict[Any, dict[Any, Any]] = {}
    for name, question in questions.items():
        has_groups = isinstance(question, dict) and question.get("groups")
        with under("questions", name):
            parts[name] = _as_questions(name, question) if has_groups else {name: question}
    flat: dict[Any, Any] = {}
    for name, own in parts.items():
        for part, question in own.items():
            if part in flat:
                raise RubricError(f"a group and a question are both called {part}", "questions", name)
            flat[part] = _using_parts(question, parts)
    return data | {"questions": flat}


def as_written(error: RubricError, data: Any) -> RubricError:
    """An error in a group's question, at the place where that key was written."""
    if error.path[:1] != ("questions",) or len(error.path) < 2 or not isinstance(data.get("questions"), dict):
        return error
    name, _, group = str(error.path[1]).rpartition(".")
    question = data["questions"].get(name)
    groups = question.get("groups") if isinstance(question, dict) else None
    if not isinstance(groups, dict) or group not in groups:
        return error
    rest = error.path[2:]
    if not rest or rest[0] in (groups[group] or {}):
        return RubricError(error.message, "questions", name, "groups", group, *rest)
    return RubricError(f"{error.message} (in the group {group})", "questions", name, *rest)


def _as_questions(name: str, question: dict[str, Any]) -> dict[str, Any]:
    groups = question["groups"]
    if question.get("manual"):
        raise RubricError("this would have no effect: a person marks this question. Remove it", "groups")
    if not isinstance(groups, dict) or len(groups) < 2:
        raise RubricError(
            "name two groups or more, as in {small: {sizes: {n: 1..3}}, large: {share: 2}}", "groups"
        )
    if not _is_number(question.get("points")):
        raise RubricError("give the question its points, which the groups share", "points")
    changes = {}
    for group, written in groups.items():
        with under("groups", group):
            changes[group] = _checked(written or {})
    all_shares = sum(each.get("share", 1) for each in changes.values())
    common = {key: value for key, value in question.items() if key != "groups"}
    made = {}
    for group, own in changes.items():
        merged = {
            key: common[key] | own[key] for key in _MERGED if _are_mappings(common.get(key), own.get(key))
        }
        points = question["points"] * own.get("share", 1) / all_shares
        made[f"{name}.{group}"] = common | own | merged | {"points": round(points, 4)}
        made[f"{name}.{group}"].pop("share", None)
        if not any(key in common | own for key in ("call", "run", "program")):
            made[f"{name}.{group}"]["call"] = name
    # So that thirds still add up.
    *others, last = made.values()
    last["points"] = round(question["points"] - sum(each["points"] for each in others), 4)
    return made


def _checked(written: Any) -> dict[str, Any]:
    if not isinstance(written, dict):
        raise RubricError("a group is a mapping of the keys in which it differs from its question")
    for key in _OF_THE_WHOLE:
        if key in written:
            raise RubricError("this belongs to the whole question. A group has a `share`", key)
    if not _is_number(written.get("share", 1)) or written.get("share", 1) <= 0:
        raise RubricError("this should be a number above 0", "share")
    return written


def _using_parts(question: Any, parts: dict[Any, dict[Any, Any]]) -> Any:
    """To use a question is to use each of its groups."""
    if not isinstance(question, dict) or not question.get("uses"):
        return question
    uses = question["uses"] if isinstance(question["uses"], list) else [question["uses"]]
    if not all(isinstance(used, str) for used in uses):
        return question
    return question | {"uses": [part for used in uses for part in parts.get(used, [used])]}


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _are_mappings(*values: Any) -> bool:
    return all(isinstance(value, dict) for value in values)
