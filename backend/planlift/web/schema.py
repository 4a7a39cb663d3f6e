"""planlift's choices within drf-spectacular."""

import re
from typing import Any

from drf_spectacular import openapi

COMPONENTS = "#/components/schemas/"
REFUSAL = {
    "type": "object",
    "description": "Holds `detail`, or else the messages for each invalid field.",
    "properties": {"detail": {"description": "The cause, as a sentence or a list of them."}},
    "additionalProperties": True,
}


class AutoSchema(openapi.AutoSchema):
    def get_operation_id(self) -> str:
        """From the whole path, since `room-data/` and `room-data/{name}/` are not the same."""
        return "_".join([self.method.lower(), *re.findall(r"[a-z]+", self.path.removeprefix("/api/"))])

    def _is_list_view(self, serializer: Any = None) -> bool:
        """A method called `list` is taken to answer with an array, unless its view says otherwise."""
        return bool(super()._is_list_view(serializer)) and not getattr(self.view, "answers_with_one", False)


def add_refusals(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    result["components"]["schemas"]["Refusal"] = REFUSAL
    content = {"application/json": {"schema": {"$ref": f"{COMPONENTS}Refusal"}}}
    for path in result["paths"].values():
        for operation in path.values():
            operation["responses"]["4XX"] = {
                "description": "Refused. Nothing was changed.",
                "content": content,
            }
    return result
