"""The editing operations, in the OpenAPI schema."""

from typing import Any

import msgspec

from planlift.editing.operations import AnyOperation
from planlift.web.floors.typed import LENGTHS
from planlift.web.schema import COMPONENTS


def add_edit_operations(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """They are read by msgspec and not by a serializer, so it describes them."""
    [choice], parts = msgspec.json.schema_components([AnyOperation], ref_template=f"{COMPONENTS}Edit{{name}}")
    for part in parts.values():
        properties = part.get("properties", {})
        for name in properties.keys() & LENGTHS:
            properties[name] = {"anyOf": [properties[name], {"type": "string"}]}
    result["components"]["schemas"] |= {f"Edit{name}": part for name, part in parts.items()}
    result["components"]["schemas"]["EditOperation"] = choice
    return result
