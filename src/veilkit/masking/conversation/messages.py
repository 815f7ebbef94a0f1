"""Walk the messages of a chat API, and tell their text from the fields that the API itself needs."""

import re
from collections.abc import Callable, Mapping
from numbers import Integral
from typing import Any, NamedTuple

from veilkit.core.errors import InputError
from veilkit.formats.memory.containers import members_of, rebuilt
from veilkit.formats.memory.objects import as_text
from veilkit.formats.table import MAX_DEPTH

# These cover OpenAI's two APIs, Anthropic, Gemini, Bedrock, Ollama and LangChain.
_MODEL_ROLES, _USER_ROLES = {"assistant", "model", "ai"}, {"user", "human"}
_ROLES = {*_MODEL_ROLES, *_USER_ROLES, "system", "developer", "tool", "function"}
_BODY_KEYS = {"content", "parts", "tool_calls", "function_call", "function"}
_LIST_KEYS = ("messages", "contents", "input")
_KEPT_KEYS = {
    *("role", "type", "status", "model", "name", "media_type", "mime_type", "mimeType", "encrypted_content"),
    *("id", "call_id", "tool_call_id", "tool_use_id", "toolUseId", "file_id", "tool_name"),
    *("signature", "thoughtSignature", "thought_signature"),
}
_DATA_KEYS = {"args", "arguments", "input", "output", "response", "result", "json", "metadata", "artifact"}
"""Below one of these, `id` and `name` are fields of the user's data like any other."""
_ATTACHMENT_KEYS = {"data", "bytes", "file_data", "base64", "images"}
_MODEL_ITEMS = {"function_call", "reasoning"}
_ITEMS = {*_MODEL_ITEMS, "function_call_output", "tool_use", "tool_result"}
_BLOCK_TYPE = re.compile(r"text|image|audio|file|document|thinking|tool_|reasoning|refusal|search_result")
_PART_KEYS = {"text", "functionCall", "function_call", "functionResponse", "function_response"}
_IDENTIFIER = re.compile(r"[\w.:/+=|-]*", re.ASCII)
_DATA_URL = re.compile(r"data:[\w/+.-]{1,100};base64,")


class Place(NamedTuple):
    """Where a text stands in the messages."""

    key: str = ""
    is_data: bool = False
    is_from_model: bool = False
    is_speaker: bool = False
    """It is the `name` of a user's message, which may hold only letters, digits, `_` and `-`."""


Edit = Callable[[str, Place], str]


def edited_messages(messages: Any, edit: Edit, keeps_binary: bool) -> Any:
    """A copy with each text edited. Anything that is no message is taken as data, such as a tool's result."""
    return _Walk(edit, keeps_binary).edited(messages, Place(), 0)


def holds_messages(data: Any) -> bool:
    """True for a message, a list of them, or a request with such a list. A record of a user's role is none.

    >>> holds_messages([{"role": "user", "content": "Hi"}]), holds_messages({"role": "user", "id": "ann"})
    (True, False)
    """
    if not isinstance(data, dict):
        return isinstance(data, list) and any(map(_is_message, data))
    lists = (data[key] for key in _LIST_KEYS if isinstance(data.get(key), list))
    return _is_message(data) or any(_is_message(one) for messages in lists for one in messages)


def _is_message(fields: Any) -> bool:
    if not isinstance(fields, dict):
        return False
    role = str(fields.get("role") or fields.get("type"))
    if "role" not in fields and isinstance(parts := fields.get("parts"), list):
        return any(isinstance(part, dict) and not _PART_KEYS.isdisjoint(part) for part in parts)
    return role in _ITEMS or (role in _ROLES and not _BODY_KEYS.isdisjoint(fields))


def _is_block(fields: dict[Any, Any]) -> bool:
    """True for a part of a message's `content`, and false for a record that a tool put there."""
    return bool(_BLOCK_TYPE.search(str(fields["type"]))) if "type" in fields else len(fields) == 1


class _Walk(NamedTuple):
    edit: Edit
    keeps_binary: bool

    def edited(self, value: Any, place: Place, depth: int, is_in_message: bool = False) -> Any:
        if depth > MAX_DEPTH:
            raise InputError(f"the data is nested more than {MAX_DEPTH} levels deep, or contains itself")
        text = as_text(value)
        if isinstance(text, bytes) or (text and _is_attachment(text, place)):
            if self.keeps_binary:
                return value
            raise InputError(
                "an image or other attachment cannot be inspected; `binary: keep` would pass it on"
            )
        if text is not None:
            # A number among the API's own fields is an index or a limit.
            is_kept = not text or (
                isinstance(value, Integral | float) and is_in_message and not place.is_data
            )
            return value if is_kept or (new := self.edit(text, place)) == text else new
        keys, values = members_of(value)
        if keys is None:
            return rebuilt(value, None, [self.edited(one, place, depth + 1, is_in_message) for one in values])
        fields = dict(zip(keys, values, strict=True))
        is_record = place.is_data or (place.key == "content" and not _is_block(fields))
        if not is_record and (is_in_message or holds_messages(fields)):
            return rebuilt(value, keys, [self._field(fields, key, place, depth + 1) for key in keys])
        place = place._replace(is_data=True)
        values = [self.edited(one, place._replace(key=str(key)), depth + 1) for key, one in fields.items()]
        if isinstance(value, Mapping):
            keys = [self.edited(key, place._replace(key=""), depth + 1) for key in keys]
        return rebuilt(value, keys, values)

    def _field(self, fields: dict[Any, Any], key: Any, place: Place, depth: int) -> Any:
        value, role = fields[key], str(fields.get("role") or fields.get("type"))
        is_speaker = key == "name" and role in _USER_ROLES
        is_identifier = isinstance(value, str) and _IDENTIFIER.fullmatch(value)
        is_sealed = key == "data" and role == "redacted_thinking"
        if is_sealed or (key in _KEPT_KEYS and is_identifier and not is_speaker):
            return value
        # The `input` of a whole request is its list of messages, and that of a call is data.
        is_data = key in _DATA_KEYS and not (key in ("input", "output") and isinstance(value, list))
        is_from_model = place.is_from_model or role in _MODEL_ROLES or role in _MODEL_ITEMS
        return self.edited(value, Place(str(key), is_data, is_from_model, is_speaker), depth, True)


def _is_attachment(text: str, place: Place) -> bool:
    is_encoded = place.key in _ATTACHMENT_KEYS and not place.is_data and " " not in text
    return is_encoded or bool(_DATA_URL.match(text))
