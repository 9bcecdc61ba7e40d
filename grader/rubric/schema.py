"""The rubric's JSON Schema, for editors."""

import json
from typing import Any

from pydantic import TypeAdapter

from grader.rubric.model import Rubric

_SHORT_FORMS = {"Argument": ["string", "number"], "Output": ["string"]}
_SWITCHES = ("Rule", "FileName", "Printing", "WholeFile", "Randomised")


def schema_text() -> str:
    """The model's schema, widened by the short forms that `load` spells out."""
    schema = _widened(TypeAdapter(Rubric).json_schema())
    sections = schema["$defs"]
    for name, types in (_SHORT_FORMS | {name: ["boolean"] for name in _SWITCHES}).items():
        sections[name]["type"] = ["object", *types]
    sections["Question"]["properties"]["returns"]["type"] = ["object", "string"]
    sections["Question"]["properties"]["run"]["type"] = ["object", "string"]
    show = sections["Question"]["properties"]["show"]
    show["anyOf"] = [{"type": show.pop("type")}, show["items"]]
    sections["Output"]["properties"]["from"] = sections["Output"]["properties"].pop("from_")
    sections["Late"]["properties"]["deadline"].pop("format")
    return json.dumps({"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}, indent=1)


def _widened(node: Any) -> Any:
    """A number may stand for text, and one item for a list of them."""
    if isinstance(node, list):
        return [_widened(item) for item in node]
    if not isinstance(node, dict):
        return node
    node = {key: _widened(value) for key, value in node.items()}
    if node.get("type") == "string" and "enum" not in node:
        node["type"] = ["string", "number"]
    elif node.get("type") == "array" and node.get("items", {}).get("type") == ["string", "number"]:
        node["type"] = ["array", "string"]
    return node
